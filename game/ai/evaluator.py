"""Gives new nodes of the search graph their priors and estimates, a batch at a time."""

from collections.abc import Sequence
from functools import cache
from math import exp

from game.ai import tuning
from game.ai.graph import Graph, Node, outcome
from game.ai.network import Network
from game.rules.bitboard import AFTER_PASS, margin
from game.rules.cells import PASS, Action, board_cells


@cache
def logit_columns(side: int) -> dict[Action, int]:
    return {action: column for column, action in enumerate((*board_cells(side), PASS))}


def evaluate_nodes(network: Network, graph: Graph, nodes: Sequence[Node]) -> None:
    side, softness = graph.side, tuning.SOFTNESS
    outputs = network.evaluate(side, [n.state for n in nodes], [n.head_start for n in nodes])
    columns = logit_columns(side)
    rows = zip(outputs.logits.tolist(), outputs.win.tolist(), outputs.lead.tolist(), strict=True)
    for node, (logits, win, lead) in zip(nodes, rows, strict=True):
        legal = [logits[columns[action]] for action in node.actions]
        top = max(legal)
        weights = [exp((logit - top) / softness) for logit in legal]
        total = sum(weights)
        mine, theirs, stage = node.state
        if stage == AFTER_PASS:  # the mover can have the count as it stands
            counted = margin(graph.board, mine, theirs) + node.head_start
            win, lead = max(win, outcome(counted)), max(lead, counted)
        node.set_estimate(win, lead, [weight / total for weight in weights])
