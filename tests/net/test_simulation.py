from itertools import permutations
from random import Random

import msgpack
import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from game.play.remote import LinkPhase
from game.rules import Colour, Ending, parse_action
from game.rules.clock import TimeControl
from game.rules.offer import OfferKind
from net.protocol import messages as wire
from net.protocol.wire import TO_RELAY, decode
from tests.helpers import SETUP, game_of
from tests.net.memory import Client, World, creation, seat

CLOCK = TimeControl(60, 1)
CONTROLS = (None, CLOCK, TimeControl.from_days(1))


def stir(world, client, random):
    match, roll = client.match, random.random()
    if not client.peer and roll < 0.3:
        return client.connect()
    if roll < 0.3:
        return client.send_one()
    if roll < 0.7:
        return client.receive_one()
    if roll < 0.715:
        return client.cut(relay_notices=roll < 0.71)
    if roll < 0.74:
        kind = OfferKind.REMATCH if match.game.result else random.choice(list(OfferKind))
        return match.propose(kind, world.now)
    if roll < 0.8:
        return match.answer(world.now, accept=roll < 0.78)
    if roll < 0.802:
        return match.resign(world.now)
    actions = match.game.position.legal_actions
    return match.is_my_turn and match.play(random.choice(actions), world.now)


@pytest.mark.parametrize("seed", range(24))
def test_clients_converge_through_delay_lost_links_resends_restarts_and_a_full_disk(seed):
    random, world = Random(seed), World()
    clients = [*world.pair(side=4, control=CONTROLS[seed % 3], komi=seed % 2 / 2)]
    clients.append(world.enter(wire.Watch(clients[0].code)))
    longest = 0
    for _step in range(2500):
        world.now += random.expovariate(20)
        stir(world, random.choice(clients), random)
        if (roll := random.random()) < 0.3:
            world.commit()
        elif roll < 0.303:
            world.restart(is_clean=roll < 0.301)
        elif roll < 0.31:
            world.is_disk_full = roll < 0.304
        room = world.room(clients[0])
        for match in (client.match for client in clients):
            if match._sync.epoch == room.epoch:  # whatever was acknowledged is never lost
                confirmed = match._sync.prediction.confirmed.actions
                assert room.game.actions[: len(confirmed)] == confirmed
        longest = max(longest, len(room.game.actions))
    world.is_disk_full = False
    for client in clients:
        if not client.peer:
            client.connect()
    world.settle()
    room = world.room(clients[0])
    assert longest > 3
    for match in (client.match for client in clients):
        assert (match.game, match.offer, match.series) == (room.game, room.offer, room.series)
        assert match.phase is LinkPhase.PLAYING
    for client in clients[:2]:
        assert client.saved_games.records[client.match.path].game == room.game
        assert len(client.saved_games.records) == room.round + 1


def test_every_order_of_request_move_accept_withdraw_and_flag_fall():
    endings = set()
    for order in permutations(["request", "move", "accept", "withdraw", "flag"]):
        world = World()
        black, white = world.pair(control=CLOCK)
        black.play("f6")
        steps = {
            "request": (black, wire.Propose(OfferKind.TAKEBACK, 0, 1)),
            "move": (white, wire.Act("a1", 0, 1)),
            "accept": (white, wire.Answer(OfferKind.TAKEBACK, True, 0, 1)),
            "withdraw": (black, wire.Answer(OfferKind.TAKEBACK, False, 0, 1)),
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
        assert black.match.game == white.match.game == room.game
        assert room.clock.remaining(Colour.BLACK, world.now) == 61
        assert 0 <= room.clock.remaining(Colour.WHITE, world.now) < 60
        endings.add(expected)
    assert len(endings) == 3


def random_request(random, codes, room):
    terms = creation(random.randrange(9), 3, random.choice(CONTROLS), listed=random.random() < 0.5)
    fields = to_builtins(terms, builtin_types=[bytes]) | {
        "t": random.choice([*list(TO_RELAY.kinds)[2:], "act", "act", "act", "join"]),
        "code": random.choice([*codes, "", "';DROP TABLE rooms"]),
        "epoch": room.epoch if room else 0,
        "ply": len(room.game.actions) if room else 3,
        "action": random.choice(["pass", "", "k11", *(r + n for r in "abcde" for n in "12345")]),
        "kind": random.choice(list(OfferKind)).value,
        "accept": random.random() < 0.7,
        "round": 0,
        "text": "\0hi",
        "id": 1,
        "on": True,
        "request": 1,
        "at": 0,
        "language": "fr",
        "key": "resign",
        "seat": room.seats[0].token_hash if room else bytes(32),
    }
    return decode(msgpack.packb(fields), TO_RELAY)


@pytest.mark.parametrize("seed", range(8))
def test_random_well_formed_requests_break_nothing(seed):
    random, world = Random(seed), World()
    clients = [world.enter(creation(number)) for number in range(4)]
    ledger = world.referee.ledger
    for _step in range(1500):
        client = random.choice(clients)
        if not client.peer:
            client.connect()
        codes = [*ledger.rooms, *world.store._query("SELECT code FROM rooms")]
        message = random_request(random, codes, ledger.rooms.get(client.peer.code))
        world.referee.receive(client.peer, message, world.now)
        world.now += random.choice([0.1] * 60 + [70, 70, 4000, 4000, 10**6])
        world.is_disk_full = random.random() < 0.1
        if random.random() < 0.5:
            world.commit()
        if random.random() < 0.05 or client.peer.is_gone:
            client.cut()
    world.is_disk_full = False
    world.commit()
    assert all(world.store.load(code) == room for code, room in ledger.rooms.items())
    attended = {client.peer.code for client in clients if client.peer}
    assert all(code in attended or ledger.rooms[code].listed for code in ledger.rooms)
    world.restart()
    assert world.referee.ledger.count == ledger.count


def played_pair():
    black, white = World().pair()
    for client, names in zip((black, white, black, white), ("f6", "a1 a3", "k6 k11", "a6")):  # noqa: B905
        client.play(names)
    return black, replace(black.last(wire.State), actions=SETUP.split())


@pytest.mark.parametrize(
    "lie",
    [
        {"actions": ["f6", "f6"]},
        {"actions": ["z9"]},
        {"result": wire.Outcome(winner=Colour.WHITE, ending=Ending.COUNT)},
        {"white": None, "actions": []},
        {"you": None},
        {"code": "OTHER"},
    ],
)
def test_a_client_refuses_a_state_that_breaks_the_rules(lie):
    black, state = played_pair()
    black.hear(replace(state, **lie))
    assert (black.match.phase, black.match.game) == (LinkPhase.FAILED, game_of(SETUP))
    assert not black.match._is_cancelled()


@pytest.mark.parametrize(
    "lie", [{"actions": []}, {"actions": ["a1"], "epoch": 1}, {"side": 3, "actions": []}]
)
def test_a_state_that_would_lose_play_goes_to_a_record_of_its_own(lie):
    black, state = played_pair()
    path = black.match.path
    black.hear(replace(state, **lie))
    assert black.match.path != path
    assert black.saved_games.records[path].game == game_of(SETUP)


def test_a_client_refuses_an_action_out_of_order():
    black, _white = World().pair()
    black.hear(wire.Played(0, 4, ["f6"]))
    assert (black.match.phase, black.match.game) == (LinkPhase.FAILED, game_of(""))


def test_a_stone_shows_at_once_and_a_resend_is_played_once():
    world = World()
    black, white = world.pair()
    black.match.play(parse_action("f6", 6), 0)
    assert (black.match.game, black.match.is_settled) == (game_of("f6"), False)
    black.up *= 3
    world.settle()
    assert (white.match.game, black.match.is_settled) == (game_of("f6"), True)


def test_a_stone_placed_while_the_link_is_down_arrives_after_it():
    world = World()
    black, white = world.pair()
    black.cut(relay_notices=False)
    black.play("f6")
    black.come_back()
    assert white.match.game == game_of("f6")


def test_rejoining_with_the_token_replaces_the_old_connection_at_once():
    world = World()
    black, _white = world.pair()
    again = Client(world, wire.Join(black.code, **seat(1)))
    world.settle()
    assert (again.match.seats, black.error, black.peer) == ((Colour.BLACK,), "replaced", None)


def test_a_line_of_chat_stays_its_speakers_through_a_rematch():
    world = World()
    ada, bob = world.pair()
    clients = (ada, bob, world.enter(wire.Watch(ada.code)))
    ada.match.say("Mine")
    ada.match.resign(world.now)
    world.settle()
    for client in (ada, bob):
        client.match.propose(OfferKind.REMATCH, world.now)
    world.settle()
    assert ada.match.seats == (Colour.WHITE,)
    assert [client.match.chat for client in clients] == [((Colour.WHITE, "Mine"),)] * 3
