import csv
import shutil
from contextlib import closing

import pygame
import pytest

from game.club import orders
from game.club.terms import ClubTerms
from game.rules import Colour
from game.storage.clubs import latest_club, saved_clubs
from game.ui.screens.club.member import MemberScreen
from game.ui.screens.club.organiser import OrganiserScreen
from game.ui.screens.club.paging import AutoPages
from game.ui.screens.game.screen import GameScreen
from game.ui.screens.review import ReviewScreen
from tools.harness.crowd import Crowd


@pytest.fixture
def crowd(tmp_path):
    with closing(Crowd(tmp_path / "crowd")) as crowd:
        yield crowd


def until(window, crowd, holds):
    window.until(lambda: (crowd.play(), holds())[1])
    window.send()


def is_at(window, kind):
    return lambda: isinstance(window.screen, kind)


def test_an_organiser_plays_a_computer_leaves_continues_and_reviews(window, crowd):
    window.app.routes.set_up_club()
    window.send()
    window.press("open")
    running = window.screen.running
    window.until(lambda: running.overview)
    window.press("controls", "computer", "back")
    window.until(lambda: "1 player" in window.text)  # first to join, so Black
    window.press("play")
    window.type("Teacher")
    window.until(lambda: "2 players" in window.text)
    window.press("start")
    window.until(is_at(window, GameScreen))
    match = window.screen.match
    window.until(lambda: match.is_my_turn)
    assert len(match.game.actions) == 1  # the computer's, as Black
    assert {"controls", "break", "device"} & {each.key for each in window.screen.scene().menu} == {
        "controls",
        "break",
    }

    window.app.routes.return_to_title()
    assert isinstance(window.screen, OrganiserScreen)
    window.send()
    window.press("leave", "confirm")
    assert running.relay.process.exitcode == 0
    window.press("club")
    window.until(is_at(window, GameScreen))
    assert window.screen.match.game == match.game
    running = window.app.routes.screens[1].running

    match = window.screen.match
    while len(match.game.actions) < 13:
        window.until(lambda: match.is_my_turn and match.is_settled)
        match.play(match.game.position.legal_actions[0], window.now)
    match.resign(window.now)
    running.send(orders.EndEarly())
    window.until(lambda: saved_clubs(window.app.services.home)[0].is_over)
    window.until(lambda: running.overview.club.is_over)
    window.send()
    window.until(lambda: window.skip(1) or "Button wins!" in window.text)
    with (running.results / "standings.csv").open(encoding="utf-8-sig") as file:
        assert [(row["name"], row["points"]) for row in csv.DictReader(file)] == [
            ("Button", "2"),
            ("Teacher", "0"),
        ]
    window.press("games", "game-1")
    assert isinstance(window.screen, ReviewScreen)


def test_a_player_keeps_their_seat_and_no_game_that_was_called_off(window, crowd):
    with closing(crowd.network.open_club(ClubTerms(side=3, start_at=2))) as running:
        window.app.routes.join(running.link, "Mia", watch=False)
        window.until(is_at(window, MemberScreen))
        assert "No triangles" in window.text
        window.key(pygame.K_ESCAPE)
        window.app.routes.join(running.link, "Mia", watch=False)
        window.until(is_at(window, MemberScreen))
        crowd.join(running.invite, ["Ben"])
        until(window, crowd, is_at(window, GameScreen))
        club = window.app.routes.screens[-2].seat.view
        assert (club.players, club.you.row.name) == (2, "Mia")
        window.type("c3")
        until(window, crowd, lambda: crowd.matches[0].game.actions)
        window.press("chat", "😄")
        assert not {"line", "takeback"} & {each.key for each in window.app.frame.controls}
        window.until(lambda: "Mia: Laughing" in window.text)
        running.send(orders.AllowChat(on=True))
        window.until(lambda: "Write, then press Enter" in window.text)

        running.send(orders.CallOffGame(1))
        window.until(lambda: "Your last game was called off." in window.text)
        assert window.app.services.games.paths() == []
        running.send(orders.RemovePlayer(0))
        window.until(lambda: "The organiser has removed you." in window.text)
        window.key(pygame.K_ESCAPE)
        assert list(window.app.services.home.glob("seats/*.json"))  # the removal can be undone


def test_a_relay_that_dies_is_started_again_with_everything(crowd, window):
    running = window.app.services.network.open_club(ClubTerms(side=4, start_at=2))
    window.app.routes.run_club(running)
    crowd.join(running.invite, ["Ada", "Ben"])
    window.until(lambda: crowd.play(5))
    running.relay.process.kill()
    window.until(lambda: crowd.play(9))
    window.until(lambda: len(running.overview.boards[1].game.actions) >= 9)
    assert running.overview.boards[1].game.actions[:5] == crowd.matches[0].game.actions[:5]


def test_an_empty_club_leaves_nothing_to_continue(window):
    running = window.app.services.network.open_club(ClubTerms())
    window.app.routes.run_club(running)
    window.send()
    window.until(lambda: running.overview)
    assert window.screen.focus == "start"
    window.press("leave")
    assert (latest_club(window.app.services.home), running.results.exists()) == (None, False)


def test_past_clubs_stay_listed_and_each_opens_or_goes_on(window, crowd):
    network, home = window.app.services.network, window.app.services.home
    with closing(network.open_club(ClubTerms("Left", side=3))) as left:
        window.until(lambda: left.poll(window.now) or left.overview)
        assert latest_club(home) is None  # it is running
    with closing(network.open_club(ClubTerms("Done", side=4, start_at=2))) as done:
        crowd.join(done.invite, ["Ada", "Ben"])
        window.until(lambda: crowd.play(13))
        done.send(orders.DecideGame(1, Colour.BLACK))
        done.send(orders.EndEarly())
        window.until(lambda: saved_clubs(home)[0].is_over)
        shutil.rmtree(done.results)
    assert len(list(done.results.iterdir())) == 2
    window.app.routes.set_up_club()
    window.send()
    window.press("open")
    window.until(lambda: window.screen.running.overview)
    window.press("leave")
    for row, shown in (("club-0", "wins!"), ("club-1", "Left")):
        window.app.routes.set_up_club()
        window.send()
        assert "Done" in window.text
        window.press("past", row)
        window.until(lambda: window.skip(1) or shown in window.text)  # noqa: B023
        window.app.routes.remove(window.screen)


def test_an_order_that_comes_too_late_is_refused_in_sight_and_none_dies_with_the_relay(window):
    running = window.app.services.network.open_club(ClubTerms())
    window.app.routes.run_club(running)
    running.send(orders.CallOffGame(7))
    window.until(lambda: "That was not done" in window.text)
    running.relay.process.kill()
    running.send(orders.OpenDoor(on=False))
    window.until(lambda: "The door is closed" in window.text and not running.waiting_orders)


def test_someone_who_waits_at_a_closed_door_gets_in_when_it_opens(window, crowd):
    running = window.app.services.network.open_club(ClubTerms())
    window.app.routes.run_club(running)
    running.send(orders.OpenDoor(on=False))
    window.until(lambda: "The door is closed" in window.text)
    crowd.join(running.invite, ["Ada"])
    assert crowd.players[0].club.view.you is None
    window.press("controls", "door")
    until(window, crowd, lambda: "Ada" in window.text)


def test_every_page_comes_by_itself_with_the_leaders_kept(window):
    pages, items = AutoPages(lambda item: item), list("abcdefgh")

    def shown_after(seconds):
        window.skip(seconds)
        pages.shown(window.app.frame, items, 4, kept=1)
        window.skip(0.5)
        return "".join(pages.shown(window.app.frame, items, 4, kept=1))

    assert [shown_after(10) for _page in range(4)] == ["abcd", "aefg", "ah", "abcd"]
