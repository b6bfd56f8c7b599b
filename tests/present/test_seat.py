"""A seat at a relay. The program presents it to itself, and the relay to a page."""

import pytest

from game.present.seat import SeatGame
from game.rules.clock import TimeControl
from net.protocol import messages as wire
from tests.net.memory import World, creation, seat
from tests.present.script import Script


@pytest.fixture
def world():
    return World()


def meet(world, **terms):
    program = world.enter(creation(side=3, **terms))
    return program, world.page(wire.Join(program.code, **seat(2)))


def test_before_a_stone_a_game_is_called_off_and_afterwards_resigned(world):
    program, page = meet(world)
    assert page.headline == "Waiting for Player 1"
    assert "call-off" in page.choices and "resign" not in page.choices
    program.play("c3")
    assert page.headline == "Your turn: stone 1 of 2"
    page.press("resign")
    assert page.scene["outcome"]["headline"] == "Player 1 wins"
    assert page.choices["next"] == "Rematch"


def test_an_offer_is_made_seen_and_declined(world):
    program, page = meet(world)
    window = Script(SeatGame(program.match, None, ()))
    program.play("c3")
    page.press("draw")
    window.wait()
    assert window.scene.banner.text == "Player 2 offers a draw."
    assert "withdraw" in page.choices
    window.press("decline")
    world.settle()
    assert page.toasts == ["Your offer is off the table."]


def test_an_absent_opponent_can_be_claimed_from_after_a_countdown(world):
    program, page = meet(world, control=TimeControl(600, 0))
    program.play("c3")
    program.leave()
    assert page.scene["banner"]["countdown"]["deadline"] == 60
    world.wait(60)
    page.say(wire.Reader("en"))
    page.press("claim")
    assert page.scene["outcome"]["headline"] == "You win!"


def test_a_watching_program_and_a_watching_page_are_told_the_same(world):
    black, white = world.pair(side=3, control=TimeControl(60, 0))
    window = Script(SeatGame(world.enter(wire.Watch(black.code)).match, None, ()))
    page = world.page(wire.Watch(black.code))
    for player, names in ((black, "e4"), (white, "a2 d5"), (black, "e3 b2"), (white, "e5")):
        player.play(names)
        window.wait()
        assert page.headline == window.scene.status.headline
        deadlines = [card["clock"].get("deadline") for card in page.scene["cards"]]
        assert deadlines == [card.clock.deadline for card in window.scene.cards]


def test_each_page_is_presented_to_in_its_own_language(world):
    code = world.enter(creation()).code
    titles = [world.page(wire.LookUp(code), each).scene["title"] for each in ("fr", "en", "es")]
    assert titles[1] == "Player 1 invites you to a game" and len(set(titles)) == 3
