"""Mycelium: `python main.py` opens the window, and `python main.py --help` lists the commands."""

import argparse
import sys
from pathlib import Path

# This file must parse on any Python 3, so that it can say which one is needed.
_NEEDS_PYTHON = (3, 11)
_CAN_RECOVER = (3, 9)


def _add_commands(parser: argparse.ArgumentParser) -> None:
    from game.commands import analyse, engine, puzzles, review, score, text, window
    from net import commands as online

    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (window, puzzles, text, score, review, analyse, engine, online):
        module.register(commands)


def _run(argv: "list[str] | None") -> int:
    from game import __version__
    from game.commands import runner, window
    from net.factory import network_factory

    parser = argparse.ArgumentParser(
        prog="mycelium", description="Rey Alicea's territory game. With no command: the window."
    )
    parser.add_argument("--version", action="version", version="Mycelium " + __version__)
    parser.set_defaults(run=window.show_title, network=network_factory)
    words = sys.argv[1:] if argv is None else argv
    if words:  # the window opens sooner without them
        _add_commands(parser)
    return runner.run_command(parser, words)


def _recover(missing: str, argv: "list[str] | None") -> int:
    if sys.version_info < _CAN_RECOVER:
        print("Mycelium needs Python 3.11 or later.", file=sys.stderr)
        return 1
    from game.commands.first_run import recover

    arguments = sys.argv[1:] if argv is None else None  # a caller's process is not ours to replace
    return recover(Path(__file__).resolve().parent, missing, arguments)


def main(argv: "list[str] | None" = None) -> int:
    if sys.version_info < _NEEDS_PYTHON:
        return _recover("", argv)
    try:
        return _run(argv)
    except ModuleNotFoundError as error:
        return _recover(str(error.name), argv)


if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    sys.exit(main())
