"""The stops of an online match, through a relay on loopback."""

from collections.abc import Iterator
from pathlib import Path

from game.play.match import OfferKind
from game.play.remote import Terms
from game.rules.clock import TimeControl
from game.storage.games import GameStore
from net.client.online_match import Surroundings
from net.relay.limits import Limits
from net.service import NetworkService
from tools.harness.driver import Driver
from tools.harness.local_relay import LocalRelay


def stops(window: Driver, folder: Path) -> Iterator[str]:
    relay, home = LocalRelay(folder / "tour-relay", Limits()), folder / "tour-guest"
    other = NetworkService(Surroundings(home, GameStore(home, print), lambda: None, print))
    theirs = other.create(str(relay.address), "Bob", Terms(control=TimeControl(300, 3)))

    def until(key: str) -> None:
        def is_there() -> bool:
            theirs.poll(window.now)
            return any(control.key.startswith(key) for control in window.app.frame.controls)

        window.until(is_there)

    window.app.routes.return_to_title()
    window.app.routes.online()
    yield "online"
    window.press("relay")
    yield "relay"
    window.type(str(relay.address))
    until("match-")
    yield "lobby"
    window.press("host")
    until("copy")
    yield "invite"
    window.press("cancel")
    window.screen.join(theirs.invite, watch=False)
    until("chat")
    window.until(lambda: theirs.poll(window.now) or theirs.has_started)
    theirs.play(60, window.now)
    theirs.say("Good luck!")
    theirs.say("This is a rather longer line, which has to wrap.")
    theirs.propose(OfferKind.DRAW, window.now)
    until("accept")
    yield "online-game"
    window.press("chat")
    yield "chat"
    window.press("close")
    theirs.close(window.now)
    window.until(lambda: window.screen.match.claim_at)
    yield "away"
    relay.close()
    window.until(lambda: window.screen.match.problem)
    yield "reconnecting"
    window.app.routes.join(theirs.invite, "Carol", watch=True)
    window.until(lambda: window.screen.match.problem)
    yield "failure"
