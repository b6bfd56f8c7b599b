import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from game.club.orders import AnswerRequest, CallOffGame, OpenDoor, RemovePlayer, StartClub
from game.club.terms import ClubTerms
from net.protocol.invite import parse_invite
from net.protocol.messages import Resign, State
from tests.helpers import eventually
from tools.harness.crowd import Crowd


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
    if other.state.you.value == "black":
        other.act("a1")
    guest.place("d4")
    other.wait_for(1 + len(other.actions))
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
