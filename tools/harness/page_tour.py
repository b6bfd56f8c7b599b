"""Visits every screen of the browser page.

`python -m tools.harness.page_tour FOLDER` saves a picture of each.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from game.club.orders import EndEarly, StartClub
from game.club.terms import ClubTerms
from game.play.remote import RunningClub
from game.present.broadcast import Broadcast
from game.present.riddles import PuzzleRiddles
from game.present.room import RoomQuestion
from game.rules import Colour
from game.rules.offer import OfferKind
from net.protocol.invite import Address, parse_invite
from net.protocol.messages import ClockTerms, Resign, Say, State
from tools.engines.games import turns_from
from tools.harness.browser import DEVICES, BrowserGuest, Friend, chromium, play_on
from tools.harness.crowd import Crowd
from tools.harness.local_relay import LocalRelay
from tools.harness.own_network import own_address
from tools.harness.playroom_tour import choice, choose, go_back, playroom_stops

SITE = "https://example.org/mycelium"
# An engine game on the full board, which White wins by 7.
FULL_GAME = """j8 j10 f2 c4 c6 b7 j9 c3 f3 k10 b6 a6 i9 e1 c5 b2 g4 h9 d3 d7 c7 g8 b1 k8 e3 d8 e7 f8
i8 e4 e6 f9 e9 i7 g10 h10 e5 f6 k7 i10 i6 j6 c1 g11 d2 k6 j11 d1 e10 k9 f11 k11 d5 c2 pass pass"""


def _dialog(guest: BrowserGuest, name: str) -> Iterator[str]:
    guest.page.locator("dialog").wait_for()
    yield name
    guest.page.keyboard.press("Escape")


def _from_menu(guest: BrowserGuest, key: str) -> None:
    guest.press(guest.page.locator(".menu-button"))
    guest.press(guest.page.locator(f"dialog button[name={key}]"))


def match_stops(guest: BrowserGuest, relay: Address) -> Iterator[str]:
    page, actions = guest.page, FULL_GAME.split()
    with closing(Friend(relay)) as friend:
        link = friend.create(control=ClockTerms(1200, 5), komi=2.5)
        page.goto(relay.page)
        page.locator(".matches a").wait_for()
        yield "lobby"
        guest.press(page.locator(".front .choices .primary"))
        yield from _dialog(guest, "terms")
        page.goto(link)
        page.locator(".entry").wait_for()
        yield "invitation"
        guest.enter(link, "Grandma")
        friend.act(actions[0])
        guest.point("j10")
        yield "first-stone"
        guest.point("a1")
        play_on(friend, guest, actions[:36])
        guest.point("h8")
        yield "triangle"
        guest.press(page.locator(".actions .button:not(.icon)").first)
        yield from _dialog(guest, "pass")
        friend.send(Say("Nice move!"))
        friend.send(Say("Shall we call it a day? Dinner is nearly ready."))
        friend.offer(OfferKind.DRAW)
        page.locator(".notice button").first.wait_for()
        yield "offer"
        if page.locator(".chat-button").is_visible():
            guest.press(page.locator(".chat-button"))
            yield from _dialog(guest, "chat")
        guest.press(page.locator(".menu-button"))
        yield from _dialog(guest, "menu")
        _from_menu(guest, "rules")
        yield from _dialog(guest, "rules")
        play_on(friend, guest, actions[:52])
        yield "count"
        play_on(friend, guest, actions)
        page.locator(".result").wait_for()
        yield "result"
        choose(guest, "at-home")
        yield from _dialog(guest, "at-home")
        friend.send(Say("Good game!"))
        friend.offer(OfferKind.REMATCH)
        page.locator(".notice button").first.wait_for()
        yield "rematch"
        _from_menu(guest, "device")
        yield from _dialog(guest, "private-link")


def other_stops(guest: BrowserGuest, relay: Address) -> Iterator[str]:
    with closing(Friend(relay, "Maximiliane Wolkenstein")) as friend:
        guest.enter(friend.create(3, Colour.WHITE, days=3))
        guest.press(guest.cell("b2"))
        yield "draft"
    guest.page.goto(f"{relay.page}/AAAAAAA")
    guest.page.locator(".problem").wait_for()
    yield "wrong-code"


def practice_stops(guest: BrowserGuest, relay: Address) -> Iterator[str]:
    guest.page.goto(relay.page)
    yield from playroom_stops(guest, "learn")
    go_back(guest)
    choose(guest, "create")
    guest.press(guest.page.locator("dialog .primary"))
    choice(guest, "puzzles").wait_for()
    yield "waiting"


def _class_stops(guest: BrowserGuest, club: RunningClub) -> Iterator[str]:
    question, broadcast = RoomQuestion(PuzzleRiddles()), Broadcast(club.send)
    for stop in ("ballot", "votes", "answer"):
        question.poll(time.monotonic())
        question.choose("next", time.monotonic())
        broadcast.question(question, time.monotonic())
        guest.page.locator(".bars" if question.votes else ".room-stage").wait_for()
        yield stop
        question.votes = (
            [turn for turn, _ in turns_from(question.riddle.position)][:7]
            if question.riddle
            else []
        )
    broadcast.end()


def club_stops(guest: BrowserGuest, home: Path) -> Iterator[str]:
    page = guest.page
    club = Crowd(home).network.open_club(ClubTerms("Class 4B", side=4))
    invite = parse_invite(club.invite)
    with closing(club), closing(Friend(invite.relay)) as dad:
        page.goto(f"http://{club.address}")
        page.locator(".entry").wait_for()
        dad.join(invite.code)
        yield "club-door"
        guest.enter(club.link)
        yield "club-waiting"
        yield from _class_stops(guest, club)
        club.send(StartClub())
        page.locator(".game .pane").wait_for()
        yield "club-game"
        if page.locator(".chat-button").is_visible():
            guest.press(page.locator(".chat-button"))
            guest.press(page.locator(".phrases button").last)
            yield from _dialog(guest, "set-phrases")
        dad.send(Resign(dad.expect(State).round))
        page.locator(".result").wait_for()
        yield "club-result"
        guest.press(page.locator(".actions .primary"))
        club.send(EndEarly())
        page.locator(".waiting .calm").wait_for()
        yield "club-over"


def tour(guest: BrowserGuest, folder: Path) -> Iterator[str]:
    """Yields each stop's name while it is on show."""
    with closing(LocalRelay(folder / "relay", bind=own_address(), site=SITE)) as relay:
        yield from match_stops(guest, relay.address)
        yield from other_stops(guest, relay.address)
        yield from practice_stops(guest, relay.address)
    yield from club_stops(guest, folder / "home")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--device", choices=DEVICES, default="phone")
    parser.add_argument("--theme", choices=("light", "dark"), default="dark")
    parser.add_argument("--language", default="en")
    args = parser.parse_args()
    with chromium() as browser, tempfile.TemporaryDirectory() as scratch:
        looks = {"color_scheme": args.theme, "locale": args.language, "device_scale_factor": 2}
        guest = BrowserGuest(browser, args.device, **looks)
        for number, name in enumerate(tour(guest, Path(scratch))):
            guest.pause()
            path = args.folder / f"{number:02}-{name}.png"
            guest.page.screenshot(path=path, animations="disabled")
        print(*guest.faults, sep="\n")


if __name__ == "__main__":
    main()
