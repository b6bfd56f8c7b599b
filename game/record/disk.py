"""Reading a file that another program may be holding."""

import errno
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

# Windows refuses to open a file that is being replaced, and to replace one that is open.
_RETRY_PAUSES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3) if sys.platform == "win32" else ()

Result = TypeVar("Result")


def with_retries(attempt: Callable[[], Result]) -> Result:
    """Wait a moment for another window, a virus scanner or a backup to let go of a file."""
    for pause in _RETRY_PAUSES:
        try:
            return attempt()
        except PermissionError:
            time.sleep(pause)
    return attempt()


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`, which is enough to tell that the file is too large."""
    if path.is_dir():  # which Windows would call a matter of permission
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    with with_retries(lambda: path.open("rb")) as file:
        return file.read(limit + 1)
