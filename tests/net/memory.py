"""A referee and real matches, joined in memory through the real encoding and a real database."""

import sqlite3
from collections import deque
from pathlib import Path

import msgspec

from game.play.match import Notice
from game.rules import Colour, parse_action
from game.rules.start import Start
from net.client.arrivals import Arrival, Down, Failure
from net.client.entry import ClientContext, EntryRequest
from net.client.online_match import OnlineMatch
from net.client.seats import SavedSeat
from net.protocol import messages as wire
from net.protocol.invite import Address, Invite
from net.protocol.wire import TO_CLIENT, TO_RELAY, decode, encode
from net.relay.attendance import Peer, is_fatal
from net.relay.ledger import NO_CHANGES
from net.relay.limits import Limits
from net.relay.matches import MatchVenue
from net.relay.options import RelayOptions
from net.relay.presenter import Presenter
from net.relay.referee import Referee
from net.relay.store import Store
from tests.present.script import choices_in

ALL = wire.PROGRAM_ABILITIES


def seat(number):
    return {"name": f"Player {number}", "token": bytes([number]) * 32}


def creation(number=1, side=6, control=None, komi=0, listed=False, **more):
    terms = wire.terms_fields(Start(side, komi), control)
    return wire.Create(**seat(number), colour=Colour.BLACK, listed=listed, **terms, **more)


def carried(message):
    """A scene goes only to a page, so no program can decode one."""
    if isinstance(message, wire.Presented):
        return msgspec.json.decode(msgspec.json.encode(message), type=wire.Presented)
    return decode(encode(message)[4:], TO_CLIENT)


class Shelf:
    """Stands for the saved games, and for the seats' files, which other tests put on a disk."""

    def __init__(self):
        self.records, self._count = {}, 0

    def new_path(self):
        self._count += 1
        return Path(f"{self._count}.myc")

    def save(self, path, record, _since):
        self.records[path] = record

    seat = SavedSeat()

    def keep(self, *_seat, **_kind):
        pass

    retry = keep


class World:
    def __init__(self, limits=None, host=None):
        self.limits, self.now, self.is_disk_full = limits or Limits(), 0.0, False
        self.database = sqlite3.connect(":memory:", isolation_level=None)
        self.store, self.clients = Store(self.database), {}
        self.referee = Referee(MatchVenue(self.store, self.limits, host))
        self.presenter = Presenter(self.referee, RelayOptions(Path()))

    def commit(self):
        self.referee.tick(self.now)
        changes = self.referee.changes()
        if changes and self.is_disk_full:
            outgoing = self.referee.roll_back(self.now)
        else:
            if changes:
                self.store.commit(changes, self.referee.time.at(self.now))
            outgoing = self.referee.confirm(changes)
        for peer, message in outgoing + self.presenter.scenes(outgoing, self.now):
            if peer in self.clients:
                self.clients[peer].down.append(carried(message))

    def restart(self, is_clean=True):
        """Whatever the relay's time was, it goes on from what was stored."""
        for client in list(self.clients.values()):
            client.cut(relay_notices=False)
        if is_clean:
            self.store.commit(NO_CHANGES, self.referee.time.at(self.now))
        self.store = Store(self.database)
        self.referee, self.now = Referee(MatchVenue(self.store, self.limits)), self.store.resumes_at
        self.presenter = Presenter(self.referee, RelayOptions(Path()))

    def settle(self):
        for _round in range(5):
            for client in list(self.clients.values()):
                while client.send_one():
                    pass
            self.commit()
            for client in list(self.clients.values()):
                while client.receive_one():
                    pass

    def wait(self, seconds):
        self.now += seconds
        self.settle()

    def enter(self, request, address="here", abilities=ALL, is_exposed=False):
        client = Client(self, request, address, abilities, is_exposed)
        self.settle()
        return client

    def page(self, request, language="en"):
        page = Page(self)
        page.say(wire.Reader(language))
        page.say(request)
        return page

    def pair(self, abilities=ALL, **terms):
        black = self.enter(creation(**terms), abilities=abilities)
        return black, self.enter(wire.Join(black.code, **seat(2)))

    def room(self, client):
        return self.referee.ledger.rooms.get(client.code) or self.store.load(client.code)


class Client:
    """A real match, and the link that it is given."""

    ping, key = None, ""

    def __init__(self, world, request, address="here", abilities=ALL, is_exposed=False):
        self.world, self.origin, self.abilities = world, address, abilities
        self.is_exposed = is_exposed
        self.address = Address("relay")
        self.peer, self.heard, self.notices, self.saved_games = None, [], [], Shelf()
        self.up, self.down, self._arrived = deque(), deque(), deque()
        self.code, self.is_closed = getattr(request, "code", "").upper(), False
        saved = SavedSeat() if hasattr(request, "token") else None
        entry = EntryRequest(Invite(Address("relay"), self.code), request, saved)
        self.match = OnlineMatch(ClientContext(Path(), self.saved_games, print, print), self, entry)
        self.match._seat = saved and self.saved_games
        self.connect()

    def take(self):
        return self._arrived.popleft() if self._arrived else None

    def send(self, message):
        self.up.append(message)

    def close(self):
        self.is_closed = True

    def hear(self, message):
        self._arrived.append(Arrival(message, self.world.now))
        events = self.match.poll(self.world.now)
        self.notices += [event.text for event in events if isinstance(event, Notice)]

    def connect(self):
        self.peer = Peer(self.origin, self.abilities, is_exposed=self.is_exposed)
        self.world.clients[self.peer] = self
        self.hear(wire.Welcome(1, self.abilities))

    def cut(self, relay_notices=True):
        if self.world.clients.pop(self.peer, None) and relay_notices:
            self.world.referee.disconnect(self.peer, self.world.now)
        self.peer = None
        self.up.clear()
        self.down.clear()
        self.hear(Down(Failure.LOST))

    def send_one(self):
        if not (self.peer and self.up):
            return False
        message = decode(encode(self.up.popleft())[4:], TO_RELAY)
        self.world.referee.receive(self.peer, message, self.world.now)
        return True

    def receive_one(self):
        if not self.down:
            return False
        self.heard.append(message := self.down.popleft())
        if isinstance(message, wire.State):
            self.code = message.code
        self.hear(message)
        if is_fatal(message):
            self.cut()
        return True

    def say(self, message):
        self.send(message)
        self.world.settle()

    def play(self, names):
        for name in names.split():
            self.match.play(parse_action(name, self.match.game.side), self.world.now)
        self.world.settle()

    def leave(self):
        self.cut()
        self.world.settle()

    def come_back(self):
        self.connect()
        self.world.settle()

    def last(self, kind):
        return next((m for m in reversed(self.heard) if isinstance(m, kind)), None)

    @property
    def error(self):
        return getattr(self.last(wire.Error), "code", None)


class Page:
    """A peer that is sent scenes, and presses their choices."""

    def __init__(self, world, address="here"):
        self.world, self.peer = world, Peer(address, tuple(wire.Ability))
        self.down, self.heard, self.toasts = deque(), [], []
        world.clients[self.peer] = self

    def send_one(self):
        return False

    def receive_one(self):
        self.heard += self.down
        self.toasts += [toast for each in self.down for toast in getattr(each, "toasts", ())]
        self.down.clear()

    def say(self, message):
        world = self.world
        for request in world.presenter.receive(self.peer, message, world.now):
            world.referee.receive(self.peer, request, world.now)
        world.settle()

    def press(self, *keys):
        for key in keys:
            assert key in self.choices
            view = self.last(wire.View)
            self.say(wire.Choose(key, view.epoch, view.ply) if view else wire.Choose(key))

    last, error = Client.last, Client.error
    scene = property(lambda self: self.last(wire.Presented).scene)
    choices = property(lambda self: choices_in(self.scene))
    headline = property(lambda self: self.scene["status"]["headline"])
