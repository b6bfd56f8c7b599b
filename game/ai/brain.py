"""The network, the search and the solver, joined: a position and a budget in, a verdict out."""

import gc
import math
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from game import ASSETS
from game.ai import book
from game.ai.budget import Budget, KeepGoing, always
from game.ai.graph import DRAW, head_start_of, outcome
from game.ai.network import Network
from game.ai.search import Search, edge_expectations, ranked_edges
from game.ai.solver import Solver, UnsolvedError
from game.rules import PASS, Position
from game.rules.cells import Action, Cell, board_cells

WEIGHTS = ASSETS / "network.npz"
_FIRST_THOUGHT = Budget(visits=1)
_BOOK_FROM_VISITS = 100  # a smaller search is meant to be fallible
_TINY_CELLS = 12  # so few contested cells are solved with no search first
_TINY_NODES = 1500
_SOLVER_NODES_PER_VISIT = 40  # they take about the same time
_SOLVER_NODES_PER_SECOND = 180_000
# The solver is tried on so many contested cells, and on more for each doubling of its budget.
_SOLVER_REACH = 16
_SOLVER_REACH_NODES = 800
_REACH_PER_DOUBLING = 3.5
_MOST_SOLVER_REACH = 44
_ORDERING_SHARE = 0.25  # of the budget: a first search, which tells the solver what to try
_SOLVER_SHARE = 0.5  # if that proves nothing, the search has the rest
_WORTH_A_TRY = 0.1  # the win chance at which an unproved action beats one that is proved to lose


class Decision(NamedTuple):
    """An action, and how the game then stands for the player who takes it."""

    action: Action
    win: float
    lead: float
    is_proved: bool = False  # `win` is the result of best play; `lead` may still be an estimate


class RankedAction(NamedTuple):
    """An action as the search sees it. An action with no visits has the position's own values."""

    action: Action
    win: float
    lead: float
    visits: int
    prior: float


class Glance(NamedTuple):
    """The network's first thought, for the mover."""

    win: float
    lead: float
    owners: dict[Cell, float]  # for each cell: 1 scores for the mover, -1 for the other


class Brain:
    """Every lead that comes out includes the head start."""

    def __init__(self, network: Network | None = None) -> None:
        self.network = network or Network.from_file(WEIGHTS)
        self._side = 0
        gc.set_threshold(100_000)  # the graph has no cycles, and looking for some slows the search

    def prepare(self, side: int, *, afresh: bool = False) -> None:
        if afresh or side != self._side:
            self._side = side
            self.search = Search(self.network, side)
            self.solver = Solver(side)

    def decide(
        self,
        position: Position,
        budget: Budget,
        keep_going: KeepGoing = always,
        among: Collection[Action] | None = None,
    ) -> Decision:
        """The best action, or the best `among` some. When `keep_going` fails, the best so far."""
        self.prepare(position.side)
        in_time = budget.timer(keep_going)
        actions = [a for a in position.legal_actions if among is None or a in among]
        if position.is_after_pass and (lead := position.lead(position.mover)) > 0:
            return Decision(PASS, 1.0, lead, is_proved=True)
        if uses_book(position, budget):
            return self._from_book(position, actions)
        if not position.is_setup and budget.visits != 1:
            contested = self.solver.contested_cells(position)
            if contested <= _TINY_CELLS:
                self.limit_solver(_TINY_NODES, in_time)
                with suppress(UnsolvedError):
                    return self._solve(position, actions)
            if contested <= _solver_reach(budget):
                return self._with_solver(position, actions, budget, in_time)
        return self._ranked(position, actions, budget, in_time)[0]

    def decide_exactly(self, position: Position, keep_going: KeepGoing) -> Decision:
        """The solver's choice; the search's, if the position is too much for the solver."""
        self.prepare(position.side)
        if position.is_setup:
            return self.decide(position, Budget(seconds=1), keep_going)
        self.limit_solver(None, keep_going)
        try:
            return self._solve(position, position.legal_actions)
        except UnsolvedError:
            return self.decide(position, Budget(seconds=1), keep_going)

    def prove(
        self, position: Position, nodes: int | None, keep_going: KeepGoing = always
    ) -> float | None:
        """The mover's exact lead with best play, or None if the solver does not finish."""
        self.prepare(position.side)
        if book.is_in_book(position):
            return max(book.margins(position).values()) + head_start_of(position)
        if position.is_setup:
            return None
        self.limit_solver(nodes, keep_going)
        try:
            return self.solver.lead(position)
        except UnsolvedError:
            return None

    def glance(self, position: Position) -> Glance:
        """The network's own estimate, with no search. The game must not be over."""
        outputs = self.network.evaluate(position.side, [position.state], [head_start_of(position)])
        owners = dict(zip(board_cells(position.side), outputs.owner[0].tolist(), strict=True))
        return Glance(float(outputs.win[0]), float(outputs.lead[0]), owners)

    def options(
        self, position: Position, budget: Budget, keep_going: KeepGoing = always
    ) -> list[RankedAction]:
        """Every legal action, best first, by the search alone. Earlier searches count."""
        self.prepare(position.side)
        root, sign = self.search.run(position, budget, keep_going)
        expected, actions = edge_expectations(root), position.legal_actions
        edges = ranked_edges(root)
        if len(actions) <= 1:  # the search began after the forced action
            win, lead = expected[edges[0]] if expected else (root.win, root.lead)
            win = win if sign > 0 else 1 - win
            return [RankedAction(action, win, sign * lead, root.visits, 1.0) for action in actions]
        return [
            RankedAction(root.actions[edge], *expected[edge], root.counts[edge], root.priors[edge])
            for edge in edges
        ]

    def limit_solver(self, nodes: int | None, in_time: KeepGoing) -> None:
        solver, start = self.solver, self.solver.nodes
        solver.make_room()
        solver.keep_going = lambda: (nodes is None or solver.nodes - start < nodes) and in_time()

    def _solve(self, position: Position, actions: list[Action]) -> Decision:
        """Exactly. A game that is lost anyway is played to lose by least."""
        return _exactly(*self.solver.best_action(position, actions))

    def _ranked(
        self, position: Position, actions: list[Action], budget: Budget, in_time: KeepGoing
    ) -> list[Decision]:
        options = self.options(position, budget, in_time)
        return [Decision(o.action, o.win, o.lead) for o in options if o.action in actions]

    def _from_book(self, position: Position, actions: list[Action]) -> Decision:
        margins = book.margins(position)
        ranked = self._ranked(position, actions, _FIRST_THOUGHT, always)
        action = max((decision.action for decision in ranked), key=margins.__getitem__)
        return _exactly(action, margins[action] + head_start_of(position))

    def _with_solver(
        self, position: Position, actions: list[Action], budget: Budget, in_time: KeepGoing
    ) -> Decision:
        """The solver proves or refutes the search's choices, in the search's order."""
        ranked = self._ranked(position, actions, budget.scaled(_ORDERING_SHARE), in_time)
        nodes = budget.visits and budget.visits * _SOLVER_NODES_PER_VISIT
        self.limit_solver(nodes, budget.scaled(_SOLVER_SHARE).timer(in_time))
        results: dict[Action, float] = {}
        try:
            for decision in ranked:
                results[decision.action] = self.solver.result_after(position, decision.action)
                if results[decision.action] == 1:
                    break
        except UnsolvedError:
            rest = Budget(budget.scaled(1 - _SOLVER_SHARE).visits)
            return _best_bet(position, self._ranked(position, actions, rest, in_time), results)
        proved = [_with_result(position, d, results[d.action]) for d in ranked[: len(results)]]
        best = max(proved, key=lambda decision: decision.win)._replace(is_proved=True)
        return best if best.win == DRAW else self._with_most_cells(position, best, ranked)

    def _with_most_cells(
        self, position: Position, best: Decision, ranked: list[Decision]
    ) -> Decision:
        """The result is settled, so what is left of the solver's budget goes on the margin."""
        head_start = head_start_of(position)
        with suppress(UnsolvedError):
            margin = self.solver.margin_after(position, best.action)
            best = _exactly(best.action, margin + head_start)
            for decision in ranked:
                if (found := self.solver.margin_after(position, decision.action, margin)) > margin:
                    margin = found
                    best = _exactly(decision.action, margin + head_start)
        return best


def uses_book(position: Position, budget: Budget) -> bool:
    is_thorough = budget.visits is None or budget.visits >= _BOOK_FROM_VISITS
    return is_thorough and book.is_in_book(position)


def _solver_reach(budget: Budget) -> float:
    """With more cells than this still contested, the solver rarely finishes within the budget."""
    by_visits = math.inf if budget.visits is None else budget.visits * _SOLVER_NODES_PER_VISIT
    by_time = math.inf if budget.seconds is None else budget.seconds * _SOLVER_NODES_PER_SECOND
    doublings = math.log2(max(1, min(by_visits, by_time) / _SOLVER_REACH_NODES))
    return min(_MOST_SOLVER_REACH, _SOLVER_REACH + _REACH_PER_DOUBLING * doublings)


def _exactly(action: Action, lead: float) -> Decision:
    return Decision(action, outcome(lead), lead, is_proved=True)


def _with_result(position: Position, estimate: Decision, result: float) -> Decision:
    """The estimate, brought into line with the action's proved result."""
    narrowest = position.komi % 1 or 1.0
    if result == DRAW:
        return Decision(estimate.action, result, 0.0)
    lead = max(narrowest, estimate.lead) if result else min(-narrowest, estimate.lead)
    return Decision(estimate.action, result, lead)


def _best_bet(position: Position, ranked: list[Decision], results: dict[Action, float]) -> Decision:
    """When the solver has found no win so far: an untested action, or the best that it tested."""
    untested = next(decision for decision in ranked if decision.action not in results)
    if not results:
        return untested
    tested = max((d for d in ranked if d.action in results), key=lambda d: results[d.action])
    result = results[tested.action]
    if untested.win > max(result, _WORTH_A_TRY) or (untested is ranked[0] and not result):
        return untested
    if result == DRAW:
        return _with_result(position, tested, result)
    return _with_result(position, tested, result)._replace(win=untested.win)
