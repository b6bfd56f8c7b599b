"""Whether a large head start, given or received, changes how well the engine plays for cells."""

import argparse
from random import Random
from statistics import mean, stdev

from game.ai.brain import Brain
from game.ai.graph import outcome
from game.levels import LEVELS, parse_level
from game.rules import Colour, Position
from tools.training.matches import Contestant, counted_level, play_out, quick_network

GIVEN = (-30, 0, 10.5, 30)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="for each head start")
    parser.add_argument("--visits", type=int, default=100)
    parser.add_argument("--opponent", type=parse_level, default=4)
    args = parser.parse_args()
    network = quick_network()
    engine = Contestant(Brain(network), LEVELS[8]._replace(visits=args.visits))
    opponent = Contestant(Brain(network), counted_level(args.opponent))
    for given in GIVEN:
        start = Position(komi=given)
        ends = [play_out(engine, opponent, start, Random(seed)) for seed in range(args.games)]
        cells = [end.cell_lead(Colour.BLACK) for end in ends]
        score = mean(outcome(end.lead(Colour.BLACK)) for end in ends)
        error = stdev(cells) / len(cells) ** 0.5
        print(f"giving {given}: {mean(cells):+.1f} cells (error {error:.1f}), score {score:.0%}")


if __name__ == "__main__":
    main()
