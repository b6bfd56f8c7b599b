"""HTTP and WebSocket at the relay's port, on loopback."""

import asyncio
import gzip
import socket
import ssl
import sys
from http.client import HTTPConnection, HTTPSConnection

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wsproto import events

from game.play.remote import Terms
from game.record import parse_record
from net.protocol import messages as wire
from net.relay.limits import Limits
from net.relay.options import HostingPlayer
from net.web.files import page_files
from net.web.requests import HttpError, HttpExchange, WebSite
from tests.helpers import eventually
from tests.net.memory import seat
from tests.net.sockets import Browser, Raw
from tools.bench.arrivals import arrive

SCRIPT = b"export const one = 1;\n" * 50
GET = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"


def write_page(folder, script=SCRIPT):
    files = {
        "web/index.html": b'<script src="/static/page.js"></script>',
        "web/page.js": script,
        "web/jsconfig.json": b"{}",
        "locale/fr/page.json": b'{"Play": "Jouer"}',
        "secret.js": b"",
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return page_files(folder)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return write_page(tmp_path_factory.mktemp("assets"))


@pytest.fixture
def serve(relays, files):
    def start(**options):
        relay = relays(**options)
        relay.relay.site = WebSite(files, is_secure="tls" in options)
        return relay

    return start


def fetch(link, path, method="GET", **headers):
    link.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    reply = link.getresponse()
    return reply.status, dict(reply.getheaders()), reply.read()


def link_to(relay):
    return HTTPConnection(*relay.address[:2], timeout=20)


def all_of(peer):
    return b"".join(iter(lambda: peer.socket.recv(65536), b""))


def test_a_browser_plays_the_program_and_saves_the_same_record(relays, players):
    relay = relays()
    host = players.add(players.service("ada").create(str(relay.address), "Ada", Terms()))
    guest = Browser(relay)
    guest.send(wire.Join(host.invite[-7:], **seat(2)))
    assert not guest.expect(wire.View).legal
    players.until(lambda: host.has_started)
    players.play("f6")
    assert len(guest.expect(wire.View).legal) == 90
    guest.send(wire.Act("a1", 0, 1), wire.Act("a2", 0, 2), wire.AskRecord())
    record = parse_record(guest.expect(wire.RecordFile).text)
    players.until(lambda: len(host.game.actions) == 3)
    assert (record.game, record.tag("White")) == (host.game, "Player 2")
    assert record.tags.items() <= host.record.tags.items()
    guest.emit(events.CloseConnection(1001))
    players.until(lambda: len(host.present) == 1)


def test_every_code_gets_one_reply_and_a_preview_is_no_guess(serve, players):
    relay = serve(limits=Limits(guess_burst=1))
    host = players.add(players.service("ada").create(str(relay.address), "Ada", Terms()))
    link, code = link_to(relay), host.invite[-7:]
    paths = ["/", f"/{code}", "/AAAAAAA", "/aaa-aaaa/", f"/{code}.", f"/{code}?fbclid=1"]
    status, headers, body = first = fetch(link, "/")
    assert [fetch(link, path) for path in paths] == [first] * len(paths)
    assert (status, headers["Cache-Control"]) == (200, "no-cache")
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert (fetch(link, "/", "HEAD"), bool(body)) == ((200, headers, b""), True)
    guest = Browser(relay)
    guest.send(wire.LookUp(code))
    assert guest.expect(wire.InvitationDetails).white is None


def test_only_the_pages_own_files_are_served_and_each_version_has_its_paths(serve, files, tmp_path):
    link, prefix = link_to(serve()), f"/static/{files.version}"
    assert f'src="{prefix}/page.js"'.encode() in fetch(link, "/")[2]
    _status, headers, body = fetch(link, f"{prefix}/page.js", Accept_Encoding="br, gzip")
    assert (gzip.decompress(body), "immutable" in headers["Cache-Control"]) == (SCRIPT, True)
    assert fetch(link, f"{prefix}/page.js")[2] == SCRIPT
    assert b"Jouer" in fetch(link, f"{prefix}/words/fr.json")[2]
    newer = write_page(tmp_path, b"changed").version
    others = ["/../secret.js", "/%2e%2e/secret.js", "/jsconfig.json", "/", f"/../{newer}/page.js"]
    for path in (*(prefix + other for other in others), f"/static/{newer}/page.js", "/main.py"):
        assert fetch(link, path)[0] == 404, path


def test_a_page_of_another_version_is_told_to_reload(serve, files):
    relay = serve()
    assert Browser(relay, f"/socket?page={files.version}").expect(wire.Welcome)
    assert Browser(relay, "/socket?page=0", greets=False).next().code == "version"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "http://other.example"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "localhost:1", "origin": "http://localhost:2"}, 403),
        ({"host": "rebound.example:29191"}, 403),
        ({"host": "127.0.0.1.rebound.example"}, 403),
        ({"host": "a;b"}, 400),
        ({"host": "Laptop.local:29191"}, 101),
        ({"host": "laptop"}, 101),
    ],
)
def test_another_sites_page_gets_no_socket(serve, headers, status):
    assert Browser(serve(), **headers).status == status


def test_a_public_name_is_served_where_it_cannot_have_been_rebound(files):
    name = "games.example"
    assert WebSite(files).answers_to(name, is_near=False)
    assert WebSite(files, is_secure=True).answers_to(name, is_near=True)
    assert WebSite(files, [name]).answers_to(name, is_near=True)
    assert not WebSite(files, ["other.example"]).answers_to(name, is_near=True)


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"GET / HTTP/1.1\r\nX: " + b"x" * 17_000, 431),
        (b"GET / HTTP/1.1\r\nHost: a\r\n" + b"X: x\r\n" * 5000 + b"\r\n", 431),
        (b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 999999999\r\n\r\n", 405),
        (b"GET / HTTP/1.1\r\nHost: a\r\nContent-Length: 999999999\r\n\r\n", 413),
        (b"GET /socket HTTP/1.1\r\nHost: a\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\n\r\n" * 999, 400),
        (b"Good morning\r\n\r\n", 400),
        (b"GET / HTTP/1.0\r\nHost: a\r\n\r\n", 200),
        (GET * 200, 429),
    ],
    ids=lambda value: value if isinstance(value, int) else len(value),
)
def test_a_bad_or_last_request_is_answered_and_closed(serve, data, status):
    assert all_of(Raw(serve(), data)).split(b"HTTP/1.1 ")[-1].startswith(b"%d" % status)


@given(st.lists(st.tuples(st.integers(0, 400), st.binary(max_size=3)), max_size=4))
@settings(max_examples=300)
def test_a_damaged_request_gets_a_reply_or_a_refusal(files, damage):
    data = bytearray(
        b"HEAD /A HTTP/1.1\r\nHost: a\r\n\r\n"
        b"GET /socket?page=1 HTTP/1.1\r\nHost: a:1\r\nOrigin: http://a:1\r\nUpgrade: websocket\r\n"
        b"Connection: Upgrade\r\nSec-WebSocket-Key: a\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    for index, value in damage:
        data[index % len(data) : index % len(data) + 1] = value
    http, replies = HttpExchange(WebSite(files), 2000, is_near=True), []
    try:
        for request in http.feed(bytes(data) + b"\r\n\r\n"):
            replies.append(http.answer(request).data)
    except HttpError as error:
        replies.append(http.refusal(error))
    assert {reply[:9] for reply in replies} == {b"HTTP/1.1 "}


def test_a_request_that_trickles_in_has_one_deadline(serve):
    relay = serve()
    peer = Raw(relay, b"GET / HTTP/1.1\r\nX: ")
    for _step in range(3):
        peer.socket.sendall(b"x")
        relay.skip(4)
    with pytest.raises(ConnectionError):
        eventually(lambda: peer.socket.sendall(b"x"))


@pytest.mark.parametrize(
    ("frames", "code"),
    [
        ([events.TextMessage("[" * 2000)], "bad-message"),
        ([events.TextMessage('{"t": "dance"}')], "bad-message"),
        ([events.TextMessage('{"t": "chat", "text": "\\ud83d"}')], "bad-message"),
        ([events.TextMessage('{"t": "peek", "id": 1, "seat": "AAAA"}')], "bad-message"),
        ([events.TextMessage('{"t": "ping", "id": 1e999}')], "bad-message"),
        ([events.TextMessage('{"t": "hello", "version": 1}')], "bad-message"),
        ([events.BytesMessage(b"{}")], "bad-message"),
        ([events.TextMessage(" " * 1000, message_finished=False)] * 3, "too-large"),
        ([events.TextMessage("", message_finished=False)] * 200, "too-fast"),
        ([events.Ping()] * 200, "too-fast"),
        ([events.TextMessage('{"t": "list"}')] * 200, "too-fast"),
    ],
)
def test_a_socket_past_a_limit_is_told_why_and_dropped(relays, frames, code):
    browser = Browser(relays())
    browser.socket.sendall(b"".join(map(browser.link.send, frames)))
    error = browser.expect(wire.Error)
    assert (error.code, error.fatal) == (code, True)
    assert len(all_of(browser)) <= 4  # the frame that closes


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\x81\xff" + (2**40).to_bytes(8, "big") + bytes(4), "too-large"),
        (b"\xff" * 9, "bad-message"),
    ],
)
def test_a_frame_is_refused_by_its_header(relays, data, code):
    browser = Browser(relays())
    browser.socket.sendall(data)
    assert browser.expect(wire.Error).code == code


def test_a_hidden_tab_stays_by_its_pongs_and_a_dead_one_goes(relays):
    relay = relays()
    hidden, dead = Browser(relay), Browser(relay)
    assert hidden.expect(wire.Welcome) and dead.expect(wire.Welcome)
    for _step in range(2):
        relay.skip(16)
        hidden.read()  # the relay's ping, which it answers
    hidden.send(wire.Ping(7))
    assert hidden.expect(wire.Pong).id == 7
    assert b'"silent"' in all_of(dead)


def test_pongs_do_not_stand_in_for_a_hello(relays):
    relay = relays(limits=Limits(hello_seconds=25))
    browser = Browser(relay, greets=False)
    relay.skip(15)
    browser.read()
    relay.skip(15)
    assert browser.next().text.startswith("no hello")


@pytest.mark.parametrize(
    ("limits", "status"), [(Limits(connections=3), 503), (Limits(connections_per_address=3), 429)]
)
def test_idle_requests_give_way_and_sockets_do_not(serve, limits, status):
    relay = serve(limits=limits)
    idle = [link_to(relay) for _link in range(8)]
    assert {fetch(link, "/")[0] for link in idle} == {200}
    stayers = [Browser(relay), Browser(relay), Raw(relay)]
    assert all(peer.expect(wire.Welcome) for peer in stayers)
    assert {link.sock.recv(1) for link in idle} == {b""}
    assert fetch(link_to(relay), "/")[0] == status
    stayers[0].send(wire.Ping(1))
    assert stayers[0].expect(wire.Pong)


def test_connections_that_a_browser_opened_in_advance_give_way_too(serve):
    relay = serve(limits=Limits(connections_per_address=2))
    unused = [socket.create_connection(relay.address[:2], 20) for _link in range(2)]
    assert Raw(relay, b"").next().code == "address-full"
    assert fetch(link_to(relay), "/")[0] == 200
    assert unused[0].recv(1) == b""


def test_only_a_hosted_relay_says_so_and_one_for_the_internet_shows_nothing(relays):
    relay = relays()
    assert "hosted" not in Browser(relay).next().abilities
    relay.close()
    browser = Browser(relays(host=HostingPlayer(bytes(32), "KEY")))
    assert "hosted" in browser.next().abilities
    browser.send(wire.ListMatches(), wire.LookUp("AAAAAAA"))
    assert (browser.next().matches, browser.next().code) == ([], "wrong-code")


def test_the_page_and_its_socket_come_over_tls(serve):
    reason = "Wine lacks a library that cryptography needs"
    trustme = pytest.importorskip("trustme", reason=reason, exc_type=ImportError)
    authority, theirs = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(theirs)
    authority.configure_trust(ours := ssl.create_default_context())
    relay = serve(tls=theirs)
    assert fetch(HTTPSConnection(*relay.address[:2], context=ours), "/")[0] == 200
    browser = Browser(
        relay, wrap=lambda plain: ours.wrap_socket(plain, server_hostname="127.0.0.1")
    )
    assert browser.expect(wire.Welcome)


@pytest.mark.skipif(sys.platform == "win32", reason="Wine shows no reset in SO_ERROR")
def test_a_connection_that_was_never_used_is_reset(relays):
    """Else Chromium would send a request on one that it opened in advance, and show an error."""
    relay = relays()
    peer = Raw(relay, b"")
    assert Raw(relay).expect(wire.Welcome)  # so the first has been accepted
    relay.skip(11)
    assert peer.next().code == "silent"
    eventually(lambda: peer.socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))


def test_behind_a_named_proxy_limits_and_privacy_go_by_each_visitors_address(relays):
    relay = relays(limits=Limits(connections_per_address=2), proxies=("127.0.0.1",))

    def visit(address, **more):
        return Browser(relay, **{"x-forwarded-for": f"10.9.9.9, {address}"}, **more)

    visitors = [visit(f"203.0.113.{number}") for number in (1, 1, 1, 2, 3)]
    secure = visit("203.0.113.4", **{"x-forwarded-proto": "https"})
    assert [each.status for each in (*visitors, secure)] == [101, 101, 429, 101, 101, 101]
    exposed = {peer.address: peer.is_exposed for peer in relay.relay._connections}
    assert (exposed["203.0.113.2"], exposed["203.0.113.4"]) == (True, False)


def test_a_proxy_that_was_not_named_is_not_believed_and_not_trusted(relays):
    relay = relays()
    browser = Browser(relay, **{"x-forwarded-for": "10.9.9.9", "x-forwarded-proto": "https"})
    assert browser.expect(wire.Welcome)
    assert [(p.address, p.is_exposed) for p in relay.relay._connections] == [("127.0.0.1", True)]


def test_a_crowd_of_browsers_waits_for_places_and_none_is_refused(relays, monkeypatch):
    monkeypatch.setattr("net.relay.acceptor.socket_capacity", lambda: 80)
    assert asyncio.run(arrive(relays().address.port, browsers=30, seconds=0)) == 30
