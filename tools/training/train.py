"""Train the network: `python -m tools.training.train runs/main --hours 2`. Run it again to resume.

The first games come from a search with random playouts, and give `bootstrap.npz`. After that one
process plays itself without pause, while this one learns and, when it is ahead, plays too.
With `--start-from`, trained weights take the bootstrap's place.
"""

import argparse
import multiprocessing
import os
import shutil
import time
from functools import partial
from pathlib import Path

import torch
from tqdm import tqdm

from game.ai.evaluator import evaluate_nodes
from game.ai.network import Network
from tools.training.learner import STEP_POSITIONS, Learner
from tools.training.replay import Replay
from tools.training.selfplay import Table, evaluate_by_playouts, read_games, write_games

BOOTSTRAP_GAMES = 500
BOOTSTRAP_STEPS = 700
# A trained network would unlearn much from a few games at the full learning rate.
HEAD_START_GAMES = 1500
HEAD_START_RATE = 0.5
REUSE = 5  # how often a position is learnt from, on average
SNAPSHOT_SECONDS = 600


def play_some(run: Path, table: Table) -> None:
    weights = run / "latest.npz"
    if weights.exists():
        games = table.play(partial(evaluate_nodes, Network.from_file(weights)), 25)
    else:
        games = table.play(evaluate_by_playouts, 25)
    write_games(run / "games" / f"{time.time_ns()}.json", games)


def play_for_ever(run: Path, simulations: int, parent: int) -> None:
    table = Table(simulations)
    while os.getppid() == parent:
        play_some(run, table)


def train(run: Path, seconds: float, simulations: int) -> None:
    start = run / "start.npz" if (run / "start.npz").exists() else None
    learner, replay, table = Learner(start), Replay(), Table(simulations)
    first_games, top_rate = (HEAD_START_GAMES, HEAD_START_RATE) if start else (BOOTSTRAP_GAMES, 1)
    checkpoint, seen = run / "checkpoint.pt", set[Path]()
    spent = learner.load(checkpoint) if checkpoint.exists() else 0.0
    losses: dict[str, float] = {}
    with tqdm(total=round(seconds), initial=round(spent), unit="s") as progress:
        while spent < seconds:
            started = time.monotonic()
            for path in sorted(set((run / "games").glob("*.json")) - seen):
                seen.add(path)
                for game in read_games(path):
                    replay.add(game)
            is_ahead = learner.steps * STEP_POSITIONS > REUSE * replay.positions
            if replay.games < first_games or is_ahead:
                play_some(run, table)
            else:
                is_bootstrap = not learner.steps and not start
                rate = top_rate * min(1.0, 0.06 + 1.25 * (1 - spent / seconds))
                for _step in range(BOOTSTRAP_STEPS if is_bootstrap else 100):
                    for name, loss in learner.step(replay, rate).items():
                        losses[name] = 0.99 * losses.get(name, loss) + 0.01 * loss
                learner.export(run / "latest.npz")
                snapshot = f"minute-{spent // SNAPSHOT_SECONDS * SNAPSHOT_SECONDS / 60:03.0f}.npz"
                if not (path := run / ("bootstrap.npz" if is_bootstrap else snapshot)).exists():
                    learner.export(path)
                learner.save(checkpoint, spent)
            spent += time.monotonic() - started
            progress.set_postfix({"games": replay.games, "steps": learner.steps, **losses})
            progress.update(round(min(spent, seconds)) - progress.n)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the folder for games, checkpoints and weights")
    parser.add_argument("--hours", type=float, default=2.0, help="the length of the whole run")
    parser.add_argument("--simulations", type=int, default=24, help="for each stone")
    parser.add_argument("--players", type=int, default=1, help="processes that only play")
    parser.add_argument("--start-from", type=Path, help="weights for a new run to improve on")
    args = parser.parse_args()
    (args.run / "games").mkdir(parents=True, exist_ok=True)
    if args.start_from and not (args.run / "checkpoint.pt").exists():
        for name in ("start.npz", "latest.npz"):
            shutil.copyfile(args.start_from, args.run / name)
    torch.set_num_threads(1)
    for _player in range(args.players):
        multiprocessing.get_context("spawn").Process(
            target=play_for_ever, args=(args.run, args.simulations, os.getpid()), daemon=True
        ).start()
    train(args.run, args.hours * 3600, args.simulations)


if __name__ == "__main__":
    main()
