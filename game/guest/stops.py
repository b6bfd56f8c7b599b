"""Opens the activity that a stop names, and says which stop an activity has got to."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.guest.activities import GuestGame, GuestReview, Puzzles
from game.guest.file import MOST_TAPS, Stop
from game.guest.home import GuestHome, is_own
from game.guest.menus import GameList, GuestLadder, HomeMenu, Sizes
from game.guest.setting import Setting
from game.learn.course import chapter_on, course_from
from game.learn.exercises import CourseExercises
from game.learn.lessons import Lesson, basics
from game.play.local import LocalMatch
from game.present.activity import Activity
from game.present.board import scene_as_data
from game.present.cards import face_of
from game.present.drill import Drilling
from game.present.lesson import Lessons
from game.present.lesson_list import LessonList, rule_lessons
from game.rules import PASS, IllegalActionError, parse_action
from game.tactics.ideas import Idea

_IDEAS = {idea.value: idea for idea in Idea}


class Opened:
    def __init__(
        self,
        activity: Activity[Any],
        bookmark: Callable[[], Stop] | None = None,
        *,
        keeps_taps: bool = False,
    ) -> None:
        """With no `bookmark`, it is not worth coming back to."""
        self.activity = activity
        self._bookmark = bookmark
        self._keeps_taps = keeps_taps
        self._taps: tuple[str, ...] = ()

    @property
    def stop(self) -> Stop | None:
        taps = self._taps if len(self._taps) <= MOST_TAPS else ()
        return self._bookmark()._replace(taps=taps) if self._bookmark else None

    def tap(self, name: str, now: float) -> None:
        """A cell's name or a choice's key. Raises `IllegalActionError`."""
        before = self._bookmark and self._bookmark()
        was_taken = tap(self.activity, name, now)
        if self._keeps_taps and self._bookmark and was_taken:
            self._taps = (*self._taps, name)[: MOST_TAPS + 1] if self._bookmark() == before else ()

    def replay(self, taps: Iterable[str], now: float) -> None:
        with suppress(IllegalActionError):
            for name in taps if self._keeps_taps else ():
                self.tap(name, now)
        self.activity.take_effects()


def tap(activity: Activity[Any], name: str, now: float) -> bool:
    """Says whether it was a cell, or a choice on offer."""
    if activity.offered(name, now):
        activity.choose(name, now)
        return True
    board = scene_as_data(activity.scene(now)).get("board")
    action = parse_action(name, board["side"]) if board else None
    if action is None or action == PASS:
        return False
    activity.place(action, now)
    return True


def open_stop(stop: Stop, home: GuestHome, setting: Setting) -> Opened | None:
    """None for one that cannot be had here. A stop may have come from anywhere."""
    has_engine = setting.doors.has_engine
    match stop.kind:
        case "home":
            menu = HomeMenu(home, setting, has_just_learnt=bool(stop.step))
            return Opened(menu, lambda: Stop("home"))
        case "basics":
            return _lessons(stop, [basics()], home, "learnt")
        case "lesson":
            lessons = rule_lessons(has_game=has_engine)
            numbers = [n for n, lesson in enumerate(lessons) if lesson.id == stop.key]
            return _lessons(stop, lessons[numbers[0] :], home) if numbers else None
        case "lessons":
            listing = LessonList(home.player, has_game=has_engine, has_course=has_engine)
            return Opened(listing, lambda: stop)
    return _with_engine(stop, home, setting) if has_engine else None


def _with_engine(stop: Stop, home: GuestHome, setting: Setting) -> Opened | None:
    record = home.games.read(stop.key)
    match stop.kind:
        case "course" | "idea" if stop.key in _IDEAS:
            return _course(stop, home)
        case "puzzle":
            puzzles = Puzzles(home, stop.key)
            return Opened(
                puzzles, lambda: Stop("puzzle", puzzles.source.puzzle.id), keeps_taps=True
            )
        case "ladder":
            return Opened(GuestLadder(home, setting.top_level), lambda: stop)
        case "sizes":
            return Opened(Sizes(), lambda: stop)
        case "games":
            return Opened(GameList(home, setting), lambda: stop)
        case "game" if record and is_own(record):
            return _game(LocalMatch(record, home.games, Path(stop.key), home.worker), home)
        case "review" if record and record.game.turns():
            return Opened(GuestReview(record, home), lambda: stop)
    return None


def _lessons(stop: Stop, lessons: list[Lesson], home: GuestHome, *ways: str) -> Opened:
    activity = Lessons(lessons, home.player, ways, stop.step)

    def bookmark() -> Stop:
        lesson = activity.run.lesson
        return Stop(stop.kind, lesson.id, lesson.fresh_step(activity.run.index))

    return Opened(activity, bookmark, keeps_taps=True)


def _course(stop: Stop, home: GuestHome) -> Opened:
    idea = _IDEAS[stop.key]
    chapters = course_from(idea) if stop.kind == "course" else [chapter_on(idea)]
    source = CourseExercises(home.player, chapters, stop.step)
    drilling = Drilling(source, home.worker, face_of(home.player))
    return Opened(
        drilling, lambda: Stop(stop.kind, source.chapter.idea.value, source.index), keeps_taps=True
    )


def _game(match: LocalMatch, home: GuestHome) -> Opened:
    def bookmark() -> Stop:
        if match.path.stem not in home.games.texts:  # a rematch, before its first stone
            home.games.save(match.path, match.record)
        return Stop("game", match.path.stem)

    return Opened(GuestGame(match, home), bookmark)
