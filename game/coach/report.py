"""A game's review, from the judgements of its turns: chances, accuracy and what decided it."""

from collections.abc import Iterable, Mapping
from math import exp
from statistics import fmean
from typing import NamedTuple

from game.coach.calibration import Calibration, calibration
from game.coach.chances import USUAL_SLACK, chances_around, slack_of
from game.coach.findings import Grade, Judgement, TurnReview
from game.rules import PASS, Colour
from game.tactics.effects import Purpose

MOMENTS_EACH = 3
_SLIP_CELLS = 2.5  # a turn that loses this many cells is 37% accurate
_FLAWLESS_CELLS = 0.5  # a smaller loss is within the engine's own doubt
_POINTS_PER_CELL = 0.5  # so that cells rank the slips of a game that is already decided
_THROWN_WIN_POINTS = 5
_SETUP_WEIGHT = 0.5  # so early, a slip decides less and teaches less
_LEVEL_GAME = 0.4  # with this chance a player was still in the game
_QUIET = (Purpose.REACH, Purpose.WAIT, Purpose.FILL, Purpose.SEED)


class Report(NamedTuple):
    """Of the turns that are judged so far."""

    reviews: Mapping[int, TurnReview]  # by turn number, in order
    slack: float  # as `chances.slack_of`

    def turns_of(self, colour: Colour) -> list[TurnReview]:
        """Those in which the player had a choice."""
        own = (review for review in self.reviews.values() if review.player is colour)
        return [review for review in own if not review.position.must_pass]

    def accuracy(self, colour: Colour) -> float:
        """From 0 to 100; a player who has not yet moved has lost nothing."""
        shares = [exp(-review.cells_lost / _SLIP_CELLS) for review in self.turns_of(colour)]
        return 100 * fmean(shares or [1.0])

    def best_turn(self, colour: Colour) -> TurnReview | None:
        """Of the player's good turns with stones, the flawless one that gained most."""
        good = [r for r in self.turns_of(colour) if r.grade is Grade.GOOD and r.played != (PASS,)]
        return max(good, key=_brilliance, default=None)

    def moments(self, colour: Colour) -> list[TurnReview]:
        """The player's costliest turns, in the order that they were played."""
        slips = [review for review in self.turns_of(colour) if review.grade is not Grade.GOOD]
        costliest = sorted(slips, key=_cost, reverse=True)[:MOMENTS_EACH]
        return sorted(costliest, key=lambda review: review.turn)

    def deciding_moment(self, winner: Colour | None) -> TurnReview | None:
        """The loser's last moment that gave up a level game, or failing that their costliest."""
        moments = [m for colour in Colour if colour is not winner for m in self.moments(colour)]
        turning = list(filter(is_turning_point, moments))
        if turning:
            return max(turning, key=lambda review: review.turn)
        return max(moments, key=_cost, default=None)


def report_of(judgements: Iterable[Judgement], fitted: Calibration | None = None) -> Report:
    """Of two judgements of one turn, the later counts."""
    latest = {judgement.turn: judgement for judgement in judgements}
    slack = slack_of(latest.values())
    return Report({turn: reviewed(latest[turn], slack, fitted) for turn in sorted(latest)}, slack)


def reviewed(
    judgement: Judgement, slack: float = USUAL_SLACK, fitted: Calibration | None = None
) -> TurnReview:
    before, after = chances_around(judgement, slack, fitted or calibration())
    return TurnReview(**vars(judgement), win_before=before, win_after=after)


def is_turning_point(review: TurnReview) -> bool:
    """It gave up a level game."""
    is_grave = review.grade.is_grave and not review.position.is_setup
    return is_grave and review.win_before >= _LEVEL_GAME > review.win_after


def _brilliance(review: TurnReview) -> tuple[bool, bool, bool, float]:
    is_flawless = review.cells_lost <= _FLAWLESS_CELLS
    is_striking = review.played_reason.purpose not in _QUIET
    gain = review.before.stake - review.cells_lost
    return not review.position.is_setup, is_flawless, is_striking, gain


def _cost(review: TurnReview) -> float:
    thrown = _THROWN_WIN_POINTS if review.throws_win else 0
    cost = review.points_lost + _POINTS_PER_CELL * review.cells_lost + thrown
    return _SETUP_WEIGHT * cost if review.position.is_setup else cost
