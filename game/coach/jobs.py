"""The coach's work for the engine's process. The engine is imported only where a job runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.ai.budget import Budget, KeepGoing
from game.coach.findings import Analysis, Hint, Judgement
from game.coach.outlook import Outlook
from game.coach.report import report_of
from game.rules import Colour, Game, Position
from game.rules.cells import Cell
from game.rules.history import Line

if TYPE_CHECKING:
    from game.ai.brain import Brain
    from game.coach.looks import Looks


_HINT = Budget(seconds=0.6)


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


def looks_of(brain: "Brain", keep_going: KeepGoing) -> "Looks":
    from game.coach.looks import Looks

    return Looks(brain.network, keep_going=keep_going)


@dataclass(frozen=True)
class JudgeTurn:
    """The judgement of one turn. That of a grave one comes with its cost."""

    before: Position
    actions: Line

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Judgement]:
        from game.coach.turn_losses import judge_turn, with_cost

        looks = looks_of(brain, keep_going)
        judgement = judge_turn(looks, self.before, self.actions)
        yield with_cost(looks, judgement) if judgement.grade.is_grave else judgement


@dataclass(frozen=True)
class FindCost:
    slip: Judgement

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Judgement]:
        from game.coach.turn_losses import with_cost

        yield with_cost(looks_of(brain, keep_going), self.slip)


@dataclass(frozen=True)
class JudgeElsewhere:
    """Answers with the judgement of playing somewhere else than this turn."""

    position: Position
    actions: Line

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Judgement]:
        from game.coach.analysis import turn_elsewhere
        from game.coach.turn_losses import judge_against

        elsewhere = turn_elsewhere(brain, self.position, self.actions)
        yield judge_against(looks_of(brain, keep_going), self.position, elsewhere, self.actions)


@dataclass(frozen=True)
class PlayOut:
    """Answers with one way for the game to end."""

    position: Position

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Line]:
        yield looks_of(brain, keep_going).ending(self.position)


@dataclass(frozen=True)
class Review:
    """Answers for each turn, and then again for each of the costliest, with its cost."""

    game: Game

    def run(self, brain: "Brain", keep_going: KeepGoing) -> Iterator[Judgement]:
        from game.coach.turn_losses import judge_turn, with_cost

        looks, judgements = looks_of(brain, keep_going), {}
        for turn in self.game.turns():
            judgements[turn.before.turn] = judge_turn(looks, turn.before, turn.actions)
            yield judgements[turn.before.turn]
        report = report_of(judgements.values())
        deciding = report.deciding_moment(self.game.result.winner if self.game.result else None)
        moments = [each for colour in Colour for each in report.moments(colour)]
        for moment in sorted(moments, key=lambda each: each is not deciding):
            yield with_cost(looks, judgements[moment.turn])
