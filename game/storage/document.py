"""A small versioned JSON file that holds one dataclass, and never stops a launch."""

import errno
import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from game.record.disk import read_bytes, with_retries
from game.storage import files
from game.words.i18n import _

_MAX_BYTES = 16 << 20

Stored = dict[str, Any]  # a document as JSON has it


@dataclass(frozen=True)
class Contents:
    """Every field has a default, and its annotation is what a stored value is checked against."""

    VERSION: ClassVar[int] = 1
    STORED_NAMES: ClassVar[Mapping[str, str]] = {}  # of the fields that the file calls otherwise

    @classmethod
    def migrated(cls, stored: Stored, version: int) -> Stored:
        """The fields of a file of `version`, as the next version has them."""
        return stored

    def is_valid(self) -> bool:
        """For what an annotation cannot say."""
        return True


Kind = TypeVar("Kind", bound=Contents)


class DamagedError(ValueError):
    """The file is not a document of this kind."""


class NewerReleaseError(Exception):
    """The file is of a version that this release does not know."""


def read_document(path: Path, default: Kind) -> Kind:
    """Raises `OSError`, `DamagedError` or `NewerReleaseError`, and changes no file."""
    return parse_document(read_bytes(path, _MAX_BYTES), default)


def parse_document(data: bytes, default: Kind) -> Kind:
    """Raises `DamagedError` or `NewerReleaseError`."""
    return _decode(data, default)[0]


def format_document(value: Contents) -> str:
    """In one line of ASCII."""
    return json.dumps({"version": value.VERSION, **_plain(value)}, separators=(",", ":"))


def peek(path: Path, default: Kind) -> Kind:
    """The contents or the default, leaving a damaged file for the window to report."""
    with suppress(OSError, DamagedError, NewerReleaseError):
        return read_document(path, default)
    return default


class Document(Generic[Kind]):
    """One that is only in memory. Whoever holds it sees to keeping it."""

    def __init__(self, value: Kind) -> None:
        self.value = value

    def latest(self) -> Kind:
        return self.value

    def reload(self) -> None:
        self.value = self.latest()

    def update(self, **changes: Any) -> bool:
        return self.change(lambda value: replace(value, **changes))

    def change(self, edit: Callable[[Kind], Kind]) -> bool:
        self.value = edit(self.value)
        return True

    def flush(self) -> bool:
        return True


class DocumentFile(Document[Kind]):
    """A change holds for this run even if it cannot be saved, and goes in with the next save."""

    def __init__(self, path: Path, default: Kind, notify: Callable[[str], None]) -> None:
        super().__init__(default)
        self.path = path
        self._default = default
        self._notify = notify
        self._unsaved: list[Callable[[Kind], Kind]] = []
        self._last_problem = ""
        try:
            self.value = read_document(path, default)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            notice = _("Could not read {file}: {cause}.")
            self._report(notice.format(file=path.name, cause=error.strerror))
        except NewerReleaseError:
            self._report_newer()
        except DamagedError:
            with suppress(OSError):
                self._set_aside()

    def latest(self) -> Kind:
        """The value with whatever another window has saved since this one did."""
        with suppress(OSError, DamagedError, NewerReleaseError):
            return self._with_unsaved(read_document(self.path, self._default))
        return self.value

    def update(self, **changes: Any) -> bool:
        """Set some fields, and say whether they are on the disk."""
        self.value = replace(self.value, **changes)
        self._unsaved.append(lambda value: replace(value, **changes))
        return self._save() is not None

    def change(self, edit: Callable[[Kind], Kind]) -> bool:
        """Apply `edit` to the latest value, under the lock: for counts and for adding to lists.

        It may be called more than once, so it must do nothing but return the new value.
        """
        self.value = edit(self.value)
        self._unsaved.append(edit)
        saved = self._save()
        self.value = saved or self.value
        return saved is not None

    def flush(self) -> bool:
        """Try again what could not be saved, and say whether everything is on the disk."""
        return not self._unsaved or self._save() is not None

    def _save(self) -> Kind | None:
        try:
            with files.folder_lock(self.path.parent):
                saved = self._merge_into_file()
        except NewerReleaseError:
            self._report_newer()
            return None
        except OSError as error:
            self._report(files.save_failure_text(self.path, error))
            return None
        self._unsaved.clear()
        self._last_problem = ""
        return saved

    def _merge_into_file(self) -> Kind:
        try:
            before, stored = _decode(read_bytes(self.path, _MAX_BYTES), self._default)
            after = self._with_unsaved(before)
        except (FileNotFoundError, DamagedError) as error:
            if isinstance(error, DamagedError):
                self._set_aside()
            before = after = self.value
            stored = {}
        fields = _keeping_unknown(stored, _plain(before), _plain(after))
        data = json.dumps({"version": after.VERSION, **fields}, indent=1).encode() + b"\n"
        try:
            _decode(data, self._default)
        except DamagedError as error:  # what could not be read back is never written
            del self._unsaved[-1]
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL)) from error
        files.write_atomically(self.path, data, files.PRIVATE)
        return after

    def _with_unsaved(self, value: Kind) -> Kind:
        for edit in self._unsaved:
            value = edit(value)
        return value

    def _set_aside(self) -> None:
        kept = self.path
        try:
            aside = files.unused_path(self.path.with_name(f"{self.path.name}.damaged"))
            kept = with_retries(lambda: self.path.rename(aside))
        finally:
            notice = _(
                "{file} could not be read, so the defaults are in use. It is kept as {kept}."
            )
            self._report(notice.format(file=self.path.name, kept=kept.name))

    def _report_newer(self) -> None:
        notice = _("{file} is from a newer version of Mycelium. Changes to it will not be saved.")
        self._report(notice.format(file=self.path.name))

    def _report(self, problem: str) -> None:
        if problem != self._last_problem:
            self._notify(problem)
        self._last_problem = problem


def _decode(data: bytes, default: Kind) -> tuple[Kind, Stored]:
    """The contents, and all the stored fields, known or not, at this release's version."""
    try:
        stored = json.loads(data, parse_constant=_refuse)
        version = stored.pop("version", 1)
        if type(version) is not int or version < 1:
            raise ValueError("not a version")
        if version > default.VERSION:
            raise NewerReleaseError
        for older in range(version, default.VERSION):
            stored = default.migrated(stored, older)
        fields = _plain(default) | stored
        fields |= {name: fields[key] for name, key in default.STORED_NAMES.items()}
        value = msgspec.convert(fields, type(default), str_keys=True)
        if len(data) > _MAX_BYTES or not value.is_valid():
            raise ValueError("out of range")
    except (
        msgspec.ValidationError,
        ValueError,
        TypeError,
        AttributeError,
        LookupError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise DamagedError(str(error)) from error
    return value, stored


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not a number")


def _plain(value: Contents) -> Stored:
    fields: Stored = json.loads(json.dumps(msgspec.to_builtins(value, str_keys=True)))
    return {value.STORED_NAMES.get(name, name): each for name, each in fields.items()}


def _keeping_unknown(stored: Any, before: Any, after: Any) -> Any:
    """`after`, with the fields of `stored` that reading it as `before` left out.

    Those are a later release's additions, at any depth.
    """
    if all(isinstance(part, dict) for part in (stored, before, after)):
        known = {
            name: _keeping_unknown(stored.get(name), before.get(name), value)
            for name, value in after.items()
        }
        unknown = {name: value for name, value in stored.items() if name not in before}
        return unknown | known
    if all(isinstance(part, list) for part in (stored, before, after)):
        records = (pair for pair in zip(before, stored, strict=False) if isinstance(pair[0], dict))
        originals = {repr(read): read | original for read, original in records}
        return [originals.get(repr(item), item) for item in after]
    return after
