"""The relay's logic, with no sockets and no clock: messages and the time in, messages out.

Nothing goes out until the shell has stored `changes()` and called `confirm`, or failed to
and called `roll_back`.
"""

import logging

from game.club.orders import Show
from game.record import Record
from game.rules.history import Line
from game.words.learners import Learner
from net.protocol.errors import ErrorCode
from net.protocol.messages import Message
from net.relay.attendance import Outgoing, Peer
from net.relay.ledger import NO_CHANGES, Changes, StoreError
from net.relay.room import RefusedError
from net.relay.rooms import Rooms
from net.relay.views import record_of

log = logging.getLogger(__name__)


class Venue:
    """What a relay serves, which decides who gets into which room: matches by code, or a club."""

    def __init__(self, rooms: Rooms) -> None:
        self.rooms = rooms

    def receive(self, peer: Peer, message: Message) -> None:
        """Raises `RefusedError` or `StoreError`."""
        self.rooms.receive(peer, message)

    def tick(self) -> None:
        pass

    # For the guests' playrooms

    @property
    def show(self) -> Show | None:
        """What a teacher has put on for the pupils."""
        return None

    def is_pupil(self, peer: Peer) -> bool:
        return False

    def vote_of(self, peer: Peer) -> Line:
        return ()

    def note_vote(self, peer: Peer, turn: Line) -> None:
        pass

    def note_learner(self, peer: Peer, learner: Learner) -> None:
        peer.learner = learner

    def games_of(self, peer: Peer) -> list[Record]:
        """The finished ones that it may review, the latest last."""
        room = self.rooms.ledger.rooms.get(peer.code)
        return [record_of(room)] if room and room.game.result else []

    # What befalls the relay

    def note_gone(self, peer: Peer) -> None:
        pass

    def note_pause(self) -> None:
        """The time has stopped or gone on again, unknown to the clients."""

    def note_rolled_back(self) -> None:
        pass

    def publish(self) -> None:
        """Called when all that has changed is stored, or undone."""

    def answer(self, peer: Peer, message: Message) -> None:
        """As `receive`, but the peer is told of a refusal."""
        if peer.is_gone:
            return
        try:
            self.receive(peer, message)
        except RefusedError as refusal:
            self.rooms.refuse(peer, refusal)
        except StoreError as error:
            log.error("a match cannot be read: %s", error)
            text = "the relay cannot read its disk"
            self.rooms.refuse(peer, RefusedError(ErrorCode.STORAGE, text, fatal=True))


class Referee:
    """Keeps a venue's time, and holds its messages back until their cause is stored."""

    def __init__(self, venue: Venue) -> None:
        self.venue = venue
        self._rooms = venue.rooms
        self.ledger = venue.rooms.ledger
        self.time = venue.rooms.time

    def receive(self, peer: Peer, message: Message, now: float) -> None:
        self._rooms.set_time(now)
        self.venue.answer(peer, message)

    def disconnect(self, peer: Peer, now: float) -> None:
        self._rooms.set_time(now)
        peer.is_gone = True
        if code := peer.code:
            self._rooms.detach(peer)
            self._rooms.announce_presence(code)
        self.venue.note_gone(peer)

    def tick(self, now: float) -> None:
        self._rooms.set_time(now)
        if not self.time.is_stopped:
            self._rooms.check_alarms()
        self.venue.tick()

    def correct_clocks(self, now: float) -> None:
        """When the time has stopped or gone on again, unknown to the clients."""
        self._rooms.set_time(now)
        self._rooms.correct_clocks()
        self.venue.note_pause()

    def changes(self) -> Changes | None:
        """What must be stored now, along with the time."""
        if changes := self.ledger.changes():
            return changes
        if not (self.ledger.count or self.time.is_stopped):
            self.time.note_stored(self._rooms.running)  # with no room, no time needs keeping
        return NO_CHANGES if self.time.is_due(self._rooms.running) else None

    def confirm(self, changes: Changes | None) -> Outgoing:
        rooms = self._rooms
        if changes:
            was_stopped = self.time.is_stopped
            self.time.note_stored(rooms.running)
            self.ledger.confirm(changes)
            rooms.close_deleted(changes.deleted)
            if was_stopped:
                self.correct_clocks(rooms.running)
        self.ledger.let_sleep(rooms.audience)
        self.venue.publish()
        return rooms.audience.take_outgoing()

    def roll_back(self, now: float) -> Outgoing:
        was_stopped = self.time.is_stopped
        self.time.stop()
        self._rooms.set_time(now)
        self._rooms.roll_back()
        self.venue.note_rolled_back()
        if not was_stopped:
            self.correct_clocks(now)
        return self.confirm(None)
