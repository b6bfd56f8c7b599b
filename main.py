"""Mycelium: `python main.py` opens the window, and `python main.py --help` lists the commands."""

import argparse
import sys
from pathlib import Path

_NEEDS_PYTHON = (3, 11)


def _run(argv: "list[str] | None") -> int:
    from game import __version__
    from game.commands import analyse, engine, review, runner, score, text, window
    from net import commands as online

    parser = argparse.ArgumentParser(
        prog="mycelium", description="Rey Alicea's territory game. With no command: the window."
    )
    parser.add_argument("--version", action="version", version=f"Mycelium {__version__}")
    parser.set_defaults(run=window.show_title, network=online.network_factory)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (window, text, score, review, analyse, engine, online):
        module.register(commands)
    return runner.run_command(parser, argv)


def main(argv: "list[str] | None" = None) -> int:
    if sys.version_info < _NEEDS_PYTHON:
        print("Mycelium needs Python 3.11 or later.", file=sys.stderr)
        return 1
    try:
        return _run(argv)
    except ModuleNotFoundError as error:
        needs = Path(__file__).resolve().with_name("requirements.txt")
        what = f'-r "{needs}"' if needs.exists() else "--force-reinstall <Mycelium's wheel or URL>"
        print(f"Mycelium needs the package {error.name}. Install it with:", file=sys.stderr)
        print(f'  "{sys.executable}" -m pip install {what}', file=sys.stderr)
        return 1


if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    sys.exit(main())
