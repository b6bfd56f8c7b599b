"""The win chance that real players have.

The looser their play and the more there is left to play for, the less a lead is worth. It goes
by the lead with best play alone, so it falls at the very turn that loses the cells.
"""

from collections.abc import Iterable, Sequence
from math import asinh, sqrt, tanh

from game.coach.calibration import Calibration, weighted
from game.coach.findings import Evaluation, Judgement

_USUAL_SLACK = 0.2  # about that of levels 3 and 4
_USUAL_TURNS = 3  # the usual slack weighs as this many turns, so that short games are not extreme
_WORST_SLIP = 8.0  # in cells: one disaster does not make a player a beginner
_LEAST_SLACK = 0.05
_TEMPER = 2.0  # longer odds than this grow slowly, as one disaster can undo any lead
_SPARE_CELLS = 2  # even on a settled board, people fill their own ground


def slack_of(judgements: Iterable[Judgement]) -> float:
    """How loosely a game was played: the mean cells lost, against the room that there was."""
    chosen = [each for each in judgements if not each.position.must_pass]
    slips = (min(each.cells_lost, _WORST_SLIP) / _room(each.before) for each in chosen)
    return (sum(slips) + _USUAL_TURNS * _USUAL_SLACK) / (len(chosen) + _USUAL_TURNS)


def odds_terms(evaluation: Evaluation, slack: float) -> tuple[float, ...]:
    """What the logarithm of the odds is a weighted sum of."""
    care = 1 / (slack + _LEAST_SLACK) / _room(evaluation)
    return (_TEMPER * asinh(evaluation.lead * care / _TEMPER),)


def win_chance(evaluation: Evaluation, slack: float, fitted: Calibration) -> float:
    if evaluation.is_final:
        return evaluation.win
    return 0.5 + 0.5 * tanh(weighted(fitted.win_odds, odds_terms(evaluation, slack)) / 2)


def chances_around(
    judgements: Sequence[Judgement], slack: float, fitted: Calibration
) -> list[tuple[float, float]]:
    """Before and after each turn of a game, for its player. Each position has one chance.

    A slip shows that the position before it was worth that much more, so it lowers the chance.
    """
    chances: list[tuple[float, float]] = []
    for each in reversed(judgements):
        after = 1 - chances[-1][0] if chances else win_chance(each.after, slack, fitted)
        before = win_chance(each.before, slack, fitted)
        if each.is_slip and not each.before.is_final:
            spared = each.after._replace(lead=each.after.lead + each.cells_lost, is_final=False)
            before = max(before, after, win_chance(spared, slack, fitted))
        chances.append((before, after))
    return chances[::-1]


def _room(evaluation: Evaluation) -> float:
    return sqrt(evaluation.cells_in_play + _SPARE_CELLS)
