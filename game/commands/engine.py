"""`engine`: the computer player over the Go Text Protocol."""

import argparse
import sys
from random import Random
from typing import TYPE_CHECKING

from game.commands.arguments import add_command, add_level, seconds
from game.levels import level_at

if TYPE_CHECKING:
    from game.commands.arguments import Commands


def register(commands: "Commands") -> None:
    parser = add_command(commands, "engine", run, "the computer player as a text engine (GTP)")
    add_level(parser)
    parser.add_argument("--seconds", type=seconds, metavar="S", help="most time for each stone")
    parser.add_argument("--seed", type=int, metavar="K", help="repeats a game, below level 8")


def run(args: argparse.Namespace) -> None:
    from game.ai.brain import Brain
    from game.ai.player import choose_action
    from game.commands.gtp import TextEngine

    brain, level, random = Brain(), level_at(args.level), Random(args.seed)
    engine = TextEngine(
        lambda position: choose_action(brain, position, level, random, args.seconds).action,
        lambda side: brain.prepare(side, afresh=True),
    )
    engine.converse(sys.stdin)
