"""The search graph: one node for each state, so a turn's two orders meet in one place.

A node's value is the mean of its own estimate and its children's values, weighted by how often
each edge was taken, which stays right when a child has several parents.
"""

from math import inf, sqrt

from game.ai import tuning
from game.rules import Position
from game.rules.bitboard import OVER, State, advance, legal_actions, margin
from game.rules.cells import Action, Cells, board_mask

DRAW = 0.5  # as a win chance
VIRTUAL_LOSS = 0.35  # steers the rest of a batch away from a path that awaits the network


def utility(win: float, lead: float) -> float:
    """What the search maximises: winning first, and cells so that decided games stay sensible."""
    return 2 * win - 1 + tuning.CELL_WORTH * lead


def outcome(lead: float) -> float:
    return DRAW if lead == 0 else float(lead > 0)


def head_start_of(position: Position) -> float:
    """The mover's head start: negative if the other player has it."""
    return position.head_start(position.mover) - position.head_start(position.mover.other)


class Node:
    """All values are from the side of the node's mover. A node with no actions is an ending."""

    __slots__ = (
        "actions", "appeal", "children", "counts", "exact", "exploration", "frontier",
        "head_start", "lead", "priors", "scores", "shares", "signs", "state", "total", "untried",
        "value", "visits", "win",
    )  # fmt: skip

    def __init__(self, state: State, head_start: float, actions: list[Action]) -> None:
        self.state = state
        self.head_start = head_start  # negative if the other player has it; `lead` includes it
        self.actions = actions
        self.visits = 0  # 0 until the node is evaluated
        self.exact = False
        self.untried: list[int]
        self.win = self.lead = self.value = self.total = 0.0

    def set_estimate(self, win: float, lead: float, priors: list[float]) -> None:
        count = len(priors)
        self.win = win
        self.lead = lead
        self.priors = priors
        self.visits = 1
        self.value = self.total = utility(win, lead)
        # In a decided game values differ only by cells, which the priors would otherwise drown.
        suspense = 2 * sqrt(win * (1 - win))
        self.exploration = tuning.EXPLORATION * (tuning.CALM + (1 - tuning.CALM) * suspense)
        untried = self.value - tuning.UNTRIED_PENALTY * self.exploration / tuning.EXPLORATION
        self.children: list[Node | None] = [None] * count
        self.signs = [1] * count
        self.counts = [0] * count
        self.shares = [0.0] * count  # each edge's part of `total`
        self.scores = [untried] * count  # edge values, less virtual losses
        self.appeal = priors.copy()  # prior / (1 + count)
        # Untried edges differ only in prior, so just the best of them is weighed, as the last here.
        self.frontier: list[int] = []


Path = list[tuple[Node, int]]


class Graph:
    def __init__(self, side: int) -> None:
        self.side = side
        self.board = board_mask(side)
        self.nodes: dict[tuple[State, float], Node] = {}

    def node_for(self, state: State, head_start: float) -> tuple[Node, int]:
        """The next real choice or ending from `state`, and -1 if its mover is the other player.

        Forced actions are stepped over.
        """
        sign = 1
        while (node := self.nodes.get((state, head_start))) is None:
            mine, theirs, stage = state
            if stage == OVER:
                lead = margin(self.board, mine, theirs) + head_start
                node = self.nodes[state, head_start] = Node(state, head_start, [])
                node.set_estimate(outcome(lead), lead, [])
                node.exact = True
            elif len(actions := legal_actions(self.board, state)) > 1:
                self.nodes[state, head_start] = Node(state, head_start, actions)
            else:
                state, changed = advance(self.board, state, actions[0])
                if changed:
                    sign, head_start = -sign, -head_start
        return node, sign

    def child(self, node: Node, edge: int) -> Node:
        child = node.children[edge]
        if child is None:
            state, changed = advance(self.board, node.state, node.actions[edge])
            child, sign = self.node_for(state, -node.head_start if changed else node.head_start)
            node.children[edge] = child
            node.signs[edge] = -sign if changed else sign
        return child

    def descend(self, node: Node, edge: int = -1) -> tuple[Path, Node]:
        """Follow PUCT from `node`, or from its given edge, to a leaf.

        The leaf needs the network when it has no visits. Otherwise it is exact, or a
        transposition that knows more than its edge does, and the path can be backed up at once.
        """
        path = []
        while True:
            scores, appeal, frontier = node.scores, node.appeal, node.frontier
            if edge < 0:
                if not frontier:
                    node.untried = sorted(range(len(scores)), key=node.priors.__getitem__)
                    frontier.append(node.untried.pop())
                reach = node.exploration * sqrt(node.visits)
                best = -inf
                for i in frontier:
                    if (score := scores[i] + reach * appeal[i]) > best:
                        best, edge = score, i
                if edge == frontier[-1] and node.untried:
                    frontier.append(node.untried.pop())
            path.append((node, edge))
            count = node.counts[edge]
            scores[edge] -= VIRTUAL_LOSS * node.exploration / (1 + count)
            child = node.children[edge] or self.child(node, edge)
            if child.exact or not child.visits or child.visits > count:
                return path, child
            node, edge = child, -1

    def back_up(self, path: Path, leaf: Node, visits: int = 1) -> None:
        """Carry the leaf's value to the top. With no `visits`, only lift the virtual losses."""
        child = leaf
        for node, edge in reversed(path):
            value = node.scores[edge] = node.signs[edge] * child.value
            if not node.exact:
                count = node.counts[edge] = node.counts[edge] + visits
                node.appeal[edge] = node.priors[edge] / (1 + count)
                node.total += count * value - node.shares[edge]
                node.shares[edge] = count * value
                node.visits += visits
                node.value = node.total / node.visits
                if child.exact:
                    _settle(node)
            child = node

    def keep_only_after(self, state: State) -> None:
        """Forget the nodes that the game has left behind; stones are never removed."""
        stones = _occupied(state)
        self.nodes = {
            key: node for key, node in self.nodes.items() if not stones & ~_occupied(node.state)
        }


def _occupied(state: State) -> Cells:
    mine, theirs, _stage = state
    return mine | theirs


def _settle(node: Node) -> None:
    """Make a node exact once all its children are."""
    leads = []
    for child, sign in zip(node.children, node.signs, strict=True):
        if child is None or not child.exact:
            return
        leads.append(sign * child.lead)
    node.exact = True
    node.lead = max(leads)
    node.win = outcome(node.lead)
    node.value = utility(node.win, node.lead)


def expectation(node: Node, known: dict[Node, tuple[float, float]]) -> tuple[float, float]:
    """The searched win chance and margin of a node, weighted as its value is."""
    if node.exact or node.visits == 1:
        return node.win, node.lead
    if node not in known:
        win, lead = node.win, node.lead
        for child, sign, count in zip(node.children, node.signs, node.counts, strict=True):
            if child and count:
                child_win, child_lead = expectation(child, known)
                win += count * (child_win if sign > 0 else 1 - child_win)
                lead += count * sign * child_lead
        known[node] = win / node.visits, lead / node.visits
    return known[node]
