"""What crosses the network, and what a link that can be overheard is not trusted with."""

import socket
import ssl
import sys
import time
from contextlib import closing

import pytest

from game.play.remote import LinkPhase, Terms
from game.rules import Colour
from game.words.chat import SET_PHRASES
from net.protocol import messages as wire
from net.protocol.tls import marked_context
from net.protocol.tokens import token_hash
from net.protocol.wire import encode
from net.relay.contests import OFFER_SECONDS
from net.relay.key import own_context, own_fingerprint
from net.relay.ledger import StoreError
from net.relay.options import HostingPlayer
from tests.helpers import SETUP, eventually
from tests.net.memory import World, creation, seat
from tests.net.sockets import HELLO, Browser, Raw, Tunnel


def test_a_capture_of_a_match_and_its_look_up_shows_no_name_chat_code_or_token(relays, players):
    with closing(Tunnel(relays().address)) as tunnel:
        ada, bob = players.service("ada"), players.service("bob")
        host = players.add(ada.create(str(tunnel.address), "Adelheid", Terms()))
        guest = players.add(bob.join(host.invite, "Roberto"))
        host.say("our little secret")
        players.until(lambda: guest.chat)
        players.play(SETUP)
        token = guest._seat.seat.secret
        players.close(guest)
        watch = bob.seat_watch()
        eventually(lambda: watch.news)
        watch.close()
    captured = b"".join(tunnel.captured)
    words = [text.encode() for text in ("Adelheid", "Roberto", "secret", host.invite[-7:])]
    assert len(captured) > 3000
    assert [each for each in (*words, token, token_hash(token)) if each in captured] == []


@pytest.mark.parametrize("protocols", [["h2", "http/1.1"], []])
def test_a_greeting_that_is_not_marked_never_meets_the_certificate(relays, protocols):
    incoming, outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
    context = ssl.create_default_context()
    if protocols:
        context.set_alpn_protocols(protocols)
    with pytest.raises(ssl.SSLWantReadError):
        context.wrap_bio(incoming, outgoing, server_hostname="relay").do_handshake()
    browser = Raw(relays(), outgoing.read())
    assert (browser.next().code, browser.socket.recv(1)) == ("too-large", b"")


def test_a_marked_greeting_gets_tls_1_3_and_nothing_older(relays):
    address, context = relays().address[:2], marked_context(is_server=False)
    with context.wrap_socket(socket.create_connection(address)) as link:
        assert link.version() == "TLSv1.3"
    context.minimum_version = context.maximum_version = ssl.TLSVersion.TLSv1_2
    with socket.create_connection(address) as plain, pytest.raises(OSError):
        context.wrap_socket(plain)


def test_a_relay_keeps_its_key_and_never_replaces_a_damaged_one(tmp_path):
    own_context(tmp_path)
    first, file = own_fingerprint(tmp_path), tmp_path / "key.pem"
    own_context(tmp_path)
    assert own_fingerprint(tmp_path) == first
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0
    file.write_bytes(damaged := file.read_bytes()[:100])
    with pytest.raises(StoreError, match=r"key\.pem is damaged"):
        own_context(tmp_path)
    assert file.read_bytes() == damaged


@pytest.mark.usefixtures("from_outside")
def test_a_match_in_a_home_tells_a_stranger_nothing(relays, players):
    relay = relays(host=HostingPlayer(bytes(32)))
    stranger = Raw(relay, HELLO + encode(wire.ListMatches()))
    assert (stranger.next().code, stranger.socket.recv(1)) == ("not-allowed", b"")
    assert Browser(relay).status == 403
    program = players.add(players.service("eve").join(f"{relay.address}/ACDEFHJ", "Eve"))
    assert "its own network only" in program.problem


def lines(client):
    return [message.text for message in client.heard if isinstance(message, wire.Said)]


def exposed_pair(world):
    black = world.enter(creation())
    return black, world.enter(wire.Join(black.code, **seat(2)), is_exposed=True)


def test_with_one_plain_link_from_outside_both_players_have_the_set_phrases_alone():
    world = World()
    players = exposed_pair(world)
    for player in players:
        player.say(wire.Say("where do you live?"))
        assert (player.last(wire.Error).fatal, player.error) == (False, "not-allowed")
        assert not player.match.may_type
    for text in SET_PHRASES:
        world.wait(2)
        players[1].say(wire.Say(text))
    assert lines(players[0]) == lines(players[1]) == list(SET_PHRASES)
    assert len(SET_PHRASES) == 12


def test_a_watcher_on_such_a_link_is_sent_no_typed_line():
    world = World()
    black, white = world.pair()
    outside = world.enter(wire.Watch(black.code), is_exposed=True)
    inside = world.enter(wire.Watch(black.code))
    for text in ("typed", "Hello!"):
        black.say(wire.Say(text))
    assert (lines(white), lines(inside), lines(outside)) == (*[["typed", "Hello!"]] * 2, ["Hello!"])


def test_typed_lines_wait_for_a_private_link_and_typing_follows_the_latest_link():
    world = World()
    black, white = world.pair()
    white.leave()
    for text in ("typed", "Hello!"):
        black.say(wire.Say(text))
    white.is_exposed = True
    white.come_back()
    white.leave()
    world.restart()
    black.come_back()
    assert (lines(white), black.match.may_type) == (["Hello!"], False)
    white.is_exposed = False
    white.come_back()
    assert (lines(white), black.match.may_type) == (["Hello!", "typed"], True)


def contest(request=None, *, holder=True, newcomer=False):
    world = World()
    black = world.enter(creation(), is_exposed=holder)
    world.enter(wire.Join(black.code, **seat(2)))
    return (
        world,
        black,
        world.enter(request or wire.Join(black.code, **seat(1)), is_exposed=newcomer),
    )


@pytest.mark.parametrize("request_", [None, creation(), wire.Quick(**seat(1), side=6)])
@pytest.mark.parametrize(("holder", "newcomer"), [(True, True), (True, False), (False, True)])
def test_a_token_alone_does_not_take_a_seat_that_answers(request_, holder, newcomer):
    world, black, thief = contest(request_, holder=holder, newcomer=newcomer)
    world.wait(0.1)
    black.peer.heard_at = world.now
    world.wait(2.8)
    assert [type(message) for message in thief.heard] == [wire.Error]
    assert (thief.error, thief.match.is_replaced, black.error) == ("seat-in-use", True, None)


def test_a_dead_connection_gives_way_within_3_s():
    world, black, again = contest()
    assert (black.last(wire.Probe), again.heard) == (wire.Probe(), [])
    world.wait(2.8)
    assert (again.match.seats, black.error) == ((Colour.BLACK,), "replaced")


def test_a_seat_that_is_offered_or_left_meanwhile_moves_at_once():
    for give_way in (lambda holder: holder.say(wire.HandOver()), lambda holder: holder.leave()):
        _world, black, other = contest()
        give_way(black)
        assert other.match.seats == (Colour.BLACK,)


def test_an_offer_lapses_and_serves_one_move():
    world = World()
    black, white = exposed_pair(world)
    white.match.offer_seat(world.now)
    world.wait(0)
    assert world.enter(wire.Join(black.code, **seat(2)), is_exposed=True).match.seats
    assert not world.enter(wire.Join(black.code, **seat(2))).match.seats
    black.match.offer_seat(world.now)
    world.wait(0)
    world.wait(OFFER_SECONDS)
    assert not world.enter(wire.Join(black.code, **seat(1)), is_exposed=True).match.seats


def test_many_newcomers_cost_the_holder_one_probe():
    world, black, _first = contest()
    for _thief in range(5):
        world.enter(wire.Join(black.code, **seat(1)))
    assert black.heard.count(wire.Probe()) == 1


@pytest.mark.usefixtures("from_outside")
def test_a_program_and_a_browser_both_answer_for_their_seats(relays, players):
    relay = relays()
    host = players.add(players.service("ada").create(str(relay.address), "Ada", Terms()))
    browser, code = Browser(relay), host.invite[-7:]
    browser.send(wire.Join(code, **seat(2)))
    assert browser.expect(wire.Presence).phrases_only
    tokens = (host._seat.seat.secret, seat(2)["token"])
    thieves = [Raw(relay, HELLO + encode(wire.Join(code, "", token))) for token in tokens]
    browser.read()  # the probe, which it answers as a browser does
    assert [thief.expect(wire.Error).code for thief in thieves] == ["seat-in-use"] * 2
    host.poll(time.monotonic())
    assert (host.phase, len(host.present)) == (LinkPhase.PLAYING, 2)
