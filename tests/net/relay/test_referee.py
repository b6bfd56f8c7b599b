import logging

import pytest

from game.play.match import OfferKind
from game.rules import Colour, parse_action
from net.relay.limits import Limits
from tests.helpers import game_of
from tests.net.memory import World, creation, seat

MOMENT = {"epoch": 0, "ply": 0}


@pytest.mark.parametrize(
    "request_",
    [
        {"t": "act", "action": "f6"},
        {"t": "offer", "kind": "draw"},
        {"t": "resign", "round": 0},
        {"t": "chat", "text": "hi"},
        {"t": "claim"},
        {"t": "leave"},
    ],
)
def test_spectators_and_strangers_can_do_nothing(request_):
    world = World()
    black, _white = world.pair()
    before = world.room(black)
    for outsider in (world.enter({"t": "watch", "code": before.code}), world.enter({"t": "list"})):
        outsider.say(request_ | MOMENT)
        assert outsider.error == "not-allowed"
    assert world.room(black) == before


def test_a_player_cannot_move_for_the_other_or_against_the_rules():
    world = World()
    black, white = world.pair()
    white.say({"t": "act", "action": "f6", **MOMENT})
    black.say({"t": "act", "action": "pass", **MOMENT})
    assert (white.error, black.last("error")["text"], world.room(black).game) == (
        "illegal",
        "pass-in-setup",
        game_of(""),
    )


def test_the_lobby_has_listed_matches_only_and_quick_pairing_fills_them():
    world = World()
    private, listed = world.enter(creation(1)), world.enter(creation(2, listed=True))
    assert [m["code"] for m in world.enter({"t": "list"}).last("lobby")["matches"]] == [
        listed.session.code
    ]
    small, same = (
        world.enter({"t": "quick", **seat(side), "side": side, "control": None}) for side in (4, 6)
    )
    assert same.session.code == listed.session.code
    assert small.session.code not in (private.session.code, listed.session.code)
    assert [len(m["names"]) for m in world.enter({"t": "list"}).last("lobby")["matches"]] == [1, 2]


def test_a_third_player_is_told_that_the_match_is_full_and_a_late_spectator_sees_it_all():
    world = World()
    black, _white = world.pair()
    black.session.play(parse_action("f6", 6))
    assert world.enter({"t": "join", "code": black.session.code, **seat(3)}).error == "match-full"
    assert world.enter({"t": "watch", "code": black.session.code.lower()}).session.game == game_of(
        "f6"
    )


def test_guessing_is_limited_for_the_guesser_alone_and_never_costs_a_seat():
    world = World()
    code = world.pair()[0].session.code
    errors = [world.enter({"t": "watch", "code": f"GUESS{n}"}).error for n in range(11)]
    assert errors == ["wrong-code"] * 10 + ["guessing"]
    assert world.enter({"t": "watch", "code": code}).error == "guessing"
    assert world.enter({"t": "watch", "code": code}, "elsewhere").error is None
    assert world.enter({"t": "join", "code": code, **seat(1)}).error is None
    world.now = 60
    assert world.enter({"t": "watch", "code": code}).error is None


def test_rooms_spectators_and_chat_are_limited():
    world = World(Limits(rooms=1, spectators=1))
    black, white = world.pair()
    assert world.enter(creation(5)).error == "relay-full"
    assert [world.enter({"t": "watch", "code": black.session.code}).error for _ in "ab"] == [
        None,
        "gallery-full",
    ]
    for _line in range(7):
        black.say({"t": "chat", "text": "a\0\x1b[2J\u202e  b"})
    assert [m["text"] for m in white.heard if m["t"] == "chat"] == ["a[2J b"] * 6
    assert black.error == "chat-too-fast"


def test_a_full_disk_refuses_the_action_says_so_and_stops_the_clock():
    world = World()
    black, white = world.pair(control={"seconds": 60, "increment": 0})
    black.session.play(parse_action("f6", 6))
    world.settle()
    world.is_disk_full = True
    white.session.play(parse_action("a1", 6))
    world.settle()
    assert (white.error, white.session.game, black.session.game) == (
        "storage",
        game_of("f6"),
        game_of("f6"),
    )
    world.is_disk_full, world.now = False, 500
    white.session.play(parse_action("a1", 6))
    world.settle()
    assert black.session.game == game_of("f6 a1")


def test_a_rematch_swaps_colours_and_keeps_the_totals():
    world = World()
    black, white = world.pair()
    white.session.resign()
    world.settle()
    for client in (black, white):
        client.session.propose(OfferKind.REMATCH)
    world.settle()
    assert (black.session.you, black.session.series, black.session.game) == (
        Colour.WHITE,
        (1, 0, 1, 0, 0),
        game_of(""),
    )


@pytest.mark.parametrize(("is_finished", "life"), [(True, 3600), (False, 7 * 86400)])
def test_rooms_expire_once_nobody_is_there(is_finished, life):
    world = World()
    black, white = world.pair()
    if is_finished:
        black.say({"t": "resign", "round": 0})
    world.now = start = 10**7
    world.commit()
    black.cut()
    white.cut()
    for world.now, is_kept in ((start + life - 100, True), (start + life + 1, False)):
        world.commit()
        assert bool(world.disk[black.session.code]) == is_kept


def test_neither_the_disk_nor_the_log_holds_a_token(caplog):
    caplog.set_level(logging.INFO)
    world = World()
    code = world.pair()[0].session.code
    assert seat(1)["token"] not in world.disk[code]
    assert "started" in caplog.text
    assert not any(secret in caplog.text for secret in (code, seat(1)["token"].hex(), "\\x01"))
