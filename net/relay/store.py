"""The relay's rooms in SQLite: a row for each, a directory to find them by, and the relay's time.

The relay's time stands still between its runs, so no room ages while it is down.
"""

import logging
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from net.relay.ledger import Changes, StoreError
from net.relay.room import Room
from net.relay.rows import DAMAGE, pack_room, read_row, room_of

VERSION = 2
FILE_NAME = "relay.sqlite3"
_ROWS_AT_ONCE = 200  # one statement for many rows, as each lets go of the GIL and must win it back
_TIME_SECONDS = 1.0  # while rooms are changing, the time is stored this often
_ROOM_TO_RESUME_BYTES = 256 * 1024  # a small change may fit on a full disk, and the next not
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS rooms (code TEXT PRIMARY KEY, room BLOB) WITHOUT ROWID",
    "CREATE TABLE runs (id INTEGER PRIMARY KEY, ended REAL NOT NULL)",
    "CREATE TABLE directory (code TEXT PRIMARY KEY, alarm REAL, first BLOB, second BLOB)"
    " WITHOUT ROWID",
    "CREATE INDEX by_alarm ON directory (alarm)",
    "CREATE INDEX by_first ON directory (first)",
    "CREATE INDEX by_second ON directory (second)",
)
_AT_ONCE = -1e10  # an alarm that has always rung
log = logging.getLogger(__name__)

Statement = tuple[str, Sequence[Any]]


def open_store(folder: Path) -> "Store":
    """One relay holds the file at a time."""
    path = folder / FILE_NAME
    database = None
    try:
        folder.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise sqlite3.DatabaseError("it was made by a newer version of Mycelium")
        for setting in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"):
            database.execute(f"PRAGMA {setting}")
        store = Store(database, folder)
    except (OSError, sqlite3.Error) as error:
        if database:
            database.close()
        hint = "; is another relay using it?" if "locked" in str(error) else ""
        raise StoreError(f"cannot use {path}: {error}{hint}") from error
    log.info("%d matches are kept in %s", store.count, path)
    return store


def is_in_use(folder: Path) -> bool:
    """Whether a relay in another process has this folder's database open."""
    if not (folder / FILE_NAME).exists():
        return False
    try:
        with closing(sqlite3.connect(folder / FILE_NAME, timeout=0)) as database:
            database.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return "locked" in str(error)
    return False


class Store:
    """One run of the relay. Calls may come from any one thread at a time."""

    def __init__(self, database: sqlite3.Connection, folder: Path = Path()) -> None:
        self._db = database
        self._folder = folder
        self._has_failed = False
        with database:
            database.execute("BEGIN EXCLUSIVE")
            if database.execute("PRAGMA user_version").fetchone()[0] < VERSION:
                self._migrate()
            last = database.execute("SELECT id, ended FROM runs ORDER BY id DESC").fetchone()
            self.resumes_at: float | None = last[1] if last else None  # None in the first run
            self._run: int = last[0] + 1 if last else 1
            self._time_stored = self.resumes_at or 0.0
            database.execute("INSERT INTO runs VALUES (?, ?)", (self._run, self._time_stored))
            database.execute("UPDATE directory SET alarm = ? WHERE alarm IS NULL", (_AT_ONCE,))
            self.count: int = database.execute("SELECT count(*) FROM directory").fetchone()[0]

    def _migrate(self) -> None:
        """The first version had the rooms alone, in rows that still read as they are."""
        for statement in _SCHEMA:
            self._db.execute(statement)
        moments = []
        rows = self._db.execute("SELECT CAST(code AS BLOB), CAST(room AS BLOB) FROM rooms")
        for code, packed in rows:
            try:
                row = read_row(packed)
                hashes = [seat.token_hash for seat in row.seats]
                entry = _directory_row(code.decode(), _AT_ONCE, hashes)
            except DAMAGE as error:
                _report_damage(error)
                continue
            self._db.execute("INSERT OR REPLACE INTO directory VALUES (?, ?, ?, ?)", entry)
            moments.append(row.touched)
        if moments:
            self._db.execute("INSERT INTO runs VALUES (0, ?)", (max(moments),))
        self._db.execute(f"PRAGMA user_version = {VERSION}")

    def load(self, code: str) -> Room | None:
        found = self._query("SELECT CAST(room AS BLOB) FROM rooms WHERE code = ?", code)
        if not found:
            return None
        try:
            row = read_row(found[0])
            room = room_of(code, row)
        except DAMAGE as error:
            _report_damage(error)
            return None
        if row.run == self._run:
            return room
        ended = self._query("SELECT ended FROM runs WHERE id = ?", row.run)
        return room.after_restart(max([room.touched, *ended]))

    def code_of(self, token_hash: bytes) -> str | None:
        query = "SELECT code FROM directory WHERE first = ? OR second = ? LIMIT 1"
        return next(iter(self._query(query, token_hash, token_hash)), None)

    def ringing(self, now: float, most: int) -> list[str]:
        query = "SELECT code FROM directory WHERE alarm <= ? ORDER BY alarm LIMIT ?"
        return self._query(query, now, most)

    def disregard(self, code: str) -> None:
        """A damaged room's row stays as it is, but its alarm must not ring for ever."""
        with suppress(sqlite3.Error):
            self._db.execute("DELETE FROM directory WHERE code = ?", (code,))

    def load_club(self) -> bytes | None:
        """Only a club's database has its table, which is made here."""
        self._query("CREATE TABLE IF NOT EXISTS club (id INTEGER PRIMARY KEY, club BLOB)")
        return next(iter(self._query("SELECT CAST(club AS BLOB) FROM club")), None)

    def commit(self, changes: Changes, now: float) -> None:
        """All of the changes, or none. With no changes, the time alone."""
        statements = list(self._statements(changes))
        stores_time = not statements or now - self._time_stored >= _TIME_SECONDS
        if stores_time:
            statements.append(("UPDATE runs SET ended = ? WHERE id = ?", (now, self._run)))
        try:
            if self._has_failed and shutil.disk_usage(self._folder).free < _ROOM_TO_RESUME_BYTES:
                raise StoreError("the disk is still full")
            with self._db:
                if len(statements) > 1:
                    self._db.execute("BEGIN")
                for statement in statements:
                    self._db.execute(*statement)
        except (sqlite3.Error, OSError) as error:
            self._has_failed = True
            raise StoreError(str(error)) from error
        self._has_failed = False
        if stores_time:
            self._time_stored = now

    def close(self) -> None:
        self._db.close()

    def _statements(self, changes: Changes) -> Iterator[Statement]:
        for code in changes.deleted:
            yield "DELETE FROM rooms WHERE code = ?", (code,)
            yield "DELETE FROM directory WHERE code = ?", (code,)
        rooms = [(room.code, pack_room(room, self._run)) for room in changes.rooms]
        yield from _replacing("rooms", rooms)
        entries = [_directory_row(code, *entry) for code, entry in changes.entries.items()]
        yield from _replacing("directory", entries)
        if changes.club:
            yield from _replacing("club", [(1, changes.club)])

    def _query(self, query: str, *values: Any) -> list[Any]:
        """The first column."""
        try:
            return [row[0] for row in self._db.execute(query, values)]
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error


def _directory_row(code: str, alarm: float | None, hashes: Sequence[bytes]) -> tuple[Any, ...]:
    return code, alarm, hashes[0], hashes[1] if len(hashes) == 2 else None


def _replacing(table: str, rows: Sequence[tuple[Any, ...]]) -> Iterator[Statement]:
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        places = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
        values = [value for row in some for value in row]
        yield f"INSERT OR REPLACE INTO {table} VALUES {places}", values


def _report_damage(error: Exception) -> None:
    log.error("a damaged match is left in the database, unused: %a", str(error)[:100])
