"""Add games to a run that is training, until stopped: one of these for each spare core."""

import argparse
from pathlib import Path

import numpy as np

from tools.training.kernel import Kernel
from tools.training.replay import Replay

GAMES_IN_A_ROUND = {6: 70, 5: 18, 4: 16, 3: 6}
LATEST = "latest.npz"


def play_round(kernel: Kernel, replay: Replay, run: Path, simulations: int) -> None:
    with np.load(run / LATEST, allow_pickle=False) as weights:
        kernel.load(dict(weights))
    for side, count in GAMES_IN_A_ROUND.items():
        seeds = np.random.default_rng().integers(2**31, size=count).tolist()
        replay.add(side, np.concatenate([kernel.play_game(side, simulations, s) for s in seeds]))


def add_run_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=Path, help="the folder for samples, checkpoints and weights")
    parser.add_argument("--simulations", type=int, default=40, help="for each stone")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_run_arguments(parser)
    args, kernel = parser.parse_args(), Kernel()
    replay = Replay(args.run, kernel.sample_bytes)
    while True:
        play_round(kernel, replay, args.run, args.simulations)


if __name__ == "__main__":
    main()
