import os

import pygame
import pytest
import zxingcpp

from game.record import Record
from game.rules import PASS, Colour
from game.rules.start import Start
from game.ui.kit.display import copy_text, pasted_text
from net.relay.limits import Limits
from tests.helpers import game_of
from tests.net.reach.fake_router import FakeRouter


def both_until(host, guest, condition):
    def check():
        guest.send()
        return condition()

    host.until(check)


@pytest.fixture
def pair(windows, tmp_path):
    return [named(windows(tmp_path / name), name) for name in ("Ada", "Bob")]


def named(window, name):
    window.app.services.profiles.introduce(name, is_newcomer=False)
    return window


def is_playing(*windows):
    return all(hasattr(window.screen, "pane") for window in windows)


def go_online(window, *keys):
    window.app.routes.online()
    window.send()
    window.press(*keys)


def reopen(window):
    window.app.routes.open_file(window.app.services.games.paths()[0])
    window.send()


def control(window, letter):
    window.key(ord(letter), pygame.KMOD_CTRL)


def keys_of(window):
    return {each.key for each in window.app.frame.controls}


def scanned(window):
    pixels = pygame.surfarray.array3d(window.app.display.surface).swapaxes(0, 1).copy()
    (code,) = zxingcpp.read_barcodes(pixels)
    return code.text


def meet(ada, bob, relay, **settings):
    ada.app.services.change_settings(**settings)
    go_online(ada, "relay")
    ada.type(str(relay.address))
    ada.press("create", "host")
    ada.until(lambda: ada.screen.match.invite)
    bob.app.routes.join(ada.screen.match.invite, "Bob", watch=False)
    both_until(ada, bob, lambda: is_playing(ada, bob))


def test_host_join_play_chat_take_back_and_continue(pair):
    host, guest = pair
    go_online(host, "home", "host")
    host.until(lambda: "Waiting for your opponent" in host.text)
    host.press("copy")
    assert pasted_text().endswith(f"nothing to install: {scanned(host)}")
    go_online(guest, "paste")
    guest.until(lambda: "Ada invites you to a game" in guest.text)
    assert "You play White" in guest.text and "Full size" in guest.text
    guest.press("confirm")
    both_until(host, guest, lambda: is_playing(*pair))
    guest.type("a1")
    assert "It is not your turn." in guest.text
    host.type("f6")
    host.key(pygame.K_F2)
    assert "Hints and analysis are off" in host.text
    host.press("chat", "Good luck!", "chat", "takeback")
    both_until(
        host, guest, lambda: "Ada: Good luck!" in guest.text and "asks to take" in guest.text
    )
    guest.press("accept-takeback", "chat")
    guest.until(lambda: "mute" in keys_of(guest))
    guest.press("mute", "chat")
    assert "Good luck!" not in guest.text
    both_until(host, guest, lambda: not host.screen.match.game.actions)
    host.type("c3")
    both_until(host, guest, lambda: host.screen.match.unsent_since is None)
    host.press("menu", "leave")
    guest.until(lambda: "Reconnecting" in guest.text)
    guest.type("a1")
    reopen(host)
    both_until(host, guest, lambda: host.screen.match.game == game_of("c3 a1"))
    guest.press("menu", "resign", "confirm")
    both_until(host, guest, lambda: all("again" in keys_of(window) for window in pair))
    host.press("again", "review")
    both_until(host, guest, lambda: "Accept the rematch" in guest.text)
    guest.press("again")
    both_until(host, guest, lambda: guest.screen.match.seats == (Colour.BLACK,))
    host.until(lambda: "chat" in keys_of(host))
    assert len(guest.app.services.games.paths()) == 2


def test_a_relays_lobby_pairs_players_and_the_one_who_stayed_claims_the_win(pair, relays):
    relay, (ada, bob) = relays(limits=Limits(untimed_claim_seconds=0.5)), pair
    ada.app.services.change_settings(side=4, clock="5+3")
    go_online(ada, "relay")
    ada.type(str(relay.address))
    ada.press("quick", "host")
    ada.until(lambda: "Waiting for your opponent" in ada.text)
    assert ada.app.services.settings.relay == str(relay.address)
    bob.app.routes.join(str(relay.address), "Bob", watch=False)
    assert ada.screen.match.game.side == 6 and not ada.screen.match.clock
    both_until(ada, bob, lambda: is_playing(*pair))
    ada.type("f6")
    bob.until(lambda: bob.screen.match.game.actions)
    bob.press("menu", "leave")
    ada.until(lambda: "Claim the win" in ada.text)
    ada.press("claim")
    ada.until(lambda: "Ada wins by forfeit" in ada.text)


def test_a_guest_whose_host_never_returns_can_play_on_offline(pair):
    host, guest = pair
    go_online(host, "home", "host")
    host.until(lambda: host.screen.match.invite)
    control(host, "c")
    control(guest, "v")
    guest.press("confirm")
    both_until(host, guest, lambda: is_playing(*pair))
    host.type("f6")
    guest.until(lambda: guest.screen.match.game.actions)
    for window in pair:
        window.press("menu", "leave")
    reopen(guest)
    guest.until(lambda: "The host may have left" in guest.text)
    guest.press("offline", "confirm")
    guest.type("a1", "a2", "k6")
    assert guest.screen.match.game == game_of("f6 a1 a2 k6")


def test_chat_stays_beside_the_board_and_spectators_have_none(pair, relays, windows, tmp_path):
    ada, bob = pair
    meet(ada, bob, relays(), clock="5+3")
    ada.press("chat")
    ada.type("f6", *(f"line {number} " + "word " * 20 for number in range(4)))
    both_until(ada, bob, lambda: len(ada.screen.match.chat) == 5)
    assert not ada.screen.match.game.actions
    board = next(each.rect for each in ada.app.frame.controls if each.key == "board")
    assert all(not rect.colliderect(board) for text, rect in ada.app.frame.texts if "word" in text)
    assert "Ada: f6" not in ada.text
    ada.press(*["chat-log-up"] * 6)
    assert "Ada: f6" in ada.text
    ada.press("menu", "invite")
    assert ada.app.routes.screens[-2].match.link in ada.text
    ada.press("close")
    carol = windows(tmp_path / "carol")
    carol.app.routes.join(ada.screen.match.invite, "", watch=True)
    carol.until(lambda: is_playing(carol))
    assert "chat" not in keys_of(carol) and not carol.screen.leave_warning()
    ada.press("menu", "leave")
    assert "Your clock keeps running" in ada.text
    ada.press("cancel", "call-off")
    ada.send(pygame.Event(pygame.WINDOWCLOSE))
    assert "Your clock keeps running" in ada.text and not ada.app.routes.has_quit
    ada.send(pygame.Event(pygame.WINDOWCLOSE))
    assert ada.app.routes.has_quit


def test_over_days_a_clicked_turn_waits_to_be_sent_and_a_typed_one_does_not(pair, relays):
    ada, bob = pair
    meet(ada, bob, relays(), days=3)
    ada.click(ada.cell("e5"))
    assert "Look it over" in ada.text and "not been sent" in ada.screen.leave_warning()
    ada.press("change")
    ada.click(ada.cell("f6"))
    assert not ada.screen.match.game.actions
    ada.press("send")
    both_until(ada, bob, lambda: bob.screen.match.game == game_of("f6"))
    bob.click(bob.cell("a1"))
    bob.type("a3")
    both_until(ada, bob, lambda: ada.screen.match.game == game_of("f6 a1 a3"))


def test_a_pass_that_leaves_ground_open_is_questioned_online_too(pair, relays):
    ada, bob = pair
    meet(ada, bob, relays())
    for number, turn in enumerate(
        ("f6", "a1 a2", "c5 h7", "b1", "f7 f8", "pass", "f9 f10", "b3 c2")
    ):
        mover = pair[number % 2]
        both_until(ada, bob, lambda mover=mover: mover.screen.match.is_my_turn)
        mover.type(turn)
    both_until(ada, bob, lambda: ada.screen.match.is_my_turn)
    ada.press("pass")
    assert "Pass, and leave the way open?" in ada.text and ada.screen.scene().board.marks.ways_in
    ada.press("confirm")
    both_until(ada, bob, lambda: "One more pass ends the game" in bob.text)


def test_a_game_over_days_is_left_freely_and_listed_first_when_it_is_your_move(pair, relays):
    ada, bob = pair
    meet(ada, bob, relays(), days=3, head_start="even")
    assert bob.screen.match.clock.control.days == 3 and bob.screen.match.game.start.komi
    bob.press("menu", "leave")
    assert not is_playing(bob)
    ada.type("f6")
    ada.until(lambda: "You can leave" in ada.text)
    games = bob.app.services.games
    games.save(games.new_path(), Record(game_of("a1")))

    def is_listed():
        bob.app.services.seats.refresh()
        return "Your move" in bob.text

    bob.app.routes.library()
    bob.until(is_listed)
    bob.press("open-0")
    bob.until(lambda: is_playing(bob) and bob.screen.match.game.actions == game_of("f6").actions)


def test_somewhere_else_gives_an_invite_only_when_the_door_opens(window, monkeypatch):
    with FakeRouter(outside="100.64.0.1") as router:
        monkeypatch.setenv("MYCELIUM_ROUTER", router.setting)
        go_online(window, "internet")
        assert "What is your name?" in window.text
        window.type("Ada")
        window.press("host")
        window.until(lambda: "shares one address" in window.text)
        steps = [window.text.index(step) for step in ("friend host", "by message", "Use a relay")]
        assert steps == sorted(steps) and "copy" not in keys_of(window)
        window.press("invite")
        assert scanned(window) == window.screen.match.link
        window.press("others")
        router.outside = "11.0.0.1"  # the stand-in's word for it; nothing dials it
        window.press("swap", "internet", "host")
        window.until(lambda: "The door is open" in window.text)
        assert router.outside in window.text and router.mappings
        match = window.screen.match
        assert (
            scanned(window)
            == f"http://{match.invite.split('+')[0]}/{match.invite[-7:]}#{match.invite}"
        )
        assert "Continue to site" in window.text
        window.press("link-home")
        assert scanned(window) == f"http://{match.invite.split('+')[1]}/{match.invite[-7:]}"
        window.press("others", "message", "host")
        assert not router.mappings
    assert "copy-message" in keys_of(window)


def test_the_driver_never_asks_a_router(windows, monkeypatch):
    assert os.environ["MYCELIUM_ROUTER"] == "off"
    monkeypatch.setenv("MYCELIUM_ROUTER", "anything")
    windows()
    assert os.environ["MYCELIUM_ROUTER"] == "off"


def test_messages_are_copied_and_pasted_at_the_title_and_in_the_game(pair):
    ada, bob = pair
    go_online(ada, "message", "host")
    ada.type("f6")
    control(ada, "c")
    control(bob, "v")
    bob.key(pygame.K_F2)
    assert "Hints and analysis are off" in bob.text
    bob.type("a1", "a2")
    assert "Your friend does not know yet" in bob.text
    bob.press("copy-message")
    control(ada, "v")
    assert ada.screen.match.game == game_of("f6 a1 a2")
    control(ada, "v")
    assert "already pasted" in ada.text
    ada.press("ok", "menu", "resign", "confirm", "menu", "leave")
    ada.app.routes.library()
    ada.send()
    assert "not sent yet" in ada.text
    ada.press("copy-0")
    bob.app.routes.start_by_message(Start(), Colour.BLACK)
    bob.type("c3")
    control(bob, "v")
    assert "for another game" in bob.text
    bob.press("confirm")
    assert str(bob.screen.match.game.result) == "W+Resign"


def test_two_games_begun_by_message_become_one_and_are_played_to_a_rematch(pair):
    for window, seat in zip(pair, Colour, strict=True):
        window.app.services.change_settings(reduced_motion=True)
        window.app.routes.start_by_message(Start(3, 0.5), seat)
        window.send()
    for number, turn in enumerate(["c3", "a1 a3", "e3 e5", "c1", "pass", "pass"]):
        mover, other = pair[number % 2], pair[1 - number % 2]
        if turn == "pass":
            mover.screen.pane.attempt(PASS)
        else:
            mover.type(*turn.split())
        control(mover, "c")
        control(other, "v")
    ada, bob = pair
    ada.until(lambda: "again" in keys_of(ada))
    ada.press("again", "copy-message")
    control(bob, "v")
    bob.press("accept-rematch")
    bob.type("c3")
    control(bob, "c")
    control(ada, "v")
    assert ada.screen.match.game == bob.screen.match.game
    assert ada.screen.match.is_my_turn and ada.screen.match.series.games == 1
    assert [len(window.app.services.games.paths()) for window in pair] == [2, 2]


def test_a_message_carries_its_game_to_a_second_computer(pair, windows, tmp_path):
    ada, bob = pair
    go_online(ada, "message", "host")
    ada.type("f6")
    control(ada, "c")
    control(bob, "v")
    bob.type("a1", "a2")
    control(bob, "c")
    laptop = windows(tmp_path / "laptop")
    control(laptop, "v")
    assert "I am Ada" in laptop.text
    laptop.press("as-black")
    laptop.type("k6", "k7")
    control(laptop, "c")
    control(bob, "v")
    assert bob.screen.match.game == game_of("f6 a1 a2 k6 k7")


def test_your_own_match_in_a_list_is_yours_and_quick_pairing_never_meets_you(pair, relays):
    ada, relay = pair[0], relays()
    for _time in range(2):
        go_online(ada, "relay")
        ada.type("" if ada.app.services.settings.relay else str(relay.address))
        ada.until(lambda: ada.screen._lobby and ada.screen._lobby.has_answered)
        ada.press("quick", "clock-", "host")
        ada.until(lambda: "later" in keys_of(ada))
        invite = ada.screen.match.invite
        ada.press("later")
    go_online(ada, "relay", "ok")
    ada.until(lambda: "Yours" in ada.text)
    ada.press(f"match-{invite}")
    ada.until(lambda: "later" in keys_of(ada))
    assert len(ada.app.services.games.paths()) == 1


def test_a_full_match_can_be_watched_and_a_private_link_moves_a_seat(pair, relays, windows):
    (ada, bob), carol = pair, windows()
    meet(ada, bob, relays())
    carol.app.routes.join(ada.screen.match.link, "Carol", watch=False)
    carol.until(lambda: "watch" in keys_of(carol))
    carol.press("watch")
    carol.until(lambda: "You are watching" in carol.text)
    carol.press("menu", "leave")
    bob.press("menu", "device")
    copy_text(scanned(bob))
    control(carol, "v")
    carol.press("confirm")
    both_until(bob, carol, lambda: is_playing(carol) and "here" in keys_of(bob))
    assert carol.screen.match.seats == (Colour.WHITE,)
    bob.press("here")
    both_until(bob, carol, lambda: "call-off" in keys_of(bob) and carol.screen.match.is_replaced)
    bob.press("call-off", "confirm")
    both_until(ada, bob, lambda: "called off" in ada.text and "called off" in bob.text)


def test_a_slow_game_leads_to_the_next_and_a_silent_relay_is_mentioned(pair, relays):
    (ada, bob), relay = pair, relays()
    for _game in range(2):
        ada.app.services.change_settings(relay="")
        meet(ada, bob, relay, days=1)
        path = ada.screen.match.path
        for window in pair:
            window.press("menu", "leave")
    ada.app.routes.open_file(path)
    ada.until(lambda: is_playing(ada))
    ada.type("f6")
    ada.until(lambda: "next-game" in keys_of(ada))
    ada.press("next-game")
    ada.until(lambda: is_playing(ada) and ada.screen.match.is_my_turn)
    assert ada.screen.match.path != path
    relay.close()
    ada.press("menu", "leave")
    ada.until(lambda: "A relay did not answer" in ada.text)


def test_the_result_shows_the_chat_and_that_the_friend_has_left(pair, relays):
    ada, bob = pair
    meet(ada, bob, relays())
    ada.type("c3")
    bob.until(lambda: bob.screen.match.game.actions)
    bob.press("menu", "resign", "confirm")
    both_until(ada, bob, lambda: "again" in keys_of(ada))
    bob.until(lambda: "again" in keys_of(bob))
    bob.app.routes.screens[-2].match.say("Well played")
    ada.until(lambda: "Bob: Well played" in ada.text)
    ada.press("line")
    ada.type("Thank you")
    both_until(ada, bob, lambda: "Ada: Thank you" in bob.text)
    bob.app.routes.return_to_title()
    ada.until(lambda: "Bob has left." in ada.text)
