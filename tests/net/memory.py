"""A referee and its clients, joined in memory through the real encoding and the real row format."""

from collections import deque

from net.client.session import Session
from net.protocol.wire import TO_CLIENT, TO_RELAY, decode, encode
from net.relay import store
from net.relay.attendance import Peer
from net.relay.limits import Limits
from net.relay.referee import Referee


def seat(number):
    return {"name": f"Player {number}", "token": bytes([number]) * 32}


def creation(number=1, side=6, control=None, listed=False):
    return {
        "t": "create",
        **seat(number),
        "side": side,
        "control": control,
        "colour": "black",
        "listed": listed,
    }


class World:
    def __init__(self, limits=None):
        self.limits, self.now, self.disk, self.is_disk_full = limits or Limits(), 0.0, {}, False
        self.referee, self.clients = Referee([], self.limits, 0), {}

    def commit(self):
        self.referee.tick(self.now)
        changes = self.referee.ledger.changes()
        if changes and self.is_disk_full:
            outgoing = self.referee.roll_back(self.now)
        else:
            self.disk |= {code: room and store._pack(room) for code, room in changes.items()}
            outgoing = self.referee.confirm()
        for peer, message in outgoing:
            if peer in self.clients:
                self.clients[peer].down.append(decode(encode(message)[4:], TO_CLIENT))

    def restart(self):
        for client in list(self.clients.values()):
            client.cut()
        rooms = [store._unpack(code, row) for code, row in self.disk.items() if row]
        self.referee = Referee(rooms, self.limits, self.now)

    def settle(self):
        for _round in range(6):
            for client in list(self.clients.values()):
                while client.send_one():
                    pass
            self.commit()
            for client in list(self.clients.values()):
                while client.receive_one():
                    pass

    def enter(self, request, address="here"):
        client = Client(self, request, address)
        self.settle()
        return client

    def pair(self, **terms):
        black = self.enter(creation(**terms))
        return black, self.enter({"t": "join", "code": black.session.code, **seat(2)})

    def room(self, client):
        return self.referee.ledger.rooms[client.session.code]


class Client:
    def __init__(self, world, request, address="here"):
        self.world, self.session, self.address, self.peer, self.heard = (
            world,
            Session(request),
            address,
            None,
            [],
        )
        self.connect()

    def connect(self):
        self.peer, self.down = Peer(self.address), deque()
        self.world.clients[self.peer] = self
        self.session.connected()

    def cut(self, relay_notices=True):
        if self.world.clients.pop(self.peer, None) and relay_notices:
            self.world.referee.disconnect(self.peer, self.world.now)
        self.session.disconnected()
        self.peer, self.down = None, deque()

    def send_one(self):
        if self.peer and self.session.outbox:
            message = decode(encode(self.session.outbox.pop(0))[4:], TO_RELAY)
            self.world.referee.receive(self.peer, message, self.world.now)
            return True
        return False

    def receive_one(self):
        if not self.down:
            return False
        self.heard.append(message := self.down.popleft())
        self.session.receive(message, self.world.now)
        if message.get("fatal"):
            self.cut()
        return True

    def say(self, message):
        self.session.outbox.append(message)
        self.world.settle()

    def last(self, kind):
        return next((message for message in reversed(self.heard) if message["t"] == kind), None)

    @property
    def error(self):
        return (self.last("error") or {}).get("code")
