"""The network, the search and the solver, joined: a position and a budget in, a verdict out."""

import gc
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game import ASSETS
from game.ai.budget import Budget, KeepGoing, always
from game.ai.graph import head_start_of, outcome
from game.ai.network import Network
from game.ai.search import Search, edge_expectations, ranked_edges
from game.ai.solver import Solver, UnsolvedError
from game.rules import PASS, Position
from game.rules.cells import Action, Cell, board_cells

WEIGHTS = ASSETS / "network.npz"
SOLVABLE_CELLS = 34  # with more cells than this still contested, the solver rarely finishes
_TINY_CELLS = 12
_TINY_NODES = 1500
_SOLVER_NODES_PER_VISIT = 50  # they take about the same time
_SOLVER_SHARE = 0.5
_WORTH_A_TRY = 0.1  # the win chance at which an unproved action beats one that is proved to lose


class Decision(NamedTuple):
    """An action, and how the game then stands for the player who takes it."""

    action: Action
    win: float
    lead: float
    is_proved: bool = False  # `win` is the result of best play; `lead` may still be an estimate


class Option(NamedTuple):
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
        in_time = budget.timer(keep_going)
        actions = [a for a in position.legal_actions if among is None or a in among]
        if position.is_after_pass and (lead := position.lead(position.mover)) > 0:
            return Decision(PASS, 1.0, lead, is_proved=True)
        contested = (
            SOLVABLE_CELLS + 1 if position.is_setup else self.solver.contested_cells(position)
        )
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

    def prove(
        self, position: Position, nodes: int | None, keep_going: KeepGoing = always
    ) -> float | None:
        """The mover's exact lead with best play, or None if the solver does not finish."""
        self.prepare(position.side)
        if position.is_setup:
            return None
        self.limit_solver(nodes, keep_going)
        try:
            return self.solver.lead(position)
        except UnsolvedError:
            return None

    def glance(self, position: Position) -> Glance:
        """For a game that is not over."""
        outputs = self.network.evaluate(position.side, [position.state], [head_start_of(position)])
        owners = dict(zip(board_cells(position.side), outputs.owner[0].tolist(), strict=True))
        return Glance(float(outputs.win[0]), float(outputs.margin[0]), owners)

    def options(
        self, position: Position, budget: Budget, keep_going: KeepGoing = always
    ) -> list[Option]:
        """Every legal action, best first, by the search alone. Earlier searches count."""
        self.prepare(position.side)
        root, sign = self.search.run(position, budget, keep_going)
        expected, actions = edge_expectations(root), position.legal_actions
        if len(actions) <= 1:  # the search began after the forced action
            win, lead = expected[ranked_edges(root)[0]] if expected else (root.win, root.lead)
            win = win if sign > 0 else 1 - win
            return [Option(action, win, sign * lead, root.visits, 1.0) for action in actions]
        return [
            Option(root.actions[edge], *expected[edge], root.counts[edge], root.priors[edge])
            for edge in ranked_edges(root)
        ]

    def limit_solver(self, nodes: int | None, in_time: KeepGoing) -> None:
        solver, start = self.solver, self.solver.nodes
        solver.make_room()
        solver.keep_going = lambda: (nodes is None or solver.nodes - start < nodes) and in_time()

    def _solve(self, position: Position, actions: list[Action]) -> Decision:
        """Exactly. A game that is lost anyway is played to lose by least."""
        action, lead = self.solver.best_action(position, actions)
        return Decision(action, outcome(lead), lead, is_proved=True)

    def _ranked(
        self, position: Position, actions: list[Action], budget: Budget, in_time: KeepGoing
    ) -> list[Decision]:
        options = self.options(position, budget, in_time)
        return [Decision(o.action, o.win, o.lead) for o in options if o.action in actions]

    def _verified(self, position: Position, ranked: list[Decision]) -> Decision:
        """The search's first choice that the solver proves to win, or has no time to refute."""
        drawing = None
        least = _least_lead(position)
        for decision in ranked:
            try:
                result = self.solver.result_after(position, decision.action)
            except UnsolvedError:
                if decision is ranked[0] or decision.win > (0.5 if drawing else _WORTH_A_TRY):
                    return decision
                return drawing or ranked[0]._replace(win=min(ranked[0].win, decision.win))
            if result == 1:
                return Decision(decision.action, 1.0, max(least, decision.lead), is_proved=True)
            if result == 0.5:
                drawing = drawing or Decision(decision.action, 0.5, 0.0)
        if drawing:
            return drawing._replace(is_proved=True)
        return Decision(ranked[0].action, 0.0, min(-least, ranked[0].lead), is_proved=True)


def _least_lead(position: Position) -> float:
    """The narrowest win that the head start allows."""
    return position.komi % 1 or 1.0
