"""Points are won on the board, and a seat is one person's."""

import shutil

import pytest

from game.club import orders
from game.club.wording import next_text, notices
from game.play.club import club_record
from game.rules import Colour, action_name
from game.rules.offer import OfferKind
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode
from net.protocol.readings import club_view
from tests.helpers import ROOT
from tests.net.club.evening import CODE, Device, Evening

PHONE = (*wire.PROGRAM_ABILITIES, wire.Ability.ROLL_CALL)


@pytest.fixture
def evening():
    return Evening()


def told(device):
    view = club_view(device.news, 0)
    return " ".join([*notices(view), next_text(view)])


def agree_a_draw(*two):
    for device in two:
        ply = len(device.evening.overview.boards[device.state.round].game.actions)
        device.say(wire.Propose(OfferKind.DRAW, device.state.epoch, ply))


def opponent(device):
    return getattr(device.state, device.state.you.other.value)


@pytest.mark.parametrize(("stones", "counts"), [(11, False), (12, True)])
def test_a_game_counts_from_turn_8(evening, stones, counts):
    ada, ben = evening.begin("Ada", "Ben")
    while len((game := evening.overview.boards[1].game).actions) < stones:
        mover = ada if game.position.mover is Colour.BLACK else ben
        mover.play(len(game.actions), action_name(game.position.legal_actions[-2]))
    assert (game.position.turn == 8) is counts
    ben.resign()
    assert (ada.you.row.points, ada.you.too_early) == (2 * counts, not counts)
    assert len(evening.overview.club.finished) == counts


def test_friends_who_agree_early_draws_get_no_points_and_other_opponents(evening):
    ada, ben, cy, di = evening.begin("Ada", "Ben", "Cy", "Di")
    evening.play_until_it_counts(cy, di)
    agree_a_draw(ada, ben)
    evening.wait(200)
    assert (ada.you.row.games, ada.you.playing) == (0, False)
    cy.resign()
    evening.wait(11)
    assert ada.you.playing and opponent(ada) != "Ben"


def test_whoever_was_let_down_is_paired_first_and_a_second_early_exit_means_a_break(evening):
    devices = evening.begin("Ada", "Ben", "Cy")
    (odd,) = [each for each in devices if not each.you.playing]
    quitter, stayer = [each for each in devices if each.you.playing]
    quitter.resign()
    evening.wait(11)
    assert (opponent(stayer), quitter.you.playing) == (odd.name, False)
    Device(evening, "Di")
    quitter.resign()
    assert "gave up early twice" in told(quitter)


def test_equal_results_share_a_place_until_one_is_corrected(evening):
    ada, ben = evening.begin("Ada", "Ben")
    evening.play_until_it_counts(ada, ben)
    agree_a_draw(ada, ben)
    assert [row.rank for row in ada.news.top] == [1, 1]
    evening.order(orders.CorrectResult(1, Colour.WHITE))
    assert [(row.rank, row.name, row.points) for row in ada.news.top] == [
        (1, "Ben", 2),
        (2, "Ada", 0),
    ]
    assert "corrected" in told(ada)
    club = evening.overview.club
    assert club_record(club, club.finished[0]).tag("Awarded") == "White"


def test_a_removal_can_be_undone(evening):
    ada, ben = evening.begin("Ada", "Ben")
    evening.play_until_it_counts(ada, ben)
    ada.resign()
    evening.order(orders.RemovePlayer(1))
    evening.order(orders.RestorePlayer(1))
    ben.connect(held=True)
    assert (ben.you.row.name, ben.you.row.points) == ("Ben", 2)


def test_after_the_start_a_second_seat_from_one_address_waits_for_the_organiser(evening):
    early = [Device(evening, name, machine="10.0.0.5") for name in ("Ada", "Ben")]
    evening.order(orders.StartClub())
    tab, other, own = (
        Device(evening, name, machine=machine)
        for name, machine in (("Tab", "10.0.0.5"), ("Cy", "10.0.0.6"), ("Teacher", ""))
    )
    assert [bool(each.you) for each in (*early, tab, other, own)] == [True, True, False, True, True]
    evening.order(orders.AnswerRequest(tab.news.asking, approve=False))
    assert (tab.you, tab.news.declined) == (None, True)
    tab.connect()
    evening.order(orders.LetAllIn(on=True))
    assert tab.you.row.name == "Tab" and Device(evening, "Di", machine="10.0.0.5").you


def test_a_phone_that_does_not_answer_is_not_paired_and_is_told_on_waking(evening):
    asleep, awake = Device(evening, "Ada", abilities=PHONE), Device(evening, "Ben", abilities=PHONE)
    cy = Device(evening, "Cy")
    evening.order(orders.StartClub())
    for _second in range(4):
        awake.say(wire.Here())
        evening.wait(1)
    assert (asleep.state, opponent(cy)) == (None, "Ben")
    asleep.say(wire.Here())
    assert "not paired while this device was asleep" in told(asleep)


def test_what_happened_while_away_comes_before_the_next_game(evening):
    ada, ben = evening.begin("Ada", "Ben")
    evening.play_until_it_counts(ada, ben)
    ben.leave()
    evening.wait(400)
    evening.wait(60)
    ben.connect()
    assert (ben.state.round, bool(ben.state.result), ben.you.playing) == (1, True, False)
    evening.wait(7)
    assert ben.you.playing


def test_the_first_stones_countdown_goes_on_across_a_reload(evening):
    ada, ben = evening.begin("Ada", "Ben")
    evening.wait(30)
    ada.connect()
    assert (ada.news.begin_in, ben.news.begin_in) == (pytest.approx(29_000, abs=1500), None)
    ada.play(0, "d4")
    assert ben.news.begin_in == pytest.approx(60_000, abs=1000)


def test_a_seat_is_asked_for_while_in_use_and_its_old_device_never_joins_anew(evening):
    zoe = Device(evening, "Zoe")
    phone = Device(evening, "zoe", "another")
    assert phone.news.seats == ("Zoe",) and "Here you are called zoe 2." in told(phone)
    phone.say(wire.ReclaimSeat(CODE, "Zoe", phone.token))
    phone.say(wire.CancelRequest())
    assert evening.overview.requests == ()
    phone.say(wire.ReclaimSeat(CODE, "Zoe", phone.token))
    evening.order(orders.AnswerRequest(phone.news.asking, approve=True))
    assert zoe.error is ErrorCode.REPLACED
    zoe.connect()
    assert (zoe.you, zoe.news.players) == (None, 1) and "has moved" in told(zoe)


def test_a_device_that_reconnects_leaves_the_seat_with_the_one_that_took_it(evening):
    first, second = Device(evening, "Ada"), Device(evening, "Ada")
    second.leave()
    second.connect(device=2)
    first.connect(device=1, held=True, resumes=True)
    assert (first.error, second.error) == (ErrorCode.REPLACED, None)


def test_names_that_look_alike_are_told_apart_and_can_be_mended(evening):
    names = ("Zoë", "Zoe\u0308", "\u3164", "Ada", "\u0410da", "Al", "AI")
    devices = [Device(evening, name, str(number)) for number, name in enumerate(names)]
    shown = [each.you.row.name for each in devices]
    assert shown == ["Zoë", "Zoë 2", "Player 3", "Ada", "\u0410da 2", "Al", "AI 2"]
    devices[1].say(wire.Rename("Zoe B"))
    assert (devices[1].you.row.name, devices[1].you.renamed) == ("Zoe B", False)
    evening.order(orders.RenamePlayer(1, "Zoe"))
    devices[1].say(wire.Rename("Rude"))
    assert (devices[1].you.row.name, devices[1].error) == ("Zoe", ErrorCode.NOT_ALLOWED)


def test_a_new_name_is_told_until_a_game_has_been_played_with_it(evening):
    ada, ben = evening.begin("Ada", "Ben")
    evening.play_until_it_counts(ada, ben)
    ben.resign()
    evening.order(orders.RenamePlayer(1, "Benjamin"))
    assert "Here you are called Benjamin." in told(ben)
    evening.wait(10)
    ben.resign()
    assert "called" not in told(ben)


def test_a_newcomer_who_was_turned_away_cannot_keep_asking(evening):
    Device(evening, "Ada", machine="10.0.0.2")
    evening.order(orders.StartClub())
    second = Device(evening, "Bo", machine="10.0.0.2")
    evening.order(orders.AnswerRequest(second.news.asking, approve=False))
    second.say(wire.Join(CODE, "Bo", second.token))
    assert not (evening.overview.requests or second.news.open)


@pytest.mark.parametrize(
    ("first", "second"),
    [("Вера", "вера"), ("Νίκος", "νίκος"), ("Al", "A1"), ("Zoë", "Z\u043e\u0451")],
)
def test_names_that_look_alike_in_any_script_are_told_apart(evening, first, second):
    Device(evening, first)
    assert Device(evening, second).you.row.name == f"{second} 2"


def test_a_club_of_version_2_opens_whole(tmp_path):
    evening = Evening(shutil.copy(ROOT / "tests/data/v4/club-relay.sqlite3", tmp_path))
    assert [row.points for row in Device(evening, "Ada").news.top] == [1, 1, 0, 0]
    assert Device(evening, "Di").you.too_early


@pytest.mark.parametrize("name", ["\U0001d159", "\u0301\u0301"])
def test_a_name_with_nothing_to_read_is_replaced(evening, name):
    assert Device(evening, name).you.row.name == "Player 1"
