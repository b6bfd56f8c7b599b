"""Gives new nodes of the search graph their priors and estimates, a batch at a time."""

from collections.abc import Sequence
from functools import cache
from math import exp

from game.ai.graph import Node
from game.ai.network import Network
from game.rules.cells import PASS, Action, board_cells


@cache
def logit_columns(side: int) -> dict[Action, int]:
    return {action: column for column, action in enumerate((*board_cells(side), PASS))}


def evaluate_nodes(network: Network, side: int, nodes: Sequence[Node], softness: float = 1) -> None:
    outputs = network.evaluate(side, [node.state for node in nodes])
    columns = logit_columns(side)
    rows = zip(outputs.logits.tolist(), outputs.win.tolist(), outputs.margin.tolist(), strict=True)
    for node, (logits, win, lead) in zip(nodes, rows, strict=True):
        legal = [logits[columns[action]] for action in node.actions]
        top = max(legal)
        weights = [exp((logit - top) / softness) for logit in legal]
        total = sum(weights)
        node.set_estimate(win, lead, [weight / total for weight in weights])
