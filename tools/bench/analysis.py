"""How soon the analysis board shows its first turns, while the review of the game runs too."""

import argparse
import time
from statistics import median

from game.ai.brain import Brain
from game.ai.process.worker import Worker
from game.rules import Game, Position
from game.study.analyst import Analyst
from tools.engines.level_games import level_games

_POLL_SECONDS = 0.002
_LINGER_SECONDS = 0.7  # at each turn, as a player who steps through the game


def wait_for_turns(worker: Worker, analyst: Analyst, game: Game, position: Position) -> float:
    """The seconds until there is something to show. It then lingers."""
    started, waited = time.monotonic(), None
    while waited is None or time.monotonic() - started < _LINGER_SECONDS:
        worker.poll(time.monotonic())
        analyst.poll(game, position)
        if waited is None and analyst.analysis_of(position):
            waited = time.monotonic() - started
        time.sleep(_POLL_SECONDS)
    return waited


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, help="stop after this many (all)")
    args = parser.parse_args()
    game, _pairing = next(level_games(Brain(), (4, 4), [6], 1, seed=2))
    worker = Worker(lambda: None, print)
    analyst = Analyst(worker, game)
    positions = [turn.before for turn in game.turns()][: args.turns]
    cold, *waits = (wait_for_turns(worker, analyst, game, position) for position in positions)
    worker.close()
    print(f"with the worker not started: {cold:.2f} s")
    print(f"the next {len(waits)} positions: median {median(waits):.2f} s, most {max(waits):.2f} s")


if __name__ == "__main__":
    main()
