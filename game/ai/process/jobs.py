"""Work for the engine's process. A job is plain data; the engine is imported where it runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Protocol, TypeVar

from game.ai.budget import Budget, KeepGoing
from game.ai.chances import USUAL_SLACK
from game.ai.outlook import Outlook
from game.ai.report import reviewed
from game.ai.verdicts import Analysis, Hint, Judgement, TurnReview
from game.levels import level_at
from game.rules import Game, Position
from game.rules.cells import Action, Cell
from game.rules.history import Line

if TYPE_CHECKING:
    from game.ai.brain import Brain

Answer_co = TypeVar("Answer_co", covariant=True)

_HINT = Budget(seconds=0.6)
QUICK_REVIEW = Budget(visits=32)


class Job(Protocol[Answer_co]):
    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Answer_co]: ...


@dataclass(frozen=True)
class ChooseAction:
    """Answers with the action, and its player's win chance."""

    position: Position
    level: float
    seconds: float | None = None

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[tuple[Action, float]]:
        from game.ai.player import choose_action

        level = level_at(self.level)
        yield choose_action(brain, self.position, level, Random(), self.seconds, keep_going)[:2]


@dataclass(frozen=True)
class Suggest:
    position: Position

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Hint]:
        from game.ai.hints import suggest

        yield suggest(brain, self.position, _HINT, keep_going)


@dataclass(frozen=True)
class FindThreat:
    """Answers with the other player's best turn, if it were theirs. For after the setup."""

    position: Position

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Hint]:
        from game.ai.hints import find_threat

        yield find_threat(brain, self.position, _HINT, keep_going)


@dataclass(frozen=True)
class Estimate:
    """Answers with the outlook. It takes two passes of the network, and no search."""

    position: Position

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Outlook]:
        from game.ai.forecast import outlook_of

        yield outlook_of(brain, self.position)


@dataclass(frozen=True)
class Forecast:
    position: Position

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[dict[Cell, float]]:
        from game.ai.forecast import likely_owners

        yield likely_owners(brain, self.position)


@dataclass(frozen=True)
class Analyse:
    """Each such job for the same position goes deeper than the last."""

    position: Position
    seconds: float

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Analysis]:
        from game.ai.analysis import analyse

        yield analyse(brain, self.position, Budget(seconds=self.seconds), keep_going)


@dataclass(frozen=True)
class JudgeTurn:
    before: Position
    actions: Line
    slack: float = USUAL_SLACK

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[TurnReview]:
        from game.ai.grading import judge_turn

        yield reviewed(judge_turn(brain, self.before, self.actions, _HINT, keep_going), self.slack)


@dataclass(frozen=True)
class Review:
    """Answers for each turn, from the last: quickly, to have something to show, or in depth."""

    game: Game
    in_depth: bool
    skipped: int = 0  # this many of the first turns are left out

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Judgement]:
        from game.ai.grading import judge_game

        budget = None if self.in_depth else QUICK_REVIEW
        count = len(self.game.turns()) - self.skipped
        yield from islice(judge_game(brain, self.game, budget, keep_going), count)


@dataclass(frozen=True)
class PerfectLine:
    """Answers with exact best play to the end of the game. For positions known to be small."""

    position: Position

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Line]:
        position, line = self.position, []
        while not position.is_over and keep_going():
            line.append(brain.decide_exactly(position, keep_going).action)
            position = position.play(line[-1])
        yield tuple(line)
