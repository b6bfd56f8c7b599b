"""How often the top level keeps a hard-won endgame.

The positions are 10 to 25 stones from the end of engine games. Exact search shows each to be won,
by at most a third of its actions. They are kept in a file, since proving them is slow.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from game.ai.brain import Brain
from game.ai.budget import Budget, always
from game.ai.graph import expectation
from game.ai.player import choose_action
from game.ai.search import ranked_edges
from game.ai.solver import UnsolvedError
from game.levels import LEVELS
from game.record import parse_record
from game.rules import PASS, Game, Position, action_name
from tools.bench.arena import random_opening
from tools.bench.games import engine_game
from tools.make.prover import can_lead_by

ENDGAMES = Path(__file__).with_name("endgames.jsonl")
CLOSE_CELLS = 2.5  # a narrow win is rare where a short search sees either side further ahead
MOST_FROM_A_GAME = 2


class Endgame(NamedTuple):
    actions: str
    wins: list[str]
    stones_left: int

    @property
    def position(self) -> Position:
        return parse_record(self.actions).game.position


def read_endgames(path: Path) -> list[Endgame]:
    lines = path.read_text().splitlines() if path.exists() else []
    return [Endgame(**json.loads(line)) for line in lines]


def narrow_wins(brain: Brain, position: Position, nodes: int) -> list[str]:
    """The winning actions, if the game is close and they are few. The search only saves time."""
    root, _sign = brain.search.run(position.state, Budget(visits=12), always)
    if len(position.legal_actions) < 3 or root.state != position.state or not root.actions:
        return []
    if abs(expectation(root, {})[1]) > CLOSE_CELLS:
        return []
    actions, wins = [root.actions[edge] for edge in ranked_edges(root)], []
    if not can_lead_by(position, position.mover, 1, nodes):
        return []
    for action in actions:
        if can_lead_by(position.play(action), position.mover, 1, nodes):
            wins.append(action_name(action))
        if 3 * len(wins) > len(actions):
            return []
    return wins


def endgames_in(brain: Brain, game: Game, nodes: int) -> Iterator[Endgame]:
    """Backwards from the end, for as long as they can be proved."""
    plies = [ply for ply, action in enumerate(game.actions) if action != PASS]
    with suppress(UnsolvedError):
        for left in range(10, min(25, len(plies) - 6) + 1):
            before = game.up_to(plies[-left])
            if wins := narrow_wins(brain, before.position, nodes):
                yield Endgame(" ".join(map(action_name, before.actions)), wins, left)


def collect(path: Path, count: int, nodes: int) -> None:
    brain, found = Brain(), len(read_endgames(path))
    random = Random(found)
    while found < count:
        level = LEVELS[random.choice((3, 4, 5, 6))]
        game, _chances = engine_game(brain, level, random_opening(6, 2, random), random)
        for endgame in list(endgames_in(brain, game, nodes))[-MOST_FROM_A_GAME:]:
            found += 1
            with path.open("a") as file:
                print(json.dumps(endgame._asdict()), file=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=ENDGAMES)
    parser.add_argument("--count", type=int, default=0, help="first grow the file to so many")
    parser.add_argument("--proof-nodes", type=int, default=700_000)
    parser.add_argument("--seconds", type=float, default=1)
    args = parser.parse_args()
    collect(args.file, args.count, args.proof_nodes)
    brain, kept, tried = Brain(), Counter[str](), Counter[str]()
    for line, endgame in enumerate(read_endgames(args.file), 1):
        brain.prepare(6, afresh=True)
        choice = choose_action(brain, endgame.position, LEVELS[8], Random(0), args.seconds)
        is_kept = action_name(choice.action) in endgame.wins
        if not is_kept:
            print(f"line {line}: {action_name(choice.action)} lets the win go")
        for band in ("10 to 25", "10 to 15" if endgame.stones_left <= 15 else "16 to 25"):
            tried[band] += 1
            kept[band] += is_kept
    for band, count in tried.items():
        print(f"{band} stones from the end: kept {kept[band]} of {count}, {kept[band] / count:.1%}")


if __name__ == "__main__":
    main()
