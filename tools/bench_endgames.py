"""How often the top level keeps a hard-won endgame.

The positions are 10 to 25 stones from the end of games that are played until no cell is legal.
Exact search shows each to be won, by at most a third of its actions.
They are kept in a file, since proving them is the slow part.
"""

import argparse
import json
from contextlib import suppress
from pathlib import Path
from random import Random

from game.ai.brain import Brain
from game.ai.budget import Budget, always
from game.ai.player import choose_action
from game.ai.solver import Solver, UnsolvedError
from game.levels import LEVELS
from game.rules import PASS, Game, Position
from game.rules.cells import cells_in


def narrow_wins(position: Position, seconds: float) -> list[int]:
    """The winning actions, if there are some and they are few."""
    solver, actions, wins = Solver(position.side), position.legal_actions, []
    solver.keep_going, solver.max_remembered = Budget(seconds=seconds).timer(always), 10**7
    if solver.margin(position.state, 0, 1) < 1:
        return []
    for action in actions:
        wins += [action] if solver.margin_after(position.state, action, 0, 1) > 0 else []
        if 3 * len(wins) > len(actions):
            return []
    return wins


def loose_game(brain: Brain, random: Random) -> Game:
    """Half the stones are the network's and half random, and nobody passes by choice."""
    game = Game.from_actions()
    brain.prepare(6, afresh=True)
    while not game.result:
        cells = list(cells_in(game.position.legal_cells))
        action = random.choice(cells)
        if random.random() < 0.5 and not game.position.is_after_pass:
            action = brain.decide(game.position, Budget(visits=1), among=cells).action
        game = game.play(action).with_forced_passes()
    return game


def collect(path: Path, count: int, seconds: float) -> None:
    brain, found = Brain(), len(path.read_text().splitlines()) if path.exists() else 0
    random, tried, solved = Random(found), 0, 0
    while found < count:
        game, left = loose_game(brain, random), random.randint(10, 25)
        ply = [index for index, action in enumerate(game.actions) if action != PASS][-left]
        position = game.up_to(ply).position
        if position.is_after_pass:
            continue
        tried += 1
        with suppress(UnsolvedError):
            wins = narrow_wins(position, seconds)
            solved += 1
            if wins:
                found += 1
                with path.open("a") as file:
                    print(json.dumps([game.actions[:ply], wins, left]), file=file)
    if tried:
        print(f"{solved} of {tried} candidates were solved within {seconds} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--count", type=int, default=150)
    parser.add_argument("--proof-seconds", type=float, default=5)
    parser.add_argument("--seconds", type=float, default=1)
    args = parser.parse_args()
    collect(args.file, args.count, args.proof_seconds)
    brain, kept, distances = Brain(), 0, []
    for line in args.file.read_text().splitlines():
        actions, wins, left = json.loads(line)
        brain.prepare(6, afresh=True)
        position = Game.from_actions(6, actions).position
        kept += choose_action(brain, position, LEVELS[8], Random(0), args.seconds).action in wins
        distances.append(left)
    print(f"kept {kept} of {len(distances)} wins ({kept / len(distances):.1%})")
    print(f"they were {sum(distances) / len(distances):.1f} stones from the end on average")


if __name__ == "__main__":
    main()
