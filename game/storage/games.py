"""The saved games: one record each, in `games/`."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from game.record import Record, RecordError, format_record, read_record
from game.storage.files import save_failure_text, unused_path, write_atomically

_RECENT = 20  # how far back Continue looks


class GameStore:
    """Saves on a thread of its own, since waiting for the disk would cost the window frames."""

    def __init__(self, home: Path, notify: Callable[[str], None]) -> None:
        self.folder, self._trash, self._notify = home / "games", home / "deleted", notify
        self._writer = ThreadPoolExecutor(1)
        self._lock = threading.Lock()
        self._unsaved: dict[Path, Record] = {}
        self._is_failing = False

    def new_path(self) -> Path:
        return self.folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}.myc"

    def own_path(self, path: Path | None) -> Path:
        """Where changes to the record at `path` go: a file from elsewhere is never rewritten."""
        is_ours = path is not None and path.resolve().parent == self.folder.resolve()
        return self.folder / path.name if path and is_ours else self.new_path()

    def save(self, path: Path, record: Record) -> None:
        with self._lock:
            self._unsaved[path] = record
        self._writer.submit(self._write)

    def flush(self) -> bool:
        """Wait for the disk, and say whether everything is on it."""
        self._writer.submit(self._write).result()
        return not self._unsaved

    def _write(self) -> None:
        with self._lock:
            waiting, self._unsaved = self._unsaved, {}
        for path, record in waiting.items():
            try:
                write_atomically(path, format_record(record))
            except OSError as error:
                with self._lock:
                    self._unsaved.setdefault(path, record)  # tried again with the next save
                if not self._is_failing:
                    self._notify(save_failure_text(path, error))
                self._is_failing = True
            else:
                self._is_failing = False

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

    def latest_unfinished(self) -> tuple[Path, Record] | None:
        for path in self.paths()[:_RECENT]:
            with suppress(RecordError):
                if not ((record := read_record(path)).game.result or record.is_blank):
                    return path, record
        return None

    def delete(self, path: Path) -> Path:
        """Move the game to the `deleted` folder, and return its place there."""
        self.flush()
        self._trash.mkdir(exist_ok=True)
        return path.rename(unused_path(self._trash / path.name))

    def restore(self, deleted: Path) -> None:
        deleted.rename(unused_path(self.folder / deleted.name))
