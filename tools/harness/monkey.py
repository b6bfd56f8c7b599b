"""Random clicks, keys, pad presses and resizes on every screen: `python -m tools.harness.monkey`.

It starts once from each kind of screen that the tour visits.
It fails on a crash, on text that does not fit, and on any state that has no way back to the title.
Whatever address it types, it reaches only a relay of its own, on loopback.
"""

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from random import Random

import pygame

from game.play.match import OfferKind
from game.play.remote import LinkPhase, Lobby, Online, Terms
from game.rules import action_name
from game.rules.cells import board_cells
from game.storage.games import GameStore
from game.ui.screens.friend.online import OnlineScreen
from game.ui.screens.friend.waiting import WaitingScreen
from net.client.entry import ClientContext
from net.client.online_match import OnlineMatch
from net.protocol.invite import parse_invite
from net.relay.limits import Limits
from net.service import NetworkService
from tools.harness.driver import Driver, InstantWorker
from tools.harness.local_relay import LocalRelay
from tools.harness.tour import AREAS, tour

_KEY_NAMES = "LEFT RIGHT UP DOWN RETURN TAB BACKSPACE DELETE HOME END PAGEUP PAGEDOWN F2 F3"
_KEYS = [getattr(pygame, f"K_{name}") for name in _KEY_NAMES.split()]
_RARE_KEYS = [
    (pygame.K_ESCAPE, 0),
    (pygame.K_F1, 0),
    *((ord(c), pygame.KMOD_CTRL) for c in "zycvupm"),
]
_TEXTS = (
    "a",
    "1",
    " ",
    "pass",
    "é",
    "漢字",
    "🍄",
    "\0",
    "\u200b",
    "{x}",
    '"]',
    "%s",
    "x" * 600,
    "host:1/code",
)
_SIZES = ((800, 600), (1280, 800), (801, 1000), (1500, 600), (1920, 1080))
_WAYS_OUT = ("leave", "back", "cancel")


class _Fenced(NetworkService):
    """Sends everything to one relay, where an opponent turns up for each new match."""

    def __init__(self, around: ClientContext, relay: LocalRelay) -> None:
        super().__init__(around, discovery=False)
        self._relay = relay.address
        self._own_invite = parse_invite(str(relay.address))
        self.latest: OnlineMatch | None = None
        self.is_scripted = False  # the tour is driving, and names only relays of its own

    def _ours(self, text: str) -> str:
        if self.is_scripted:
            return text
        self.has_code(text)  # refuses what is no invite, as the player would see it
        return str(self._own_invite._replace(code=parse_invite(text).code))

    def host(self, name: str, terms: Terms) -> OnlineMatch:
        return self.create(str(self._relay), name, terms)

    def create(self, relay: str, name: str, terms: Terms) -> OnlineMatch:
        self.latest = super().create(self._ours(relay), name, terms)
        return self.latest

    def quick_pair(self, relay: str, name: str, terms: Terms) -> OnlineMatch:
        return super().quick_pair(self._ours(relay), name, terms)

    def join(self, invite: str, name: str, **how: bool) -> OnlineMatch:
        return super().join(self._ours(invite), name, **how)

    def rejoin(self, invite: str, path: Path) -> OnlineMatch:
        return super().rejoin(self._ours(invite), path)

    def look_up(self, invite: str) -> Lobby:
        return super().look_up(self._ours(invite))

    def lobby(self, relay: str | None) -> Lobby:
        return super().lobby(relay and self._ours(relay))


class Monkey:
    def __init__(self, folder: Path, seed: int) -> None:
        self._random, self._folder = Random(seed), folder
        self._relay = LocalRelay(folder / "relay", Limits(create_burst=10**6, guess_burst=10**6))
        rival = folder / "rival"
        self._rivals = _Fenced(
            ClientContext(rival, GameStore(rival, print), lambda: None, print), self._relay
        )
        self._network: _Fenced | None = None
        self._rival: OnlineMatch | None = None
        self.driver = Driver(folder / "home", (800, 600), self._make_network)
        self._worker = self.driver.app.services.worker = InstantWorker()
        self.visits: Counter[str] = Counter()

    def _make_network(
        self, home: Path, store: GameStore, wake: Callable[[], None], notify: Callable[[str], None]
    ) -> Online:
        self._network = _Fenced(ClientContext(home, store, wake, notify), self._relay)
        return self._network

    def run(self, inputs: int, start: tuple[str, int] | None = None) -> None:
        """`start` is an area of the tour, and how many of its stops to pass first."""
        driver, app = self.driver, self.driver.app
        stops = tour(driver, self._folder, start[:1] if start else ())
        try:
            if start:
                self._follow(islice(stops, start[1] + 1))
            self._worker.seconds = 0.005
            for count in range(inputs):
                driver.paints = count % 25 == 0
                self._act()
                self._act_as_rival()
                self._let_the_match_begin()
                app.routes.has_quit = False  # Quit is pressed like any other button
                self.visits[type(driver.screen).__name__] += 1
                if app.frame.overflows:
                    raise AssertionError(f"text does not fit: {app.frame.overflows}")
                if self._random.random() < 0.006:
                    self._find_the_way_out()
        finally:
            stops.close()
            if self._rival:
                self._rival.close(driver.now)
            driver.close()
            self._relay.close()

    def _follow(self, stops: Iterable[str]) -> None:
        self.driver.paints = False
        network = self.driver.app.services.network
        assert isinstance(network, _Fenced)
        network.is_scripted = True
        for _name in stops:
            pass
        network.is_scripted = False
        network.latest = None

    def _act(self) -> None:
        driver, random, roll = self.driver, self._random, self._random.random()
        frame, pane = driver.app.frame, getattr(driver.screen, "pane", None)
        anywhere = random.uniform(-5, frame.bounds.w), random.uniform(-5, frame.bounds.h)
        if pane and roll < 0.5 and (actions := pane.view.position.legal_actions):
            actions = actions if roll < 0.45 else board_cells(pane.view.position.side)
            if (name := action_name(random.choice(actions))) == "pass" or roll < 0.2:
                driver.type(name)
            else:
                driver.click(driver.cell(name), touch=roll < 0.25)
        elif isinstance(driver.screen, OnlineScreen) and roll < 0.05:
            driver.app.routes.enter_remote(driver.app.services.network.host("", Terms()))
        elif (roll := random.random()) < 0.35 and frame.controls:
            driver.click(random.choice(frame.controls).rect.center, touch=roll < 0.03)
        elif roll < 0.42:
            driver.click(anywhere)
        elif roll < 0.5:
            driver.point(anywhere)
        elif roll < 0.68:
            driver.key(random.choice(_KEYS), random.choice((0, 0, pygame.KMOD_SHIFT)))
        elif roll < 0.72:
            driver.key(*random.choice(_RARE_KEYS))
        elif roll < 0.84:
            driver.pad(random.randrange(15), random.randrange(2))
        elif roll < 0.87:
            driver.send(pygame.Event(pygame.TEXTINPUT, text=random.choice(_TEXTS)))
        elif roll < 0.873:
            driver.resize(random.choice(_SIZES))
        elif roll < 0.94:
            driver.skip(random.choice((0.1, 0.5, 0.5, 2, 50)))
        else:
            driver.send(self._odd_event())

    def _odd_event(self) -> pygame.Event:
        random, pad = self._random, self._random.randrange(2)
        if random.random() < 0.03:
            files = [self._folder, *self.driver.app.services.games.paths()[:3]]
            return pygame.Event(pygame.DROPFILE, file=str(random.choice(files)))
        tilt = random.choice((-32768, 0, 0, 0, 32767))
        return random.choice(
            (
                pygame.Event(pygame.MOUSEWHEEL, y=random.choice((-1, 1))),
                pygame.Event(
                    pygame.CONTROLLERAXISMOTION,
                    axis=random.randrange(6),
                    value=tilt,
                    instance_id=pad,
                ),
                pygame.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=pad),
            )
        )

    def _act_as_rival(self) -> None:
        random, now, theirs = self._random, self.driver.now, self._network and self._network.latest
        if self._network and theirs and theirs.phase is LinkPhase.WAITING:
            if self._rival:
                self._rival.close(now)
            self._rival, self._network.latest = (
                self._rivals.join(theirs.invite, random.choice(_TEXTS)),
                None,
            )
        if rival := self._rival:
            rival.poll(now)
            if rival.is_my_turn:
                rival.play(random.choice(rival.game.position.legal_actions), now)
            elif random.random() < 0.02:
                rival.propose(random.choice(list(OfferKind)), now)
                rival.say(random.choice(_TEXTS))
            elif random.random() < 0.1:
                rival.answer(now, accept=random.random() < 0.5)

    def _let_the_match_begin(self) -> None:
        """A link takes real time, which the monkey would otherwise never give it."""
        for _wait in range(40):
            screen = self.driver.screen
            if not isinstance(screen, WaitingScreen) or screen.match.phase is LinkPhase.FAILED:
                return
            time.sleep(0.005)
            self.driver.send()
            self._act_as_rival()

    def _is_warned_of_leaving(self) -> bool:
        app = self.driver.app
        has_confirm = any(control.key == "confirm" for control in app.frame.controls)
        return has_confirm and any(screen.leave_warning() for screen in app.routes.screens)

    def _find_the_way_out(self) -> None:
        driver = self.driver
        for _try in range(6 * len(driver.app.routes.screens)):
            if len(driver.app.routes.screens) == 1:
                return
            keys = [
                control.key for control in driver.app.frame.controls if control.key in _WAYS_OUT
            ]
            if self._is_warned_of_leaving():
                driver.press("confirm")
            elif keys:
                driver.press(keys[0])
            else:
                driver.key(pygame.K_ESCAPE)
        raise AssertionError(f"a dead end: {driver.app.routes.screens}")


def first_stops() -> dict[str, tuple[str, int]]:
    """For each kind of screen, where the tour first shows it."""
    found: dict[str, tuple[str, int]] = {}
    for area in AREAS:
        with tempfile.TemporaryDirectory() as folder:
            window = Driver(Path(folder, "home"), (800, 600))
            window.app.services.worker = InstantWorker()
            window.paints = False
            for index, _name in enumerate(tour(window, Path(folder), [area])):
                found.setdefault(type(window.screen).__name__, (area, index))
            window.close()
    del found["CrashScreen"]  # its only way out is to quit
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=100_000, help="shared among the screens")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    starts = first_stops()
    visits: Counter[str] = Counter()
    for number, (name, start) in enumerate(starts.items()):
        print(f"from {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            monkey = Monkey(Path(folder), args.seed * len(starts) + number)
            monkey.run(args.inputs // len(starts), start)
            visits += monkey.visits
    print(f"{visits.total()} inputs, no crash and no dead end:", dict(visits.most_common()))


if __name__ == "__main__":
    main()
