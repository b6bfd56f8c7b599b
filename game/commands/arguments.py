"""Argument types and flags that several commands share."""

import argparse
import math
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from game.levels import LEVELS
from game.record import Record, RecordError, parse_record, read_record
from game.record.model import MAX_BYTES
from game.record.players import Player
from game.rules import Colour
from game.rules.cells import DEFAULT_SIDE, SIDES
from game.rules.clock import TimeControl
from game.words.i18n import _

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]


class CommandError(Exception):
    """Ends the command with a message: status 1 for a failure, 2 for bad input."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


def require(*packages: str) -> None:
    """Fail now for a package that is imported later, or in another process."""
    for package in packages:
        if not find_spec(package):
            raise ModuleNotFoundError(name=package)


def warn(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def add_command(
    commands: "Commands", name: str, run: Callable[[argparse.Namespace], None], summary: str
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=run)
    return parser


def seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value <= 3600:
        raise argparse.ArgumentTypeError(f"seconds run from 0 to 3600, not {text!r}")
    return value


def _clock(text: str) -> TimeControl:
    try:
        return TimeControl.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def add_size(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--size", type=int, choices=SIDES, default=DEFAULT_SIDE, help="cells along a side (6)"
    )


def add_clock(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--clock", type=_clock, metavar="MIN+SEC", help="such as 10+5 (none)")


def add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", type=int, choices=LEVELS, default=8, help="strength (8)")


def add_players(parser: argparse.ArgumentParser) -> None:
    for colour in Colour:
        parser.add_argument(
            f"--{colour.value}",
            type=str.lower,
            choices=["human", *map(str, LEVELS)],
            default="human",
            metavar="WHO",
            help="human (the default), or a level from 1 to 8",
        )


def chosen_players(args: argparse.Namespace) -> dict[Colour, Player]:
    choices = {Colour.BLACK: args.black, Colour.WHITE: args.white}
    return {c: Player(level=0 if who == "human" else int(who)) for c, who in choices.items()}


def load_record(file: str) -> Record:
    """From a file, or from standard input for `-`."""
    try:
        if file == "-":
            record = parse_record(sys.stdin.buffer.read(MAX_BYTES + 1))
        else:
            record = read_record(Path(file))
    except RecordError as error:
        raise CommandError(f"{file}: {error}", 2) from error
    if record.is_blank:
        warn(f"{file}: {_('There are no moves in it.')}")
    if record.tag("Result").strip(" *?"):
        warning = _("{file}: the moves do not lead to the Result “{result}”; the moves count.")
        warn(warning.format(file=file, result=ascii(record.tag("Result")[:30])[1:-1]))
    return record
