"""One gesture does one thing, on release."""

import pygame
import pytest

from game.record.players import Player
from game.rules import Colour, Game
from game.rules.cells import action_names
from game.storage.settings import WindowPlace
from tests.helpers import ROOT


@pytest.fixture(params=[False, True], ids=["mouse", "touch"])
def touch(request):
    return request.param


@pytest.fixture
def couch(window):
    window.app.routes.open_file(ROOT / "tests/data/double-click.myc")
    window.send()
    return window


def played(window):
    return action_names(window.screen.match.game.actions[6:])


def place_of(window, key):
    return next(each.rect.center for each in window.app.frame.controls if each.key == key)


def double_click(window, at, touch=False):
    window.click(at, touch=touch)
    window.skip(0.12)
    window.click((at[0] + 3, at[1] - 2), touch=touch)


def button(window, kind, at, touch=False):
    window.send(pygame.Event(kind, pos=window.to_window(at), button=1, touch=touch))


def test_a_double_click_on_pass_passes_once(couch, touch):
    double_click(couch, place_of(couch, "pass"), touch)
    assert played(couch) == ["pass"]
    couch.skip(0.5)
    couch.click(place_of(couch, "pass"), touch=touch)
    couch.press("confirm")
    assert couch.screen.match.game.result


def test_a_double_click_on_a_dialog_does_not_reach_the_board(window, touch):
    window.start_local(Game.from_actions(), {Colour.BLACK: Player(), Colour.WHITE: Player(level=2)})
    window.send()
    window.press("menu")
    at = place_of(window, "resume")
    double_click(window, at, touch)
    assert not window.screen.match.game.actions
    window.skip(0.5)
    window.click(at, touch=touch)
    assert window.screen.match.game.actions


def test_a_stone_goes_down_on_release_and_sliding_away_withdraws_it(couch, touch):
    for release, stones in (((2, 2), []), (couch.cell("g7"), []), (couch.cell("f7"), ["f7"])):
        button(couch, pygame.MOUSEBUTTONDOWN, couch.cell("f7"), touch)
        assert played(couch) == []
        button(couch, pygame.MOUSEBUTTONUP, release, touch)
        assert played(couch) == stones


def test_a_press_is_void_once_the_turn_or_the_screen_has_changed(couch):
    button(couch, pygame.MOUSEBUTTONDOWN, couch.cell("b2"))
    couch.type("f7", "f8")
    button(couch, pygame.MOUSEBUTTONUP, couch.cell("b2"))
    at = couch.cell("b2")
    couch.key(pygame.K_ESCAPE)
    button(couch, pygame.MOUSEBUTTONDOWN, at)
    couch.key(pygame.K_ESCAPE)
    button(couch, pygame.MOUSEBUTTONUP, at)
    assert played(couch) == ["f7", "f8"]


def test_fast_clicks_on_two_cells_place_both_and_a_double_click_draws_no_complaint(couch, touch):
    couch.click(couch.cell("f7"), touch=touch)
    double_click(couch, couch.cell("f8"), touch)
    assert played(couch) == ["f7", "f8"] and "occupied" not in couch.text


def test_two_quick_taps_confirm_a_stone(couch):
    couch.app.services.change_settings(confirm_taps=True)
    couch.send()
    double_click(couch, couch.cell("f7"), touch=True)
    assert played(couch) == ["f7"]


def test_a_stepper_takes_every_click_and_a_switch_one_of_two(window):
    window.app.routes.settings()
    window.send()
    double_click(window, place_of(window, "theme"))
    double_click(window, place_of(window, "muted"))
    settings = window.app.services.settings
    assert (settings.theme, settings.muted) == ("contrast", True)


def test_a_slider_follows_only_a_drag_that_began_on_it(window):
    window.app.routes.settings()
    window.send()
    x, y = place_of(window, "volume")
    for start, volume in (((2, 2), 7), ((x + 30, y), 5)):
        button(window, pygame.MOUSEBUTTONDOWN, start)
        drag = pygame.Event(pygame.MOUSEMOTION, pos=window.to_window((x, y)), buttons=(1, 0, 0))
        window.send(drag)
        assert window.app.services.settings.volume == volume


def test_the_window_returns_to_its_place_only_on_the_same_screens(window):
    display = window.app.display
    display.window.size, display.window.position = (900, 650), (40, 60)
    place = display.place()
    display.window.size, display.window.position = (800, 600), (5, 5)
    display.show(WindowPlace((4000, 3000), (-3000, 0), ((5000, 4000),)))
    assert display.window.position != (-3000, 0)
    assert display.window.size[0] <= pygame.display.get_desktop_sizes()[0][0]
    display.show(place)
    assert (display.window.size, display.window.position) == ((900, 650), (40, 60))
