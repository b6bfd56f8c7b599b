"""A club's relay and its devices, joined in memory."""

import sqlite3
from collections import deque
from pathlib import Path

from game.club import orders
from game.club.state import Club
from game.club.terms import ClubTerms
from game.rules import action_name
from game.rules.clock import TimeControl
from net.club.venue import ClubVenue
from net.protocol import messages as wire
from net.protocol.wire import TO_CLIENT, decode, encode
from net.relay.attendance import Peer, is_fatal
from net.relay.ledger import NO_CHANGES
from net.relay.options import RelayOptions
from net.relay.referee import Referee
from net.relay.store import Store
from tools.harness.driver import InstantWorker

CODE = "ACE347X"
TERMS = ClubTerms("Chess room", 4, TimeControl(300, 0), 1800)
WORKER = InstantWorker()


class Evening:
    """A club's relay, and its organiser."""

    is_behind = False

    def __init__(self, path=":memory:"):
        self.database = sqlite3.connect(path, isolation_level=None)
        self.devices, self.is_disk_full = {}, False
        self.restart()

    def restart(self):
        """As after a power cut."""
        self.store, self.devices = Store(self.database), {}
        self.now, self.orders = self.store.resumes_at or 0.0, deque()
        blank = Club(CODE, TERMS)
        self.overview = orders.Overview(blank, {})
        self.referee = Referee(ClubVenue(blank, self.store, RelayOptions(Path()), self, WORKER))

    def tell(self, change):
        self.overview = change.after(self.overview)

    def wait(self, seconds=0):
        for step in (seconds, 0.3, 0.3):
            self.now += step
            self.referee.tick(self.now)
            changes = self.referee.changes()
            if changes and self.is_disk_full:
                outgoing = self.referee.roll_back(self.now)
            else:
                self.store.commit(changes or NO_CHANGES, self.referee.time.at(self.now))
                outgoing = self.referee.confirm(changes)
            for peer, message in outgoing:
                if device := self.devices.get(peer):
                    device.heard.append(decode(encode(message)[4:], TO_CLIENT))
                    if is_fatal(message):
                        self.referee.disconnect(peer, self.now)

    def order(self, order):
        self.orders.append(order)
        self.wait()

    def play_until_it_counts(self, *devices):
        while len((board := self.overview.boards[devices[0].state.round]).game.actions) < 13:
            mover = next(each for each in devices if each.state.you is board.game.position.mover)
            mover.play(len(board.game.actions), action_name(board.game.position.legal_actions[-2]))

    def begin(self, *names):
        devices = [Device(self, name) for name in names]
        self.order(orders.StartClub())
        return devices


class Device:
    def __init__(self, evening, name, token=None, abilities=wire.PROGRAM_ABILITIES, machine=""):
        self.machine = machine
        self.evening, self.name, self.abilities = evening, name, abilities
        self.token = (token or name).encode().ljust(32)
        self.connect()

    def connect(self, **flags):
        self.peer, self.heard = Peer("here", self.abilities, machine=self.machine), []
        self.evening.devices[self.peer] = self
        self.say(wire.Join(CODE, self.name, self.token, **flags))

    def leave(self):
        self.evening.referee.disconnect(self.peer, self.evening.now)
        self.evening.wait()

    def say(self, message):
        self.evening.referee.receive(self.peer, message, self.evening.now)
        self.evening.wait()

    def last(self, kind):
        return next((each for each in reversed(self.heard) if isinstance(each, kind)), None)

    def play(self, ply, cell):
        self.say(wire.Act(cell, self.state.epoch, ply))

    def resign(self):
        self.say(wire.Resign(self.state.round))

    news = property(lambda self: self.last(wire.ClubNews))
    state = property(lambda self: self.last(wire.State))
    you = property(lambda self: self.news.you)
    error = property(lambda self: getattr(self.last(wire.Error), "code", None))
