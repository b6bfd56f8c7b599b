"""What happens to an error that nothing expected."""

import platform
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from game import __version__
from game.storage.files import home_folder, write_atomically
from game.words.i18n import _


def report_crash(error: BaseException) -> str:
    """Write a log, and return a message that says where it is."""
    about = f"Mycelium {__version__}, Python {platform.python_version()}, {platform.platform()}\n\n"
    details = "".join(traceback.format_exception(error)).encode(errors="replace").decode()
    for folder in (home_folder() / "logs", Path(tempfile.gettempdir())):
        path = folder / f"mycelium-crash-{time.strftime('%Y-%m-%d-%H%M%S')}.log"
        with suppress(OSError):
            write_atomically(path, about + details)
            message = _(
                "Sorry, Mycelium met an error. Your games are saved. The details are in {file}"
            )
            return message.format(file=path)
    return _("Sorry, Mycelium met an error: {error}").format(error=repr(error))
