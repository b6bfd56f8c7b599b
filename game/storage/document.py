"""A small versioned JSON file that holds one dataclass, and never stops a launch."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from game.storage.files import save_failure_text, unused_path, write_atomically
from game.words.i18n import _

_MAX_BYTES = 1 << 20
_UNREADABLE = (OSError, ValueError, TypeError, RecursionError)


@dataclass(frozen=True)
class Contents:
    """Every field has a default, and a stored value must be of the default's type."""

    VERSION: ClassVar[int] = 1

    def is_valid(self) -> bool:
        return True


Kind = TypeVar("Kind", bound=Contents)


def _read(path: Path, default: Kind) -> tuple[Kind, dict[str, Any]]:
    """The contents, and any fields that this release does not know."""
    with path.open("rb") as file:
        stored = json.loads(file.read(_MAX_BYTES))
    if not isinstance(stored, dict) or stored.pop("version", 1) != default.VERSION:
        raise ValueError("not this version's document")
    known = {f.name: stored.pop(f.name) for f in fields(default) if f.name in stored}
    if any(type(value) is not type(getattr(default, name)) for name, value in known.items()):
        raise TypeError("a field has the wrong type")
    loaded = replace(default, **known)
    if not loaded.is_valid():
        raise ValueError("a field is out of range")
    return loaded, stored


def peek(path: Path, default: Kind) -> Kind:
    """The contents or the default, leaving a damaged file for the window to report."""
    with suppress(*_UNREADABLE):
        return _read(path, default)[0]
    return default


class Document(Generic[Kind]):
    def __init__(self, path: Path, default: Kind, notify: Callable[[str], None]) -> None:
        self.path, self._notify = path, notify
        self.value = default
        self._unknown: dict[str, Any] = {}  # a later release's fields, written back as they are
        self._unsaved: dict[str, Any] = {}
        try:
            self.value, self._unknown = _read(path, default)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except _UNREADABLE:
            self._set_aside()

    def latest(self) -> Kind:
        """The value to base a change on: another window may have saved since this one did."""
        with suppress(*_UNREADABLE):
            stored, self._unknown = _read(self.path, self.value)
            return replace(stored, **self._unsaved)
        return self.value

    def update(self, **changes: Any) -> None:
        """The change holds for this run even if it cannot be saved."""
        self.value = replace(self.value, **changes)
        self._unsaved |= changes
        merged = asdict(self.latest())
        stored = {**self._unknown, "version": self.value.VERSION, **merged}
        try:
            write_atomically(self.path, json.dumps(stored, indent=1) + "\n", 0o600)
            self._unsaved.clear()
        except OSError as error:
            self._notify(save_failure_text(self.path, error))

    def _set_aside(self) -> None:
        kept = self.path
        with suppress(OSError):
            kept = self.path.rename(unused_path(self.path.with_name(f"{self.path.name}.damaged")))
        notice = _("{file} could not be read, so the defaults are in use. It is kept as {kept}.")
        self._notify(notice.format(file=self.path.name, kept=kept.name))
