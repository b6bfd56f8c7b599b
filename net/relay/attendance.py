"""Who is connected to which room, and what is to be sent to them. None of it is stored."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field

from game.words.chat import SET_PHRASES
from game.words.learners import Learner
from net.protocol.messages import Error, Message, Probe, Said
from net.relay.limits import Allowance


@dataclass(eq=False, slots=True)
class Peer:
    """A connection as the referee knows it."""

    address: str
    abilities: Collection[str] = ()
    code: str = ""  # of its room
    seat: int | None = None  # None is a spectator
    chat: Allowance | None = None
    is_gone: bool = False
    is_exposed: bool = False  # its link is plain, and comes from outside the relay's networks
    machine: str = ""  # its whole address, which is empty if it is the relay's own
    heard_at: float = -math.inf
    offered_at: float = -math.inf  # when it last offered its seat to another device
    invited_to: str = ""  # the code that it has looked up
    learner: Learner | None = None

    def can_follow(self, needs: Collection[str]) -> bool:
        return all(ability in self.abilities for ability in needs)

    def may_read(self, line: str) -> bool:
        """No typed chat crosses the internet in plain text."""
        return not self.is_exposed or line in SET_PHRASES


@dataclass(slots=True)
class Attendance:
    seated: list[Peer | None] = field(default_factory=lambda: [None, None])
    spectators: list[Peer] = field(default_factory=list)

    @property
    def peers(self) -> list[Peer]:
        return [peer for peer in (*self.seated, *self.spectators) if peer]


Outgoing = list[tuple[Peer, Message]]


class Audience:
    """Every room's attendance, and the messages that wait for the next commit."""

    def __init__(self) -> None:
        self._rooms: dict[str, Attendance] = {}
        self._outbox: list[tuple[str, Peer, Message]] = []  # with the room that each is about

    def __contains__(self, code: object) -> bool:
        return code in self._rooms

    def of(self, code: str) -> Attendance:
        return self._rooms.get(code) or Attendance()

    def enter(self, peer: Peer, code: str, seat: int | None) -> None:
        attendance = self._rooms.setdefault(code, Attendance())
        if seat is None:
            attendance.spectators.append(peer)
        else:
            attendance.seated[seat] = peer
        peer.code = code
        peer.seat = seat

    def remove(self, peer: Peer) -> None:
        attendance = self._rooms[peer.code]
        if peer.seat is None:
            attendance.spectators.remove(peer)
        else:
            attendance.seated[peer.seat] = None
        if not (attendance.spectators or any(attendance.seated)):
            del self._rooms[peer.code]
        peer.code = ""
        peer.seat = None

    def send(self, peer: Peer, message: Message) -> None:
        self._outbox.append((peer.code, peer, message))

    def retract(self, codes: Collection[str]) -> None:
        """Drop the news of these rooms. Chat, probes and farewells hold whatever became of it."""
        self._outbox = [
            (code, peer, message)
            for code, peer, message in self._outbox
            if code not in codes or isinstance(message, Said | Probe) or is_fatal(message)
        ]

    def take_outgoing(self) -> Outgoing:
        outgoing = [(peer, message) for _code, peer, message in self._outbox]
        self._outbox = []
        return outgoing


def is_fatal(message: Message) -> bool:
    return type(message) is Error and message.fatal
