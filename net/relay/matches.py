"""The usual venue: matches that peers create, and that others enter by their code."""

from net.protocol.errors import ErrorCode
from net.protocol.messages import Entrance, ListMatches, LookUp, Message, Peek
from net.relay.attendance import Peer
from net.relay.contests import Contest, Contests
from net.relay.ledger import Archive, Ledger
from net.relay.limits import Limits
from net.relay.reception import Reception
from net.relay.referee import Venue
from net.relay.room import RefusedError
from net.relay.rooms import HouseRules, Rooms

_TIDY_SECONDS = 60


class MatchVenue(Venue):
    def __init__(self, archive: Archive, limits: Limits, owner: bytes | None = None) -> None:
        """With an `owner`, the hash of a token, it has that player's one match and no other."""
        rooms = Rooms(Ledger(archive, limits), limits, archive.resumes_at, HouseRules())
        super().__init__(rooms)
        self._reception = Reception(rooms.ledger, rooms.audience, limits, owner)
        self._contests = Contests(rooms.audience)
        self._next_tidy = rooms.running

    def receive(self, peer: Peer, message: Message) -> None:
        rooms, reception = self.rooms, self._reception
        if isinstance(message, ListMatches):
            rooms.audience.send(peer, reception.lobby(peer))
        elif isinstance(message, Peek):
            rooms.audience.send(peer, reception.glimpse(message, rooms.now, rooms.claim_in))
        elif isinstance(message, LookUp):
            rooms.audience.send(peer, reception.invitation(peer, message, rooms.now))
        elif isinstance(message, Entrance):
            self._let_in(peer, message)
        else:
            super().receive(peer, message)

    def tick(self) -> None:
        rooms = self.rooms
        for contest, is_kept in self._contests.decided(rooms.running):
            self._settle(contest, is_kept=is_kept)
        if rooms.running >= self._next_tidy:
            self._next_tidy = rooms.running + _TIDY_SECONDS
            self._reception.tidy(rooms.now)

    def _let_in(self, peer: Peer, request: Entrance) -> None:
        rooms = self.rooms
        if peer.code or peer in self._contests:
            raise RefusedError(ErrorCode.NOT_ALLOWED, "a connection enters one match")
        place = self._reception.place(peer, request, rooms.now)
        seated = rooms.audience.of(place.room.code).seated
        holder = None if place.seat is None else seated[place.seat]
        if not (holder and self._contests.begin(Contest(peer, request, holder), rooms.running)):
            rooms.enter(peer, place)

    def _settle(self, contest: Contest, *, is_kept: bool) -> None:
        newcomer, request, holder = contest
        if is_kept:
            text = "the seat is in use, and has not been offered"
            self.rooms.refuse(newcomer, RefusedError(ErrorCode.SEAT_IN_USE, text, fatal=True))
        elif not newcomer.is_gone:
            self.rooms.replace(holder)
            self.answer(newcomer, request)
