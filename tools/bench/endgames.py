"""How often the top level keeps a hard-won endgame.

The positions are 10 to 25 stones from the end of engine games. Each has the head start under which
only the best margin wins, by half a cell, and at most a third of its actions keep that margin.
They are kept in a file, since proving them is slow.
"""

import argparse
import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from game.ai.brain import Brain
from game.ai.player import choose_action
from game.ai.solver import UnsolvedError
from game.levels import LEVELS
from game.record import parse_record
from game.rules import PASS, Colour, Game, Position, action_name
from game.rules.start import MAX_KOMI
from tools.engines.games import engine_game, random_opening
from tools.engines.prover import can_lead_by, exact_margin

ENDGAMES = Path(__file__).with_name("endgames.jsonl")
STONES_LEFT = range(10, 26)
LONG_FROM = 16  # stones left
SETUP_STONES = 6
MOST_WINNING_SHARE = 1 / 3
TRIES_IN_A_GAME = 3


class Endgame(NamedTuple):
    actions: str
    wins: list[str]
    stones_left: int
    komi: float

    @property
    def position(self) -> Position:
        return replace(parse_record(self.actions).game.position, komi=self.komi)


def read_endgames(path: Path) -> list[Endgame]:
    lines = path.read_text().splitlines() if path.exists() else []
    return [Endgame(**json.loads(line)) for line in lines]


def half_cell_endgame(brain: Brain, game: Game, left: int, nodes: int) -> Endgame | None:
    """The game's position so many stones from its end, if few of its actions are the best."""
    plies = [ply for ply, action in enumerate(game.actions) if action != PASS]
    if len(plies) < left + SETUP_STONES:
        return None
    before = game.up_to(plies[-left])
    position, mover = before.position, before.position.mover
    margin = exact_margin(position, round(brain.glance(position).lead), nodes)
    komi = margin - 0.5 if mover is Colour.BLACK else 0.5 - margin
    actions, wins = position.legal_actions, []
    for action in actions:
        if can_lead_by(position.play(action), mover, margin, nodes):
            wins.append(action_name(action))
        if len(wins) > MOST_WINNING_SHARE * len(actions) or abs(komi) > MAX_KOMI:
            return None
    return Endgame(" ".join(map(action_name, before.actions)), wins, left, komi)


def collect(path: Path, count: int, nodes: int) -> None:
    brain, found = Brain(), len(read_endgames(path))
    random = Random(found)
    while found < count:
        level = LEVELS[random.choice((3, 4, 5, 6))]
        game, _chances = engine_game(brain, level, random_opening(6, 2, random), random)
        for left in sorted(random.sample(STONES_LEFT, TRIES_IN_A_GAME), reverse=True):
            with suppress(UnsolvedError):
                if endgame := half_cell_endgame(brain, game, left, nodes):
                    found += 1
                    with path.open("a") as file:
                        print(json.dumps(endgame._asdict()), file=file)
                    break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=ENDGAMES)
    parser.add_argument("--count", type=int, default=0, help="first grow the file to so many")
    parser.add_argument("--proof-nodes", type=int, default=500_000)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--visits", type=int, help="instead of seconds, for a repeatable count")
    args = parser.parse_args()
    collect(args.file, args.count, args.proof_nodes)
    brain, kept, tried = Brain(), Counter[str](), Counter[str]()
    level = LEVELS[8]._replace(visits=args.visits)
    seconds = None if args.visits else args.seconds
    for line, endgame in enumerate(read_endgames(args.file), 1):
        brain.prepare(6, afresh=True)
        choice = choose_action(brain, endgame.position, level, Random(0), seconds)
        is_kept = action_name(choice.action) in endgame.wins
        if not is_kept:
            print(f"line {line}: {action_name(choice.action)} lets the win go")
        for band in ("10 to 25", "16 to 25" if endgame.stones_left >= LONG_FROM else "10 to 15"):
            tried[band] += 1
            kept[band] += is_kept
    for band, count in sorted(tried.items()):
        print(f"{band} stones from the end: kept {kept[band]} of {count}, {kept[band] / count:.1%}")


if __name__ == "__main__":
    main()
