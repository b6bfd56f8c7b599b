from dataclasses import replace

import pygame
import pytest

from game.learn import ladder
from game.levels import EVEN_KOMI
from game.record.players import Player, new_record
from game.rules import Colour, Game
from game.rules.start import Start
from game.storage.results import results_of
from game.ui.screens.welcome import greet
from tools.harness.driver import Driver
from tools.harness.tours.menus import played_out, show_result

BLACK, WHITE = Colour


@pytest.fixture
def window(windows, monkeypatch):
    """Its clock moves only when a test skips."""
    monkeypatch.setattr(Driver, "now", property(lambda self: self.skipped))
    window = windows(size=(800, 600))
    window.paints = False
    return window


def keys(window):
    return [control.key for control in window.app.frame.controls]


def skip_reviews(window):
    window.app.services.worker.poll = lambda _now: None


def screen_name(window):
    return type(window.screen).__name__


def test_the_title_has_five_main_choices_and_then_what_is_waiting(window):
    corner = ["player", "settings", "quit"]
    assert keys(window) == ["ladder", "two", "group", "online", "learning", *corner]
    services = window.app.services
    record = played_out(ladder.rung_record(services.profiles.current, 1, BLACK), BLACK)
    services.games.save(services.games.new_path(), replace(record, game=record.game.up_to(7)))
    services.progress.update(lessons=["setup"])
    window.press("settings", "back")
    assert keys(window)[5:-3] == ["continue", "daily"]
    services.profiles.add("Sam", 1)
    window.press("settings", "back")
    assert "continue" not in keys(window)


def test_every_part_of_the_program_is_within_two_presses_of_the_title(window):
    window.app.services.progress.update(lessons=["setup"])
    learning = [("learning", key) for key in ("lessons", "puzzles", "games", "analyse", "rules")]
    paths = [
        *learning,
        ("settings", "controls"),
        ("settings", "credits"),
        ("ladder", "new"),
        ("daily",),
    ]
    reached = set()
    for path in paths:
        window.press(*path)
        reached.add(screen_name(window))
        window.app.routes.return_to_title()
        window.send()
    assert len(reached - {"TitleScreen", "LearningMenu", "SettingsScreen"}) == len(paths)


def test_a_friends_message_is_taken_in_at_the_title_and_then_waits_there(windows, tmp_path):
    sender = windows(tmp_path / "other", (800, 600))
    sender.app.services.profiles.add("Ana", 1)
    sender.app.routes.start_by_message(Start(), BLACK)
    sender.send()
    sender.type("f6")
    sender.key(pygame.K_c, pygame.KMOD_CTRL)
    window = windows(size=(800, 600))
    window.key(pygame.K_v, pygame.KMOD_CTRL)
    assert window.screen.match.seats == (WHITE,)
    window.app.routes.return_to_title()
    window.send()
    assert "Ana\nYour move" in window.text
    assert (window.screen.focus, "continue" in keys(window)) == ("friend", False)


def test_only_several_players_are_asked_who_is_playing(window):
    services, routes = window.app.services, window.app.routes
    services.change_settings(welcomed=True)
    greet(services, routes)
    assert screen_name(window) == "TitleScreen"
    window.press("player", "players", "mushroom-5", "name")
    window.type("Sam")
    assert (services.profiles.current.name, services.profiles.current.mushroom) == ("Sam", 5)
    greet(services, routes)
    window.send()
    window.press("player-1")
    assert (screen_name(window), services.profiles.current.number) == ("TitleScreen", 1)


def test_a_removed_player_returns_by_name(window):
    profiles = window.app.services.profiles
    profiles.add("Sam", 1).progress.update(streak=9)
    window.press("player", "edit", "remove", "confirm")
    assert len(profiles.all) == 1
    window.press("player", "players")
    window.type("Sam")
    assert profiles.progress.value.streak == 9


def test_a_head_start_is_chosen_for_a_player_and_moves_with_them(window):
    window.press("ladder", "new", "head-start")
    assert window.app.services.settings.head_start == "even"
    window.press("head-start", "head-start-cells", "swap")
    assert "+3" in window.text
    window.press("start")
    match = window.screen.match
    assert (match.seats, match.game.start.komi) == ((WHITE,), 3)


def test_an_even_match_is_one_press(window):
    window.press("ladder", "even")
    match = window.screen.match
    assert match.players[WHITE].level % 1
    assert match.game.start == Start(6, EVEN_KOMI[6])


def test_stars_land_one_by_one_and_the_journey_goes_on(window):
    profile = window.app.services.profiles.current
    sounds = []
    window.app.services.audio.play = sounds.append
    show_result(window, played_out(ladder.rung_record(profile, 1, BLACK), BLACK))
    assert "You win!" in window.text
    sounds.clear()
    heard = []
    for _step in range(30):
        window.skip(0.1)
        heard.append(len(sounds))
    assert sorted(set(heard)) == [0, 1, 2]
    assert len(results_of(profile).value.accuracies) == 1
    window.press("onward")
    assert "The Garden Gate" in window.text
    window.press("white")
    assert (window.screen.match.context.ladder, window.screen.match.seats) == (2, (WHITE,))


def test_a_loss_encourages_and_opens_the_moment_that_decided_it(window):
    record = ladder.rung_record(window.app.services.profiles.current, 1, BLACK)
    show_result(window, played_out(record, WHITE, (1, 2)))
    assert "Spore wins\nSo close!" in window.text
    window.key(pygame.K_RETURN)  # still meant for the count
    assert screen_name(window) == "ResultScreen"
    window.press("moment")
    assert screen_name(window) == "ReviewScreen"


def test_a_lopsided_couch_game_offers_a_closer_one(window):
    record = new_record(Game.from_actions(4), {BLACK: Player("Kid"), WHITE: Player("Mum")})
    skip_reviews(window)
    show_result(window, played_out(record, WHITE, (8, 8)))
    assert "Give Kid a head start of 4½ cells." in window.text
    window.press("fairer")
    match = window.screen.match
    assert (match.names[WHITE], match.game.start.komi) == ("Kid", 4.5)


def test_beating_the_last_opponent_leads_to_the_ending(window):
    profile = window.app.services.profiles.current
    profile.progress.update(ladder={str(level): 1 for level in range(1, 8)})
    record = played_out(ladder.rung_record(profile, 8, BLACK), BLACK)
    skip_reviews(window)
    show_result(window, record)
    window.press("onward")
    assert "The forest is yours!" in window.text
    window.press("back")
    assert "ending" in keys(window)


@pytest.mark.parametrize("path", [("ladder",), ("two",), ("player",), ("player", "players")])
def test_a_screen_left_waiting_draws_only_to_blink(window, path):
    window.press(*path)
    window.skip(5)
    frames, waited = 0, 0.0
    while waited < 10:
        pause = min(window.app.frame.next_due + 0.001, 10)
        window.skip(pause)
        frames, waited = frames + 1, waited + pause
    assert frames <= 60
    window.app.services.change_settings(reduced_motion=True)
    window.send()
    assert window.app.frame.next_due == float("inf")


def test_back_goes_up_one_level(window):
    window.press("learning", "lessons", "setup")
    for name in ("LessonsScreen", "LearningMenu", "TitleScreen"):
        window.press("back")
        assert screen_name(window) == name


def test_a_first_ladder_game_is_plain_and_sunny_until_more_is_asked_for(window):
    window.press("ladder", "black")
    frame = window.app.frame
    assert (frame.theme.is_sunlit, set(keys(window))) == (
        True,
        {"board", "hint", "undo", "pass", "menu"},
    )
    window.press("menu", "view")
    assert {"forecast", "redo"} < set(keys(window))
    window.app.services.change_settings(theme="contrast")
    window.send()
    assert (window.app.frame.settings.theme, window.app.frame.light) == ("contrast", None)


def test_stars_that_are_already_won_open_a_place_and_a_hat(window):
    window.app.services.progress.update(ladder={"1": 3}, stars={"1": 2})
    window.press("player", "edit", "hat-2", "hat-1", "hat-2", "save", "back")
    assert window.app.services.profiles.current.hat == 1
    window.press("ladder")
    assert "3 more stars win the straw hat" in window.text
    window.press("back", "two", "place", "start")
    assert window.screen.scene().place == 1
    assert len({card.face for card in window.screen.scene().cards}) == 2
