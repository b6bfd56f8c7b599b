"""What the engine thinks of a position: best turns, win chance, margin and likely owners."""

from typing import NamedTuple

from game.ai.brain import Brain
from game.ai.budget import Budget, KeepGoing, always
from game.ai.forecast import likely_owners
from game.ai.graph import outcome
from game.ai.search import ranked_edges
from game.rules import Position
from game.rules.cells import Cell
from game.rules.history import Line

_GLANCE = Budget(visits=1)
_ALTERNATIVES = 3


class Candidate(NamedTuple):
    """A turn, or the rest of one, and how the game then stands for its player."""

    actions: Line
    win: float
    lead: float


class Analysis(NamedTuple):
    win: float  # for the mover; a draw counts a half
    lead: float  # the mover's expected margin, in cells
    turns: tuple[Candidate, ...]  # best first; none once the game is over
    owners: dict[Cell, float]  # for each empty cell, from 1 (Black's) to -1 (White's)


def best_turn(
    brain: Brain, position: Position, budget: Budget, keep_going: KeepGoing = always
) -> Candidate:
    first = brain.decide(position, budget.scaled(0.8), keep_going)
    after = position.play(first.action)
    if not after.is_mid_turn:
        return Candidate((first.action,), first.win, first.lead)
    second = brain.decide(after, budget.scaled(0.8 if budget.visits else 0.2), keep_going)
    return Candidate((first.action, second.action), second.win, second.lead)


def analyse(
    brain: Brain, position: Position, budget: Budget, keep_going: KeepGoing = always
) -> Analysis:
    brain.prepare(position.side)
    owners = likely_owners(brain, position)
    if position.is_over:
        lead = position.lead(position.mover)
        return Analysis(outcome(lead), lead, (), owners)
    best = best_turn(brain, position, budget, keep_going)
    others = {frozenset(turn.actions): turn for turn in _searched_turns(brain, position)}
    others.pop(frozenset(best.actions), None)
    worse = [turn for turn in others.values() if turn.win <= best.win]
    return Analysis(best.win, best.lead, (best, *worse[: _ALTERNATIVES - 1]), owners)


def _searched_turns(brain: Brain, position: Position) -> list[Candidate]:
    root, _sign = brain.search.run(position.state, _GLANCE, always)
    if root.state != position.state or not root.actions:
        return []
    turns = []
    for edge in ranked_edges(root)[: 2 * _ALTERNATIVES]:
        if root.counts[edge] > 1:
            last = brain.decide(position, _GLANCE, among=[root.actions[edge]])
            actions: Line = (last.action,)
            if (after := position.play(last.action)).is_mid_turn:
                last = brain.decide(after, _GLANCE)
                actions += (last.action,)
            turns.append(Candidate(actions, last.win, last.lead))
    return turns
