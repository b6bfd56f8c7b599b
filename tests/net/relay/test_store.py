import shutil
import sqlite3
from contextlib import closing

import msgpack
import pytest

from game.rules import Colour
from game.rules.clock import DAY
from net.client.seats import read_seat
from net.protocol import messages as wire
from net.protocol.tokens import token_hash
from net.relay.ledger import NO_CHANGES, DirectoryEntry, StoreError
from net.relay.limits import Limits
from net.relay.matches import MatchVenue
from net.relay.referee import Referee
from net.relay.store import FILE_NAME, open_store
from tests.helpers import DATA, SETUP, game_of
from tests.net.memory import seat
from tests.net.sockets import HELLO, Raw, encode

CODE = "XEPKCHD"


def test_a_damaged_busy_or_newer_database_gives_a_message(tmp_path):
    with closing(open_store(tmp_path / "busy")), pytest.raises(StoreError, match="another relay"):
        open_store(tmp_path / "busy")
    with closing(sqlite3.connect(tmp_path / "busy" / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 3")
    with pytest.raises(StoreError, match="newer version"):
        open_store(tmp_path / "busy")
    (tmp_path / FILE_NAME).write_text("rubbish" * 100)
    with pytest.raises(StoreError, match="not a database"):
        open_store(tmp_path)


def test_a_version_1_database_and_seat_open_whole(relays, tmp_path):
    (tmp_path / "relay").mkdir()
    shutil.copy(DATA / "v1" / FILE_NAME, tmp_path / "relay")
    saved = read_seat(DATA / "v1" / "seat.json")
    assert {"name": saved.name, "token": saved.secret} == seat(2)
    state = Raw(relays(), HELLO + encode(wire.Join(CODE, **seat(2)))).expect(wire.State)
    assert (state.you, state.black, state.actions) == (Colour.WHITE, "Player 1", SETUP.split())
    assert state.clock == wire.Times(610_000, 610_000, None)


def test_a_version_2_database_opens_whole(tmp_path):
    shutil.copy(DATA / "v2" / FILE_NAME, tmp_path)
    with closing(open_store(tmp_path)) as store:
        room = store.load(store.code_of(token_hash(seat(2)["token"])))
        assert room.clock.remaining(Colour.WHITE, store.resumes_at) == 2 * DAY
    assert (room.game.actions, room.game.start.komi) == (game_of("f6").actions, 1.5)
    assert (room.seats[1].unread, room.shows_outlook) == (("Your move",), True)


def test_wrongly_shaped_rows_are_left_alone_and_stop_nothing(tmp_path):
    shutil.copy(DATA / "v1" / FILE_NAME, tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as database:
        row = msgpack.unpackb(database.execute("SELECT room FROM rooms").fetchone()[0])
        wrong = [None, "x", -1, float("nan"), [], [[]], [6, b"\xff", None], [6, b"\0\0", None]]
        rows = [[*row[:at], value, *row[at + 1 :]] for at in range(7) for value in wrong]
        damaged = [None, 3, "text", b"", b"\xc1", *map(msgpack.packb, [row[:3], *rows])]
        database.executemany("INSERT INTO rooms VALUES (?, ?)", enumerate(damaged))
    with closing(open_store(tmp_path)) as store:
        referee, now = Referee(MatchVenue(store, Limits())), store.resumes_at
        while store.ringing(now, 1):
            referee.tick(now := now + 1)
            store.commit(changes := referee.ledger.changes(), now)
            referee.confirm(changes)
        assert store.load(CODE).game == game_of(SETUP)
        assert store._query("SELECT count(*) FROM rooms") == [len(damaged) + 1]


def test_after_a_full_disk_nothing_is_stored_until_there_is_room(tmp_path, monkeypatch):
    with closing(open_store(tmp_path)) as store:
        store._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StoreError, match="full"):
            store.commit(NO_CHANGES._replace(entries={CODE * 9999: DirectoryEntry(1, (b"",))}), 1)
        full = shutil.disk_usage(tmp_path)._replace(free=4096)
        with monkeypatch.context() as patch:
            patch.setattr(shutil, "disk_usage", lambda _folder: full)
            with pytest.raises(StoreError, match="still full"):
                store.commit(NO_CHANGES, 2)
        store.commit(NO_CHANGES, 3)
    with closing(open_store(tmp_path)) as store:
        assert store.resumes_at == 3
