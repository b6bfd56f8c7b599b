"""`play` and `open`, and the window itself for any command that needs it."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from game.commands.arguments import (
    CommandError,
    add_clock,
    add_command,
    add_players,
    add_start,
    chosen_players,
    chosen_start,
    load_record,
    require,
)
from game.play.remote import NetworkFactory
from game.record.players import new_record
from game.rules import Game
from game.words.i18n import _

if TYPE_CHECKING:
    from game.commands.arguments import Commands
    from game.ui.app import App


def register(commands: "Commands") -> None:
    play = add_command(commands, "play", _play, "go straight to a new game")
    add_players(play)
    add_start(play)
    add_clock(play)
    opener = add_command(commands, "open", _open, "continue a record, or review a finished one")
    opener.add_argument("file", metavar="FILE", help="a .myc record")


def open_window(network: NetworkFactory, begin: Callable[["App"], None]) -> None:
    """Run the window until it closes. `begin` chooses the first screen."""
    require("numpy", "msgpack", "ifaddr", "zeroconf")
    from game.ui.launch import WindowError, launch

    try:
        launch(network, begin)
    except WindowError as error:
        raise CommandError(str(error)) from error


def show_title(args: argparse.Namespace) -> None:
    open_window(args.network(), lambda app: app.routes.welcome())


def _play(args: argparse.Namespace) -> None:
    if args.clock and args.clock.days:
        raise CommandError(_("A clock in days is for a match on a relay. Try one like 10+5."), 2)
    record = new_record(Game.from_start(chosen_start(args)), chosen_players(args), args.clock)
    open_window(args.network(), lambda app: app.routes.start_local(record))


def _open(args: argparse.Namespace) -> None:
    record = load_record(args.file)
    open_window(args.network(), lambda app: app.routes.open_record(record, Path(args.file)))
