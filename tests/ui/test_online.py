import pygame
import pytest

from game.rules import Colour
from net.relay.limits import Limits
from tests.helpers import game_of


def both_until(host, guest, condition):
    def check():
        guest.send()
        return condition()

    host.until(check)


@pytest.fixture
def pair(windows, tmp_path):
    return windows(tmp_path / "ada"), windows(tmp_path / "bob")


def test_host_join_play_chat_take_back_and_continue(pair):
    host, guest = pair
    host.press("online", "host")
    host.until(lambda: "Waiting for your opponent" in host.text)
    host.press("copy")
    guest.press("online", "paste", "join")
    both_until(host, guest, lambda: all(hasattr(window.screen, "pane") for window in pair))
    guest.type("a1")
    assert "It is not your turn." in guest.text
    host.type("f6")
    host.key(pygame.K_F2)
    assert "Hints and analysis are off" in host.text
    host.press("chat", "Good luck!", "takeback")
    both_until(
        host, guest, lambda: "Black: Good luck!" in guest.text and "asks to take" in guest.text
    )
    guest.press("accept", "chat", "mute")
    assert "Good luck!" not in guest.text
    both_until(host, guest, lambda: not host.screen.match.game.actions)
    host.type("c3")
    host.press("menu", "leave")
    guest.until(lambda: "Reconnecting" in guest.text)
    guest.type("a1")
    host.press("continue")
    both_until(host, guest, lambda: host.screen.match.game == game_of("c3 a1"))
    guest.press("menu", "resign", "confirm")
    both_until(host, guest, lambda: "Black wins by resignation" in host.text)
    host.press("next", "review")
    both_until(host, guest, lambda: "would like a rematch" in guest.text)
    guest.press("accept")
    both_until(host, guest, lambda: guest.screen.match.seats == (Colour.BLACK,))
    host.until(lambda: "Next mistake" not in host.text)
    assert len(guest.app.services.games.paths()) == 2


def test_a_relays_lobby_pairs_players_and_the_one_who_stayed_claims_the_win(pair, relays):
    relay, (ada, bob) = relays(limits=Limits(claim_seconds=0.5)), pair
    ada.press("online", "relay")
    ada.type(str(relay.address))
    ada.press("quick")
    ada.until(lambda: "Waiting for your opponent" in ada.text)
    assert ada.app.services.settings.relay == str(relay.address)
    bob.app.routes.join(str(relay.address), "Bob", watch=False)
    both_until(ada, bob, lambda: all(hasattr(window.screen, "pane") for window in pair))
    bob.press("menu", "leave")
    ada.until(lambda: "Claim the win" in ada.text)
    ada.press("claim")
    ada.until(lambda: "Black wins: the opponent left" in ada.text)
    ada.press("review")
    assert "Next mistake" in ada.text


def test_a_guest_whose_host_never_returns_can_play_on_offline(pair):
    host, guest = pair
    host.press("online", "host")
    host.until(lambda: host.screen.match.invite)
    guest.app.routes.join(host.screen.match.invite, "Bob", watch=False)
    both_until(host, guest, lambda: all(hasattr(window.screen, "pane") for window in pair))
    host.type("f6")
    guest.until(lambda: guest.screen.match.game.actions)
    for window in pair:
        window.press("menu", "leave")
    guest.press("continue")
    guest.until(lambda: "The host may have left" in guest.text)
    guest.press("offline", "confirm")
    guest.type("a1", "a2", "k6")
    assert guest.screen.match.game == game_of("f6 a1 a2 k6")
