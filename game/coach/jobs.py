"""The coach's work for the engine's process. The engine is imported only where a job runs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

from game.ai.budget import Budget, KeepGoing
from game.coach.chances import USUAL_SLACK
from game.coach.findings import Analysis, Cost, Hint, Judgement, TurnReview
from game.coach.outlook import Outlook
from game.coach.report import reviewed
from game.rules import Game, Position
from game.rules.cells import Cell
from game.rules.history import Line

if TYPE_CHECKING:
    from game.ai.brain import Brain


_HINT = Budget(seconds=0.6)
# For each turn. By visits, so that the coach, the result screen and the review agree.
REVIEW = Budget(visits=128)


@dataclass(frozen=True)
class Suggest:
    position: Position

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Hint]:
        from game.coach.hints import suggest

        yield suggest(brain, self.position, _HINT, keep_going)


@dataclass(frozen=True)
class FindThreat:
    """Answers with the other player's best turn, if it were theirs. For after the setup."""

    position: Position

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Hint]:
        from game.coach.hints import find_threat

        yield find_threat(brain, self.position, _HINT, keep_going)


@dataclass(frozen=True)
class Estimate:
    """Answers with the outlook. It takes two passes of the network, and no search."""

    position: Position

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Outlook]:
        from game.coach.forecast import outlook_of

        yield outlook_of(brain, self.position)


@dataclass(frozen=True)
class Forecast:
    position: Position

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[dict[Cell, float]]:
        from game.coach.forecast import likely_owners

        yield likely_owners(brain, self.position)


@dataclass(frozen=True)
class Analyse:
    """Each such job for the same position goes deeper than the last."""

    position: Position
    seconds: float

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Analysis]:
        from game.coach.analysis import analyse

        yield analyse(brain, self.position, Budget(seconds=self.seconds), keep_going)


@dataclass(frozen=True)
class JudgeTurn:
    """The review of one turn. That of a grave one comes with its cost."""

    before: Position
    actions: Line
    slack: float = USUAL_SLACK

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[TurnReview]:
        from game.coach.turn_losses import cost_of, judge_turn

        judgement = judge_turn(brain, self.before, self.actions, REVIEW, keep_going)
        review = reviewed(judgement, self.slack)
        cost = cost_of(brain, review, keep_going) if review.grade.is_grave else None
        yield replace(review, cost=cost)


@dataclass(frozen=True)
class FindCost:
    slip: Judgement

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Cost]:
        from game.coach.turn_losses import cost_of

        yield cost_of(brain, self.slip, keep_going)


@dataclass(frozen=True)
class CompareElsewhere:
    """Answers with what it would cost to play somewhere else than this turn."""

    position: Position
    actions: Line

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Cost]:
        from game.coach.endings import compare_turns, turn_elsewhere

        elsewhere = turn_elsewhere(brain, self.position, self.actions)
        yield compare_turns(brain, self.position, elsewhere, self.actions, keep_going)


@dataclass(frozen=True)
class Review:
    """Answers for each turn, from the last."""

    game: Game
    skipped: int = 0  # this many of the first turns are left out

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Judgement]:
        from game.coach.turn_losses import judge_game

        if self in _last_review:
            yield from _last_review[self]
            return
        count, judgements = len(self.game.turns()) - self.skipped, []
        for judgement in islice(judge_game(brain, self.game, REVIEW, keep_going), count):
            judgements.append(judgement)
            yield judgement
        if keep_going():
            _last_review.clear()
            _last_review[self] = judgements


_last_review: dict[Review, list[Judgement]] = {}  # the result screen asks, and then the review
