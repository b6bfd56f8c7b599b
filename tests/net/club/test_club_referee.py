import ipaddress
import shutil
from random import Random

import pytest

from game.club import orders
from game.club.view import ClubPhase, LastGame
from game.rules import Colour, Ending, action_name
from game.storage.clubs import latest_club
from net.club.ledger import unpack_club
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode
from net.protocol.invite import address_group
from net.reach.addresses import is_local
from net.relay.attendance import Peer
from net.relay.ledger import StoreError
from net.relay.limits import Limits
from tests.helpers import ROOT
from tests.net.club.evening import CODE, TERMS, Device, Evening

SAMPLE = ROOT / "tests/data/v3/club/club-relays" / CODE


@pytest.fixture
def evening():
    return Evening()


def test_a_game_arrives_counts_and_is_followed_by_another(evening):
    ada, ben = evening.begin("Ada", "Ben")
    assert (ada.state.code, ada.state.you, ada.state.komi) == (CODE, Colour.BLACK, 1)
    ada.play(0, "d4")
    assert ben.last(wire.Played).actions == ["d4"]
    evening.play_until_it_counts(ada, ben)
    ben.resign()
    assert (ada.you.last, ada.you.row.points, ben.you.row.rank) == (LastGame.WON, 2, 2)
    first = ada.state
    evening.wait(10)
    assert (ada.state.round, ada.state.you, ada.state.actions) == (2, Colour.WHITE, [])
    ben.say(wire.Act("d4", first.epoch, 0))
    assert ben.error is ErrorCode.STALE
    assert list(evening.referee.ledger.rooms) == [f"{CODE}-2"]


def test_games_that_have_begun_are_finished_and_count(evening):
    ada, ben = evening.begin("Ada", "Ben")
    evening.order(orders.EndEarly())
    assert ada.news.phase is ClubPhase.FINISHING
    evening.play_until_it_counts(ada, ben)
    ada.resign()
    assert (ada.news.phase, ada.news.top[0].name) == (ClubPhase.OVER, "Ben")
    assert Device(evening, "Late").you is None
    evening.order(orders.AddTime(300))
    assert ben.news.phase is ClubPhase.OVER


def test_added_time_reopens_the_pairing_and_a_pause_holds_it(evening):
    ada, _ben = evening.begin("Ada", "Ben")
    evening.order(orders.EndEarly())
    evening.order(orders.AddTime(300))
    assert ada.news.left == pytest.approx(300_000, abs=1000)
    evening.order(orders.PausePairing(on=True))
    ada.resign()
    evening.wait(20)
    assert (ada.news.phase, ada.you.playing) == (ClubPhase.PAUSED, False)
    evening.order(orders.PausePairing(on=False))
    assert ada.you.playing


@pytest.mark.parametrize("stones", [0, 1])
def test_whoever_has_not_begun_after_a_minute_loses_and_is_put_on_a_break(evening, stones):
    devices = evening.begin("Ada", "Ben")
    if stones:
        evening.wait(30)
        devices[0].play(0, "d4")
    late, other = devices[stones], devices[1 - stones]
    evening.wait(55)
    assert late.you.playing
    evening.wait(5)
    assert late.state.result.ending is Ending.FORFEIT
    assert (late.you.missed, late.you.on_break, other.you.on_break) == (True, True, False)
    evening.wait(20)
    assert not other.you.playing
    late.say(wire.TakeBreak(on=False))
    assert other.you.playing


def test_the_odd_one_practises_until_an_opponent_is_free(evening):
    ada, ben, cy = evening.begin("Ada", "Ben", "Cy")
    odd = next(each for each in (ada, ben, cy) if not each.you.playing)
    assert odd.you.may_practise
    odd.say(wire.Practise())
    odd.play(0, "d4")
    evening.wait(1)
    assert odd.last(wire.Played).ply == 1
    assert len(odd.last(wire.Presence).present) == 2
    Device(evening, "Di")
    assert odd.error is ErrorCode.CLOSED
    assert (odd.you.practice, odd.you.last, odd.you.row.games) == (False, None, 0)
    assert {odd.state.black, odd.state.white} == {odd.name, "Di"}


def test_a_power_cut_loses_no_player_result_or_stone(evening):
    ada, ben, cy, _di = evening.begin("Ada", "Ben", "Cy", "Di")
    cy.resign()
    ada.play(0, "d4")
    ben.play(1, "a1")
    evening.wait(20)
    before = evening.overview.club.standings, ada.news.left, evening.now
    evening.restart()
    evening.wait(30)
    assert evening.overview.club.standings == before[0]
    ben.connect()
    assert ben.state.actions == ["d4", "a1"]
    assert ben.state.clock.white == pytest.approx(279_000, abs=2000)
    cy.connect()
    assert (cy.state.result.winner, cy.you.playing) == (Colour.WHITE, False)


def test_a_clock_runs_again_if_its_player_never_returns_after_a_restart(evening):
    ada, ben = evening.begin("Ada", "Ben")
    ada.play(0, "d4")
    ben.play(1, "a1")
    evening.restart()
    ada.connect()
    evening.wait(121)
    evening.wait(300)
    assert ada.state.result == wire.Outcome(winner=Colour.BLACK, ending=Ending.TIME)


def test_nothing_is_told_that_the_disk_has_refused(evening):
    ada, ben = evening.begin("Ada", "Ben")
    evening.play_until_it_counts(ada, ben)
    evening.is_disk_full = True
    ben.resign()
    assert (ben.error, ben.state.result, ada.you.row.points) == (ErrorCode.STORAGE, None, 0)
    assert Device(evening, "Cy").last(wire.Error).fatal
    assert evening.overview.is_disk_failing
    evening.is_disk_full = False
    ben.resign()
    assert (ada.you.row.points, ada.news.players, evening.overview.is_disk_failing) == (2, 2, False)


def test_a_full_disk_costs_nobody_their_first_minute_and_the_club_no_time(evening):
    ada, _ben = evening.begin("Ada", "Ben")
    left, evening.is_disk_full = ada.news.left, True
    for _step in range(40):
        evening.wait(5)
    evening.is_disk_full = False
    evening.wait()
    assert (ada.you.playing, ada.news.left) == (True, pytest.approx(left, abs=5000))
    ada.play(0, "d4")
    assert ada.last(wire.Played).actions == ["d4"]


def test_orders_wait_for_the_disk_and_one_that_is_too_late_is_counted(evening):
    ada, _ben = evening.begin("Ada", "Ben")
    ada.leave()
    phone = Device(evening, "Ada", "another")
    phone.say(wire.ReclaimSeat(CODE, "Ada", phone.token))
    evening.is_disk_full = True
    evening.order(orders.AnswerRequest(phone.news.asking, approve=True))
    for order in (orders.OpenDoor(on=False), orders.RenamePlayer(0, "Di"), orders.CallOffGame(9)):
        evening.order(order)
    assert (evening.overview.orders_done, phone.news.open, phone.news.asking) == (1, True, 1)
    evening.is_disk_full = False
    evening.wait()
    assert (phone.news.open, phone.you.row.name, phone.news.asking) == (False, "Di", 0)
    assert (evening.overview.orders_done, evening.overview.orders_refused) == (5, 1)


def test_a_lost_seat_comes_back_only_with_the_organisers_approval(evening):
    ada, ben = evening.begin("Ada", "Ben")
    ada.play(0, "d4")
    ada.leave()
    phone = Device(evening, "Ada", "another")
    assert (phone.you.row.name, phone.news.away) == ("Ada 2", ("Ada",))
    for approve in (False, True):
        phone.say(wire.ReclaimSeat(CODE, "Ada", phone.token))
        assert evening.overview.requests == ((phone.news.asking, 0, ""),)
        evening.order(orders.AnswerRequest(phone.news.asking, approve))
        assert phone.news.declined is not approve
    assert (phone.you.row.name, phone.state.actions, ben.news.players) == ("Ada", ["d4"], 2)
    evening.order(orders.OpenDoor(on=False))
    ada.connect()
    assert (ada.you, ada.state, ada.news.open) == (None, None, False)


def test_requests_and_onlookers_are_limited(evening):
    ada, ben = evening.begin("Ada", "Ben")
    for turn in range(30):
        evening.referee.receive(ada.peer, wire.TakeBreak(on=turn % 2 == 0), evening.now)
    onlookers = [Peer("there", wire.PROGRAM_ABILITIES) for _each in range(Limits.spectators + 1)]
    for peer in onlookers:
        evening.referee.receive(peer, wire.Watch(CODE), evening.now)
    evening.wait()
    assert (ada.error, ben.error) == (ErrorCode.TOO_FAST, None)
    assert [peer for peer in onlookers if peer.is_gone] == onlookers[-1:]


def test_a_second_connection_takes_the_seat(evening):
    (first,) = evening.begin("Ada")
    second = Device(evening, "Whoever", "Ada")
    assert (first.error, second.you.row.name) == (ErrorCode.REPLACED, "Ada")


def test_the_organiser_renames_removes_decides_and_calls_off(evening):
    ada, rude, cy, di, ed, flo = evening.begin("Ada", "Rude", "Cy", "Di", "Ed", "Flo")
    evening.play_until_it_counts(ada, rude)
    evening.play_until_it_counts(cy, di)
    evening.order(orders.RenamePlayer(1, "Rudi"))
    assert (ada.state.white, rude.you.row.name) == ("Rudi", "Rudi")
    evening.order(orders.RemovePlayer(1))
    assert (rude.error, ada.you.last, ada.state.white) == (ErrorCode.CLOSED, "won", "Player 2")
    rude.connect()
    assert (rude.error, rude.news) == (ErrorCode.CLOSED, None)
    evening.order(orders.DecideGame(cy.state.round, None))
    assert (di.state.result, di.you.row.points) == (wire.Outcome(ending=Ending.FORFEIT), 1)
    evening.order(orders.CallOffGame(ed.state.round))
    assert (flo.error, flo.you.game, flo.you.last) == (ErrorCode.CLOSED, 0, LastGame.CALLED_OFF)
    assert len(evening.overview.club.finished) == 2


def test_typing_is_off_until_allowed_and_a_match_s_other_requests_stay_so(evening):
    ada, ben = evening.begin("Ada", "Ben")
    ben.leave()
    evening.wait(40)
    offer = wire.Propose(wire.OfferKind.TAKEBACK, 1, 0)
    for message in (wire.Say("hi"), wire.Leave(), wire.Claim(), offer):
        ada.heard.clear()
        ada.say(message)
        assert ada.error is ErrorCode.NOT_ALLOWED
    ada.say(wire.Say("Good luck!"))
    ben.connect()
    assert (ada.last(wire.Said).text, ada.last(wire.Presence).phrases_only) == ("Good luck!", True)
    evening.order(orders.AllowChat(on=True))
    assert not ada.last(wire.Presence).phrases_only
    ada.say(wire.Say("hi"))
    assert ada.last(wire.Said).text == "hi"


@pytest.mark.parametrize("abilities", [(), ("komi", "days", "outlook", "absence")])
def test_a_released_client_is_refused_with_version(evening, abilities):
    assert Device(evening, "Ada", abilities=abilities).error is ErrorCode.VERSION
    assert evening.overview.club.players == []


def random_order(random, overview):
    entrant = random.randrange(len(overview.club.entrants))
    game = random.choice([0, *overview.boards])
    return random.choice(
        [
            orders.CallOffGame(game),
            orders.DecideGame(game, random.choice([*Colour, None])),
            orders.RenamePlayer(entrant, random.choice("ABC")),
            orders.RemovePlayer(entrant) if random.random() < 0.2 else orders.AddTime(60),
            orders.PausePairing(random.random() < 0.2),
            *(orders.AnswerRequest(request.number, True) for request in 3 * overview.requests),
        ]
    )


def random_message(random, device, overview):
    if board := device.state and overview.boards.get(device.state.round):
        action = action_name(random.choice(board.game.position.legal_actions))
        act = wire.Act(action, device.state.epoch, len(board.game.actions))
        return random.choice([act, act, act, wire.Resign(device.state.round)])
    wanted = random.choice(overview.club.entrants).name
    rest = wire.TakeBreak(random.random() < 0.3)
    return random.choice([rest, wire.Practise(), wire.ReclaimSeat(CODE, wanted, device.token)])


@pytest.mark.parametrize("seed", range(8))
def test_whatever_happens_everyone_is_in_their_own_game_and_no_result_is_lost(
    evening, seed, monkeypatch
):
    monkeypatch.setattr("game.club.state.first_counted_turn", lambda _side: 2)
    random, devices = Random(seed), evening.begin(*"ABCDEFG")
    for step in range(300):
        device, finished = random.choice(devices), evening.overview.club.finished
        evening.is_disk_full = random.random() < 0.1
        event = random.choices("morwlnx", [30, 6, 8, 8, 2, 1, 0.5])[0]
        if event == "m" and device.peer in evening.devices:
            device.say(random_message(random, device, evening.overview))
        elif event == "o":
            evening.order(random_order(random, evening.overview))
        elif event == "r":
            device.connect()
        elif event == "l" and device.peer in evening.devices:
            device.leave()
        elif event == "n":
            devices.append(Device(evening, device.name, f"new {step}"))
        elif event == "x":
            evening.restart()
        evening.is_disk_full = False
        evening.wait(20 * (event == "w"))
        club = evening.overview.club
        assert club.finished[: len(finished)] == finished
        playing = [number for game in club.live for number in game.players if number >= 0]
        assert len(playing) == len(set(playing))
        assert not any(club.entrants[number].is_removed for number in playing)
        for each in devices:
            if (
                each.peer in evening.devices
                and not each.peer.is_gone
                and each.you
                and each.you.game
            ):
                assert each.state.round == each.you.game
                assert getattr(each.state, each.state.you.value) == each.you.row.name
                assert bool(each.state.result) is not each.you.playing
    assert len(club.finished) + len(club.voided) > 3


@pytest.mark.parametrize(
    ("host", "is_let_in"),
    [
        *(
            (host, True)
            for host in ("127.0.0.1", "::1", "::ffff:10.1.2.3", "172.31.0.9", "fd00::5")
        ),
        *((host, True) for host in ("192.168.9.9", "fe80::1", "198.51.100.7", "2001:db8:1::7")),
        *((host, False) for host in ("198.51.101.7", "203.0.113.5", "100.64.0.1", "172.32.0.1")),
        *((host, False) for host in ("2001:db8:2::7", "::ffff:203.0.113.5", "?")),
    ],
)
def test_only_private_addresses_and_this_machines_networks_are_let_in(host, is_let_in):
    own = [ipaddress.ip_network("198.51.100.0/24"), ipaddress.ip_network("2001:db8:1::/64")]
    assert is_local(address_group(host), lambda: own) is is_let_in


def test_a_club_stored_by_1_2_opens_whole(tmp_path):
    evening = Evening(shutil.copy(SAMPLE / "relay.sqlite3", tmp_path))
    assert latest_club(SAMPLE.parents[1]).terms == TERMS
    ben = Device(evening, "Ben")
    assert (ben.news.name, ben.state.actions) == ("Chess room", ["d4"])
    assert [(row.name, row.points) for row in ben.news.top[:2]] == [("Di", 2), ("Cy", 0)]


@pytest.mark.parametrize(
    ("packed", "cause"), [(b"\x92\x03\x80", "newer"), (b"\x92\x01", "damaged")]
)
def test_a_club_that_cannot_be_read_says_why(packed, cause):
    with pytest.raises(StoreError, match=cause):
        unpack_club(packed)
