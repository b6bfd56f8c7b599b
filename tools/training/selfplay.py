"""Games of the search against itself, by Gumbel search, many at once so that batches are full."""

import json
import math
import random
from collections.abc import Callable, Generator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from game.ai.graph import Graph, Node, expectation, outcome
from game.rules.bitboard import FIRST, OVER, State, advance, legal_actions, random_margin
from game.rules.cells import PASS, board_mask

Evaluate = Callable[[int, Sequence[Node]], None]

GAMES_AT_ONCE = {6: 48, 5: 12, 4: 6, 3: 2}
ODD_OPENING_SHARE = 0.35  # games whose first stones are random
SLIP_CHANCE = 0.012  # a random action, now and then, passes included
# Little is learnt once a game is decided, so most of those plies take the network's first thought.
DECIDED_WIN = 0.96
DECIDED_SEARCH_SHARE = 0.25


@dataclass
class Played:
    """A finished game. `notes` holds (ply, win chance, margin, policy) for each searched ply."""

    side: int
    actions: list[int] = field(default_factory=list)
    notes: list[tuple[int, float, float, list[float]]] = field(default_factory=list)
    slips: list[int] = field(default_factory=list)  # plies where the action was random


def evaluate_by_playouts(side: int, nodes: Sequence[Node]) -> None:
    """The evaluator for the first games, before there is a network."""
    for node in nodes:
        leads = [random_margin(board_mask(side), node.state, random.random) for _ in range(3)]
        priors = [1 / len(node.actions)] * len(node.actions)
        node.set_estimate(sum(map(outcome, leads)) / 3, sum(leads) / 3, priors)


def _improved_logits(root: Node) -> list[float]:
    """The priors' logits, raised by each action's searched value."""
    values = [s if n else root.value for s, n in zip(root.scores, root.counts, strict=True)]
    scale = 6 / min(max(max(values) - min(values), 0.12), 0.6)
    return [math.log(p + 1e-9) + scale * v for p, v in zip(root.priors, values, strict=True)]


def _gumbel_search(graph: Graph, root: Node, simulations: int) -> Generator[Node, None, int]:
    """Sequential halving over a Gumbel sample of the actions. Yields the nodes to evaluate."""
    root.exact = False  # the root's edges are wanted even when its value is known
    noise = [-math.log(random.expovariate(1) + 1e-12) for _ in root.actions]
    edges = sorted(range(len(noise)), key=lambda e: -noise[e] - math.log(root.priors[e] + 1e-9))
    edges = edges[: 12 if root.state[2] < FIRST else 6]
    rounds = math.ceil(math.log2(len(edges)))
    while len(edges) > 1:
        for edge in edges * max(1, round(simulations / rounds / len(edges))):
            for _free_visit in range(8):
                path, leaf = graph.descend(root, edge)
                is_new = not leaf.visits
                if is_new:
                    yield leaf
                graph.back_up(path, leaf)
                if is_new or leaf.exact:
                    break
        logits = _improved_logits(root)
        edges.sort(key=lambda e: -noise[e] - logits[e])
        edges = edges[: (len(edges) + 1) // 2]
    return edges[0]


def _play(side: int, simulations: int) -> Generator[Node, None, Played]:
    graph, played = Graph(side), Played(side)
    state: State = (0, 0, 0)
    odd_stones = random.randint(1, 6) if random.random() < ODD_OPENING_SHARE else 0
    while state[2] != OVER:
        ply, actions = len(played.actions), legal_actions(graph.board, state)
        root, _sign = graph.node_for(state)
        if not root.visits:
            yield root
        is_decided = max(root.win, 1 - root.win) > DECIDED_WIN
        if ply < odd_stones:
            action = random.choice(actions)
        elif root.state != state or not root.actions:
            action = actions[-1]  # forced, or a pass that wins
        elif is_decided and random.random() > DECIDED_SEARCH_SHARE:
            action = actions[root.priors.index(max(root.priors))]
        else:
            action = actions[(yield from _gumbel_search(graph, root, simulations))]
            logits = _improved_logits(root)
            weights = [math.exp(logit - max(logits)) for logit in logits]
            policy = [round(weight / sum(weights), 3) for weight in weights]
            best = policy.index(max(policy))
            if not root.counts[best]:
                best = actions.index(action)
            win, lead = expectation(graph.child(root, best), {})
            if root.signs[best] < 0:
                win, lead = 1 - win, -lead
            played.notes.append((ply, round(win, 3), round(lead, 2), policy))
            if random.random() < SLIP_CHANCE:
                slip = random.choice(actions)
                if slip != PASS or not graph.child(root, len(actions) - 1).exact:
                    action = slip
                    played.slips.append(ply)
        played.actions.append(action)
        state, _changed = advance(graph.board, state, action)
    return played


class Table:
    """Games in progress, which carry on with whatever evaluator they are given next."""

    def __init__(self, simulations: int) -> None:
        self._simulations = simulations
        self._games = {
            side: [_play(side, simulations) for _ in range(count)]
            for side, count in GAMES_AT_ONCE.items()
        }

    def play(self, evaluate: Evaluate, count: int) -> list[Played]:
        """Play on until at least `count` games have finished."""
        finished: list[Played] = []
        while len(finished) < count:
            for side, games in self._games.items():
                waiting = []
                for index, game in enumerate(games):
                    try:
                        waiting.append(next(game))
                    except StopIteration as end:
                        finished.append(end.value)
                        games[index] = _play(side, self._simulations)
                if waiting:
                    evaluate(side, waiting)
        return finished


def write_games(path: Path, games: Sequence[Played]) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps([asdict(game) for game in games]))
    partial.replace(path)


def read_games(path: Path) -> list[Played]:
    return [Played(**fields) for fields in json.loads(path.read_text())]
