"""The speed of the rules against the C yardstick, and of the search against the bare network."""

import argparse
import random
import subprocess
import time
from statistics import mean

from game.ai.brain import Brain
from game.ai.budget import Budget, always
from game.ai.features import encode
from game.levels import LEVELS
from game.rules import Game
from game.rules.bitboard import random_margin
from game.rules.cells import board_mask
from tools.engines.games import engine_game


def bench_rules(yardstick: str) -> None:
    ours, theirs = [], []
    for _round in range(3):  # in turns, since a shared machine's speed drifts
        theirs.append(float(subprocess.check_output([yardstick, "bench"], text=True).split()[0]))
        started = time.process_time()
        for _game in range(5000):
            random_margin(board_mask(6), (0, 0, 0), random.random)
        ours.append(5000 / (time.process_time() - started))
    print(f"random games a second: {mean(ours):.0f} against {mean(theirs):.0f} in C")
    print(f"  {mean(theirs) / mean(ours):.0f} times slower")


def bench_search() -> None:
    brain, bare, searched = Brain(), [], []
    positions = engine_game(brain, LEVELS[5], Game.from_actions(), random.Random(1))[0].positions()
    inputs = encode(6, [position.state for position in positions[:32]])
    for position in positions[4:40:3]:
        started = time.process_time()
        for _batch in range(30):
            brain.network.forward(6, *inputs, [0] * 32)
        bare.append(30 * 32 / (time.process_time() - started))
        brain.prepare(6, afresh=True)
        started = time.process_time()
        brain.search.run(position, Budget(seconds=0.5), always)
        searched.append(brain.search.evaluations / (time.process_time() - started))
    print(f"evaluations a second: {mean(searched):.0f} in search, {mean(bare):.0f} bare")
    print(f"  {mean(searched) / mean(bare):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", help="the compiled C opponent")
    args = parser.parse_args()
    bench_rules(args.yardstick)
    bench_search()


if __name__ == "__main__":
    main()
