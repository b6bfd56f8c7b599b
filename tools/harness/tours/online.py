"""The stops of play with a friend: through a relay on loopback, from home, and by message."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import pygame

from game.play.by_message.match import MessageMatch
from game.play.by_message.saved_games import new_game
from game.play.reach import Reach
from game.play.remote import RemoteMatch, Terms
from game.rules import Colour, Game
from game.rules.clock import TimeControl
from game.rules.offer import OfferKind
from game.rules.start import Start
from game.storage.games import GameStore
from game.ui.kit.display import copy_text
from net.client.entry import ClientContext
from net.protocol.invite import parse_invite
from net.reach.forwarder import Opening
from net.reach.router import Obstacle
from net.relay.limits import Limits
from net.service import NetworkService
from tools.harness.driver import Driver
from tools.harness.local_relay import LocalRelay

_CENTRE = 60
_OPEN_DOOR = "11.0.0.1:29191+[2a00:1::10]:29191+192.168.1.10:29191/X3JPYPF"
_IPV6_DOOR = "[2a00:1d4c:77e0:a100:8c3f:19ab:5e2d:40f7]:29192+10.0.0.2:29192/X3JPYPF"
_CHAT = (
    "Good luck!",
    "This is a rather longer line, which has to wrap.",
    "One more",
    "🤔",
)


def stops(window: Driver, folder: Path) -> Iterator[str]:
    home = folder / "tour-guest"
    store = GameStore(home, print)
    other = NetworkService(ClientContext(home, store, lambda: None, print))
    relay = LocalRelay(folder / "tour-relay", Limits())
    try:
        yield from _from_home(window)
        yield from _by_message(window, store)
        yield from _over_days(window, other, relay)
        yield from _tonight(window, other, relay)
    finally:
        relay.close()


def _until(window: Driver, key: str, theirs: RemoteMatch | None = None) -> None:
    def is_there() -> bool:
        return any(control.key.startswith(key) for control in window.app.frame.controls)

    _until_they(window, theirs, is_there)


def _until_they(window: Driver, theirs: RemoteMatch | None, holds: Callable[[], object]) -> None:
    def check() -> object:
        if theirs:
            theirs.poll(window.now)
        return holds()

    window.until(check)


def _invite_of(window: Driver, theirs: RemoteMatch) -> str:
    _until_they(window, theirs, lambda: theirs.invite)
    return theirs.invite


def _open_online(window: Driver) -> None:
    window.app.routes.return_to_title()
    window.app.routes.online()
    window.send()


def _from_home(window: Driver) -> Iterator[str]:
    """The driver never asks a router, so the door stays closed. The monkey hosts on a relay."""
    _open_online(window)
    yield "online"
    window.press("internet")
    if not window.app.services.profiles.current.name:
        yield "your-name"
        window.type("Ada")
    yield "somewhere-else"
    window.press("host")
    window.until(lambda: window.screen.match.invite)
    yield "door-closed"
    if hosting := window.screen.match._own:  # as if a router had answered; nothing dials these
        hosting.check = lambda: ""
        hosting.reach, hosting.reach_problem, hosting.leads_outside = Reach.OPEN, "", True
        hosting.invite = parse_invite(_OPEN_DOOR)
    yield "door-open"
    if hosting:
        hosting.invite = parse_invite(_IPV6_DOOR)
        reasons = (Opening(Reach.UNSURE, obstacle=obstacle).reason for obstacle in Obstacle)
        hosting.reach, hosting.reach_problem = Reach.UNSURE, max(reasons, key=len)
    yield "door-unsure"


def _by_message(window: Driver, store: GameStore) -> Iterator[str]:
    theirs = MessageMatch(new_game(store, Start(), Colour.BLACK, "Carol"), store)
    theirs.play(_CENTRE, window.now)
    theirs.propose(OfferKind.DRAW, window.now)
    copy_text(theirs.message())
    window.app.routes.paste_message()
    yield "message-arrived"
    window.type("c3", "i8")
    yield "message-to-send"
    window.key(pygame.K_v, pygame.KMOD_CTRL)
    yield "message-refused"
    window.press("ok")
    elsewhere = MessageMatch(new_game(store, Start(), Colour.WHITE, "Carol"), store)
    elsewhere.record = replace(elsewhere.record, game=Game.from_actions(6, [_CENTRE, 0, 1]))
    copy_text(elsewhere.message())
    window.key(pygame.K_v, pygame.KMOD_CTRL)
    yield "message-from-elsewhere"


def _over_days(window: Driver, other: NetworkService, relay: LocalRelay) -> Iterator[str]:
    terms = Terms(start=Start(5, 1.5), control=TimeControl.from_days(3), colour=Colour.WHITE)
    theirs = other.create(str(relay.address), "Dan", terms)
    window.app.routes.return_to_title()
    copy_text(_invite_of(window, theirs))
    window.app.routes.paste_message()
    window.until(lambda: "Dan" in window.text)
    yield "invited"
    window.press("confirm")
    _until(window, "chat", theirs)
    yield "days-game"
    window.click(window.cell("c4"))
    yield "days-unsent"
    window.press("change")
    theirs.close(window.now)
    window.app.routes.return_to_title()
    window.app.routes.library()
    window.until(lambda: window.app.services.seats.news)
    yield "your-move"


def _tonight(window: Driver, other: NetworkService, relay: LocalRelay) -> Iterator[str]:
    theirs = other.create(str(relay.address), "Bob", Terms(control=TimeControl(300, 3)))
    _open_online(window)
    window.press("relay")
    yield "relay"
    window.type(str(relay.address))
    _until(window, "match-", theirs)
    yield "lobby"
    window.press("create")
    yield "relay-terms"
    window.press("host")
    _until(window, "copy")
    yield "invite"
    window.press("cancel")
    window.screen.join(_invite_of(window, theirs), watch=False)
    _until(window, "chat", theirs)
    _until_they(window, theirs, lambda: theirs.has_started)
    theirs.play(_CENTRE, window.now)
    for line in _CHAT:
        theirs.say(line)
    _until_they(window, theirs, lambda: len(window.screen.match.chat) == len(_CHAT))
    window.press("chat")
    yield "chat"
    theirs.propose(OfferKind.DRAW, window.now)
    _until(window, "accept-draw", theirs)
    yield "chat-and-offer"
    window.press("chat")
    yield "online-game"
    window.press("menu")
    yield "online-menu"
    window.press("invite")
    yield "invite-again"
    window.press("close", "menu", "device")
    yield "private-link"
    window.press("close", "decline-draw")
    ours = window.screen.match
    theirs.resign(window.now)
    _until(window, "again", theirs)
    theirs.propose(OfferKind.REMATCH, window.now)
    _until_they(window, theirs, lambda: ours.offer)
    window.skip(3)
    yield "online-result"
    window.press("again")
    _until_they(window, theirs, lambda: not theirs.game.result)
    theirs.close(window.now)
    window.until(lambda: window.screen.match.claim_at and not window.screen.match.offer)
    yield "away"
    relay.close()
    window.until(lambda: window.screen.match.problem)
    yield "reconnecting"
    window.app.routes.join(theirs.invite, "Carol", watch=True)
    window.until(lambda: window.screen.match.problem)
    yield "failure"
