"""Train the network: `python -m tools.training.train runs/main --minutes 40`. Run again to resume.

It learns, and plays itself whenever it is short of games. Minutes are of its processor time.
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
from tools.training.selfplay import LATEST, add_run_arguments, play_round

STEPS_IN_A_ROUND = 75
FIRST_SAMPLES = 30_000  # a trained network would unlearn much from fewer
REUSE = 5  # how often a position is learnt from, on average, at most
LAST_RATE = 0.03  # the learning rate is full at first, and falls in a straight line to this share
FALLING_SHARE = 0.7  # of the run
SNAPSHOT_MINUTES = 5


def train(run: Path, start: Path | None, seconds: float, simulations: int) -> None:
    learner, player, checkpoint = Learner(start), Kernel(), run / "checkpoint.pt"
    replay = Replay(run, player.sample_bytes)
    spent = learner.load(checkpoint) if checkpoint.exists() else 0.0
    random = np.random.default_rng()
    losses: dict[str, float] = {}
    with tqdm(total=round(seconds), initial=round(spent), unit="s") as progress:
        while spent < seconds:
            started = time.process_time()
            learner.export(run / LATEST)
            replay.refresh()
            if learner.steps * STEP_POSITIONS >= REUSE * (len(replay) - FIRST_SAMPLES):
                play_round(player, replay, run, simulations)
            else:
                rate = min(1.0, LAST_RATE + (1 - spent / seconds) / FALLING_SHARE)
                for _step in range(STEPS_IN_A_ROUND):
                    for name, loss in learner.step(replay, rate, random).items():
                        losses[name] = 0.99 * losses.get(name, loss) + 0.01 * loss
            spent += time.process_time() - started
            minute = spent // (60 * SNAPSHOT_MINUTES) * SNAPSHOT_MINUTES
            if not (snapshot := run / f"minute-{minute:03.0f}.npz").exists():
                learner.export(snapshot)
            learner.save(checkpoint, spent)
            counts = {"samples": len(replay), "steps": learner.steps}
            progress.set_postfix(counts | losses, refresh=False)
            progress.update(round(min(spent, seconds)) - progress.n)
    learner.export(run / LATEST)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_run_arguments(parser)
    parser.add_argument("--minutes", type=float, default=60, help="the length of the whole run")
    parser.add_argument("--start-from", type=Path, help="weights for a new run to improve on")
    args = parser.parse_args()
    args.run.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    train(args.run, args.start_from, 60 * args.minutes, args.simulations)


if __name__ == "__main__":
    main()
