"""Seats on the disk, with several windows, and with many games at once."""

import time

import pytest

from game.play.remote import LinkPhase, NetworkError, Terms
from game.play.your_move import SeatStatus
from game.record import read_record
from game.rules.clock import DAY, TimeControl
from net.client import held_seats
from net.client.seats import SavedSeat, read_seat, seat_path
from net.protocol.invite import parse_invite
from tests.helpers import DATA, eventually, game_of

DAYS = TimeControl.from_days(3)


@pytest.mark.parametrize(
    ("text", "problem"),
    [("", "cannot be read"), ("{}", "cannot be read"), ('{"version": 9}', "newer version")],
)
def test_an_unreadable_seat_is_never_taken_for_none(relays, players, tmp_path, text, problem):
    _host, guest = players.pair(relays().address)
    players.close(guest)
    (file := seat_path(tmp_path / "bob", guest.path)).write_text(text)
    with pytest.raises(NetworkError, match=problem):
        players.resume("bob", guest)
    assert file.read_text() == text


def test_a_seat_that_could_not_be_saved_is_tried_again(relays, players, tmp_path):
    (tmp_path / "ada").mkdir()
    (blocker := tmp_path / "ada" / "seats").write_text("")
    notices = []
    ada = players.service("ada", notify=notices.append)
    host = players.add(ada.create(str(relays().address), "Ada", Terms()))
    assert "Could not save" in notices[0]
    blocker.unlink()
    host.poll(time.monotonic() + 3)
    assert read_seat(seat_path(tmp_path / "ada", host.path)).invite == host.invite


@pytest.mark.parametrize("is_finished", [True, False])
def test_closing_the_first_window_undoes_nothing_of_the_second(
    relays, players, tmp_path, is_finished
):
    _host, first = players.pair(relays().address, control=TimeControl(600, 0))
    players.play("f6")
    first._store.flush()
    players.matches.remove(first)
    second = players.resume("bob", first)
    players.play("a1 a3")
    if is_finished:
        second.resign(time.monotonic())
        players.until(lambda: second.game.result)
    players.close(second)
    saved = second.path.read_bytes()
    first.close(time.monotonic())
    assert (list(second.path.parent.iterdir()), second.path.read_bytes()) == ([second.path], saved)
    assert seat_path(tmp_path / "bob", second.path).exists() != is_finished


def test_a_waiting_window_that_was_replaced_cancels_nothing(relays, players):
    first = players.add(players.service("ada").create(str(relays().address), "Ada", Terms()))
    first._store.flush()
    second = players.resume("ada", first)
    players.until(lambda: first.phase is LinkPhase.FAILED)
    players.close(first)
    assert players.resume("ada", second).phase is LinkPhase.WAITING


def test_an_invite_by_days_stays_open_until_it_is_abandoned(relays, players, tmp_path):
    relay = relays()
    host = players.add(players.service("ada").create(str(relay.address), "", Terms(control=DAYS)))
    players.close(host)
    host = players.resume("ada", host)
    assert (host.phase, host.is_by_days, host.is_live_and_timed) == (LinkPhase.WAITING, True, False)
    host.abandon()
    players.close(host)
    assert not list(tmp_path.glob("ada/*/*"))
    eventually(lambda: not relay.relay.referee.ledger.count)


def test_the_watch_says_where_it_is_your_move_and_when_a_turn_arrives(relays, players, monkeypatch):
    monkeypatch.setattr(held_seats, "ASKING_SECONDS", 0.01)
    monkeypatch.setattr(held_seats, "_FIRST_SECONDS", 0.01)
    relay, ada = relays(), players.service("ada")
    waiting = players.add(ada.create(str(relay.address), "Ada", Terms(control=DAYS)))
    players.close(waiting)
    host, guest = players.pair(relay.address, control=DAYS)
    players.play("f6")
    players.close(host)
    watch = ada.seat_watch()
    eventually(lambda: len(watch.news) == 2)
    assert watch.news[waiting.path].status is SeatStatus.NO_OPPONENT
    assert (watch.news[host.path].status, watch.poll()) == (SeatStatus.THEIR_MOVE, [])
    guest.say("Over to you")
    players.play("a1 a3")
    (news,) = eventually(watch.poll)
    assert news[:3] == (host.path, "Bob", SeatStatus.YOUR_MOVE)
    assert (news.unread, round((news.deadline - time.monotonic()) / DAY)) == (1, 3)
    guest.resign(time.monotonic())
    assert eventually(watch.poll)[0].status is SeatStatus.ENDED
    host = players.add(ada.resume(host.path, read_record(host.path)))
    assert host.game.actions == game_of("f6 a1 a3").actions
    assert str(host.game.result) == "B+Resign"
    eventually(lambda: host.path not in watch.news)
    relay.close()
    eventually(lambda: watch.news[waiting.path].status is SeatStatus.UNKNOWN)
    assert watch.news[waiting.path].is_by_days
    watch.close()


def test_a_seat_of_each_format_opens():
    first, second = (read_seat(DATA / folder / "seat.json") for folder in ("v3", "v4"))
    assert (first.is_on_internet, first.relay_key, first.port) == (True, "", 29192)
    assert len(parse_invite(first.invite).addresses) == 2
    assert (second.secret, second.relay_key) == (bytes([2]) * 32, "ABCDEFGHIJKLMNOPQRSTUVW234")


@pytest.mark.parametrize(
    ("held", "given", "is_trusted"),
    [
        ("tls://good.example:5", "tls://good.example:443", True),
        ("tls://good.example:5", "tls://other.example:5", False),
        ("tls://good.example:5", "good.example:5", False),
        ("good.example:5", "tls://good.example:5", True),
        ("good.example:5", "tls://good.example:5+other.example:5", False),
        ("good.example:5", f"other.example:5+{'A' * 26}", True),
        ("good.example:5", f"good.example:5+{'B' * 26}", False),
    ],
)
def test_a_token_goes_only_by_an_invite_that_leads_to_its_own_relay(held, given, is_trusted):
    seat = SavedSeat(f"{held}/ACDEFHJ", "" if "tls" in held else "A" * 26)
    assert seat.is_reached_by(parse_invite(f"{given}/ACDEFHJ")) is is_trusted


def test_an_invite_to_a_relay_on_the_internet_carries_its_key(relays, players, monkeypatch):
    monkeypatch.setattr("net.client.online_match.is_nearby", lambda _host: False)
    host = players.add(players.service("ada").create(str(relays().address), "Ada", Terms()))
    assert parse_invite(host.link).key == host._link.key != ""
