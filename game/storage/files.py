"""Where a user's data lives, and how it is read and written."""

import errno
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from game.words.i18n import _

LOCK_FILE = ".lock"
_LOCK_SECONDS = 3
# Windows refuses to open a file that is being replaced, and to replace one that is open.
_RETRY_PAUSES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3) if sys.platform == "win32" else ()

Result = TypeVar("Result")


def home_folder() -> Path:
    if chosen := os.environ.get("MYCELIUM_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("Mycelium", appauthor=False)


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
    with with_retries(lambda: path.open("rb")) as file:
        return file.read(limit + 1)


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Keep other windows out between reading a file of `folder` and replacing it."""
    import filelock  # slow to load, and not needed before the first save

    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            held.enter_context(filelock.FileLock(folder / LOCK_FILE, timeout=_LOCK_SECONDS))
        except filelock.Timeout as error:
            raise OSError(errno.EBUSY, _("another window is using it")) from error
        except (OSError, NotImplementedError):
            pass  # some network drives have no locks, and saving still matters more
        yield


def write_atomically(path: Path, text: str | bytes, mode: int = 0o666) -> None:
    """After a power cut the file holds either all of the old text or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}-{threading.get_native_id()}.partial")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            _sync(file.fileno())
        with_retries(lambda: partial.replace(path))
    except OSError:
        with suppress(OSError):
            partial.unlink()
        raise
    with suppress(OSError):  # Windows cannot open a folder, and does not need this
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where `fsync` stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # not every file system can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def unused_path(path: Path) -> Path:
    """`path`, or the first free name like it."""
    number = 1
    candidate = path
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def save_failure_text(path: Path, error: OSError) -> str:
    return _("Could not save {file}: {cause}.").format(file=path.name, cause=error.strerror)
