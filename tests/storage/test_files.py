import errno
import json
import os
import shutil
import subprocess
import sys
from datetime import date

import pytest

from game.learn.rewards import record_lesson
from game.record import Record, format_record, read_record
from game.record.players import clock_of, players_of, series_of
from game.rules import Colour, Ending
from game.storage.document import DocumentFile, peek
from game.storage.files import write_atomically
from game.storage.games import GameStore
from game.storage.progress import Progress, stars_for
from game.storage.settings import Settings
from tests.helpers import DATA, game_of

DAMAGED = {
    "empty": b"",
    "all NULs": bytes(300),
    "cut short": b'{"version": 1, "vol',
    "wrong type": b'{"volume": "loud"}',
    "not a map": b"[1]",
    "out of range": b'{"volume": 99}',
    "bad clock": b'{"clock": "soon"}',
    "too deep": b"[" * 100_000,
    "not a version": b'{"version": "two"}',
    "true for a number": b'{"volume": true}',
}


def fill_the_disk(monkeypatch, code=errno.ENOSPC):
    def fail(_descriptor):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)


@pytest.mark.parametrize("data", DAMAGED.values(), ids=DAMAGED)
def test_damaged_settings_give_defaults_a_notice_and_the_file_kept_aside(tmp_path, data):
    (path := tmp_path / "settings.json").write_bytes(data)
    notices = []
    assert DocumentFile(path, Settings(), notices.append).value == Settings()
    assert "settings.json.damaged" in notices[0]
    assert (tmp_path / "settings.json.damaged").read_bytes() == data


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_gives_a_notice_and_spoils_nothing(tmp_path, monkeypatch, code):
    notices = []
    document = DocumentFile(tmp_path / "settings.json", Settings(), notices.append)
    document.update(volume=3)
    fill_the_disk(monkeypatch, code)
    document.update(volume=9)
    assert document.value.volume == 9
    assert os.strerror(code) in notices[0]
    assert peek(document.path, Settings()).volume == 3
    assert {path.name for path in tmp_path.iterdir()} == {"settings.json"}


def test_a_game_that_could_not_be_saved_is_saved_once_the_disk_recovers(home, monkeypatch):
    notices = []
    store = GameStore(home, notices.append)
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        store.save(path := store.new_path(), Record(game_of("f6")))
        assert not store.flush()
    assert len(notices) == 1
    assert store.flush()
    assert read_record(path).game == game_of("f6")


def test_continue_skips_finished_and_damaged_games(home):
    store = GameStore(home, print)
    games = [game_of("f6"), game_of("a1"), game_of("a2").ended(None, Ending.AGREEMENT)]
    store.folder.mkdir(parents=True)
    for age, text in enumerate([*(format_record(Record(game)) for game in games), "\0"]):
        (path := store.folder / f"{age}.myc").write_text(text)
        os.utime(path, (age, age))
    assert store.latest_unfinished()[1].game == game_of("a1")


def test_two_windows_keep_each_others_changes(tmp_path):
    path = tmp_path / "progress.json"
    first, second = (DocumentFile(path, Progress(), pytest.fail) for _window in range(2))
    record_lesson(first, "growing")
    record_lesson(second, "fighting")
    first.update(streak=2)
    assert peek(path, Progress()) == Progress(lessons=["growing", "fighting"], streak=2)


def test_a_change_that_could_not_be_saved_goes_in_with_the_next(tmp_path, monkeypatch):
    document = DocumentFile(tmp_path / "settings.json", Settings(), print)
    document.update(volume=3)
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        document.update(volume=9)
    document.update(muted=True)
    assert peek(document.path, Settings()) == Settings(volume=9, muted=True)


def test_a_later_releases_fields_are_kept(tmp_path):
    (path := tmp_path / "settings.json").write_text('{"version": 1, "novelty": [1]}')
    DocumentFile(path, Settings(), print).update(muted=True)
    assert json.loads(path.read_text())["novelty"] == [1]


def test_stars_and_streaks():
    assert [stars_for(1, margin) for margin in (0, 1, 3, 4, 8, 30)] == [0, 1, 1, 2, 3, 3]
    progress = Progress(daily_day=date(2026, 1, 1).toordinal(), streak=4)
    assert [progress.streak_on(date(2026, 1, day)) for day in (1, 2, 3)] == [4, 4, 0]


def test_version_1_files_open_whole(tmp_path):
    shutil.copytree(DATA / "v1", tmp_path / "v1")
    for name, default in (("settings.json", Settings()), ("progress.json", Progress())):
        stored = json.loads((DATA / "v1" / name).read_text())
        value = DocumentFile(tmp_path / "v1" / name, default, pytest.fail).value
        assert {"version": 1} | {
            key: getattr(value, key) for key in stored if key != "version"
        } == stored
    record = read_record(DATA / "v1" / "game.myc")
    assert format_record(record) == (DATA / "v1" / "game.myc").read_text(encoding="utf-8")
    assert [(p.name, p.level) for p in players_of(record).values()] == [
        ('Zoé "Z"', 0),
        ("Level 3", 3),
    ]
    assert clock_of(record).remaining(Colour.WHITE, 0) == 601.5
    assert series_of(record) == (1, 0, 1, 12, 20)


def test_what_a_killed_writer_left_is_cleared_and_a_live_writers_file_is_not(tmp_path):
    with subprocess.Popen([sys.executable, "-c", ""]) as killed:
        pass
    names = [f".{killed.pid}-1.partial", f".{os.getpid()}-1.partial", ".mine.partial"]
    for name in names:
        (tmp_path / name).write_text("")
    write_atomically(tmp_path / "game.myc", "f6")
    assert {file.name for file in tmp_path.iterdir()} == {*names[1:], "game.myc"}
