"""The saved games: one record each, in `games/`, which several windows may share."""

import errno
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Protocol

from game.record import Record, RecordError, format_record, parse_record
from game.record.clean_form import is_too_long
from game.record.context import Site, context_of
from game.record.disk import read_bytes, with_retries
from game.record.merging import merge_records
from game.record.model import MAX_BYTES
from game.record.reader import read_record_bytes
from game.storage.files import folder_lock, save_failure_text, unused_path, write_atomically
from game.words.i18n import _

_RECENT = 20  # how far back Continue looks
_REMEMBERED = 64  # how many files stay parsed


class _Change(NamedTuple):
    path: Path
    record: Record
    since: Record | None


class _Parsed(NamedTuple):
    data: bytes
    outcome: Record | str  # the record, or what is wrong with it


class Shelf(Protocol):
    """Where a match is saved."""

    def new_path(self) -> Path: ...

    def save(self, path: Path, record: Record, since: Record | None = None) -> None: ...

    def flush(self) -> bool: ...


class GameStore:
    """Saves on a thread of its own, since waiting for the disk would cost the window frames."""

    def __init__(self, home: Path, notify: Callable[[str], None]) -> None:
        self.folder = home / "games"
        self.deleted: list[Path] = []  # by this window, and where they are now
        self._trash = home / "deleted"
        self._notify = notify
        self._writer = ThreadPoolExecutor(1)
        self._lock = threading.Lock()
        self._unsaved: list[_Change] = []
        self._refused: list[_Change] = []
        self._last_saved: dict[Path, Record] = {}
        self._copies: dict[Path, Path] = {}  # where a game went on after a conflict
        self._parsed: dict[Path, _Parsed] = {}  # the least recently used first
        self._is_failing = False

    def new_path(self) -> Path:
        return self.folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}.myc"

    def own_path(self, path: Path | None) -> Path:
        """Where changes to a record just opened go: a file from elsewhere is never rewritten."""
        if path is None or path.resolve().parent != self.folder.resolve():
            return self.new_path()
        path = self.folder / path.name
        if self.flush():
            self._copies.pop(path, None)
        self._last_saved.pop(path, None)
        return path

    def read(self, path: Path) -> Record:
        """As `read_record`, but a file is parsed again only if it has changed."""
        return self._parse(path, read_record_bytes(path))

    def save(self, path: Path, record: Record, since: Record | None = None) -> None:
        """Save what has changed from `since`, which by default is the last record saved there.

        Whatever else the file has gained is kept. If its game went another way, so are both games.
        """
        since = since or self._last_saved.get(path)
        self._last_saved[path] = record
        with self._lock:
            last = self._unsaved[-1] if self._unsaved else None
            if last and last.path == path and last.record is since:
                since = self._unsaved.pop().since
            self._unsaved.append(_Change(path, record, since))
        self.retry()

    def retry(self) -> None:
        """Write whatever is not on the disk yet, without waiting for it."""
        if self._unsaved:
            self._writer.submit(self._write_unsaved)

    def flush(self) -> bool:
        """Wait for the disk, and say whether everything is on it."""
        self._writer.submit(self._write_unsaved).result()
        return not self._unsaved

    @property
    def unsaved(self) -> list[Record]:
        """The games that the disk refused at the last try, each as it stood then."""
        return list({change.path: change.record for change in self._refused}.values())

    def unsaved_text(self) -> str:
        """For a program that is ending, so that the games can be copied from its terminal."""
        notice = _("The game could not be saved. Here is its record:")
        return "\n".join(f"{notice}\n{format_record(record)}" for record in self.unsaved)

    def paths(self) -> list[Path]:
        """Newest first. No file is read."""
        self.flush()
        found = []
        with suppress(OSError), os.scandir(self.folder) as entries:
            for entry in entries:
                with suppress(OSError):
                    if entry.name.lower().endswith(".myc"):
                        found.append((entry.stat().st_mtime_ns, entry.name))
        return [self.folder / name for _modified, name in sorted(found, reverse=True)]

    def latest_unfinished(
        self, is_wanted: Callable[[Record], bool] = lambda _record: True
    ) -> tuple[Path, Record] | None:
        for path in self.paths()[:_RECENT]:
            with suppress(RecordError):
                record = self.read(path)
                is_analysis = context_of(record).site is Site.ANALYSIS
                is_open = not (record.game.result or record.is_blank or is_analysis)
                if is_open and is_wanted(record):
                    return path, record
        return None

    def delete(self, path: Path) -> None:
        """Move the game to the `deleted` folder."""
        self.flush()
        self._trash.mkdir(exist_ok=True)
        self.deleted.append(with_retries(lambda: path.rename(unused_path(self._trash / path.name))))

    def restore(self) -> None:
        """Bring back the game that this window deleted last."""
        deleted = self.deleted.pop()
        with_retries(lambda: deleted.rename(unused_path(self.folder / deleted.name)))

    def _write_unsaved(self) -> None:
        with self._lock:
            waiting, self._unsaved = self._unsaved, []
        failed: list[_Change] = []
        for change in waiting:
            is_held_up = any(change.path == earlier.path for earlier in failed)
            if is_held_up or not self._try_to_write(change):
                failed.append(change)
        self._is_failing = bool(failed)
        self._refused = failed
        with self._lock:
            self._unsaved[:0] = failed

    def _try_to_write(self, change: _Change) -> bool:
        try:
            with folder_lock(self.folder):
                self._merge_into_file(change)
        except OSError as error:
            if not self._is_failing:
                self._notify(save_failure_text(change.path, error))
            self._is_failing = True
            return False
        return True

    def _merge_into_file(self, change: _Change) -> None:
        path = self._copies.get(change.path, change.path)
        try:
            data = read_bytes(path, MAX_BYTES)
        except FileNotFoundError:
            self._write(path, change.record)
            return
        if change.record == change.since:
            return
        with suppress(RecordError):  # a file that cannot be read is not ours to replace
            stored = self._parse(path, data)
            if merged := merge_records(change.since, change.record, stored):
                if merged != stored:
                    if stored.warnings:  # something in it may have been misread
                        write_atomically(unused_path(self._trash / path.name), data)
                    self._write(path, merged)
                return
        self._write(copy := self.new_path(), change.record)
        self._copies[change.path] = copy
        self._notify(_("This game was changed elsewhere. Both versions are in Your games."))

    def _write(self, path: Path, record: Record) -> None:
        text = format_record(record)
        data = text.encode()
        if len(data) > MAX_BYTES or is_too_long(text):  # it could not be read back
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
        write_atomically(path, data)
        self._remember(path, _Parsed(data, replace(record, warnings=())))

    def _parse(self, path: Path, data: bytes) -> Record:
        parsed = self._parsed.get(path)
        if parsed is None or parsed.data != data:
            try:
                parsed = _Parsed(data, parse_record(data))
            except RecordError as error:
                parsed = _Parsed(data, str(error))
        self._remember(path, parsed)
        if isinstance(parsed.outcome, str):
            raise RecordError(parsed.outcome)
        return parsed.outcome

    def _remember(self, path: Path, parsed: _Parsed) -> None:
        with self._lock:
            self._parsed.pop(path, None)
            self._parsed[path] = parsed
            if len(self._parsed) > _REMEMBERED:
                del self._parsed[next(iter(self._parsed))]
