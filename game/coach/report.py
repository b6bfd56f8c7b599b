"""A game's review, from the judgements of its turns: chances, accuracy and what decided it."""

from collections.abc import Iterable, Mapping
from math import exp
from statistics import fmean
from typing import NamedTuple

from game.coach.calibration import Calibration, calibration
from game.coach.chances import chances_around, slack_of
from game.coach.findings import Judgement, TurnReview
from game.rules import PASS, Colour

MOMENTS_EACH = 3
_SLIP_CELLS = 2.5  # a turn that loses this many cells is 37% accurate
_WHOLE_CHANCE_CELLS = 12  # in ranking slips, losing all chance of a win counts as this many more
_THROWN_WIN_CELLS = 5
_SETUP_WEIGHT = 0.5  # so early, a slip decides less and teaches less
_LEVEL_GAME = 0.4  # with this chance a player was still in the game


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
        """Of the player's flawless turns with stones, the one that gained most."""
        good = [r for r in self.turns_of(colour) if not r.is_slip and r.played != (PASS,)]
        return max(good, key=_brilliance, default=None)

    def moments(self, colour: Colour) -> list[TurnReview]:
        """The player's costliest turns, whatever their grade, in the order they were played."""
        slips = [review for review in self.turns_of(colour) if review.is_slip]
        turning = list(filter(is_turning_point, slips))[-1:]
        slips.sort(key=lambda review: (review in turning, _cost(review)), reverse=True)
        return sorted(slips[:MOMENTS_EACH], key=lambda review: review.turn)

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
    ordered = [latest[turn] for turn in sorted(latest)]
    chances = chances_around(ordered, slack, fitted or calibration())
    reviews = {
        each.turn: TurnReview(**vars(each), win_before=before, win_after=after)
        for each, (before, after) in zip(ordered, chances, strict=True)
    }
    return Report(reviews, slack)


def is_turning_point(review: TurnReview) -> bool:
    """It gave up a level game."""
    return not review.position.is_setup and review.win_before >= _LEVEL_GAME > review.win_after


def _brilliance(review: TurnReview) -> tuple[bool, bool, float]:
    gain = review.before.stake - review.cells_lost
    return not review.position.is_setup, bool(review.praise), gain


def _cost(review: TurnReview) -> float:
    cost = review.cells_lost + _THROWN_WIN_CELLS * review.throws_win
    cost += _WHOLE_CHANCE_CELLS * (review.win_before - review.win_after)
    return _SETUP_WEIGHT * cost if review.position.is_setup else cost
