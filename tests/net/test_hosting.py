"""Hosted matches, with a real relay process and a fake router, whose address is never dialled."""

import os
import socket
import time

import pytest

from game.play.reach import Reach
from game.play.remote import LinkPhase, NetworkError, Terms
from game.record import read_record
from game.rules import parse_action
from game.rules.clock import TimeControl
from net.client import dialling
from net.client.seats import read_seat
from net.hosting import clear_leftovers
from net.protocol import messages as wire
from net.protocol.invite import DEFAULT_PORT, Address, parse_invite
from net.protocol.wire import encode
from net.relay import listener
from tests.helpers import eventually, game_of, mycelium
from tests.net.memory import creation
from tests.net.reach.fake_router import FakeRouter
from tests.net.sockets import HELLO, Raw

pytestmark = pytest.mark.processes


@pytest.fixture
def router(monkeypatch):
    with FakeRouter() as fake:
        monkeypatch.setenv("MYCELIUM_ROUTER", fake.setting)
        yield fake


def leftovers(folder):
    return [*folder.glob("*/seats/*"), *folder.glob("*/hosted/*")]


def from_inside(invite, outside_port=1):
    """The invite as it works at home, where its outside address leads nowhere."""
    return str(parse_invite(invite)._replace(relay=Address("127.0.0.1", outside_port)))


def test_a_match_resumes_when_the_host_and_then_the_guest_come_back(players, tmp_path):
    host, guest = players.pair()
    players.play("f6 a1")
    players.close(host)
    players.until(lambda: guest.phase is LinkPhase.RECONNECTING)
    guest.play(parse_action("a3", 6), time.monotonic())
    players.close(guest)
    port = parse_invite(host.invite).relay.port
    with listener.listen("127.0.0.1", port), pytest.raises(NetworkError, match="needs port"):
        players.resume("ada", host)
    host, guest = players.resume("ada", host), players.resume("bob", guest)
    players.until(lambda: host.game == game_of("f6 a1 a3"))
    host._own.relay.process.kill()  # it is started again
    players.play("k6")
    token = read_seat(next(tmp_path.glob("bob/seats/*.json"))).token
    guest.resign(time.monotonic())
    players.until(lambda: host.game.result and guest.game.result)
    for match in (guest, host):
        players.close(match)
        assert str(read_record(match.path).game.result) == "B+Resign"
        assert token not in match.path.read_text()
    eventually(lambda: not leftovers(tmp_path))


def test_a_guest_who_was_away_at_the_end_gets_the_result_and_then_the_relay_stops(
    players, tmp_path
):
    host, guest = players.pair()
    players.close(guest)
    players.until(lambda: len(host.present) == 1)
    host.say("Sorry, I must go")
    host.resign(time.monotonic())
    players.until(lambda: host.game.result)
    players.close(host)
    clear_leftovers(tmp_path / "ada", host.path.parent)
    assert list(tmp_path.glob("ada/hosted/*"))
    guest = players.resume("bob", guest)
    players.until(lambda: guest.chat)
    assert (str(guest.game.result), guest.chat[0].text) == ("W+Resign", "Sorry, I must go")
    players.close(guest)
    eventually(lambda: not leftovers(tmp_path))


def test_what_a_host_killed_after_the_end_leaves_is_cleared_at_the_next_start(players, tmp_path):
    host, guest = players.pair()
    guest.resign(time.monotonic())
    players.until(lambda: host.game.result and guest.game.result)
    players.close(guest)
    players.matches.clear()
    host._store.flush()
    host._link.close()
    host._own.stop()
    (stray := tmp_path / "ada" / "hosted" / "stray").mkdir()
    os.utime(stray, (0, 0))
    assert len(leftovers(tmp_path)) == 3
    players.service("ada").seat_watch().close()
    eventually(lambda: not leftovers(tmp_path))


def test_the_door_opens_reopens_and_a_new_invite_finds_the_same_seat(players, router):
    host = players.add(players.service("ada").host("Ada", Terms(internet=True)))
    players.until(lambda: host.invite)
    first = parse_invite(host.invite)
    home = first.others[0]
    assert (host.reach, first.relay.host) == (Reach.OPEN, router.outside)
    assert router.mappings == {first.relay.port: home.port}
    stranger = Raw(home, HELLO + encode(wire.ListMatches()) + encode(creation()))
    assert stranger.expect(wire.Matches).matches == []
    assert stranger.expect(wire.Error).code == "relay-full"
    guest = players.add(players.service("bob").join(from_inside(host.invite), "Bob"))
    players.until(lambda: host.has_started)
    players.play("f6")
    players.close(guest)
    players.close(host)
    assert not router.mappings

    router.outside = "203.0.113.8"
    for _visit in range(2):  # it is said until the friend has come
        for match in list(players.matches):
            players.close(match)
        host = players.resume("ada", host)
        players.until(lambda: host.invite)  # noqa: B023
        assert (host.has_new_invite, parse_invite(host.invite).relay.host) == (True, "203.0.113.8")
    again = players.add(players.service("bob").join(from_inside(host.invite, 2), "Bobby"))
    assert (again.path, again.seats) == (guest.path, guest.seats)
    players.until(lambda: not host.has_new_invite)
    players.play("a1")


def test_a_router_that_refuses_leaves_the_local_invite_and_the_reason(launch, router):
    router.refuses = True
    window = launch("host", "--internet", "--bind", "127.0.0.1", "--port", 0)
    line = window.stdout.readline()
    assert line == f"invite: {parse_invite(line)}\n"
    assert window.stdout.readline() == f"link: http://{parse_invite(line)}\n"
    assert parse_invite(line).addresses[0].host == "127.0.0.1"
    assert "router refused" in window.stderr.readline()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM to catch")
def test_a_standing_relay_says_where_it_is_reachable_and_closes_the_port(launch, router):
    relay = launch("relay", "--internet", "--bind", "127.0.0.1", "--port", 0, "--no-discovery")
    port = int(relay.stdout.readline().split(":")[1])
    assert relay.stdout.readline() == f"page: http://127.0.0.1:{port}\n"
    assert relay.stdout.readline() == f"reachable at {router.outside}:{port}\n"
    socket.create_connection(("127.0.0.1", port)).close()
    relay.terminate()
    assert (relay.wait(10), router.mappings) == (0, {})


def test_a_host_waits_for_its_own_relay_to_start(players, monkeypatch):
    monkeypatch.setattr(dialling, "WELCOME_SECONDS", 0)
    host = players.service("ada").host("Ada", Terms())
    players.matches.append(host)
    players.until(lambda: host._link._attempt > 1)
    monkeypatch.setattr(dialling, "WELCOME_SECONDS", 20)
    assert players.add(host).phase is LinkPhase.WAITING


def test_the_guests_clock_stands_still_while_the_host_is_away(players):
    host, guest = players.pair(control=TimeControl(60, 0))
    players.play("f6")
    with pytest.raises(NetworkError, match="open in another window"):
        players.service("ada").resume(host.path, host.record)
    players.close(host)
    players.until(lambda: guest.phase is LinkPhase.RECONNECTING)
    players.until(lambda: not guest.clock.running)
    assert guest.clock.remaining(guest.seats[0], time.monotonic() + 60) > 50


def test_a_router_that_gives_only_permanent_ports_opens_for_a_new_match(players, router):
    router.lease_fault = 725
    host = players.add(players.service("ada", port=None).host("Ada", Terms(internet=True)))
    players.until(lambda: host.invite)
    assert host.reach is Reach.OPEN
    assert parse_invite(host.home_link).relay.port != DEFAULT_PORT


def test_days_need_a_standalone_relay(players):
    with pytest.raises(NetworkError, match="always on"):
        players.service("ada").host("Ada", Terms(control=TimeControl.from_days(3)))
    assert mycelium("host", "--clock", "3d").returncode == 2
