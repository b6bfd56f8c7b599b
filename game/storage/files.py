"""Where a user's data lives, and how it is written."""

import errno
import os
import re
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import platformdirs

from game.record.disk import with_retries
from game.words.i18n import _

if sys.platform != "win32":
    import fcntl

PRIVATE = 0o600  # the mode of a file that holds a secret
PARTIALS = ".*.partial"  # files that are still being written
_LOCK_SECONDS = 3
_LOCK_PAUSE = 0.005


def home_folder() -> Path:
    if chosen := os.environ.get("MYCELIUM_HOME"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("Mycelium", appauthor=False)


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Keep other windows out between reading a file of `folder` and replacing it.

    The system holds the lock, so a window that is killed leaves nothing behind.
    """
    folder.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + _LOCK_SECONDS
    with ExitStack() as held:
        while True:
            try:
                held.callback(os.close, take_lock(folder))
                break
            except (BlockingIOError, FileExistsError) as error:
                if time.monotonic() > deadline:
                    raise OSError(errno.EBUSY, _("another window is using it")) from error
                time.sleep(_LOCK_PAUSE)
            except OSError:
                break  # some network drives have no locks, and saving matters more
        yield


def is_locked(folder: Path) -> bool:
    try:
        os.close(take_lock(folder))
    except OSError as error:
        return isinstance(error, BlockingIOError | FileExistsError)
    return False


def take_lock(folder: Path) -> int:
    """A descriptor that holds the lock until it is closed."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            os.close(descriptor)
            raise
        return descriptor
    flags = os.O_CREAT | os.O_EXCL | os.O_TEMPORARY
    return with_retries(lambda: os.open(folder / ".lock", flags))


def write_atomically(path: Path, text: str | bytes, mode: int = 0o666) -> None:
    """After a power cut the file holds either all of the old text or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _clear_partials_once(path.parent)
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


def clear_partials(files: Iterable[Path]) -> None:
    """Remove those of these `PARTIALS` whose writer was killed."""
    with suppress(OSError):
        for file in files:
            writer = re.fullmatch(r"\.([0-9]{1,9})-[0-9]+\.partial", file.name)
            if writer and _may_have_ended(int(writer[1])):
                with suppress(OSError):
                    file.unlink()


@cache
def _clear_partials_once(folder: Path) -> None:
    clear_partials(folder.glob(PARTIALS))


def _may_have_ended(process: int) -> bool:
    if sys.platform != "win32":
        try:
            os.kill(process, 0)
        except OSError as error:
            return isinstance(error, ProcessLookupError)
        return False
    return process != os.getpid()  # Windows refuses to remove a file that its writer has open


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where `fsync` stops at the drive's own cache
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
