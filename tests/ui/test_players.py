"""Whose game it is, as a family meets it."""

import errno
import os
import shutil

import pygame
import pytest

from game.learn import ladder
from game.play.remote import Terms
from game.record import Record, format_record, read_record
from game.record.players import Player, new_record
from game.rules import Colour, Ending, Start
from game.rules.clock import TimeControl
from game.storage import files
from game.storage.profiles import Profiles
from game.storage.results import results_of
from game.ui.screens.players import with_name
from tests.helpers import DATA, game_of

BLACK, WHITE = Colour
OPENING = "f6 a1 a3 k6 k11 a6"


@pytest.fixture
def window(windows):
    window = windows(size=(800, 600))
    window.paints = False
    return window


@pytest.fixture
def profiles(window):
    return window.app.services.profiles


def to_title(window):
    window.app.routes.return_to_title()
    window.screen.resume()
    window.send()


def leave_a_game(window, *presses):
    window.press("ladder", "new", *presses, "start")
    window.type("f6")
    path = window.screen.match.path
    to_title(window)
    return path


def resign(window, path):
    window.app.routes.open_file(path)
    window.send()
    window.screen.match.resign(window.now)
    window.send()
    to_title(window)


def full(_descriptor):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def totals(profiles):
    return [results_of(each).value.total.games for each in profiles.everyone]


def test_two_names_typed_in_new_game_rename_nobody(window, profiles):
    profiles.progress.update(ladder={"1": 9})
    window.press("two", "black-name")
    window.type("Dad", "Mia")
    assert window.screen.match.names == {BLACK: "Dad", WHITE: "Mia"}
    assert [each.name for each in profiles.everyone] == [""]


def test_an_unnamed_players_game_stays_theirs(window, profiles):
    ada, path = profiles.current, leave_a_game(window)
    profiles.edit(ada, "Ada", 0)
    profiles.add("Bob", 1)
    to_title(window)
    assert "Continue" not in window.text
    window.press("learning", "games")
    assert "Ada – Spore" in window.text
    assert "Ada's game" in window.text
    resign(window, path)
    assert (totals(profiles), profiles.current) == ([1, 0], ada)
    assert read_record(path).tag("Black") == "Ada"


def test_a_newcomer_with_an_old_name_gets_none_of_its_games(window, profiles):
    ada = profiles.add("Ada", 1)
    path = leave_a_game(window)
    profiles.edit(ada, "Adele", 1)
    profiles.add("Ada", 2)
    resign(window, path)
    assert totals(profiles) == [0, 1, 0]


def test_a_removed_players_game_is_there_when_they_come_back(window, profiles):
    ada = profiles.add("Ada", 1)
    path = leave_a_game(window)
    profiles.remove(ada)
    window.press("player", "players")
    window.send(pygame.Event(pygame.TEXTINPUT, text="Ada"))
    assert "Ada has played here before." in window.text
    window.press("afresh")
    resign(window, path)
    assert totals(profiles) == [0, 1, 0]


def test_a_guests_game_goes_to_no_later_namesake(window, profiles):
    window.press("two", "white-name")
    window.type("Dad", "f6")
    path = window.screen.match.path
    to_title(window)
    profiles.add("Dad", 1)
    resign(window, path)
    assert totals(profiles) == [1, 0]


@pytest.mark.parametrize("tie", ["", "0123456789ab"], ids=["older", "from another machine"])
def test_a_record_with_no_tie_here_goes_by_name_once_it_is_played_on(window, profiles, tie):
    ada = profiles.add("Ada", 1)
    path = window.app.services.games.new_path()
    record = new_record(game_of(OPENING), {BLACK: Player("ada", id=tie), WHITE: Player("Gran")})
    files.write_atomically(path, text := "A title\n" + format_record(record))
    window.app.routes.open_file(path)
    to_title(window)
    assert path.read_text() == text
    window.app.routes.open_file(path)
    window.send()
    window.type("f7")
    to_title(window)
    profiles.edit(ada, "Adele", 1)
    profiles.add("Ada", 2)
    resign(window, path)
    assert totals(profiles) == [0, 1, 0]


def test_an_older_versions_nameless_game_is_the_first_players(window, profiles, tmp_path):
    text = format_record(Record(game_of(OPENING), {"White": "Level 1"}))
    saved, foreign = window.app.services.games.new_path(), tmp_path / "foreign.myc"
    for path in (saved, foreign):
        files.write_atomically(path, text)
    profiles.edit(profiles.current, "Ada", 0)
    profiles.add("Bob", 1)
    resign(window, foreign)
    assert totals(profiles) == [0, 1]
    resign(window, saved)
    assert totals(profiles) == [1, 1]


def test_a_name_that_another_window_has_just_added_is_refused_beside_the_field(window, home):
    window.press("player", "players")
    Profiles(home, pytest.fail).add("Ben", 1)
    window.type("ben")
    assert "already called" in window.text
    window.key(pygame.K_BACKSPACE)
    assert "already called" not in window.text


def test_a_game_goes_to_a_player_whom_another_window_added(windows, home):
    one, two = windows(size=(800, 600)), windows(size=(800, 600))
    one.app.services.profiles.add("Ada", 1)
    resign(two, leave_a_game(one))
    assert totals(Profiles(home, pytest.fail)) == [0, 1]


@pytest.mark.parametrize("moment", ["soon", "at quitting"])
def test_what_a_full_disk_refused_is_saved_once_there_is_room(window, profiles, home, moment):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "_sync", full)
        record = ladder.rung_record(profiles.add("Ada", 1), 1, BLACK)
        window.app.routes.start_local(record)
        window.send()
        window.type("b2")
        match = window.screen.match
        match._change(match.game.ended(BLACK, Ending.RESIGN), None, window.now)
        window.send()
        window.app.services.change_settings(side=3)
        assert not window.app.services.games.flush()
    window.skip(6) if moment == "soon" else window.app.close()
    ada = Profiles(home, pytest.fail).current
    assert (ada.name, ada.progress.value.stars_at(1), results_of(ada).value.total.won) == (
        "Ada",
        2,
        1,
    )
    assert '"side": 3' in (home / "settings.json").read_text()
    window.until(match.path.exists) if moment == "soon" else window.close()
    assert read_record(match.path).game.result


@pytest.mark.parametrize(
    ("press", "names"), [("ok", ["Dad"]), ("newcomer", ["", "Dad"]), ("cancel", [""])]
)
def test_a_nameless_player_is_asked_for_a_name_and_told_whose_stars_it_takes(
    window, profiles, press, names
):
    profiles.progress.update(ladder={"1": 9})
    asked = []
    with_name(window.app.services, window.app.routes, lambda: asked.append(profiles.current.name))
    window.send()
    assert "What Player 1 has earned" in window.text
    window.send(pygame.Event(pygame.TEXTINPUT, text="Dad"))
    window.press(press)
    assert ([each.name for each in profiles.all], asked) == (names, [n for n in names if n])


def test_another_players_game_is_deleted_only_after_a_question_and_can_come_back(window, profiles):
    path = leave_a_game(window)
    profiles.add("Bob", 1)
    window.press("learning", "games", "delete-0", "cancel")
    assert path.exists()
    window.press("delete-0", "confirm", "back")
    assert not path.exists()
    window.press("games", "restore")
    assert path.exists()


def test_the_sample_game_stays_its_players_though_a_newcomer_has_the_name(windows, home):
    shutil.copytree(DATA / "v3" / "family", home)
    window = windows(size=(800, 600))
    resign(window, home / "games" / "tied.myc")
    profiles = window.app.services.profiles
    assert [each.name for each in profiles.everyone] == ["", "Adele", "Ada", "Ben"]
    assert (totals(profiles), profiles.removed_named("Ben").number) == ([0, 1, 0, 0], 4)


def test_a_game_by_message_waits_for_its_own_player(window, profiles):
    ada = profiles.add("Ada", 1)
    window.app.routes.start_by_message(Start(), BLACK)
    window.send()
    window.type("f6")
    profiles.edit(ada, "Adele", 1)
    profiles.add("Ada", 2)
    to_title(window)
    window.paints = True
    window.until(lambda: "Adele's game" in window.text)
    assert window.screen.focus == "ladder"
    window.press("other")
    assert profiles.current is ada


@pytest.fixture
def slow_game(windows, relays, tmp_path):
    """Ada's window at the title, with a three-day game on her move, and Bob's in that game."""
    ada, bob = windows(size=(800, 600)), windows(tmp_path / "bob", (800, 600))
    ada.app.services.profiles.edit(ada.app.services.profiles.current, "Ada", 0)
    terms = Terms(control=TimeControl.from_days(3), colour=WHITE)
    created = bob.app.services.network.create(str(relays().address), "Bob", terms)
    bob.app.routes.enter_remote(created)
    bob.until(lambda: created.invite)
    ada.app.routes.enter_remote(ada.app.services.network.join(created.invite, "Ada"))
    for window in (ada, bob):
        window.until(lambda window=window: hasattr(window.screen, "pane"))
    to_title(ada)
    return ada, bob


def until_told(window, text):
    window.until(lambda: window.app.services.seats.refresh() or text in window.text)


def test_a_slow_game_is_marked_as_its_players_and_opening_it_turns_to_them(slow_game):
    window, _bob = slow_game
    profiles = window.app.services.profiles
    ada = profiles.current
    profiles.edit(ada, "Adele", 0)
    profiles.add("Ada", 1)
    to_title(window)
    until_told(window, "Adele's game")
    assert "Your move" not in window.text
    window.press("learning", "games")
    assert "It waits for Adele" in window.text
    assert "Your move" not in window.text
    window.press("open-0")
    assert profiles.current is ada


def test_deleting_a_running_online_game_asks_first(slow_game):
    window, _bob = slow_game
    window.press("learning", "games", "delete-0")
    assert "your friend will be left waiting" in window.text
    window.key(pygame.K_RETURN)
    assert len(window.app.services.games.paths()) == 1


def test_a_game_that_ended_while_away_counts_once(slow_game):
    window, bob = slow_game
    bob.screen.match.resign(bob.now)
    until_told(window, "It has ended")
    [path] = window.app.services.games.paths()
    window.press("friend")
    window.until(lambda: hasattr(window.screen, "pane"))
    for _visit in range(2):
        to_title(window)
        assert results_of(window.app.services.profiles.current).value.total == (1, 0, 0)
        window.app.routes.open_file(path)
        window.send()


def test_a_seat_taken_on_a_full_disk_is_saved_after_the_match_was_left(window, relays, home):
    relay, terms = relays(), Terms(control=TimeControl.from_days(3))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "_sync", full)
        match = window.app.services.network.create(str(relay.address), "Ada", terms)
        window.app.routes.enter_remote(match)
        window.until(lambda: match.invite)
        to_title(window)
    assert not list(home.glob("seats/*.json"))
    window.skip(6)
    assert [path.stem for path in home.glob("seats/*.json")] == [match.path.stem]
