"""`play` and `open`, and the window itself for any command that needs it."""

import argparse
from collections.abc import Callable
from functools import partial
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
from game.record.players import Player, Players, new_record
from game.rules import Colour, Game, Start
from game.rules.clock import TimeControl
from game.words.i18n import _

if TYPE_CHECKING:
    from game.commands.arguments import Commands
    from game.play.remote import NetworkFactory
    from game.ui.app import App


def register(commands: "Commands") -> None:
    play = add_command(commands, "play", _play, "go straight to a new game")
    add_players(play, by_message=True)
    add_start(play)
    add_clock(play)
    opener = add_command(commands, "open", _open, "continue a record, or review a finished one")
    opener.add_argument("file", metavar="FILE", help="a .myc record")


def open_window(network: "NetworkFactory", begin: Callable[["App"], None]) -> None:
    """Run the window until it closes. `begin` chooses the first screen."""
    require("numpy", "msgpack", "ifaddr", "zeroconf", "bidi", "PIL", "truststore")
    require("cryptography", "ftfy")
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
    start, players = chosen_start(args), chosen_players(args)
    if len(players) == len(Colour):
        open_window(args.network(), partial(_start_local, start, players, args.clock))
        return
    if list(players.values()) != [Player()] or args.clock:
        raise CommandError(_("A game by message is between two people, with no clock."), 2)
    [seat] = players
    open_window(args.network(), lambda app: app.routes.start_by_message(start, seat))


def _start_local(start: Start, players: Players, control: TimeControl | None, app: "App") -> None:
    """A lone person is this machine's current player."""
    people = [colour for colour, player in players.items() if not player.level]
    if len(people) == 1:
        players = {**players, people[0]: Player(app.services.profiles.current.name)}
    app.routes.start_local(new_record(Game.from_start(start), players, control))


def _open(args: argparse.Namespace) -> None:
    record = load_record(args.file)
    open_window(args.network(), lambda app: app.routes.open_record(record, Path(args.file)))
