import logging

import pytest

from game.rules import Colour, Ending
from game.rules.clock import TimeControl
from game.rules.offer import OfferKind
from net.protocol import messages as wire
from net.protocol.tokens import token_hash
from net.relay.limits import Limits
from net.relay.options import HostingPlayer
from tests.helpers import game_of
from tests.net.memory import World, creation, seat

MINUTE = TimeControl(60, 0)
LIST = wire.ListMatches()


def listed_codes(world, **options):
    return [match.code for match in world.enter(LIST, **options).last(wire.Matches).matches]


def rematch(world, *clients):
    clients[0].match.resign(world.now)
    world.settle()
    for client in clients:
        client.match.propose(OfferKind.REMATCH, world.now)
    world.settle()


@pytest.mark.parametrize(
    "message",
    [
        wire.Act("f6", 0, 0),
        wire.Propose(OfferKind.DRAW, 0, 0),
        wire.Resign(0),
        wire.Say("hi"),
        wire.Claim(),
        wire.Leave(),
        wire.Seen(0),
    ],
)
def test_spectators_and_strangers_can_do_nothing(message):
    world = World()
    black, _white = world.pair()
    before = world.room(black)
    for outsider in (world.enter(wire.Watch(before.code)), world.enter(LIST)):
        outsider.say(message)
        assert outsider.error == "not-allowed"
    assert world.room(black) == before


def test_a_player_cannot_move_for_the_other_or_against_the_rules():
    world = World()
    black, white = world.pair()
    white.say(wire.Act("f6", 0, 0))
    black.say(wire.Act("pass", 0, 0))
    assert (white.error, black.last(wire.Error).text) == ("illegal", "pass-in-setup")
    assert world.room(black).game == game_of("")


def test_the_lobby_has_listed_matches_only_and_quick_pairing_fills_them():
    world = World()
    private, listed = world.enter(creation(1)), world.enter(creation(2, listed=True))
    assert listed_codes(world) == [listed.code]
    small, same = (world.enter(wire.Quick(**seat(side), side=side)) for side in (4, 6))
    assert same.code == listed.code
    assert small.code not in (private.code, listed.code)
    assert [len(m.names) for m in world.enter(LIST).last(wire.Matches).matches] == [1, 2]


def test_a_third_player_is_told_that_the_match_is_full_and_a_late_spectator_sees_it_all():
    world = World()
    black, _white = world.pair()
    black.play("f6")
    assert world.enter(wire.Join(black.code, **seat(3))).error == "match-full"
    assert world.enter(wire.Watch(black.code.lower())).match.game == game_of("f6")


def test_guessing_is_limited_for_the_guesser_alone_and_never_costs_a_seat():
    world = World(Limits(guess_burst=10))
    code = world.pair()[0].code
    errors = [world.enter(wire.Watch(f"GUESS{n}")).error for n in range(11)]
    assert errors == ["wrong-code"] * 10 + ["guessing"]
    assert world.enter(wire.Watch(code)).error == "guessing"
    assert world.enter(wire.Watch(code), "elsewhere").error is None
    assert world.enter(wire.Join(code, **seat(1))).error is None
    world.now = 60
    assert world.enter(wire.Watch(code)).error is None


def test_a_hundred_players_behind_one_address_play_with_a_typo_each():
    world, limits = World(), Limits()
    for number in range(100):
        assert world.enter(wire.Watch(f"TYPO{number}")).error == "wrong-code"
    for number in range(50):
        host = world.enter(creation(number))
        assert world.enter(wire.Join(host.code, **seat(100 + number))).match.has_started
    assert limits.connections_per_address >= 3 * 100
    guesses_in_a_year = limits.guess_burst + 365 * 86400 * limits.guesses_per_second
    assert guesses_in_a_year / 20**7 < 0.005


def test_rooms_spectators_and_chat_are_limited():
    world = World(Limits(rooms=1, spectators=1))
    black, white = world.pair()
    assert world.enter(creation(5)).error == "relay-full"
    assert [world.enter(wire.Watch(black.code)).error for _ in "ab"] == [None, "gallery-full"]
    for _line in range(7):
        black.say(wire.Say("a\0\x1b[2J\u202e  b"))
    assert [line.text for line in white.match.chat] == ["a[2J b"] * 6
    assert black.error == "chat-too-fast"
    world.restart()
    assert world.enter(creation(5)).error == "relay-full"


def test_a_full_disk_refuses_the_action_says_so_and_stops_the_clock():
    world = World()
    black, white = world.pair(control=MINUTE)
    black.play("f6")
    world.is_disk_full = True
    white.play("a1")
    assert white.error == "storage"
    assert white.match.game == black.match.game == game_of("f6")
    white.leave()
    black.leave()
    black.come_back()
    assert black.match.present == (Colour.BLACK,)
    world.is_disk_full = False
    world.wait(500)
    white.come_back()
    white.play("a1")
    assert black.match.game == game_of("f6 a1")


def test_leaving_is_confirmed_only_once_it_is_done():
    world = World()
    host = world.enter(creation())
    world.is_disk_full = True
    host.say(wire.Leave())
    assert (host.error, host.last(wire.Error).fatal) == ("storage", False)
    assert world.room(host)
    world.is_disk_full = False
    host.say(wire.Leave())
    assert (host.error, world.room(host), world.referee.ledger.count) == ("closed", None, 0)


def test_a_rematch_swaps_colours_and_keeps_the_totals():
    world = World()
    black, white = world.pair()
    rematch(world, white, black)
    assert (black.match.seats, black.match.series) == ((Colour.WHITE,), (1, 0, 1, 0, 0))
    assert [str(r.game.result) for r in black.saved_games.records.values()] == ["B+Resign", "None"]


def test_an_offer_of_a_rematch_leaves_with_its_maker():
    world = World()
    black, white = world.pair()
    black.say(wire.Resign(0))
    black.say(wire.Propose(OfferKind.REMATCH, 0, 0))
    assert white.match.offer
    black.leave()
    assert white.match.offer is None
    white.say(wire.Answer(OfferKind.REMATCH, True, 0, 0))
    assert (white.error, world.room(white).round) == ("stale", 0)


@pytest.mark.parametrize(("is_even", "komi"), [(False, -2.5), (True, 2.5)])
def test_a_head_start_follows_the_player_or_for_an_even_game_the_colour(is_even, komi):
    world = World()
    black, white = world.pair(komi=2.5, even=is_even)
    assert white.match.game.start.komi == 2.5
    world.restart()
    black.come_back()
    white.come_back()
    rematch(world, black, white)
    assert white.match.record.game.start.komi == komi


def test_the_head_start_decides_the_count():
    world = World()
    black, white = world.pair(komi=0.5)
    for client, names in zip([black, white] * 3, ["f6", "a1 a3", "k6 k11", "a6", "pass", "pass"]):  # noqa: B905
        client.play(names)
    assert str(black.match.game.result) == str(world.room(black).game.result) == "W+0.5"


@pytest.mark.parametrize("terms", [{"komi": 1}, {"control": TimeControl.from_days(3)}])
def test_a_client_is_not_offered_terms_that_it_cannot_follow(terms):
    world = World()
    host = world.enter(creation(listed=True, **terms))
    assert (listed_codes(world), listed_codes(world, abilities=())) == ([host.code], [])
    for request in (wire.Join(host.code, **seat(2)), wire.Join(host.code, **seat(1))):
        assert world.enter(request, abilities=()).error == "version"
    assert world.enter(wire.Watch(host.code), abilities=()).error == "version"
    assert world.enter(wire.Quick(**seat(3), side=6), abilities=()).code != host.code
    assert not host.match.has_started


@pytest.mark.parametrize(
    ("term", "abilities", "is_shown"),
    [(True, ("outlook",), True), (False, ("outlook",), False), (True, (), False)],
)
def test_the_outlook_is_the_same_for_both(term, abilities, is_shown):
    world = World()
    host = world.enter(creation(outlook=term))
    guest = world.enter(wire.Join(host.code, **seat(2)), abilities=abilities)
    assert host.match.shows_outlook == guest.match.shows_outlook == is_shown


def test_quick_pairing_has_the_outlook_only_if_both_want_it():
    world = World()
    first, second = (world.enter(wire.Quick(**seat(n), side=6, outlook=n == 1)) for n in (1, 2))
    assert first.code == second.code
    assert not first.match.shows_outlook


def test_a_relay_that_faces_the_internet_serves_its_one_match_to_whoever_has_the_code():
    world = World(host=HostingPlayer(token_hash(seat(1)["token"]), is_on_internet=True))
    assert world.enter(creation(7)).error == "relay-full"
    host = world.enter(creation(1, listed=True))
    assert listed_codes(world) == []
    assert world.enter(wire.Quick(**seat(7), side=6)).error == "relay-full"
    assert world.enter(wire.Join("", **seat(7))).error == "wrong-code"
    assert world.enter(wire.Join(host.code, **seat(2))).match.has_started
    assert (listed_codes(world), world.referee.ledger.count) == ([], 1)


@pytest.mark.parametrize(
    ("abilities", "control", "wait"),
    [((), None, 7 * 86400), (("absence",), MINUTE, 60), (("absence",), None, 7 * 86400)],
)
def test_the_win_can_be_claimed_only_after_the_countdown(abilities, control, wait):
    world = World()
    black, white = world.pair(abilities, control=control)
    white.leave()
    assert black.last(wire.Presence) == wire.Presence([Colour.BLACK], 0, 1000 * wait)
    black.leave()
    world.wait(wait - 1)
    black.come_back()
    black.say(wire.Claim())
    assert not black.match.game.result
    world.wait(1)
    black.say(wire.Claim())
    assert black.match.game.result.ending is Ending.FORFEIT


def test_neither_the_disk_nor_the_log_holds_a_token(caplog):
    caplog.set_level(logging.INFO)
    world = World()
    code = world.pair()[0].code
    assert token_hash(seat(1)["token"]) in world.database.serialize()
    assert seat(1)["token"] not in world.database.serialize()
    assert "started" in caplog.text
    assert not any(secret in caplog.text for secret in (code, seat(1)["token"].hex(), "\\x01"))
