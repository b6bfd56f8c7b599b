"""What the relay keeps, and what runs on, while players are away or it is down itself."""

import pytest

from game.rules import Colour
from game.rules.clock import DAY, TimeControl
from game.rules.offer import OfferKind
from net.protocol import messages as wire
from net.protocol.tokens import token_hash
from net.relay.limits import Limits
from tests.net.memory import World, creation, seat

DAYS = TimeControl.from_days(3)
HOUR = 3600


def peek(world, number):
    return world.enter(wire.Peek(5, token_hash(seat(number)["token"]))).last(wire.Glimpse)


def is_kept_for(world, client, seconds):
    world.wait(seconds - 1)
    was_kept = world.room(client)
    world.wait(2)
    return was_kept and not world.room(client)


@pytest.mark.parametrize(
    ("abilities", "is_finished", "life"),
    [((), True, HOUR), ((), False, 30 * DAY), (("absence",), False, 30 * DAY)],
)
def test_rooms_sleep_and_then_expire_once_nobody_is_there(abilities, is_finished, life):
    world = World()
    black, white = world.pair(abilities)
    if is_finished:
        black.say(wire.Resign(0))
    world.wait(10**7)
    black.leave()
    white.leave()
    assert not world.referee.ledger.rooms
    assert is_kept_for(world, black, life)


def test_a_restart_keeps_the_room_of_someone_who_had_waited_long():
    world = World()
    host = world.enter(creation())
    world.wait(5 * HOUR)
    world.enter(creation(2))
    world.restart(is_clean=False)
    assert is_kept_for(world, host, HOUR)


def test_a_restart_keeps_the_thinking_time_and_charges_nothing_until_the_mover_is_back():
    world = World()
    black, white = world.pair(control=TimeControl(60, 1))
    black.play("f6")
    for left in (40, 20):
        world.wait(20)
        world.restart()
        world.wait(500)
        black.come_back()
        assert black.last(wire.Presence).claim_in == 100_000
        white.come_back()
        assert black.match.clock.times(world.now) == (61, left)


def test_in_a_game_by_days_only_the_clock_can_lose_and_it_runs_through_sleep_and_restarts():
    world = World()
    black, white = world.pair(control=DAYS)
    world.wait(2 * DAY)
    black.play("f6")
    white.leave()
    world.wait(DAY)
    black.say(wire.Claim())
    assert (black.error, black.match.claim_at) == ("not-allowed", None)
    world.restart()
    world.wait(DAY)
    assert not world.referee.ledger.rooms
    assert peek(world, 2) == wire.Glimpse(5, wire.WhoseTurn.YOURS, "Player 1", 1, 1000 * DAY)
    assert (peek(world, 1).turn, peek(world, 3).turn) == (
        wire.WhoseTurn.THEIRS,
        wire.WhoseTurn.GONE,
    )
    world.wait(DAY)
    assert str(world.store.load(black.code).game.result) == "B+Time"
    assert peek(world, 2).turn is wire.WhoseTurn.ENDED


@pytest.mark.parametrize(("is_seen", "life"), [(True, HOUR), (False, 10 * DAY)])
def test_a_result_waits_until_both_have_seen_it(is_seen, life):
    world = World()
    black, white = world.pair(control=DAYS)
    white.leave()
    black.say(wire.Resign(0))
    black.leave()
    world.restart()
    world.wait(20 * DAY)
    if is_seen:
        white.come_back()
        assert str(white.match.game.result) == "W+Resign"
        white.leave()
    assert is_kept_for(world, black, life)


def test_chat_and_an_offer_wait_for_an_absent_player():
    world = World()
    black, white = world.pair(control=DAYS)
    white.leave()
    for number in range(25):
        world.wait(2)
        black.say(wire.Say(f"line {number}"))
    black.say(wire.Propose(OfferKind.DRAW, 0, 0))
    world.restart()
    assert peek(world, 2).unread == 20
    for _visit in range(2):
        white.come_back()
        white.leave()
    assert white.match.chat == tuple((Colour.BLACK, f"line {n}") for n in range(5, 25))
    assert white.match.offer.kind is OfferKind.DRAW


def test_an_open_game_by_days_stays_in_the_lobby_without_its_creator():
    world = World()
    host = world.enter(creation(control=DAYS, listed=True))
    host.leave()
    world.wait(5 * DAY)
    world.restart()
    world.wait(1)
    assert peek(world, 1).turn is wire.WhoseTurn.NO_OPPONENT
    assert world.enter(wire.Quick(**seat(2), side=6, days=3)).code == host.code
    assert peek(world, 1).left == 3000 * DAY
    host.come_back()
    assert host.match.names[Colour.WHITE] == "Player 2"


def test_a_start_reads_no_sleeping_room():
    world = World()
    for number in range(20):
        host = world.enter(creation(number, control=DAYS))
        host.leave()
    queries = []
    world.database.set_trace_callback(queries.append)
    world.restart()
    world.wait(HOUR)
    assert world.referee.ledger.count == 20
    assert not [query for query in queries if "FROM rooms" in query]
    assert world.enter(creation(19, control=DAYS)).code == host.code


def test_a_running_game_is_listed_only_while_somebody_is_in_it():
    world = World()
    black, white = world.pair((), listed=True)
    white.leave()
    assert len(world.enter(wire.ListMatches()).last(wire.Matches).matches) == 1
    black.leave()
    assert world.enter(wire.ListMatches()).last(wire.Matches).matches == []


def test_a_glimpse_tells_the_absent_player_when_the_win_can_be_claimed():
    world = World()
    _black, white = world.pair(control=TimeControl(3600, 0))
    white.leave()
    world.wait(8)
    assert (peek(world, 1).claim_in, peek(world, 2).claim_in) == (None, 52_000)


def test_chat_that_waited_through_a_rematch_keeps_its_speaker():
    world = World()
    first, second = world.pair()
    first.say(wire.Resign(0))
    for player in (first, second):
        player.say(wire.Propose(OfferKind.REMATCH, 0, 0))
    second.leave()
    first.say(wire.Say("Ready?"))
    second.come_back()
    assert second.last(wire.State).you is Colour.BLACK
    assert second.last(wire.Said) == wire.Said(Colour.WHITE, "Ready?")


@pytest.mark.parametrize(
    ("abilities", "played", "error"),
    [(("call-off",), "", "closed"), (("call-off",), "f6", "not-allowed"), ((), "", "not-allowed")],
)
def test_a_game_can_be_called_off_until_its_first_stone(abilities, played, error):
    world = World()
    black = world.enter(creation())
    white = world.enter(wire.Join(black.code, **seat(2)), abilities=abilities)
    black.play(played)
    white.say(wire.Leave())
    is_off = error == "closed"
    assert (white.error, black.error == "closed", not world.room(black)) == (error, is_off, is_off)


def test_a_look_takes_no_seat_and_a_wrong_one_is_a_guess():
    world = World(Limits(guess_burst=2))
    host = world.enter(creation(side=4, komi=1.5))
    for _look in range(3):
        found = world.enter(wire.LookUp(host.code)).last(wire.InvitationDetails)
    assert (found.black, found.white, found.side, found.komi) == ("Player 1", None, 4, 1.5)
    assert not world.room(host).is_started
    errors = [world.enter(wire.LookUp(code)).error for code in ("AAA", "AAA", host.code)]
    assert errors == ["wrong-code", "wrong-code", "guessing"]


def test_while_nothing_can_be_stored_no_clock_claim_or_expiry_runs():
    world = World()
    black, white = world.pair(control=TimeControl(30, 0))
    black.play("f6")
    black.leave()
    waiting = world.enter(creation(3))
    waiting.leave()
    world.wait(10)
    world.is_disk_full = True
    for seconds in (5, 2 * HOUR):
        world.wait(seconds)
    assert (white.match.clock.running, white.match.claim_at) == (None, None)
    world.is_disk_full = False
    world.wait(1)
    assert white.last(wire.State).clock == wire.Times(30_000, 20_000, Colour.WHITE)
    assert (white.last(wire.Presence).claim_in, world.referee.ledger.count) == (50_000, 2)
    world.wait(20)
    assert str(white.match.game.result) == "B+Time"
