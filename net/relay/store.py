"""The relay's rooms in SQLite, one row each."""

import logging
import sqlite3
from collections.abc import Mapping
from pathlib import Path

import msgpack

from game.rules import Colour, Ending, Game
from game.rules.clock import Clock, TimeControl
from game.rules.series import Series
from net.relay.room import Room, Seat

VERSION = 1
FILE_NAME = "relay.sqlite3"
_ROWS_AT_ONCE = (
    400  # one statement for many rows: each one lets go of the GIL, and must win it back
)
log = logging.getLogger(__name__)


class StoreError(Exception):
    pass


def _pack(room: Room) -> bytes:
    """Offers are left out: they lapse with a restart."""
    clock, result = room.clock, room.game.result
    times = clock and (clock.control.seconds, clock.control.increment, *clock.times(room.touched))
    ending = result and (result.winner and result.winner.value, result.ending.value)
    game = (room.game.side, bytes(room.game.actions), ending)
    counts = (room.round, room.epoch, room.series)
    packed: bytes = msgpack.packb(
        (room.listed, room.seats, room.black_seat, game, times, room.touched, counts)
    )
    return packed


def _unpack(code: str, packed: bytes) -> Room:
    """The clock comes back stopped."""
    listed, seats, black_seat, played, times, touched, counts = msgpack.unpackb(packed)
    side, actions, ending = played
    game = Game.from_actions(side, actions)
    if ending:
        game = game.ended(ending[0] and Colour(ending[0]), Ending(ending[1]))
    clock = times and Clock(TimeControl(*times[:2]), *times[2:])
    held = tuple(Seat(*seat) for seat in seats)
    rounds, epoch, series = counts
    return Room(
        code, listed, held, black_seat, game, clock, touched, rounds, epoch, Series(*series)
    )


class Store:
    """One relay holds the file at a time. Calls may come from any one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(
                self.path, timeout=2, isolation_level=None, check_same_thread=False
            )
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            if self._db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise StoreError(f"{self.path} was made by a newer version of Mycelium")
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; BEGIN EXCLUSIVE;"
                "CREATE TABLE IF NOT EXISTS rooms (code TEXT PRIMARY KEY, room BLOB) WITHOUT ROWID;"
                f"PRAGMA user_version = {VERSION}; COMMIT;"
            )
            self._rows = self._db.execute("SELECT code, room FROM rooms").fetchall()
        except (OSError, sqlite3.Error) as error:
            hint = "; is another relay using it?" if "locked" in str(error) else ""
            raise StoreError(f"cannot use {self.path}: {error}{hint}") from error

    def take_rooms(self) -> list[Room]:
        """The rooms as they were when the store was opened."""
        rows, self._rows, rooms = self._rows, [], []
        for code, packed in rows:
            try:
                rooms.append(_unpack(code, packed))
            except (ValueError, TypeError) as error:
                log.error("a damaged match is left in the database, unused: %s", error)
        return rooms

    def commit(self, changes: Mapping[str, Room | None]) -> None:
        """All of the changes, or none."""
        rows = [(code, _pack(room)) for code, room in changes.items() if room]
        statements: list[tuple[str, list[str | bytes]]] = [
            ("DELETE FROM rooms WHERE code = ?", [code])
            for code, room in changes.items()
            if not room
        ]
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[start : start + _ROWS_AT_ONCE]
            sql = f"INSERT OR REPLACE INTO rooms VALUES {', '.join(['(?, ?)'] * len(some))}"
            statements.append((sql, [value for row in some for value in row]))
        try:
            with self._db:
                if len(statements) > 1:
                    self._db.execute("BEGIN")
                for statement in statements:
                    self._db.execute(*statement)
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def close(self) -> None:
        self._db.close()
