"""The network, the search and the solver, joined: a position and a budget in, a verdict out."""

import gc
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game import ASSETS
from game.ai.budget import Budget, KeepGoing, always
from game.ai.graph import outcome
from game.ai.network import Network
from game.ai.search import Search, edge_expectations, ranked_edges
from game.ai.solver import Solver, UnsolvedError
from game.rules import PASS, Position
from game.rules.cells import Action

WEIGHTS = ASSETS / "network.npz"
SOLVABLE_CELLS = 34  # with more cells than this still contested, the solver rarely finishes
_TINY_CELLS = 12
_TINY_NODES = 1500
_SOLVER_NODES_PER_VISIT = 50  # they take about the same time
_SOLVER_SHARE = 0.5


class Decision(NamedTuple):
    """An action, and how the game then stands for the player who takes it."""

    action: Action
    win: float
    lead: float


class Brain:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self.network = Network.from_file(weights)
        self._side = 0
        gc.set_threshold(100_000)  # the graph has no cycles, and looking for some slows the search

    def prepare(self, side: int, *, afresh: bool = False) -> None:
        if afresh or side != self._side:
            self._side = side
            self.search, self.solver = Search(self.network, side), Solver(side)

    def decide(
        self,
        position: Position,
        budget: Budget,
        keep_going: KeepGoing = always,
        among: Collection[Action] | None = None,
    ) -> Decision:
        """The best action, or the best `among` some. When `keep_going` fails, the best so far."""
        self.prepare(position.side)
        state, in_time = position.state, budget.timer(keep_going)
        actions = [a for a in position.legal_actions if among is None or a in among]
        if position.is_after_pass and (lead := position.lead(position.mover)) > 0:
            return Decision(PASS, 1.0, lead)
        contested = SOLVABLE_CELLS + 1 if position.is_setup else self.solver.contested_cells(state)
        use_solver = budget.visits != 1 and contested <= SOLVABLE_CELLS
        if use_solver and contested <= _TINY_CELLS:
            self.limit_solver(_TINY_NODES, in_time)
            with suppress(UnsolvedError):
                return self._solve(position, actions)

        share = 1 - _SOLVER_SHARE if use_solver else 1
        ranked = self._ranked(position, actions, budget.scaled(share), in_time)
        if not use_solver:
            return ranked[0]
        self.limit_solver(budget.visits and budget.visits * _SOLVER_NODES_PER_VISIT, in_time)
        return self._verified(position, ranked)

    def decide_exactly(self, position: Position, keep_going: KeepGoing) -> Decision:
        """The solver's choice; the search's, if the position is too much for the solver."""
        self.prepare(position.side)
        self.limit_solver(None, keep_going)
        try:
            return self._solve(position, position.legal_actions)
        except UnsolvedError:
            return self.decide(position, Budget(seconds=1), keep_going)

    def limit_solver(self, nodes: int | None, in_time: KeepGoing) -> None:
        solver, start = self.solver, self.solver.nodes
        solver.make_room()
        solver.keep_going = lambda: (nodes is None or solver.nodes - start < nodes) and in_time()

    def _solve(self, position: Position, actions: list[Action]) -> Decision:
        """Exactly. A game that is lost anyway is played to lose by least."""
        action, lead = self.solver.best_action(position.state, actions)
        return Decision(action, outcome(lead), lead)

    def _ranked(
        self, position: Position, actions: list[Action], budget: Budget, in_time: KeepGoing
    ) -> list[Decision]:
        root, sign = self.search.run(position.state, budget, in_time)
        expected = edge_expectations(root)
        if root.state != position.state:  # the action is forced, and the search began after it
            win, lead = expected[ranked_edges(root)[0]] if expected else (root.win, root.lead)
            return [Decision(actions[0], win if sign > 0 else 1 - win, sign * lead)]
        edges = [edge for edge in ranked_edges(root) if root.actions[edge] in actions]
        return [Decision(root.actions[edge], *expected[edge]) for edge in edges]

    def _verified(self, position: Position, ranked: list[Decision]) -> Decision:
        """The search's first choice that the solver proves to win, or has no time to refute."""
        drawing = None
        for decision in ranked:
            try:
                sign = self.solver.margin_after(position.state, decision.action, -1, 1)
            except UnsolvedError:
                if decision is ranked[0] or decision.win > (0.5 if drawing else 0.1):
                    return decision
                return drawing or ranked[0]._replace(win=min(ranked[0].win, decision.win))
            if sign > 0:
                return Decision(decision.action, 1.0, max(1.0, decision.lead))
            if sign == 0:
                drawing = drawing or Decision(decision.action, 0.5, 0.0)
        return drawing or Decision(ranked[0].action, 0.0, min(-1.0, ranked[0].lead))
