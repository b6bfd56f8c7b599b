"""How far a guest has got, and whether they are stuck, from the stops that they pass."""

from game.guest.file import Stop, Trail
from game.learn.course import load_course
from game.learn.lessons import basics, load_lessons
from game.storage.profiles import Profile
from game.words.learners import Learner, Pastime

_STUCK_MISSES = 3
_STUCK_SECONDS = 60
_TAUGHT = (Pastime.BASICS, Pastime.LESSON, Pastime.COURSE)
_PASTIMES = {
    "basics": Pastime.BASICS,
    "lesson": Pastime.LESSON,
    "course": Pastime.COURSE,
    "idea": Pastime.COURSE,
    "puzzle": Pastime.PUZZLES,
    "game": Pastime.GAME,
    "review": Pastime.REVIEW,
}
_NOWHERE = Stop("")


class Watch:
    def __init__(self) -> None:
        self._stop = _NOWHERE
        self._since = 0.0
        self._misses = 0

    def note(self, on_show: Stop | None, now: float) -> None:
        if (stop := on_show or _NOWHERE) != self._stop:
            self._stop, self._since, self._misses = stop, now, 0

    def note_miss(self) -> None:
        self._misses += 1

    def learner(self, pupil: Profile, left: Trail, now: float) -> Learner:
        """`left` is where they stopped learning, if they have."""
        pastime = _PASTIMES.get(self._stop.kind, Pastime.NONE)
        is_slow = self._misses >= _STUCK_MISSES or now - self._since > _STUCK_SECONDS
        stop = left[-1] if left and pastime is Pastime.NONE else self._stop
        knows_basics = basics().id in pupil.progress.value.lessons
        return Learner(
            pupil.name, pastime, _number(stop), knows_basics, is_slow and pastime in _TAUGHT
        )


def _number(stop: Stop) -> int:
    if stop.kind == "basics":
        return stop.step + 1
    lessons = [lesson.id for lesson in load_lessons()]
    ideas = [chapter.idea.value for chapter in load_course()]
    return next((keys.index(stop.key) + 1 for keys in (lessons, ideas) if stop.key in keys), 0)
