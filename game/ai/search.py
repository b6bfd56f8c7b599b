"""PUCT over the graph, with the network's evaluations in batches."""

from math import inf

from game.ai import tuning
from game.ai.budget import Budget, KeepGoing
from game.ai.evaluator import evaluate_nodes
from game.ai.graph import Graph, Node, Path, expectation, head_start_of
from game.ai.network import Network
from game.rules import Position

_MAX_BATCH = 8
_VISITS_PER_LEAF = 8  # a batch grows with the search, since a young one has few good leaves
_ATTEMPTS_PER_LEAF = 4
_LEAVES_PER_COLLISION = 4  # a batch is cut short when more paths than this end at a waiting leaf
_TRUSTED_SHARE = 0.25  # of the most visited edge's visits
_MAX_NODES = 25_000  # some 50 MB


class Search:
    """Keeps its graph between calls, so each stone starts from what the last one learnt."""

    def __init__(self, network: Network, side: int) -> None:
        self._network = network
        self.graph = Graph(side)
        self.evaluations = 0

    def run(self, position: Position, budget: Budget, keep_going: KeepGoing) -> tuple[Node, int]:
        """Returns the position's next real choice or ending, as `Graph.node_for` does."""
        state = position.state
        graph, in_time = self.graph, budget.timer(keep_going)
        if len(graph.nodes) > _MAX_NODES // 2:
            graph.keep_only_after(state)
            if len(graph.nodes) > _MAX_NODES // 2:
                graph.nodes.clear()
        root, sign = graph.node_for(state, head_start_of(position))
        if not root.visits:
            evaluate_nodes(self._network, graph, [root])
        while not root.exact and len(graph.nodes) < _MAX_NODES and in_time():
            size = min(_MAX_BATCH, 1 + root.visits // _VISITS_PER_LEAF)
            if budget.visits is not None:
                size = min(size, budget.visits - root.visits)
                if size <= 0:
                    break
            self._run_batch(root, size)
        return root, sign

    def _run_batch(self, root: Node, size: int) -> None:
        graph = self.graph
        waiting: dict[Node, Path] = {}
        collisions: list[Path] = []
        for _attempt in range(1 if size == 1 else _ATTEMPTS_PER_LEAF * size):
            path, leaf = graph.descend(root)
            if leaf.visits:
                graph.back_up(path, leaf)
            elif leaf in waiting:
                collisions.append(path)
            else:
                waiting[leaf] = path
            if (
                len(waiting) == size
                or len(collisions) > size // _LEAVES_PER_COLLISION
                or root.exact
            ):
                break
        if waiting:
            evaluate_nodes(self._network, graph, list(waiting))
            self.evaluations += len(waiting)
        for leaf, path in waiting.items():
            graph.back_up(path, leaf)
        for path in collisions:
            node, edge = path[-1]
            graph.back_up(path, graph.child(node, edge), visits=0)


def ranked_edges(node: Node) -> list[int]:
    """The node's edges, best first: by value where that is exact, else by the search's trust."""

    doubt = tuning.DOUBT * node.exploration / tuning.EXPLORATION

    def merit(edge: int) -> tuple[float, float]:
        child, count = node.children[edge], node.counts[edge]
        if child and child.exact:
            return node.signs[edge] * child.value, count
        if child and count:
            return node.signs[edge] * child.value - doubt / count**0.5, count
        return -inf, node.priors[edge]

    edges = range(len(node.actions))
    most = max(node.counts, default=0)
    # An estimate from a handful of visits is too noisy to overrule the main line.
    return sorted(edges, key=lambda e: (_is_trusted(node, e, most), merit(e)), reverse=True)


def _is_trusted(node: Node, edge: int, most: int) -> bool:
    child = node.children[edge]
    return node.counts[edge] >= _TRUSTED_SHARE * most or bool(child and child.exact)


def edge_expectations(node: Node) -> list[tuple[float, float]]:
    """The win chance and margin that each edge gives to the node's mover.

    All in one walk of the graph: nothing can interrupt it, and the edges share most of their nodes.
    """
    known: dict[Node, tuple[float, float]] = {}
    found = [expectation(node, known)] * len(node.actions)
    for edge, child in enumerate(node.children):
        if child and child.visits:
            win, lead = expectation(child, known)
            found[edge] = (win, lead) if node.signs[edge] > 0 else (1 - win, -lead)
    return found
