"""`puzzles`: the window, opened at the puzzles or at a timed run."""

import argparse
from typing import TYPE_CHECKING

from game.commands.arguments import add_command
from game.commands.window import open_window

if TYPE_CHECKING:
    from game.commands.arguments import Commands
    from game.ui.app import App


def register(commands: "Commands") -> None:
    puzzles = add_command(commands, "puzzles", _puzzles, "open the puzzles")
    puzzles.add_argument("--rush", action="store_true", help="start Spore Rush, a timed run")


def _puzzles(args: argparse.Namespace) -> None:
    def begin(app: "App") -> None:
        app.routes.puzzles()
        if args.rush:
            app.routes.rush(begin=True)

    open_window(args.network(), begin)
