import re
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from game.club.orders import (
    AnswerRequest,
    CallOffGame,
    EndEarly,
    OpenDoor,
    RemovePlayer,
    RestorePlayer,
    StartClub,
)
from game.club.terms import ClubTerms
from game.storage.games import GameStore
from net.client.entry import ClientContext
from net.protocol.invite import parse_invite
from net.protocol.messages import Resign, State
from net.service import NetworkService
from tests.helpers import eventually
from tools.harness.browser import play_on
from tools.harness.crowd import Crowd
from tools.harness.own_network import own_address

ON_TO_TURN_8 = ["c2", "c3", "c4", "d4", "a2", "f5", "b2", "d5", "f6", "d3", "e6", "a3"]


@pytest.fixture
def club(home):
    with closing(Crowd(home).network.open_club(ClubTerms(side=4))) as opened:
        yield opened


def overview(club):
    club.poll(time.monotonic())
    return club.overview


def seated(friends, club, name):
    invite = parse_invite(club.invite)
    friend = friends(invite.relay, name)
    friend.join(invite.code)
    eventually(lambda: overview(club) and club.overview.present)
    return friend


def test_a_game_arrives_by_itself_and_after_it_come_the_place_and_a_break(guests, friends, club):
    other, guest = seated(friends, club, "Ada"), guests()
    guest.enter(f"http://{club.address}", "Ada")
    expect(guest.page.get_by_role("heading", level=1)).to_have_text("You are in, Ada 2!")
    expect(guest.page.get_by_role("figure")).to_have_count(3)
    club.send(StartClub())
    game = other.expect(State).round
    expect(guest.cell("d4")).to_be_visible()
    expect(guest.button("Good luck!")).to_be_visible()
    expect(guest.page.get_by_role("textbox")).to_have_count(0)
    guest.page.reload()
    expect(guest.status).to_contain_text("Waiting for Ada")
    play_on(other, guest, ON_TO_TURN_8)
    other.send(Resign(game))
    expect(guest.status).to_contain_text("You win!")
    expect(guest.page.get_by_text("You are number 1 of 2, with 2 points")).to_be_visible()
    guest.press(guest.button("Take a break"))
    guest.press(guest.button("Standings"))
    expect(guest.status).to_contain_text("You are on a break.")
    expect(guest.page.get_by_role("row").nth(1)).to_have_text("1Ada 22")
    guest.button("Play again").click()
    expect(guest.status).to_contain_text("Your next game comes by itself.")


def test_a_lost_seat_is_asked_for_behind_a_closed_door(guests, friends, club):
    lost, guest = seated(friends, club, "Bob"), guests("phone")
    guest.page.goto(club.link)
    expect(guest.button("Play")).to_be_visible()
    friends(parse_invite(club.invite).relay, "Eve").join(parse_invite(club.invite).code)
    eventually(lambda: len(overview(club).present) == 2)
    club.send(StartClub())
    game = lost.expect(State).round
    lost.close()
    club.send(OpenDoor(on=False))
    expect(guest.status).to_contain_text("The door is closed")
    for approve in (False, True):
        guest.press(guest.button("I was playing before"))
        guest.press(guest.button("Bob"))
        request = eventually(lambda: overview(club).requests)[0]
        expect(guest.status).to_contain_text(f"request {request.number}.")
        club.send(AnswerRequest(request.number, approve))
        expect(guest.page.get_by_text("yours is request")).to_have_count(0)
        eventually(lambda: not overview(club).requests)
    expect(guest.cell("d4")).to_be_visible()
    guest.page.reload()
    expect(guest.cell("d4")).to_be_visible()
    club.send(CallOffGame(game))
    expect(guest.status).to_contain_text("Your last game was called off.")
    club.send(RemovePlayer(request.entrant))
    expect(guest.status).to_contain_text("has removed you")
    club.send(RestorePlayer(request.entrant))
    eventually(lambda: len(overview(club).club.players) == 2)
    guest.press(guest.button("Try again"))
    expect(guest.page.get_by_role("heading", level=1)).to_have_text("You are in, Bob!")


def test_a_name_is_mended_and_the_tablet_handed_on(guests, club):
    guest = guests("tablet")
    heading = guest.page.get_by_role("heading", level=1)
    guest.enter(club.link, "Adq")
    guest.press(guest.button("Change my name"))
    guest.page.get_by_role("dialog").get_by_role("textbox").fill("Ada")
    guest.page.keyboard.press("Enter")
    expect(heading).to_have_text("You are in, Ada!")
    for name in ("Somebody else plays here", "Hand it on"):
        guest.press(guest.button(name))
    expect(guest.page.get_by_role("textbox", name="Your name")).to_have_value("")
    guest.enter(club.link, "Ben")
    expect(heading).to_have_text("You are in, Ben!")
    assert [each.name for each in overview(club).club.players] == ["Ada", "Ben"]


def test_a_locked_phone_is_not_paired_and_buzzes_when_its_game_begins(guests, friends, club):
    guest = guests("phone")
    guest.page.add_init_script("navigator.vibrate = () => (window.hasBuzzed = true)")
    guest.enter(club.link, "Alexandra Montgomery")
    seated(friends, club, "Bob")
    hide = """(value) => { Object.defineProperty(document, "hidden", {value, configurable: true});
      document.dispatchEvent(new Event("visibilitychange")) }"""
    guest.page.evaluate(hide, True)
    club.send(StartClub())
    eventually(lambda: overview(club).club.ends_at and overview(club).present == {1})
    assert not overview(club).boards
    guest.page.evaluate(hide, False)
    expect(guest.page.get_by_role("alert")).to_contain_text("asleep")
    expect(guest.page.get_by_text(re.compile(r"first stone within 0:5\d"))).to_be_visible()
    assert guest.page.evaluate("hasBuzzed")


def test_a_finished_club_stays_finished_and_leads_to_the_next(guests, club, home):
    guest = guests()
    guest.enter(club.link)
    club.send(EndEarly())
    expect(guest.status).to_contain_text("games are over")
    club.close()
    guest.page.wait_for_timeout(2500)
    expect(guest.status).to_contain_text("games are over")
    context = ClientContext(home, GameStore(home, print), lambda: None, print)
    port = parse_invite(club.invite).relay.port
    network = NetworkService(context, own_address(), port, discovery=False)
    with closing(network.open_club(ClubTerms("Next week"))):
        guest.press(guest.button("See what is on now"))
        expect(guest.page.get_by_role("heading", level=1)).to_have_text("Welcome to Next week")
