"""Where a user's data lives, and how it is written."""

import os
from contextlib import suppress
from pathlib import Path

from game.words.i18n import _


def home_folder() -> Path:
    if chosen := os.environ.get("MYCELIUM_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("Mycelium", appauthor=False)


def write_atomically(path: Path, text: str, mode: int = 0o666) -> None:
    """After a power cut the file holds either all of the old text or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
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


def unused_path(path: Path) -> Path:
    """`path`, or the first free name like it."""
    number, candidate = 1, path
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def save_failure_text(path: Path, error: OSError) -> str:
    return _("Could not save {file}: {cause}.").format(file=path.name, cause=error.strerror)
