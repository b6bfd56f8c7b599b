"""Two windows that share one home."""

import os
from dataclasses import replace

import pytest

from game.record import Record, parse_record, read_record
from game.record.model import MAX_BYTES, MAX_TYPED_BYTES
from game.storage import games
from game.storage.games import GameStore
from tests.helpers import game_of

OPENING = "1. f6 {first} 2. a1 a3 (a2 a4)"
FIRST = game_of("f6").actions


class Window:
    """Holds a record, as a match or a review does."""

    def __init__(self, home, path):
        self.notices = []
        self.store = GameStore(home, self.notices.append)
        self.open(path)

    def open(self, path):
        self.record = self.store.read(path)
        self.path = self.store.own_path(path)

    def change(self, **fields):
        since, self.record = self.record, replace(self.record, **fields)
        self.store.save(self.path, self.record, since)
        return self.store.flush()

    def play(self, moves):
        return self.change(game=game_of(moves))


@pytest.fixture
def path(home):
    (home / "games").mkdir(parents=True)
    (path := home / "games" / "game.myc").write_text(OPENING)
    return path


@pytest.fixture
def pair(home, path):
    return Window(home, path), Window(home, path)


def saved_games(home):
    return {read_record(path).game for path in (home / "games").iterdir()}


def test_closing_a_stale_window_leaves_the_finished_game(home, path, pair):
    stale, other = pair
    other.change(game=parse_record("f6 a1 a3 k6 k11 a6 pass pass").game, tags={"WhiteClock": "5"})
    finished = path.read_bytes()
    stale.change(tags={"WhiteClock": "58"})
    assert path.read_bytes() == finished
    assert saved_games(home) == {other.record.game}


def test_a_record_that_is_only_looked_at_keeps_its_bytes(home, path, pair):
    pair[0].change()
    pair[1].store.save(path, pair[1].record)
    pair[1].store.flush()
    assert path.read_text() == OPENING


def test_notes_from_two_windows_are_all_kept(path, pair):
    one, two = pair
    second = game_of("f6 a1").actions
    one.change(comments={FIRST: "bold", second: "far"}, variations=frozenset())
    two.change(comments={FIRST: "rash"}, variations=two.record.variations | {game_of("e5").actions})
    two.change(comments={FIRST: "very rash"})
    one.play("f6 a1 a3 k6")
    record = read_record(path)
    assert record.comments == {FIRST: "bold\nvery rash", second: "far"}
    assert record.variations == {game_of("e5").actions}
    assert record.game == game_of("f6 a1 a3 k6")
    assert one.notices == two.notices == []


def test_games_that_go_different_ways_are_both_kept(home, path, pair):
    one, two = pair
    one.play("f6 a1 a3 k6")
    two.play("f6 a1 a3 k7")
    two.play("f6 a1 a3 k7 k9")
    one.play("f6 a1 a3 k6 k11")
    assert saved_games(home) == {one.record.game, two.record.game}
    assert len(two.notices) == 1 and "Both versions" in two.notices[0]
    copied = two.record.game
    two.open(path)
    two.play("f6 a1 a3 k6 k11 a6")
    assert saved_games(home) == {copied, read_record(path).game} == {copied, two.record.game}


def test_an_undo_is_saved_but_never_takes_back_another_windows_moves(path, pair):
    one, two = pair
    one.play("f6")
    assert read_record(path).game == game_of("f6")
    one.play("f6 a1 a3 k6 k11")
    two.play("f6")
    assert read_record(path).game == one.record.game


@pytest.mark.parametrize("text", ['[Format "9"] f6', "\0", "e5"])
def test_a_file_that_this_window_has_not_seen_is_never_replaced(home, path, text):
    path.write_text(text)
    store = GameStore(home, lambda _notice: None)
    store.save(path, Record(game_of("f6")))
    assert store.latest_unfinished() and path.read_text() == text
    assert [read_record(copy).game for copy in store.paths() if copy != path] == [game_of("f6")]


def test_changes_that_failed_go_in_later_and_in_order(path, pair, monkeypatch):
    one, two = pair

    def fail(_descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        assert not one.change(comments={})
        assert not one.play("f6 a1 a3 k6")
    two.change(tags={"Event": "Club"})
    assert one.store.flush()
    assert read_record(path) == replace(one.record, tags={"Event": "Club"})
    assert len(one.notices) == 1


def test_the_largest_typed_record_is_read_back_after_growing(home, path):
    comment = "€" * (MAX_TYPED_BYTES - 10)
    path.write_bytes(f"f6 {{{comment}}}".encode("cp1252"))
    window = Window(home, path)
    assert window.play("f6 a1")
    assert read_record(path).comments == {FIRST: comment}
    assert not window.change(comments={FIRST: "x" * MAX_BYTES})
    assert read_record(path).game == game_of("f6 a1")
    assert "Could not save" in window.notices[0]


def test_a_file_is_parsed_again_only_when_it_changes(home, path, monkeypatch):
    parsed = []
    monkeypatch.setattr(
        games, "parse_record", lambda data: parsed.append(data) or parse_record(data)
    )
    store = GameStore(home, pytest.fail)
    for text in (OPENING, OPENING, "oops", "oops", "e5"):
        path.write_text(text)
        latest = store.latest_unfinished()
    assert latest[1].game == game_of("e5")
    assert parsed == [OPENING.encode(), b"oops", b"e5"]


@pytest.mark.parametrize(("name", "encoding"), [("李明", "gbk"), ("Zoé", "cp1252")])
def test_a_doubtful_original_is_kept_when_it_is_first_rewritten(home, path, name, encoding):
    path.write_bytes(original := f'[Black "{name}"] f6'.encode(encoding))
    window = Window(home, path)
    window.play("f6 a1")
    window.play("f6 a1 a3")
    assert [kept.read_bytes() for kept in (home / "deleted").iterdir()] == [original]


def test_continue_passes_over_analyses_and_unwanted_games(home, path):
    store = GameStore(home, pytest.fail)
    assert store.latest_unfinished(lambda record: not record.variations) is None
    path.write_text('[Site "Analysis"] f6')
    assert store.latest_unfinished() is None


def test_a_game_finished_in_a_second_window_survives_closing_the_first(home, path, windows):
    path.write_text('[Clock "10+0"]' + OPENING)
    first, second = windows(), windows()
    for window in (first, second):
        window.app.routes.open_file(path)
        window.skip(1)
    second.type("k6", "k11", "a6", "pass", "pass")
    second.close()
    finished = path.read_bytes()
    first.close()
    assert read_record(path).game.result
    assert path.read_bytes() == finished
    assert len(saved_games(home)) == 1
