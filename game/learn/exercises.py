"""Where a drill's exercises come from, and what each earns."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from random import Random

from game.learn import practice
from game.learn.course import Chapter
from game.learn.drills import Aid, Exercise
from game.learn.mistakes import Mistake, mistakes_of, record_answer
from game.learn.puzzles import Puzzle, grade_text
from game.learn.rewards import record_lesson
from game.rules import PASS
from game.rules.history import Line
from game.storage.profiles import Profile
from game.tactics.ideas import Idea, main_idea, sightings
from game.words.i18n import _, ngettext
from game.words.ideas import idea_name, idea_text
from game.words.phrases import actions_text, colour_name


class RatedPuzzles:
    """Any that are given `first`, then puzzles near the player's rating, on one idea or all."""

    teacher = 6

    def __init__(
        self,
        profile: Profile,
        today: Callable[[], date],
        topic: Idea | None = None,
        first: Iterable[Puzzle] = (),
    ) -> None:
        self._profile = profile
        self._today = today
        self._topic = topic
        self._random = Random()
        self._seen: list[Puzzle] = []
        self._first = iter(first)

    def deal(self) -> Exercise:
        self.puzzle = puzzle = next(self._first, None) or practice.next_puzzle(
            self._profile, self._random, self._topic, self._seen
        )
        self._seen.append(puzzle)
        self._opened_on = self._today()
        self._change = 0
        is_daily = puzzle == practice.daily_puzzle(self._opened_on)
        title = _("Daily puzzle") if is_daily else _("Find the win")
        rated = f"{grade_text(puzzle)}  ·  {puzzle.difficulty}"
        titles = rated, idea_name(self._topic) if self._topic else title
        return _puzzle_exercise(puzzle, titles, self._topic)

    def credit(self, aid: Aid, *, is_right: bool) -> None:
        self._change += practice.record_try(self._profile, self.puzzle, is_solved=is_right)
        if is_right and aid is not Aid.ANSWER:
            practice.record_solved(self._profile, self.puzzle, self._opened_on)

    def note_help(self) -> None:
        practice.record_helped(self._profile, self.puzzle)

    def praise(self, turn: Line) -> str:
        return _puzzle_praise(self.puzzle, self._topic)

    def tally_line(self) -> str:
        rating = practice.practice_of(self._profile).value.rating
        text = _("Your puzzle rating: {rating}").format(rating=rating)
        return f"{text} ({self._change:+d})".replace("-", "−") if self._change else text


class RushMisses:
    """The puzzles that a run missed, and no others. Their answers were shown, so none counts."""

    teacher = 1

    def __init__(self, missed: Sequence[Puzzle]) -> None:
        self._missed = missed
        self._index = -1

    def deal(self) -> Exercise | None:
        if self._index + 1 == len(self._missed):
            return None
        self._index += 1
        titles = _place(self._index, self._missed), _("Go over the misses")
        return _puzzle_exercise(self._missed[self._index], titles)

    def credit(self, aid: Aid, *, is_right: bool) -> None:
        """Nothing is at stake."""

    def note_help(self) -> None:
        """Help is free."""

    def praise(self, turn: Line) -> str:
        return _puzzle_praise(self._missed[self._index])

    def tally_line(self) -> str:
        return _("Just practice: not rated")


class OwnMistakes:
    """Turns from the player's own games that are due again."""

    teacher = 5

    def __init__(self, profile: Profile, today: Callable[[], date], due: Sequence[Mistake]) -> None:
        self._profile = profile
        self._today = today
        self._due = due
        self._index = -1

    def deal(self) -> Exercise | None:
        if self._index + 1 == len(self._due):
            return None
        self._index += 1
        self._is_mastered = False
        mistake = self._due[self._index]
        problem, played = mistake.problem, mistake.played_turn
        sentence = _("You were {colour}, and played {turn}. Find something better.")
        if played == (PASS,):
            sentence = _("You were {colour}, and passed. Find something better.")
        task = sentence.format(colour=colour_name(mistake.mover), turn=actions_text(played, " + "))
        titles = _place(self._index, self._due), _("Your own mistakes")
        idea = self._idea_of(problem.answers[0])
        return Exercise(mistake.game, problem, titles, task, idea, _hint(idea))

    def credit(self, aid: Aid, *, is_right: bool) -> None:
        mistake = self._due[self._index]
        self._is_mastered = record_answer(self._profile, mistake, self._today(), is_right=is_right)

    def note_help(self) -> None:
        self.credit(Aid.NONE, is_right=False)

    def praise(self, turn: Line) -> str:
        idea = self._idea_of(turn)
        cheer = (
            _("Yes! The idea: {idea}.").format(idea=idea_name(idea)) if idea else _("Well done!")
        )
        if self._is_mastered:
            return f"{cheer} {_('You have mastered this one.')}"
        waiting = mistakes_of(self._profile).value.waiting
        if all(each.key != self._due[self._index].key for each in waiting):
            return cheer
        return f"{cheer} {_('Solve it on another day, with no help, to master it.')}"

    def tally_line(self) -> str:
        count = len(mistakes_of(self._profile).value.waiting)
        line = ngettext("{count} still to master", "{count} still to master", count)
        return line.format(count=count)

    def _idea_of(self, turn: Line) -> Idea | None:
        mistake = self._due[self._index]
        if mistake.idea and mistake.problem.is_answer(turn):
            return mistake.idea
        seen = main_idea(mistake.game.position, turn)
        return seen.idea if seen else None


class CourseExercises:
    """Those of some chapters, in order."""

    teacher = 4

    def __init__(self, profile: Profile, chapters: Iterable[Chapter], skipped: int = 0) -> None:
        self._profile = profile
        places = [(each, n) for each in chapters for n in range(len(each.exercises))]
        self._places = places[skipped:] or places

    def deal(self) -> Exercise | None:
        if not self._places:
            return None
        chapter, index = self.chapter, self.index = self._places.pop(0)
        self._is_last = index + 1 == len(chapter.exercises)
        written = chapter.exercises[index]
        count = _("Exercise {number} of {total}")
        return Exercise(
            written.game,
            written.problem,
            (count.format(number=index + 1, total=len(chapter.exercises)), idea_name(chapter.idea)),
            _(written.say),
            chapter.idea,
            _(chapter.wrong),
            written.target,
            written.offered,
            is_taught=True,
        )

    def credit(self, aid: Aid, *, is_right: bool) -> None:
        if is_right and self._is_last:
            record_lesson(self._profile.progress, self.chapter.id)

    def note_help(self) -> None:
        """Help is free."""

    def praise(self, turn: Line) -> str:
        return _(self.chapter.done) if self._is_last else _("Well done!")

    def tally_line(self) -> str:
        return ""


def _place(index: int, among: Sequence[object]) -> str:
    return _("{number} of {total}").format(number=index + 1, total=len(among))


def _hint(idea: Idea | None) -> str:
    return f"{idea_name(idea)}. {idea_text(idea)}" if idea else ""


def _puzzle_exercise(
    puzzle: Puzzle, titles: tuple[str, str], topic: Idea | None = None
) -> Exercise:
    idea = topic or next(iter(puzzle.ideas), None)
    colour = colour_name(puzzle.game.position.mover)
    task = _("{colour} to play and win. Only one turn does it.").format(colour=colour)
    return Exercise(puzzle.game, puzzle.problem, titles, task, idea, _hint(idea))


def _puzzle_praise(puzzle: Puzzle, topic: Idea | None = None) -> str:
    idea = topic or next(iter(puzzle.ideas), None)
    if not idea:
        return _("Yes! That is the only turn that wins.")
    is_shown = any(each.idea is idea for each in sightings(puzzle.game.position, puzzle.solution))
    praise = _("Yes! The idea: {idea}.") if is_shown else _("Yes! It prepares: {idea}.")
    return f"{praise.format(idea=idea_name(idea))} {idea_text(idea)}"
