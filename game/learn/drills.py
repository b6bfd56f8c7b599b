"""Exercises one after another: the tries at each, the help, and what is said."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

from game.ai.process.tickets import Engine
from game.coach.attempt import Attempt, Problem
from game.coach.explanations import plain_hint_text
from game.coach.findings import Cost
from game.coach.reasons import harm_text
from game.rules import PASS, Game
from game.rules.cells import Action, Cells, mask_of
from game.rules.history import Line, after_line, first_turn
from game.tactics.ideas import Idea, sightings
from game.words.i18n import _
from game.words.phrases import actions_text, colour_name


class Aid(IntEnum):
    """Each step gives more away."""

    NONE = 0
    IDEA = 1  # its name, and the cells that it is about
    STONE = 2  # the first of the answer's two
    ANSWER = 3


@dataclass(frozen=True)
class Exercise:
    """A problem, and the words and marks that it is set with."""

    game: Game  # up to the problem
    problem: Problem
    titles: tuple[str, str]
    task: str
    idea: Idea | None
    hint: str
    target: Cells = 0
    offered: Cells = 0  # if any, the only cells that may be chosen
    is_taught: bool = False  # to a beginner: it cannot be skipped, and a miss brings the hint


class ExerciseSource(Protocol):
    """Deals a drill's exercises, and keeps the score. All but `deal` are about the latest."""

    teacher: int  # the level whose face speaks

    def deal(self) -> Exercise | None:
        """None when there is no more. There is always a first."""

    def credit(self, aid: Aid, *, is_right: bool) -> None: ...
    def note_help(self) -> None: ...
    def praise(self, turn: Line) -> str: ...

    def tally_line(self) -> str:
        """How the player is doing, if that is counted."""


class Drill:
    """A player's way through a source's exercises."""

    attempt: Attempt
    aid: Aid
    _is_passed: bool
    _is_credited: bool

    def __init__(self, source: ExerciseSource, worker: Engine) -> None:
        self.source = source
        self._worker = worker
        self._deal()

    @property
    def task(self) -> str:
        if self.exercise.problem.position.is_after_pass:
            return f"{self.exercise.task} {_('Your opponent has just passed.')}"
        return self.exercise.task

    @property
    def answer(self) -> Line:
        """The player's own turn if it was right, or else the exercise's answer."""
        attempt = self.attempt
        return attempt.turn if attempt.is_right else attempt.problem.answers[0]

    @property
    def advice(self) -> Line:
        """As much of the answer as has been given away."""
        return {Aid.STONE: self.answer[:1], Aid.ANSWER: self.answer}.get(self.aid, ())

    @property
    def idea_cells(self) -> Cells:
        seen = sightings(self.exercise.problem.position, self.answer)
        return next((each.cells for each in seen if each.idea is self.exercise.idea), 0)

    @property
    def cost(self) -> Cost | None:
        """Of a wrong try, or of the old mistake that a right one mends."""
        return self.attempt.verdict.cost if self.attempt.verdict else None

    @property
    def imagined(self) -> Cells:
        """Where a stone can only be from the line that follows the try."""
        return self.attempt.problem.position.empty & ~mask_of(self.attempt.turn)

    @property
    def next_aid(self) -> Aid:
        if self.aid < Aid.IDEA and self.exercise.hint:
            return Aid.IDEA
        return Aid.STONE if self.aid < Aid.STONE and len(self.answer) > 1 else Aid.ANSWER

    @property
    def may_advance(self) -> bool:
        return self._is_passed or not self.exercise.is_taught

    @property
    def game_on_show(self) -> Game:
        return self._game_after(self.attempt.playback.shown)

    @property
    def feedback(self) -> str:
        if self.attempt.is_right:
            return self.source.praise(self.attempt.turn)
        if self.attempt.is_right is False and self.exercise.is_taught:
            return _("Not that one. Watch what happens, and then try again.")
        if self.attempt.is_right is False:
            return " ".join([_("Not that one."), *self._punishment()])
        if self.aid is Aid.ANSWER:
            return plain_hint_text(self.advice)
        if self.aid is Aid.STONE:
            return _("Begin on the blue number. Where does your second stone go?")
        return self.exercise.hint if self.aid else ""

    def play(self, action: Action, now: float) -> None:
        """Raises `IllegalActionError`."""
        self.attempt.play(action, now)
        self.poll(now)

    def poll(self, now: float) -> None:
        self.attempt.poll(now)
        is_right = self.attempt.is_right
        if is_right is None or self._is_credited:
            return
        self._is_credited = True
        self._is_passed |= is_right
        self.source.credit(self.aid, is_right=is_right)
        if self.exercise.is_taught:
            self.aid = max(self.aid, Aid.IDEA)

    def retry(self) -> None:
        self.close()
        self._try()

    def help(self) -> None:
        self.retry()
        self.aid = self.next_aid
        self.source.note_help()

    def game_to_analyse(self) -> Game:
        """With the try and what followed. The engine will show the answer there."""
        if not self._is_passed:
            self.aid = Aid.ANSWER
        return self._game_after(self.attempt.playback.line)

    def advance(self) -> bool:
        """False when there is no more."""
        self.close()
        return self._deal()

    def close(self) -> None:
        self.attempt.close()

    def _deal(self) -> bool:
        exercise = self.source.deal()
        if exercise:
            self.exercise = exercise
            self.aid = Aid.NONE
            self._is_passed = False
            self._try()
        return bool(exercise)

    def _try(self) -> None:
        self.attempt = Attempt(self.exercise.problem, self._worker)
        self._is_credited = False

    def _game_after(self, line: Line) -> Game:
        game = self.exercise.game
        for action in line:
            game = game.play(action)
        return game

    def _punishment(self) -> list[str]:
        """The reply to a wrong turn, as far as it is known."""
        sentences = []
        attempt = self.attempt
        if self.cost:
            return [harm_text(self.cost)]
        line, after = attempt.playback.line, after_line(attempt.problem.position, attempt.turn)
        if sequel := line[len(attempt.turn) :]:
            reply = first_turn(after, sequel)
            answer = _("{name} passes.") if reply == (PASS,) else _("{name} answers {turn}.")
            name = colour_name(after.mover)
            sentences.append(answer.format(name=name, turn=actions_text(reply, " + ")))
        return sentences
