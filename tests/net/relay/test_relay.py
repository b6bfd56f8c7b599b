"""The relay and the client over real sockets, on loopback."""

import shutil
import signal
import socket
import ssl
import threading
import time

import pytest
import trustme

from game.play.match import Notice
from game.play.remote import NetworkError, Phase, Terms
from game.record import read_record
from game.rules import Colour, parse_action
from game.storage.document import peek
from game.storage.games import GameStore
from net import service
from net.client import link
from net.client.online_match import Surroundings
from net.client.seats import SavedSeat
from net.protocol.wire import TO_CLIENT, Decoder, encode
from net.relay import listener
from net.relay.limits import Limits
from net.relay.store import Store, StoreError
from net.service import NetworkService
from tests.helpers import DATA, SETUP, eventually, game_of, mycelium
from tests.net.memory import creation, seat

HELLO = encode({"t": "hello", "version": 1})


class Raw:
    def __init__(self, relay, data=HELLO):
        self.socket = socket.create_connection(relay.address[:2], 20)
        self.socket.sendall(data)
        self._decoder, self._heard = Decoder(TO_CLIENT), []

    def expect(self, kind):
        while True:
            while self._heard:
                if (message := self._heard.pop(0))["t"] == kind:
                    return message
            data = self.socket.recv(65536)
            assert data, "closed"
            self._heard += self._decoder.feed(data)


@pytest.fixture
def players(tmp_path):
    """Makes network services, each with a home of its own, and polls every match they open."""

    class Players:
        matches = []  # noqa: RUF012

        def service(self, name, port=0):
            around = Surroundings(
                tmp_path / name, GameStore(tmp_path / name, pytest.fail), lambda: None, pytest.fail
            )
            return NetworkService(around, "127.0.0.1", port, discovery=False)

        def add(self, match):
            self.matches.append(match)
            self.until(lambda: match.phase is not Phase.CONNECTING)
            return match

        def until(self, condition):
            self.events = []

            def poll():
                for match in self.matches:
                    self.events += match.poll(time.monotonic())
                return condition()

            eventually(poll)

        def pair(self, relay=None):
            ada = self.service("ada")
            host = self.add(
                ada.create(str(relay), "Ada", Terms()) if relay else ada.host("Ada", Terms())
            )
            guest = self.add(self.service("bob").join(host.invite.lower(), "Bob"))
            self.until(lambda: host.has_started)
            return host, guest

        def play(self, names):
            for name in names.split():
                mover = next(match for match in self.matches if match.is_my_turn)
                mover.play(parse_action(name, 6), time.monotonic())
                self.until(lambda: all(m.game == mover.game and m.is_settled for m in self.matches))  # noqa: B023

        def close(self, match):
            self.matches.remove(match)
            match.close(time.monotonic())

    yield (everyone := Players())
    for match in list(everyone.matches):
        everyone.close(match)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"GET / HTTP/1.1\r\n\r\n" * 999, "too-large"),
        (b"\0\0\0\1\xc1", "bad-message"),
        (encode({"t": "list"}), "bad-message"),
        (encode({"t": "hello", "version": 2}), "version"),
        (HELLO + encode(creation() | {"name": "x" * 25}), "bad-message"),
        (HELLO + encode({"t": "ping", "id": 1}) * 200, "too-fast"),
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
    error = peer.expect("error")
    assert (error["code"], error["fatal"], peer.socket.recv(1)) == (code, True, b"")


@pytest.mark.parametrize(
    ("limits", "code"),
    [(Limits(connections=2), "relay-full"), (Limits(connections_per_address=2), "address-full")],
)
def test_connections_are_limited_and_nobody_else_notices(relays, players, limits, code):
    relay = relays(limits=limits)
    players.pair(relay.address)
    assert Raw(relay).expect("error")["code"] == code
    players.play("f6")


def test_a_stalled_spectator_is_dropped_and_the_players_play_on(relays, players):
    relay = relays(limits=Limits(message_burst=10**6, queued_bytes=4096))
    host, _guest = players.pair(relay.address)
    spectator = Raw(relay, HELLO + encode({"t": "watch", "code": host.invite[-7:]}))
    players.until(lambda: host.spectators == 1)
    for connection in relay.relay._connections.values():
        connection._transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, 4096
        )
    spectator.socket.sendall(encode({"t": "claim"}) * 4000)  # each is answered, and never read
    players.until(lambda: host.spectators == 0)
    players.play(SETUP)


def test_the_client_notices_silence_and_a_frozen_one_keeps_its_seat(monkeypatch, players):
    assert Limits().silence_seconds > 10 + 2 * link.PING_SECONDS
    monkeypatch.setattr(link, "PING_SECONDS", 0.05)
    with listener.listen("127.0.0.1", 0) as mute:
        match = players.add(players.service("ada").join(f"127.0.0.1:{mute.getsockname()[1]}/A", ""))
    assert "did not answer in time" in match.problem


def test_a_frozen_host_stalls_nobody_and_keeps_its_seat(launch, players):
    window = launch("host", "--bind", "127.0.0.1", "--port", "0", "--no-discovery")
    invite = window.stdout.readline().removeprefix("invite: ")
    window.send_signal(signal.SIGSTOP)
    guest, thaw = players.add(players.service("bob").join(invite, "Bob")), time.monotonic() + 10
    players.until(lambda: time.monotonic() > thaw)
    assert (guest.phase, set(guest.present)) == (Phase.PLAYING, set(Colour))


def test_each_failure_has_its_own_message(relays, players, monkeypatch):
    relay, bob = relays(), players.service("carol")
    host, _guest = players.pair(relay.address)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        refused = players.add(bob.join(f"127.0.0.1:{closed.getsockname()[1]}/A", "")).problem
    assert "refused the connection" in refused
    assert "No match has that code" in players.add(bob.join(f"{relay.address}/AAAAAAA", "")).problem
    assert "match is full" in players.add(bob.join(host.invite, "")).problem
    assert "does not use encryption" in players.add(bob.join(f"tls://{host.invite}", "")).problem
    with pytest.raises(NetworkError, match="is taken"):
        players.service("carol", relay.address.port).host("", Terms())
    monkeypatch.setattr(link, "VERSION", 2)
    assert "another version" in players.add(bob.join(host.invite, "")).problem

    def no_such_host(*_arguments):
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
    assert host.phase is Phase.WAITING
    assert f":{port}/" not in host.invite

    def ipv4_only(address, family, **_options):
        if family == socket.AF_INET6:
            raise OSError(99, "Cannot assign requested address")
        return family

    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(socket, "create_server", ipv4_only)
    assert listener.listen("", 0) == socket.AF_INET


def test_tls_is_verified(relays, players, tmp_path, monkeypatch):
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


def test_a_match_resumes_when_the_host_and_then_the_guest_come_back(players, tmp_path):
    host, guest = players.pair()
    players.play("f6 a1")
    players.close(host)
    players.until(lambda: guest.phase is Phase.RECONNECTING)
    guest.play(parse_action("a3", 6), time.monotonic())
    players.close(guest)
    with (
        listener.listen("127.0.0.1", int(host.invite.split(":")[1][:-8])),
        pytest.raises(NetworkError, match="needs port"),
    ):
        players.service("ada").resume(host.path, read_record(host.path))
    host, guest = (
        players.add(players.service(n).resume(m.path, read_record(m.path)))
        for n, m in (("ada", host), ("bob", guest))
    )
    players.until(lambda: host.game == game_of("f6 a1 a3"))
    token = peek(next(tmp_path.glob("bob/seats/*.json")), SavedSeat()).token
    guest.resign(time.monotonic())
    players.until(lambda: host.game.result and guest.game.result)
    for match in (guest, host):
        players.close(match)
        assert str(read_record(match.path).game.result) == "B+Resign"
        assert len(token) == 64
        assert token not in match.path.read_text()
    assert not [*tmp_path.glob("*/seats/*"), *tmp_path.glob("*/hosted/*")]


def test_a_hosted_relay_that_dies_is_restarted(players):
    host, _guest = players.pair()
    players.play("f6")
    host._route.hosted.process.kill()
    players.play("a1 a3")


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
    relay.store.commit = lambda changes: (entered.set(), release.wait(20), commit(changes))
    host.play(parse_action("f6", 6), time.monotonic())
    assert entered.wait(20)
    assert Raw(relay).expect("welcome")  # the event loop is not blocked
    players.until(lambda: True)
    assert (host.is_settled, guest.game.actions) == (False, ())
    release.set()
    players.until(lambda: host.is_settled and guest.game.actions)


def test_bots_finish_a_match_through_kill_9_and_the_relay_stops_with_clients_on(
    launch, tmp_path, home
):
    flags = [
        "relay",
        "--bind",
        "127.0.0.1",
        "--no-discovery",
        "--data",
        tmp_path / "data",
        "--port",
    ]
    relay = launch(*flags, 0)
    address = relay.stdout.readline().removeprefix("listening on ").strip()
    bot = ["--level", 2, "--delay", 0.1, "--save"]
    first = launch("bot", address, "--size", 5, *bot, tmp_path / "a.myc")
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
    assert games[0].position.is_over
    assert "is taken" in mycelium(*flags, address.split(":")[1]).stderr
    with socket.create_connection(("127.0.0.1", int(address.split(":")[1]))):
        relay.terminate()
        assert relay.wait(2) == 0


def test_a_damaged_or_busy_database_gives_a_message(tmp_path):
    first = Store(tmp_path / "busy")
    with pytest.raises(StoreError, match="another relay"):
        Store(tmp_path / "busy")
    first.close()
    (tmp_path / "relay.sqlite3").write_text("rubbish" * 100)
    with pytest.raises(StoreError, match="not a database"):
        Store(tmp_path)


def test_a_version_1_database_and_seat_open_whole(relays, tmp_path):
    (tmp_path / "relay").mkdir()
    shutil.copy(DATA / "v1" / "relay.sqlite3", tmp_path / "relay")
    saved = peek(DATA / "v1" / "seat.json", SavedSeat())
    assert saved.credentials() == seat(2)
    state = Raw(
        relays(), HELLO + encode({"t": "join", "code": saved.invite[-7:], **seat(2)})
    ).expect("state")
    assert (state["you"], state["black"], state["actions"]) == ("white", "Player 1", SETUP.split())
    assert state["clock"] == {"black": 610_000, "white": 610_000, "running": None}


def test_an_ending_that_the_relay_never_heard_leaves_the_game_to_continue(relays, players):
    relay = relays()
    host, guest = players.pair(relay.address)
    players.play(f"{SETUP} pass")
    relay.close()
    players.until(lambda: guest.phase is Phase.RECONNECTING)
    guest.play(parse_action("pass", 6), time.monotonic())
    guest.resign(time.monotonic())
    assert "link to the relay" in guest.poll(time.monotonic())[-1].text
    players.close(guest)
    assert read_record(guest.path).game == game_of(f"{SETUP} pass")
    relays(port=relay.address.port)
    players.add(players.service("bob").resume(guest.path, read_record(guest.path)))
    players.play("pass")
    assert str(host.game.result) == "Draw"


def test_a_fault_in_the_referee_drops_one_peer_alone(relays, players):
    relay = relays()
    players.pair(relay.address)
    relay.relay.referee._lobby = lambda: 1 / 0
    assert Raw(relay, HELLO + encode({"t": "list"})).expect("error")["code"] == "internal"
    players.play("f6")
