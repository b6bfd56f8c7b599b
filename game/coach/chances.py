"""The win chance that real players have.

The looser their play and the more there is left to play for, the less a lead is worth. It goes
by the lead with best play alone, so it falls at the very turn that loses the cells.
"""

from collections.abc import Iterable
from math import asinh, sqrt, tanh

from game.coach.calibration import Calibration, weighted
from game.coach.findings import Evaluation, Judgement

USUAL_SLACK = 0.2  # about that of levels 3 and 4
_USUAL_TURNS = 3  # the usual slack weighs as this many turns, so that short games are not extreme
_WORST_SLIP = 8.0  # in cells: one disaster does not make a player a beginner
_LEAST_SLACK = 0.05
_TEMPER = 2.0  # longer odds than this grow slowly, as one disaster can undo any lead
_DOUBT_CELLS = 0.5  # the engine's own
_SPARE_CELLS = 2  # even on a settled board, people fill their own ground
_MOST_BLAME = 0.014  # over the slack: the most win chance that a turn can lose for each cell


def slack_of(judgements: Iterable[Judgement]) -> float:
    """How loosely a game was played: the mean cells lost, against the room that there was."""
    chosen = [each for each in judgements if not each.position.must_pass]
    slips = (min(each.cells_lost, _WORST_SLIP) / _room(each.before) for each in chosen)
    return (sum(slips) + _USUAL_TURNS * USUAL_SLACK) / (len(chosen) + _USUAL_TURNS)


def odds_terms(evaluation: Evaluation, slack: float) -> tuple[float, ...]:
    """What the logarithm of the odds is a weighted sum of."""
    care = 1 / (slack + _LEAST_SLACK) / _room(evaluation)
    return (_TEMPER * asinh(evaluation.lead * care / _TEMPER),)


def win_chance(evaluation: Evaluation, slack: float, fitted: Calibration) -> float:
    if evaluation.is_final:
        return evaluation.win
    return 0.5 + 0.5 * tanh(weighted(fitted.win_odds, odds_terms(evaluation, slack)) / 2)


def chances_around(judgement: Judgement, slack: float, fitted: Calibration) -> tuple[float, float]:
    """Before the turn and after it. Only what it loses beyond these players' usual slip counts."""
    before, after = judgement.before, judgement.after
    chance = win_chance(after, slack, fitted)
    if judgement.best == judgement.played:
        return chance, chance
    if after.is_final:
        return max(chance, win_chance(before, slack, fitted)), chance
    blamed = max(0, judgement.cells_lost - _DOUBT_CELLS - slack * _room(before))
    spared = win_chance(after._replace(lead=after.lead + blamed), slack, fitted)
    return min(spared, chance + blamed * _MOST_BLAME / slack), chance


def _room(evaluation: Evaluation) -> float:
    return sqrt(evaluation.cells_in_play + _SPARE_CELLS)
