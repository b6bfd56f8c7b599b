"""The relay and the client over real sockets, on loopback."""

import signal
import socket
import ssl
import sys
import threading
import time

import msgpack
import psutil
import pytest

from game.play.match import Notice
from game.play.remote import LinkPhase, NetworkError, Terms
from game.record import read_record
from game.rules import Colour, parse_action
from game.rules.clock import TimeControl
from net import service
from net.client import dialling, link
from net.protocol import messages as wire
from net.protocol.wire import encode
from net.relay import acceptor, listener
from net.relay.limits import Limits
from net.relay.options import HostingPlayer
from tests.helpers import SETUP, eventually, game_of, mycelium
from tests.net.sockets import HELLO, WELCOME, Raw, false_relay

LIST = encode(wire.ListMatches())
RELAY = ["relay", "--bind", "127.0.0.1", "--no-discovery"]


def frame(**fields):
    body = msgpack.packb(fields)
    return len(body).to_bytes(4, "big") + body


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\x16\x03\x01\x02\x00" + bytes(9999), "too-large"),  # as a TLS greeting begins
        (b"\0\0\0\1\xc1", "bad-message"),
        (LIST, "bad-message"),
        (encode(wire.Hello(2)), "version"),
        (HELLO + encode(wire.Say("x" * 201)), "bad-message"),
        (HELLO + frame(t="dance"), "bad-message"),
        (HELLO + encode(wire.Ping(1)) * 200, "too-fast"),
        (b"", "silent"),
        (HELLO, "silent"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_a_peer_past_a_limit_is_told_why_and_dropped(relays, data, code):
    peer = Raw(
        relays(limits=Limits(hello_seconds=0.3, silence_seconds=0.3) if code == "silent" else None),
        data,
    )
    error = peer.expect(wire.Error)
    assert (error.code, error.fatal, peer.socket.recv(1)) == (code, True, b"")


@pytest.mark.parametrize(
    ("limits", "code"),
    [(Limits(connections=2), "relay-full"), (Limits(connections_per_address=2), "address-full")],
)
def test_connections_are_limited_and_nobody_else_notices(relays, players, limits, code):
    relay = relays(limits=limits)
    players.pair(relay.address)
    assert Raw(relay).expect(wire.Error).code == code
    players.play("f6")


def test_a_stalled_spectator_is_dropped_and_the_players_play_on(relays, players):
    relay = relays(limits=Limits(message_burst=10**6, queued_bytes=4096))
    host, _guest = players.pair(relay.address)
    spectator = Raw(relay, HELLO + encode(wire.Watch(host.invite[-7:])))
    players.until(lambda: host.spectators == 1)
    for connection in relay.relay._connections.values():
        connection._transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, 4096
        )
    spectator.socket.sendall(encode(wire.Claim()) * 4000)  # each is answered, and never read
    players.until(lambda: host.spectators == 0)
    players.play(SETUP)


@pytest.mark.parametrize("kinds", [(), (wire.Hello,), (wire.Hello, wire.Ping)])
def test_joining_has_a_deadline_however_much_a_relay_answers(monkeypatch, players, kinds):
    def answer(message):
        if isinstance(message, kinds):
            return wire.Pong(message.id) if isinstance(message, wire.Ping) else WELCOME
        return None

    monkeypatch.setattr(link, "PING_SECONDS", 0.05)
    monkeypatch.setattr(dialling, "WELCOME_SECONDS", 20 if kinds else 0.1)
    with false_relay(answer) as (address, _heard):
        match = players.add(players.service("ada").join(f"{address}/A", ""))
    assert "did not answer in time" in match.problem


def test_a_client_that_is_frozen_for_ten_seconds_keeps_its_seat(relays, players):
    relay = relays()
    host, _guest = players.pair(relay.address)
    thaw = threading.Event()
    host._link._soon(thaw.wait)
    relay.relay._offset += 10 + link.PING_SECONDS
    sweeps = []
    relay.relay._connections[None] = type("Probe", (), {"check_deadlines": sweeps.append})
    players.until(lambda: sweeps)
    del relay.relay._connections[None]
    thaw.set()
    players.play("f6 a1")
    assert host._link._attempt == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGSTOP")
def test_a_frozen_host_stalls_nobody(launch, players):
    window = launch("host", "--bind", "127.0.0.1", "--port", "0", "--no-discovery", "--komi", "2.5")
    invite = window.stdout.readline()
    window.send_signal(signal.SIGSTOP)
    guest = players.add(players.service("bob").join(invite, "Bob"))
    guest.say("Hello!")
    players.until(lambda: guest.chat)
    assert (set(guest.present), guest.game.start.komi) == (set(Colour), 2.5)


def test_each_failure_has_its_own_message(relays, players, monkeypatch):
    relay, bob = relays(), players.service("carol")
    host, _guest = players.pair(relay.address)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        refused = players.add(bob.join(f"127.0.0.1:{closed.getsockname()[1]}/A", "")).problem
    assert "refused the connection" in refused
    assert "No match has that code" in players.add(bob.join(f"{relay.address}/AAAAAAA", "")).problem
    assert "match is full" in players.add(bob.join(host.invite, "")).problem
    assert "has no certificate" in players.add(bob.join(f"tls://{host.invite}", "")).problem
    with pytest.raises(NetworkError, match="is taken"):
        players.service("carol", relay.address.port).host("", Terms())
    monkeypatch.setattr(wire, "VERSION", 2)
    assert "another version" in players.add(bob.join(host.invite, "")).problem

    def no_such_host(*_arguments, **_options):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", no_such_host)
    assert (
        "No host is called nowhere.invalid"
        in players.add(bob.join("nowhere.invalid/A", "")).problem
    )


def test_a_new_match_takes_another_port_and_ipv6_may_be_off(players, monkeypatch):
    with listener.listen("127.0.0.1", 0) as taken:
        monkeypatch.setattr(service, "DEFAULT_PORT", port := taken.getsockname()[1])
        host = players.add(players.service("ada", None).host("Ada", Terms()))
    assert host.phase is LinkPhase.WAITING
    assert f":{port}/" not in host.invite

    def ipv4_only(address, family, **_options):
        if family == socket.AF_INET6:
            raise OSError(99, "Cannot assign requested address")
        return family

    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(socket, "create_server", ipv4_only)
    assert listener.listen("", 0) == socket.AF_INET
    monkeypatch.setattr(socket, "create_server", lambda _address, **options: options)
    assert listener.listen("::", 0)["dualstack_ipv6"]


def test_tls_is_verified(relays, players, tmp_path, monkeypatch):
    reason = "Wine lacks a library that cryptography needs"
    trustme = pytest.importorskip("trustme", reason=reason, exc_type=ImportError)
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    relay = relays(tls=context)
    stranger = players.add(players.service("eve").create(str(relay.address), "", Terms()))
    assert "cannot be trusted" in stranger.problem
    players.close(stranger)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    assert players.pair(relay.address)[0].invite.startswith("tls://")
    players.play("f6 a1")
    eventually(lambda: len(relay.relay._connections) == 2)


def test_a_database_that_cannot_be_written_refuses_the_action(relays, players):
    relay = relays()
    host, guest = players.pair(relay.address)
    relay.store._db.execute("PRAGMA query_only = ON")
    host.play(parse_action("f6", 6), time.monotonic())
    players.until(lambda: not host.game.actions)
    assert any(
        isinstance(event, Notice) and "disk is full" in event.text for event in players.events
    )
    assert not guest.game.actions
    relay.store._db.execute("PRAGMA query_only = OFF")
    players.play("f6")


def test_nothing_is_acknowledged_before_it_is_committed(relays, players):
    relay = relays()
    host, guest = players.pair(relay.address)
    commit, entered, release = relay.store.commit, threading.Event(), threading.Event()

    def slow_commit(changes, now):
        if changes:
            entered.set()
            release.wait(20)
        commit(changes, now)

    spectator = Raw(relay, HELLO + encode(wire.Watch(host.invite[-7:])))
    spectator.expect(wire.Presence)
    relay.store.commit = slow_commit
    host.play(parse_action("f6", 6), time.monotonic())
    assert entered.wait(20)
    spectator.socket.sendall(encode(wire.Ping(9)))
    assert spectator.next() == wire.Pong(9)  # anything sent before the commit would come first
    release.set()
    players.until(lambda: host.is_settled and guest.game.actions)


def test_bots_finish_a_match_through_kill_9_and_the_relay_stops_with_clients_on(
    launch, tmp_path, home
):
    flags = [*RELAY, "--data", tmp_path / "data", "--port"]
    relay = launch(*flags, 0)
    address = relay.stdout.readline().removeprefix("listening on ").strip()
    bot = ["--level", 2.5, "--delay", 0.1, "--save"]
    first = launch("bot", address, "--size", 5, "--komi", -1.5, *bot, tmp_path / "a.myc")
    second = launch("bot", first.stdout.readline().split()[1], *bot, tmp_path / "b.myc")
    eventually(
        lambda: any(len(read_record(path).game.actions) > 6 for path in home.glob("games/*.myc"))
    )
    relay.kill()
    relay.wait()
    relay = launch(*flags, address.split(":")[1])
    assert (first.wait(60), second.wait(60)) == (0, 0)
    games = [read_record(tmp_path / name).game for name in ("a.myc", "b.myc")]
    assert games[0] == games[1]
    assert (games[0].position.is_over, games[0].start.komi) == (True, -1.5)
    assert "is taken" in mycelium(*flags, address.split(":")[1]).stderr
    with socket.create_connection(("127.0.0.1", int(address.split(":")[1]))):
        relay.terminate()
        assert relay.wait(5) == 0 or sys.platform == "win32"  # which has no gentle way


def test_an_ending_that_the_relay_never_heard_leaves_the_game_to_continue(relays, players):
    relay = relays()
    host, guest = players.pair(relay.address)
    players.play(f"{SETUP} pass")
    relay.close()
    players.until(lambda: guest.phase is LinkPhase.RECONNECTING)
    guest.play(parse_action("pass", 6), time.monotonic())
    guest.resign(time.monotonic())
    players.until(lambda: guest.unsent_since)
    players.close(guest)
    assert read_record(guest.path).game == game_of(f"{SETUP} pass")
    relays(port=relay.address.port)
    players.add(players.service("bob").resume(guest.path, read_record(guest.path)))
    players.play("pass")
    assert str(host.game.result) == "Draw"


def test_a_fault_in_the_referee_drops_one_peer_alone(relays, players):
    relay = relays()
    players.pair(relay.address)
    relay.relay.referee.venue._reception.lobby = lambda _peer: 1 / 0
    assert Raw(relay, HELLO + LIST).expect(wire.Error).code == "internal"
    players.play("f6")


def test_the_systems_cap_on_sockets_is_enforced(relays, players, monkeypatch):
    monkeypatch.setattr(acceptor, "socket_capacity", lambda: 4)
    relay = relays()
    players.pair(relay.address)
    late = [Raw(relay, b"") for _peer in range(20)]
    assert {peer.next().code for peer in late} == {"relay-full"}
    assert len(relay.relay._connections) <= 4
    players.play("f6")


@pytest.mark.skipif(sys.platform != "linux", reason="it changes another process's limits")
def test_out_of_descriptors_it_says_that_it_is_full_and_plays_on(launch, players):
    relay = launch(*RELAY, "--port", 0)
    address = relay.stdout.readline().split()[-1]
    players.pair(address)
    process = psutil.Process(relay.pid)
    process.rlimit(psutil.RLIMIT_NOFILE, (process.num_fds() + 3,) * 2)
    late = [Raw(("127.0.0.1", int(address.split(":")[1]))) for _peer in range(30)]
    assert {peer.next().code for peer in late[5:]} == {"relay-full"}
    players.play("f6 a1")
    relay.terminate()
    assert len(relay.communicate()[1].splitlines()) < 10


@pytest.mark.parametrize("is_hosted", [True, False])
def test_a_long_gap_is_downtime_on_a_players_machine_alone(relays, players, monkeypatch, is_hosted):
    relay = relays(
        host=HostingPlayer(bytes(32)) if is_hosted else None, limits=Limits(silence_seconds=999)
    )
    host, _guest = players.pair(relay.address, control=TimeControl(60, 0))
    players.play("f6")
    shown = host.clock
    relay.skip(600)
    players.until(lambda: host.clock is not shown)
    assert str(host.game.result) == ("None" if is_hosted else "B+Time")


def test_a_clean_stop_gives_back_no_thinking_time(relays, players):
    relay = relays()
    host, _guest = players.pair(relay.address, control=TimeControl(60, 0))
    players.play("f6")
    relay.relay._offset += 2
    relay.close()
    state = Raw(relays(), HELLO + encode(wire.Watch(host.invite[-7:]))).expect(wire.State)
    assert state.clock.white <= 58_000
