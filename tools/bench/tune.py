"""Look for better search constants, by paired games between random settings at fixed visits.

Each constant is drawn from its range, evenly in its logarithm. A parabola for each is then fitted
to the results. Games are added to a file, so a second run sharpens the first one's answer.
"""

import argparse
import json
import math
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np

from game.ai.brain import WEIGHTS, Brain
from game.ai.graph import outcome
from game.ai.network import Network
from game.ai.solver import UnsolvedError
from game.ai.tuning import Tuning
from game.levels import LEVELS
from game.rules import Colour, Position
from tools.engines.games import random_opening
from tools.engines.prover import can_lead_by
from tools.training.matches import Contestant, positions_of, quick_network

RANGES = {
    "exploration": (0.5, 3.0),
    "calm": (0.2, 1.0),
    "untried_penalty": (0.06, 0.6),
    "softness": (0.9, 2.0),
    "cell_worth": (0.02, 0.3),
    "doubt": (0.15, 1.5),
}
ELO_PER_POINT = 1600 / math.log(10)  # near an even score
JUDGED_CELLS = 25  # still contested
JUDGE_NODES = 30_000
SHOWN_PLACES = (-1, -0.5, 0, 0.5, 1)


def value_at(name: str, place: float) -> float:
    """A place runs from -1 to 1 over the constant's range."""
    low, high = RANGES[name]
    return float(low * (high / low) ** ((place + 1) / 2))


def even_opening(brain: Brain, random: Random) -> Position:
    """Random stones, and the head start that evens them: a decided game tells nothing."""
    position = random_opening(6, 4, random).position
    lead = brain.glance(position).lead
    black_lead = lead if position.mover is Colour.BLACK else -lead
    return replace(position, komi=math.floor(black_lead) + 0.5)


def black_points(black: Contestant, white: Contestant, opening: Position, random: Random) -> float:
    """The prover judges the endgame, where the solver would make the constants idle."""
    for position in positions_of(black, white, opening, random):
        if not position.is_setup and black.brain.solver.contested_cells(position) <= JUDGED_CELLS:
            with suppress(UnsolvedError):
                winning = math.ceil(position.komi)
                return float(can_lead_by(position, Colour.BLACK, winning, JUDGE_NODES))
    return outcome(position.lead(Colour.BLACK))


def play_pair(network: Network, visits: int, seed: int) -> dict[str, list[float]]:
    random, level = Random(seed), LEVELS[8]._replace(visits=visits)
    places = [[random.uniform(-1, 1) for _name in RANGES] for _player in range(2)]
    tunings = [Tuning(*map(value_at, RANGES, own)) for own in places]
    first, second = (Contestant(Brain(network, tuning), level) for tuning in tunings)
    opening = even_opening(first.brain, random)
    as_black = black_points(first, second, opening, random)
    as_white = 1 - black_points(second, first, opening, random)
    return {"first": places[0], "second": places[1], "points": [as_black, as_white]}


def report(pairs: list[dict[str, list[float]]]) -> None:
    first, second = (np.array([pair[player] for pair in pairs]) for player in ("first", "second"))
    terms = np.hstack([first - second, first**2 - second**2])
    edges = ELO_PER_POINT * (np.array([mean(p["points"]) for p in pairs]) - 0.5)
    fit = np.linalg.lstsq(terms, edges)[0]
    errors = (edges - terms @ fit).std() * np.sqrt(np.linalg.pinv(terms.T @ terms).diagonal())
    print(f"{2 * len(pairs)} games. Elo against the middle of each range:")
    for index, name in enumerate(RANGES):
        slope, bend = fit[index], fit[index + len(RANGES)]
        shown = (f"{value_at(name, x):.2f}: {slope * x + bend * x * x:+.0f}" for x in SHOWN_PLACES)
        error = math.hypot(errors[index], errors[index + len(RANGES)])
        print(f"  {name:16}", *shown, f"(standard error {error:.0f} at the ends)", sep="   ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="of the games so far")
    parser.add_argument("--games", type=int, default=2000, help="in all")
    parser.add_argument("--visits", type=int, default=100)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    lines = args.file.read_text().splitlines() if args.file.exists() else []
    pairs = [json.loads(line) for line in lines]
    network = quick_network(args.weights)
    for seed in range(len(pairs), args.games // 2):
        pairs.append(play_pair(network, args.visits, seed))
        with args.file.open("a") as file:
            print(json.dumps(pairs[-1]), file=file)
    report(pairs)


if __name__ == "__main__":
    main()
