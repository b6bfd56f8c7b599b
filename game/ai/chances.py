"""The win chance that real players have: the looser their play, the less a lead is worth."""

from collections.abc import Iterable
from math import sqrt, tanh

from game.ai.calibration import Calibration, weighted
from game.ai.verdicts import Judgement

USUAL_SLACK = 0.18  # about that of level 3
_USUAL_TURNS = 3  # the usual slack weighs as this many turns, so that short games are not extreme
_WORST_SLIP = 8.0  # in cells: one disaster does not make a player a beginner
_LEAST_SLACK = 0.05
_SPARE_CELLS = 2  # even on a settled board, people fill their own ground


def slack_of(judgements: Iterable[Judgement]) -> float:
    """How loosely a game was played: the mean cells lost, against the room that there was."""
    chosen = [each for each in judgements if not each.position.must_pass]
    slips = (min(each.cells_lost, _WORST_SLIP) / _room(each.cells_in_play) for each in chosen)
    return (sum(slips) + _USUAL_TURNS * USUAL_SLACK) / (len(chosen) + _USUAL_TURNS)


def odds_terms(
    lead: float, best_play_win: float, cells_in_play: int, slack: float
) -> tuple[float, ...]:
    """What the logarithm of the odds is a weighted sum of."""
    care = 1 / (slack + _LEAST_SLACK)
    cushion = lead / _room(cells_in_play)
    verdict = (2 * best_play_win - 1) / _room(cells_in_play)
    return cushion, cushion * care, verdict * care


def win_chance(
    lead: float, best_play_win: float, cells_in_play: int, slack: float, fitted: Calibration
) -> float:
    odds = weighted(fitted.win_odds, odds_terms(lead, best_play_win, cells_in_play, slack))
    return 0.5 + 0.5 * tanh(odds / 2)


def _room(cells_in_play: int) -> float:
    return sqrt(cells_in_play + _SPARE_CELLS)
