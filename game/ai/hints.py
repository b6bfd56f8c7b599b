"""A suggested turn, with a reason taken from the position."""

from game.ai.analysis import best_turn
from game.ai.brain import Brain
from game.ai.budget import Budget, KeepGoing, always
from game.ai.forecast import likely_owners
from game.ai.verdicts import Hint, Purpose
from game.rules import PASS, Colour, Position
from game.rules.cells import Cells, mask_of
from game.rules.history import Line

_SHIFT = 0.3  # a change in a cell's forecast that is worth pointing at


def suggest(
    brain: Brain, position: Position, budget: Budget, keep_going: KeepGoing = always
) -> Hint:
    return explain(brain, position, best_turn(brain, position, budget, keep_going).actions)


def explain(brain: Brain, position: Position, actions: Line) -> Hint:
    me, after = position.mover, position
    if actions == (PASS,):
        wins = (position.final_pass_lead or 0) > 0
        return Hint(actions, Purpose.PASS_TO_WIN if wins else Purpose.PASS, 0)
    if position.is_setup:
        return Hint(actions, Purpose.PLANT, 0)
    for action in actions:
        after = after.play(action)
    sign = 1 if me is Colour.BLACK else -1
    future = {cell: sign * share for cell, share in likely_owners(brain, after).items()}

    # What the turn is worth shows against the same stones with the opponent to move.
    idle = position.with_turn_given_away()
    otherwise = {cell: sign * share for cell, share in likely_owners(brain, idle).items()}
    gained = mask_of(c for c, share in future.items() if share - otherwise[c] > _SHIFT)
    at_risk = gained & mask_of(c for c, share in otherwise.items() if share < 0 < future.get(c, 0))
    lasting = mask_of(c for c, share in future.items() if share > 0)
    enclosed = _enclosed(after, me) & ~_enclosed(position, me) & lasting
    denied = _enclosed(position, me.other) & ~_enclosed(after, me.other)
    reasons = (
        (Purpose.ENCLOSE, enclosed, 3),
        (Purpose.DENY, denied & (gained | mask_of(actions)), 2),
        (Purpose.SAVE, at_risk, 1.5),
        (Purpose.GROW, gained, 1),
    )
    purpose, cells, _weight = max(reasons, key=lambda reason: reason[1].bit_count() * reason[2])
    return Hint(actions, purpose if cells else Purpose.FINISH, cells)


def _enclosed(position: Position, colour: Colour) -> Cells:
    return sum(a.cells for a in position.areas() if a.owner is colour and not position.is_open(a))
