"""Train the network: `python -m tools.training.train runs/main --minutes 40`. Run again to resume.

One process takes turns at playing itself and at learning. Minutes are of processor time.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from tools.training.kernel import Kernel
from tools.training.learner import STEP_POSITIONS, Learner
from tools.training.replay import Replay

GAMES_IN_A_ROUND = {6: 70, 5: 18, 4: 16, 3: 6}
FIRST_SAMPLES = 30_000  # a trained network would unlearn much from fewer
REUSE = 5  # how often a position is learnt from, on average
LAST_RATE = 0.03  # the learning rate is full at first, and falls in a straight line to this share
FALLING_SHARE = 0.7  # of the run
SNAPSHOT_MINUTES = 5


def train(run: Path, start: Path | None, seconds: float, simulations: int) -> None:
    learner, player, checkpoint = Learner(start), Kernel(), run / "checkpoint.pt"
    replay = Replay(run, player.sample_bytes)
    spent, games = learner.load(checkpoint) if checkpoint.exists() else (0.0, 0)
    random = np.random.default_rng(games)
    losses: dict[str, float] = {}
    with tqdm(total=round(seconds), initial=round(spent), unit="s") as progress:
        while spent < seconds:
            started = time.process_time()
            player.load(learner.weights)
            for side, count in GAMES_IN_A_ROUND.items():
                played = [player.play_game(side, simulations, games + n) for n in range(count)]
                replay.add(side, np.concatenate(played))
                games += count
            rate = min(1.0, LAST_RATE + (1 - spent / seconds) / FALLING_SHARE)
            while learner.steps * STEP_POSITIONS < REUSE * (len(replay) - FIRST_SAMPLES):
                for name, loss in learner.step(replay, rate, random).items():
                    losses[name] = 0.99 * losses.get(name, loss) + 0.01 * loss
            spent += time.process_time() - started
            learner.export(run / "latest.npz")
            minute = spent // (60 * SNAPSHOT_MINUTES) * SNAPSHOT_MINUTES
            if not (snapshot := run / f"minute-{minute:03.0f}.npz").exists():
                learner.export(snapshot)
            learner.save(checkpoint, spent, games)
            progress.set_postfix({"games": games, "steps": learner.steps, **losses}, refresh=False)
            progress.update(round(min(spent, seconds)) - progress.n)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the folder for samples, checkpoints and weights")
    parser.add_argument("--minutes", type=float, default=60, help="the length of the whole run")
    parser.add_argument("--simulations", type=int, default=40, help="for each stone")
    parser.add_argument("--start-from", type=Path, help="weights for a new run to improve on")
    args = parser.parse_args()
    args.run.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    train(args.run, args.start_from, 60 * args.minutes, args.simulations)


if __name__ == "__main__":
    main()
