"""A seat at a relay. The program presents it to itself, and the relay to a page."""

import pytest

from game.present.seat import SeatGame
from game.rules.clock import TimeControl
from game.rules.offer import OfferKind
from net.protocol import messages as wire
from net.protocol.tokens import token_hash
from net.relay.options import HostingPlayer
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
    window.press("decline-draw")
    world.settle()
    assert page.toasts == ["Your offer was not taken up."]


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


def test_a_draw_is_offered_once_a_turn_and_after_two_refusals_not_for_ten(world):
    program, page = meet(world)
    program.play("c3")
    for _offer in range(6):
        page.press("draw")
        program.match.answer(0, accept=False)
        world.settle()
    assert sum(bool(getattr(each, "offer", None)) for each in program.heard) == 1
    assert page.toasts[-1] == "You can offer a draw again in 1 turn."
    for ply, cell in ((1, "a1"), (2, "e5")):
        page.say(wire.Act(cell, 0, ply))
    page.press("draw")
    program.play("a3")  # to play on is to refuse
    page.say(wire.Propose(OfferKind.DRAW, 0, 4))
    assert page.error == "not-allowed"
    page.press("draw")
    assert page.toasts[-1] == "You can offer a draw again in 10 turns."


def test_a_late_accept_does_not_answer_another_offer(world):
    program, page = meet(world)
    program.play("c3")
    for kind in (OfferKind.DRAW, OfferKind.TAKEBACK):
        program.say(wire.Propose(kind, 0, 1))
    page.say(wire.Choose("accept-draw", 0, 1))
    assert world.room(program).game.actions and not world.room(program).game.result


def test_over_days_an_offer_waits_for_the_friend(world):
    black, white = world.pair(side=3, control=TimeControl.from_days(3))
    black.say(wire.Propose(OfferKind.DRAW, 0, 0))
    black.play("c3")
    assert white.match.offer.kind is OfferKind.DRAW
    white.say(wire.Resign(0))
    black.say(wire.Propose(OfferKind.REMATCH, 0, 1))
    world.restart()
    world.wait(2 * 24 * 3600)
    white.come_back()
    assert white.match.offer.kind is OfferKind.REMATCH


def test_a_game_over_days_offers_the_private_link_at_its_start(world):
    _program, page = meet(world, control=TimeControl.from_days(3))
    assert [each["key"] for each in page.scene["banner"]["choices"]] == ["device"]


def test_the_window_shows_what_is_not_sent_and_sends_it_once(world):
    black, white = world.pair(side=3, control=TimeControl(120, 0))
    black.play("c3")
    window = Script(SeatGame(white.match, None, ()))
    white.match.say("One")
    white.send_one()  # it arrives, but the answer is lost
    world.commit()
    white.leave()
    assert "clock keeps running" in window.scene.banner.text and white.match.clock.running
    white.match.say("Two")
    window.press("resign")
    white.match.poll(0)
    assert "Not sent yet" in window.scene.banner.text and window.scene.leave_warning
    assert white.match.waiting_lines == ("One", "Two")
    white.come_back()
    assert [line.text for line in black.match.chat] == ["One", "Two"]
    assert (str(black.match.game.result), white.match.unsent_since) == ("B+Resign", None)


def test_chat_waits_for_the_guest_and_for_the_limit(world):
    host = world.enter(creation())
    for number in range(9):
        host.match.say(f"line {number}")
    for _pause in range(9):
        world.wait(2.1)
        host.match.poll(world.now)
    guest = world.enter(wire.Join(host.code, **seat(2)))
    assert [line.text for line in guest.match.chat] == [f"line {n}" for n in range(9)]


def test_a_program_that_reconnects_does_not_take_its_seat_back(world):
    black, white = world.pair()
    white.leave()
    page = world.page(wire.Join(black.code, **seat(2), device=7, held=True))
    white.come_back()
    assert white.match.is_replaced and page.error is None
    assert world.page(wire.Join(black.code, **seat(3), held=True)).error == "wrong-seat"


def test_the_host_alone_gives_a_lost_seat_back():
    world = World(host=HostingPlayer(token_hash(seat(1)["token"])))
    host, old = meet(world)
    window = Script(SeatGame(host.match, None, ()))
    new = world.page(wire.LookUp(host.code))
    assert new.choices["reclaim"] == "I was playing before"
    for answer in ("refuse-1", "give-2"):
        new.say(wire.ReclaimSeat(host.code, **seat(3)))
        assert f"request {answer[-1]}." in new.scene["sentence"]
        old.say(wire.Grant(int(answer[-1]), True))
        assert old.error == "not-allowed"
        window.press(answer)
        world.settle()
    assert (old.error, new.last(wire.State).you.value) == ("replaced", "white")


def test_on_a_standing_relay_no_opponent_can_give_a_seat_away(world):
    black, _white = world.pair()
    page = world.page(wire.LookUp(black.code))
    page.say(wire.ReclaimSeat(black.code, **seat(3)))
    assert "reclaim" not in page.choices and page.error == "not-allowed"


def test_the_lobby_gives_the_result_of_a_game_that_ended_meanwhile(world):
    black, white = world.pair()
    white.say(wire.Resign(0))
    (entry,) = world.page(wire.ListMatches((black.code, "AAAAAAA"))).scene["entries"]
    assert (entry["detail"], entry["action"]) == ("Player 1 wins", "Result")


def test_a_choice_is_made_once_and_a_late_one_is_said_to_be_late(world):
    program, page = meet(world)
    program.play("c3")
    epoch = page.last(wire.View).epoch
    page.say(wire.Act("a1", epoch, 1))
    choice = wire.Choose("takeback", epoch, 2, id=7)
    page.say(choice)
    program.match.answer(world.now, accept=False)
    world.settle()
    page.say(choice)
    assert program.match.offer is None
    page.say(wire.Choose("accept-draw", epoch, 2, id=8))
    assert page.toasts[-1] == "That came too late: the game had moved on."
