"""A suggested turn or the other side's threat, with the most telling true reason for it."""

from game.ai.brain import Brain
from game.ai.budget import Budget, KeepGoing, always
from game.coach.analysis import best_turn, first_thought_turn
from game.coach.findings import Hint
from game.coach.forecast import likely_shares
from game.rules import PASS, Position
from game.rules.cells import cells_in
from game.rules.history import Line, after_line
from game.tactics import effects
from game.tactics.effects import Effect, Purpose

# How much a cell of each kind says, against one whose forecast merely shifts.
_WEIGHTS = {
    Purpose.TRIANGLE: 4.0,
    Purpose.SEAL: 4.0,
    Purpose.TWO_BORDERS: 2.6,
    Purpose.SPLIT: 2.5,
    Purpose.TIP: 2.5,
    Purpose.BLOCK: 2.5,
    Purpose.SHUT_OUT: 2.2,
    Purpose.SPOIL: 2.0,
    Purpose.INVADE: 2.0,
    Purpose.THREATEN: 1.5,
    Purpose.HOLD: 1.2,
    Purpose.LAST_MOVE: 1.0,
    Purpose.REACH: 0.3,
}
_NO_PRAISE = (Purpose.REACH, Purpose.WAIT, Purpose.FILL, Purpose.SEED)  # true of almost any turn
_LEAST_GAIN = 0.1  # for a cell whose forecast stays as it was: a fact is still worth saying


def suggest(
    brain: Brain, position: Position, budget: Budget, keep_going: KeepGoing = always
) -> Hint:
    if position.is_after_pass and position.lead(position.mover) > 0:
        return explain(brain, position, (PASS,))
    return explain(brain, position, best_turn(brain, position, budget, keep_going).actions)


def find_threat(
    brain: Brain, position: Position, budget: Budget, keep_going: KeepGoing = always
) -> Hint:
    """What the other player would do if it were their turn. For a position past the setup."""
    return suggest(brain, position.with_turn_given_away(), budget, keep_going)


def explain(brain: Brain, position: Position, actions: Line) -> Hint:
    found = effects.effects_of(position, actions)
    if not position.is_setup and actions != (PASS,):
        found = _by_merit(brain, position, actions, found)
    effect = found[0] if found else effects.waiting(position, actions)
    return Hint(**vars(effect), side=position.side)


def praise_for(brain: Brain, position: Position, actions: Line) -> Hint | None:
    """For a good turn, if it has a reason of its own."""
    if position.must_pass:
        return None
    hint = explain(brain, position, actions)
    return None if hint.purpose in _NO_PRAISE else hint


def _by_merit(brain: Brain, position: Position, actions: Line, seen: list[Effect]) -> list[Effect]:
    """The effects that are `seen` at once and those that look ahead, the most telling first."""
    after, idle = after_line(position, actions), position.with_turn_given_away()
    ahead = [effects.reaching(position, actions), effects.shutting_out(position, actions)]
    if not after.is_mid_turn:
        sequel = first_thought_turn(brain, after.with_turn_given_away())
        ahead += effects.threatening(position, actions, sequel), effects.spoiling(position, actions)

    # What the turn is worth shows against the same stones with the opponent to move.
    future = likely_shares(brain, after, position.mover)
    otherwise = likely_shares(brain, idle, position.mover)

    def merit(effect: Effect) -> float:
        gains = (future.get(cell, 0) - otherwise[cell] for cell in cells_in(effect.cells))
        return _WEIGHTS[effect.purpose] * sum(max(_LEAST_GAIN, gain) for gain in gains)

    return sorted([*seen, *filter(None, ahead)], key=merit, reverse=True)
