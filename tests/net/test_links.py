"""Links, private links and look-ups, against real relays on loopback."""

import time

import pytest

from game.play.remote import LinkPhase, NetworkError, Terms
from game.record.players import Player
from game.rules import Colour
from game.rules.clock import TimeControl
from game.rules.listing import ListedMatch
from game.rules.start import Start
from net import service
from net.protocol.invite import parse_invite
from tests.helpers import eventually, game_of

DAYS = TimeControl.from_days(3)


def answer_of(lobby):
    eventually(lambda: lobby.poll(time.monotonic()) or lobby.has_answered)
    lobby.close()
    return lobby


def test_a_private_link_carries_the_seat_to_another_program_and_back(relays, players):
    host, guest = players.pair(relays().address)
    players.play("f6")
    assert "seat" not in guest.link + guest.invite
    laptop = players.add(players.service("laptop").join(guest.seat_link, "Whoever"))
    players.until(lambda: guest.is_replaced)
    players.close(guest)
    assert (laptop.seats, laptop.names[Colour.WHITE]) == ((Colour.WHITE,), "Bob")
    players.play("a1")
    back = players.add(players.service("bob").join(laptop.seat_link, "Bob"))
    assert (back.path, back.game, host.game) == (guest.path, *[game_of("f6 a1")] * 2)
    players.until(lambda: laptop.is_replaced)
    laptop.retake_seat(time.monotonic())
    players.until(lambda: back.is_replaced and laptop.is_my_turn)
    with pytest.raises(NetworkError, match="cut short"):
        players.service("eve").join(laptop.seat_link[:-1], "Eve")


def test_a_look_up_tells_who_invites_and_takes_no_seat(relays, players):
    terms = Terms(start=Start(5, 1.5), control=DAYS, colour=Colour.WHITE, listed=False)
    host = players.add(players.service("ada").create(str(relays().address), "Ada", terms))
    bob = players.service("bob")
    listing = ListedMatch(host.invite, ("Ada",), 5, DAYS, 1.5, Colour.BLACK)
    assert answer_of(bob.look_up(host.link)).listings == [listing]
    assert "No match has that code" in answer_of(bob.look_up(host.link[:-1])).problem
    players.add(bob.join(host.link, "Bob"))
    assert answer_of(bob.look_up(host.link)).listings[0].names == ("Bob", "Ada")


def test_your_own_invite_leads_to_your_own_seat_but_a_bot_never_takes_it(relays, players):
    ada = players.service("ada")
    host = players.add(ada.create(str(relays().address), "Ada", Terms(control=DAYS)))
    players.close(host)
    assert ada.own_game(host.invite, Player("Ada")) == host.path
    assert ada.own_game(host.invite, Player("Ben")) is None
    again = players.add(ada.join(host.link, "Ada"))
    assert (again.path, again.seats, again.phase) == (host.path, host.seats, LinkPhase.WAITING)
    assert players.add(ada.join(host.link, "Ada", only_as_guest=True)).seats == (Colour.WHITE,)


def test_a_game_that_has_not_begun_is_called_off_and_leaves_nothing(relays, players, tmp_path):
    host, guest = players.pair(relays().address, control=TimeControl(60, 0))
    players.close(host)
    guest.call_off()
    players.until(lambda: guest.is_called_off)
    host = players.resume("ada", host)
    assert "called off" in host.problem and "called off" in guest.problem
    players.close(host)
    players.close(guest)
    assert not [*tmp_path.glob("*/games/*.myc"), *tmp_path.glob("*/seats/*")]


def test_the_address_that_means_everywhere_never_gets_into_an_invite(relays, players, monkeypatch):
    monkeypatch.setattr(service, "reachable_hosts", {"::": ["127.0.0.1"]}.get)
    relay = relays().address
    host = players.add(players.service("ada").create(f"[::]:{relay.port}", "Ada", Terms()))
    assert parse_invite(host.invite).relay == relay


@pytest.mark.parametrize(
    ("names", "shown"), [(("localhost",), "localhost"), (("localhost", "127.0.0.1"), "127.0.0.1")]
)
def test_a_relay_with_a_certificate_gives_its_page_as_https(launch, tmp_path, names, shown):
    trustme = pytest.importorskip("trustme", reason="Wine lacks a library", exc_type=ImportError)
    pem = tmp_path / "relay.pem"
    trustme.CA().issue_cert(*names).private_key_and_cert_chain_pem.write_to_path(pem)
    where = ("--bind", "127.0.0.1", "--port", 0, "--no-discovery")
    relay = launch("relay", *where, "--tls-cert", pem, "--tls-key", pem)
    port = int(relay.stdout.readline().split(":")[-1])
    assert relay.stdout.readline() == f"page: https://{shown}:{port}\n"
