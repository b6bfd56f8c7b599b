from itertools import permutations
from random import Random

import pytest

from game.play.match import OfferKind
from game.rules import Colour, Ending, parse_action
from net.protocol.wire import TO_RELAY, WireError, decode, encode
from tests.helpers import game_of
from tests.net.memory import Client, World, creation, seat

CLOCK = {"seconds": 60, "increment": 1}


def stir(world, client, random):
    session, roll = client.session, random.random()
    if not client.peer:
        return roll < 0.3 and client.connect()
    if roll < 0.3:
        return client.send_one()
    if roll < 0.7:
        return client.receive_one()
    if roll < 0.715:
        return client.cut(relay_notices=roll < 0.71)
    if roll < 0.74:
        return session.propose(random.choice(list(OfferKind)))
    if roll < 0.8:
        return session.answer(accept=roll < 0.78)
    if roll < 0.802:
        return session.resign()
    game = session.game
    is_due = session.you is game.position.mover and not game.result and len(session.names) == 2
    return is_due and session.play(random.choice(game.position.legal_actions))


@pytest.mark.parametrize("seed", range(40))
def test_clients_converge_through_delay_lost_links_resends_restarts_and_a_full_disk(seed):
    random, world = Random(seed), World()
    clients = [*world.pair(side=4, control=CLOCK if seed % 2 else None)]
    clients.append(Client(world, {"t": "watch", "code": clients[0].session.code}))
    longest = 0
    for _step in range(2500):
        world.now += random.expovariate(20)
        stir(world, random.choice(clients), random)
        if (roll := random.random()) < 0.3:
            world.commit()
        elif roll < 0.303:
            world.restart()
        elif roll < 0.31:
            world.is_disk_full = roll < 0.304
        room = world.room(clients[0])
        for session in (client.session for client in clients):
            if session.epoch == room.epoch:  # whatever was acknowledged is never lost
                assert (
                    room.game.actions[: len(session.confirmed.actions)] == session.confirmed.actions
                )
        longest = max(longest, len(room.game.actions))
    world.is_disk_full = False
    for client in clients:
        if not client.peer:
            client.connect()
    world.settle()
    room = world.room(clients[0])
    assert longest > 3
    assert [(c.session.game, c.session.offer, c.session.series) for c in clients] == [
        (room.game, room.offer, room.series)
    ] * 3


def test_every_order_of_request_move_accept_withdraw_and_flag_fall():
    endings = set()
    for order in permutations(["request", "move", "accept", "withdraw", "flag"]):
        world = World()
        black, white = world.pair(control=CLOCK)
        black.session.play(parse_action("f6", 6))
        world.settle()
        here = {"epoch": 0, "ply": 1, "kind": "takeback"}
        steps = {
            "request": (black, {"t": "offer", **here}),
            "move": (white, {"t": "act", "action": "a1", **here}),
            "accept": (white, {"t": "answer", "accept": True, **here}),
            "withdraw": (black, {"t": "answer", "accept": False, **here}),
        }
        for name in order:
            world.now += 100 if name == "flag" else 1
            if name != "flag":
                steps[name][0].say(steps[name][1])
        world.settle()
        room, at = world.room(black), order.index
        is_granted = at("request") < at("accept") < min(at("move"), at("flag"))
        is_granted &= not at("request") < at("withdraw") < at("accept")
        expected = "" if is_granted else "f6 a1" if at("move") < at("flag") else "f6"
        assert room.game.actions == game_of(expected).actions
        assert str(room.game.result) == ("None" if is_granted else "B+Time")
        assert black.session.game == white.session.game == room.game
        assert room.clock.remaining(Colour.BLACK, world.now) == 61
        assert 0 <= room.clock.remaining(Colour.WHITE, world.now) < 60
        endings.add(expected)
    assert len(endings) == 3


@pytest.mark.parametrize("seed", range(10))
def test_random_well_formed_requests_break_nothing(seed):
    random, world = Random(seed), World()
    clients = [Client(world, creation(number)) for number in range(4)]
    world.settle()
    for _step in range(1500):
        codes = [*world.referee.ledger.rooms, "", "';DROP TABLE rooms"]
        room = world.referee.ledger.rooms.get(
            (client := random.choice(clients)).peer and client.peer.code
        )
        message = {
            **creation(random.randrange(6), 3, random.choice([None, CLOCK]), random.random() < 0.5),
            "t": random.choice([*list(TO_RELAY)[2:], "act", "act", "act", "join"]),
            "code": random.choice(codes),
            "epoch": room.epoch if room else 0,
            "ply": len(room.game.actions) if room else 3,
            "action": random.choice(
                ["pass", "", "k11", *(f"{r}{n}" for r in "abcde" for n in "12345")]
            ),
            "kind": random.choice(list(OfferKind)).value,
            "accept": random.random() < 0.7,
            "round": 0,
            "text": "\0hi",
        }
        if not client.peer:
            client.connect()
        world.referee.receive(client.peer, decode(encode(message)[4:], TO_RELAY), world.now)
        world.now += random.choice([0.1] * 30 + [70, 4000])
        world.is_disk_full = random.random() < 0.1
        if random.random() < 0.5:
            world.commit()
        if random.random() < 0.05 or client.peer.is_gone:
            client.cut()
    world.is_disk_full = False
    world.commit()
    games = {code: room.game for code, room in world.referee.ledger.rooms.items()}
    world.restart()
    assert {code: room.game for code, room in world.referee.ledger.rooms.items()} == games


def test_a_client_refuses_a_relay_that_breaks_the_rules():
    black, _white = World().pair()
    state = black.last("state")
    lies = [
        state | {"actions": ["f6", "f6"]},
        state | {"actions": ["z9"]},
        state | {"result": {"winner": "white", "ending": "count"}},
        {"t": "acted", "epoch": 0, "ply": 4, "actions": ["f6"], "clock": None},
    ]
    for lie in lies:
        with pytest.raises(WireError):
            black.session.receive(lie, 0)
    assert black.session.game == game_of("")


def test_a_stone_shows_at_once_and_a_resend_is_played_once():
    world = World()
    black, white = world.pair()
    black.session.play(parse_action("f6", 6))
    assert (black.session.game, black.session.confirmed) == (game_of("f6"), game_of(""))
    black.session.outbox *= 3
    world.settle()
    assert white.session.game == black.session.confirmed == game_of("f6")


def test_a_stone_placed_while_the_link_is_down_arrives_after_it():
    world = World()
    black, white = world.pair()
    black.cut(relay_notices=False)
    black.session.play(parse_action("f6", 6))
    black.connect()
    world.settle()
    assert white.session.game == game_of("f6")


def test_a_restart_charges_no_clock():
    world = World()
    black, white = world.pair(control=CLOCK)
    black.session.play(parse_action("f6", 6))
    world.settle()
    world.restart()
    world.now = 500
    black.connect()
    world.settle()
    assert black.last("presence")["claim_in"] == 100_000
    white.connect()
    world.settle()
    assert black.session.clock.times(510) == (61, 50)


def test_the_win_can_be_claimed_only_after_the_countdown():
    world = World()
    black, white = world.pair()
    white.cut()
    world.settle()
    assert black.last("presence") == {
        "t": "presence",
        "present": ["black"],
        "spectators": 0,
        "claim_in": 60_000,
    }
    for world.now, result in ((59, None), (60, Ending.FORFEIT)):
        black.say({"t": "claim"})
        assert (black.session.game.result and black.session.game.result.ending) == result


def test_rejoining_with_the_token_replaces_the_old_connection_at_once():
    world = World()
    black, _white = world.pair()
    again = world.enter({"t": "join", "code": black.session.code, **seat(1)})
    assert (again.session.you, black.error, black.peer) == (Colour.BLACK, "replaced", None)
