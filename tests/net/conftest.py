import time

import pytest

from game.play.remote import LinkPhase, Terms
from game.record import read_record
from game.rules import parse_action
from game.storage.games import GameStore
from net.client.entry import ClientContext
from net.service import NetworkService
from tests.helpers import eventually


class Players:
    """Makes network services, each with a home of its own, and polls every match they open."""

    def __init__(self, folder):
        self._folder, self.matches, self.events = folder, [], []

    def service(self, name, port=0, notify=pytest.fail):
        home = self._folder / name
        context = ClientContext(home, GameStore(home, notify), lambda: None, notify)
        return NetworkService(context, "127.0.0.1", port, discovery=False)

    def add(self, match):
        self.matches.append(match)
        self.until(lambda: match.phase is not LinkPhase.CONNECTING)
        return match

    def resume(self, name, match):
        return self.add(self.service(name).resume(match.path, read_record(match.path)))

    def until(self, condition):
        self.events = []

        def poll():
            for match in self.matches:
                self.events += match.poll(time.monotonic())
            return condition()

        eventually(poll)

    def pair(self, relay=None, **terms):
        ada, terms = self.service("ada"), Terms(**terms)
        host = self.add(ada.create(str(relay), "Ada", terms) if relay else ada.host("Ada", terms))
        guest = self.add(self.service("bob").join(host.invite.lower(), "Bob"))
        self.until(lambda: host.has_started)
        return host, guest

    def play(self, names):
        for name in names.split():
            mover = next(match for match in self.matches if match.is_my_turn)
            mover.play(parse_action(name, 6), time.monotonic())
            self.until(lambda: all(m.game == mover.game and m.is_settled for m in self.matches))  # noqa: B023

    def close(self, match):
        self.matches.remove(match)
        match.close(time.monotonic())


@pytest.fixture
def players(tmp_path):
    yield (everyone := Players(tmp_path))
    for match in list(everyone.matches):
        everyone.close(match)
