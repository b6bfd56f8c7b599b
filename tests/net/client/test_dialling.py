"""Which relay a program talks to, and what anything else at its address gets to hear."""

import json
import socket

from game.play.remote import LinkPhase, Terms
from game.play.your_move import SeatStatus
from game.rules.clock import TimeControl
from net.client import held_seats
from net.client.seats import read_seat, seat_path
from net.protocol import messages as wire
from net.protocol.invite import Invite, parse_invite
from net.relay.key import own_fingerprint
from tests.helpers import eventually
from tests.net.sockets import WELCOME, false_relay


def another_relay(message):
    return wire.Glimpse(0, wire.WhoseTurn.GONE) if isinstance(message, wire.Peek) else WELCOME


def as_1_2_stored_it(file, invite):
    seat = json.loads(file.read_text())
    seat = {name: seat[name] for name in seat.keys() - {"relay_key", "is_on_internet"}}
    file.write_text(json.dumps(seat | {"version": 1, "key": "", "invite": invite}))


def test_a_stranger_at_one_address_hears_nothing(relays, players, tmp_path):
    relay = relays()
    host = players.add(players.service("ada").create(str(relay.address), "Ada", Terms()))
    with false_relay(another_relay) as (address, heard):
        key = own_fingerprint(tmp_path / "relay")
        invite = Invite(address, host.invite[-7:], (relay.address,), key)
        guest = players.add(players.service("bob").join(str(invite), "Bob"))
        assert (guest.phase, guest.invite) == (LinkPhase.PLAYING, str(invite))
        alone = players.add(players.service("cy").join(str(invite._replace(others=())), "Cy"))
    assert "is not the host's game" in alone.problem
    assert heard == []


def test_another_key_at_a_seats_address_means_that_the_host_is_away(relays, players, tmp_path):
    relay = relays()
    host, guest = players.pair(relay.address, control=TimeControl.from_days(1))
    players.close(host)
    relay.close()
    with false_relay(another_relay, relay.address.port) as (_address, heard):
        players.until(lambda: "host is away" in guest.problem)
        players.close(guest)
        bob = players.service("bob")
        watch, lobby = bob.seat_watch(), bob.look_up(guest.link)
        eventually(lambda: lobby.poll(0) or (lobby.has_answered and watch.news))
        watch.close()
        assert watch.news[guest.path].status is SeatStatus.UNKNOWN
        guest = players.add(bob.join(guest.link, "Bob"))
        assert (guest.phase, "seat is kept" in guest.problem) == (LinkPhase.RECONNECTING, True)
    assert heard == []
    relays(port=relay.address.port)
    players.until(lambda: guest.phase is LinkPhase.PLAYING)


def test_an_invite_with_the_code_and_another_key_does_not_get_the_token(relays, players):
    _host, guest = players.pair(relays().address)
    token = guest._seat.seat.secret
    players.close(guest)
    with false_relay(another_relay) as (address, heard):
        players.matches.append(probe := players.service("eve").join(f"{address}/A", "", watch=True))
        players.until(lambda: probe._link.key)
        forged = Invite(address, guest.invite[-7:], (), probe._link.key)
        players.matches.append(players.service("bob").join(str(forged), "Bob"))
        players.until(lambda: any(isinstance(message, wire.Join) for message in heard))
    assert token not in [message.token for message in heard if isinstance(message, wire.Join)]


def test_a_seat_from_1_2_finds_the_relay_that_knows_it_and_then_keeps_its_key(
    relays, players, tmp_path
):
    relay = relays()
    _host, guest = players.pair(relay.address)
    players.close(guest)
    file, code = seat_path(tmp_path / "bob", guest.path), parse_invite(guest.invite).code
    with false_relay(another_relay) as (address, heard):
        as_1_2_stored_it(file, f"{address}/{code}")
        lost = players.resume("bob", guest)
        assert (lost.phase, "may be away" in lost.problem) == (LinkPhase.RECONNECTING, True)
        players.close(lost)
        as_1_2_stored_it(file, f"{address}+{relay.address}+KKKKKKKKKK/{code}")
        assert players.resume("bob", guest).phase is LinkPhase.PLAYING
    assert {type(message) for message in heard} == {wire.Hello, wire.Peek}
    assert read_seat(file).relay_key == own_fingerprint(tmp_path / "relay")


def test_a_look_up_gives_a_seat_from_1_2_its_relays_key(relays, players, tmp_path, monkeypatch):
    monkeypatch.setattr(held_seats, "_FIRST_SECONDS", 0.01)
    _host, guest = players.pair(relays().address)
    players.close(guest)
    as_1_2_stored_it(file := seat_path(tmp_path / "bob", guest.path), guest.invite)
    watch = players.service("bob").seat_watch()
    eventually(lambda: watch.news)
    watch.close()
    assert read_seat(file).relay_key == own_fingerprint(tmp_path / "relay")


def test_every_address_of_a_name_is_tried(relays, players, monkeypatch):
    ports = [1, (relay := relays()).address.port]

    def look_up(*_name, **_options):
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", p)) for p in ports]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    create = players.service("ada").create
    assert players.add(create("relay.invalid", "", Terms())).phase is LinkPhase.WAITING
    relay.close()
    assert "refused the connection" in players.add(create("relay.invalid", "", Terms())).problem
