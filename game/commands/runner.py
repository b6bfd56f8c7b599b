"""Runs a command so that the user sees messages and exit statuses, and never a traceback."""

import argparse
import io
import os
import sys

from game.ai.process.threads import use_one_thread
from game.commands.arguments import CommandError, warn
from game.storage.crash import report_crash
from game.storage.document import peek
from game.storage.files import home_folder
from game.storage.settings import SETTINGS_FILE, Settings
from game.words.i18n import set_language

_INTERRUPTED = 130


def run_command(parser: argparse.ArgumentParser, argv: list[str] | None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    use_one_thread()
    args = parser.parse_args(argv)
    try:
        set_language(peek(home_folder() / SETTINGS_FILE, Settings()).language)
        args.run(args)
        if sys.stdout:
            sys.stdout.flush()
    except CommandError as error:
        warn(f"mycelium: {error}")
        return error.status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except ModuleNotFoundError:
        raise  # `main` says how to install it
    except Exception as error:
        warn(f"mycelium: {report_crash(error)}")
        return 1
    return 0
