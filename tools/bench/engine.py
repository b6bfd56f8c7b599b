"""A text engine for experiments: other weights, any budget, the bare network, or random play."""

import argparse
import sys
from pathlib import Path
from random import Random

from game.ai.brain import WEIGHTS, Brain
from game.ai.budget import Budget
from game.ai.network import Network
from game.ai.player import choose_action
from game.commands.gtp import TextEngine
from game.levels import LEVELS
from game.rules import Position
from game.rules.cells import Action, cells_in


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--visits", type=int)
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--notice", type=float, default=1.0)
    parser.add_argument("--bare", action="store_true", help="the network's first choice, no solver")
    parser.add_argument("--random", action="store_true", help="any cell; passes only when forced")
    args = parser.parse_args()
    brain, random = Brain(Network.from_file(args.weights)), Random()
    level = LEVELS[8]._replace(notice=args.notice, visits=args.visits)

    def choose(position: Position) -> Action:
        if args.random:
            return random.choice(list(cells_in(position.legal_cells)) or position.legal_actions)
        if args.bare:
            return brain.decide(position, Budget(visits=1)).action
        return choose_action(brain, position, level, random, args.seconds).action

    TextEngine(choose, lambda side: brain.prepare(side, afresh=True)).converse(sys.stdin)


if __name__ == "__main__":
    main()
