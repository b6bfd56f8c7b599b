"""Sets a turn beside the best one."""

from dataclasses import replace

from game.coach.causes import find_cost
from game.coach.findings import Judgement
from game.coach.looks import Looks
from game.rules import PASS, Position
from game.rules.history import Line, after_line

_SUSPECT_CELLS = 0.5


def judge_turn(looks: Looks, position: Position, played: Line, best: Line = ()) -> Judgement:
    """Beside the engine's turn, unless another is given as `best`."""
    player, is_given = position.mover, bool(best)
    before = looks.evaluation(position, player)
    after = looks.evaluation(after_line(position, played), player)
    best, lost = best or looks.best(position), before.lead - after.lead
    wins_outright = played == (PASS,) and (position.final_pass_lead or 0) > 0
    if wins_outright or set(played) <= set(best):
        lost = 0.0
    elif is_given or (lost >= _SUSPECT_CELLS and not before.is_won):
        lost = looks.lead_after(position, best) - after.lead  # like is compared with like
    if lost <= 0:
        best, lost = played, 0.0
    judgement = Judgement(position, played, best, before, after, round(lost, 1))
    if not judgement.is_slip:
        return replace(judgement, praise=looks.praise(position, played))
    return judgement


def with_cost(looks: Looks, slip: Judgement) -> Judgement:
    return replace(slip, cost=find_cost(looks, slip))


def judge_against(looks: Looks, position: Position, played: Line, better: Line) -> Judgement:
    """With its cost, if it has one, beside that very turn."""
    judgement = judge_turn(looks, position, played, better)
    if not judgement.is_slip:
        return judgement
    return replace(judgement, cost=find_cost(looks, judgement, keeps_best=True))
