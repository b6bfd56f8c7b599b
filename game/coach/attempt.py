"""A position with a right answer, and one try at it: the turn, its verdict, and what follows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from game.ai.budget import KeepGoing
from game.ai.process.question import Question
from game.ai.process.tickets import Engine
from game.coach.findings import Cost
from game.coach.playback import PAUSE_SECONDS, Playback
from game.rules import Position
from game.rules.cells import Action
from game.rules.history import Line

if TYPE_CHECKING:
    from game.ai.brain import Brain


class Verdict(NamedTuple):
    is_right: bool
    sequel: Line = ()  # what is played out after the turn
    cost: Cost | None = None  # of a wrong turn, or of the one that a right turn improves on


class Judge(Protocol):
    """Says whether a turn solves a problem. `game.coach.answer_checks` has each kind."""

    def at_once(self, problem: "Problem", turn: Line) -> bool | None:
        """None if it takes the engine to tell."""

    def in_full(
        self, problem: "Problem", turn: Line, brain: "Brain", keep_going: KeepGoing
    ) -> Verdict:
        """In the engine's process."""


@dataclass(frozen=True)
class Problem:
    position: Position
    answers: tuple[Line, ...]  # in any order of their stones
    judge: Judge
    last: Line = ()  # the turn that led here

    def is_answer(self, turn: Line) -> bool:
        return set(turn) in map(set, self.answers)


@dataclass(frozen=True)
class JudgeAttempt:
    problem: Problem
    turn: Line

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Verdict]:
        yield self.problem.judge.in_full(self.problem, self.turn, brain, keep_going)


class Attempt:
    """One try at a problem. With no worker it is only judged at once, and nothing follows."""

    def __init__(self, problem: Problem, worker: Engine | None = None) -> None:
        self.problem = problem
        self.verdict: Verdict | None = None
        self._question: Question[Verdict] | None = Question(worker) if worker else None
        self._judged_at = 0.0
        self._clear()

    @property
    def position(self) -> Position:
        """The position that the playback has reached."""
        return self.playback.position

    @property
    def is_right(self) -> bool | None:
        """None until the turn is whole and judged."""
        return self.verdict.is_right if self.verdict else None

    @property
    def is_open(self) -> bool:
        return not self.turn or (self.position.is_mid_turn and not self.verdict)

    @property
    def is_working(self) -> bool:
        return bool(self._question and self._question.is_asked)

    def play(self, action: Action, now: float) -> None:
        """While it is open. Raises `IllegalActionError`."""
        after = self.position.play(action)
        self.turn += (action,)
        self.playback.place((action,))
        if after.is_mid_turn:
            return
        self._judged_at = now
        is_right = self.problem.judge.at_once(self.problem, self.turn)
        if is_right is not None:
            self.verdict = Verdict(is_right)
        if self._question:
            self._question.ask(JudgeAttempt(self.problem, self.turn))

    def poll(self, now: float) -> None:
        if self._question and (verdict := self._question.take()):
            self.verdict = verdict
            pause = (2 if verdict.is_right else 1) * PAUSE_SECONDS
            self.playback.play_on(verdict.sequel, max(now, self._judged_at + pause))
        elif self._question and self._question.has_failed:
            self.close()
            if not self.verdict:  # it could not be judged, so it counts for nothing
                self._clear()
        self.playback.poll(now)

    def close(self) -> None:
        if self._question:
            self._question.drop()

    def _clear(self) -> None:
        self.turn: Line = ()
        self.playback = Playback(self.problem.position)
