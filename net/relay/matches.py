"""The usual venue: matches that peers create, and that others enter by their code."""

from msgspec import structs

from game.words.learners import Learner, Pastime
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode
from net.protocol.messages import Entrance, Message
from net.protocol.tokens import token_hash
from net.relay.attendance import Peer
from net.relay.contests import Contest, Contests
from net.relay.ledger import Archive, Ledger
from net.relay.limits import Limits
from net.relay.options import HostingPlayer
from net.relay.reception import Place, Reception, wrong_seat
from net.relay.referee import Venue
from net.relay.room import RefusedError, Room
from net.relay.rooms import Rooms
from net.relay.seat_requests import SeatRequests

_TIDY_SECONDS = 60


class MatchVenue(Venue):
    def __init__(self, archive: Archive, limits: Limits, host: HostingPlayer | None = None) -> None:
        self._requests = SeatRequests(host.token_hash if host else None)
        rooms = Rooms(Ledger(archive, limits), limits, archive.resumes_at, self._requests)
        owner = host.token_hash if host and host.is_on_internet else None
        super().__init__(rooms)
        self._reception = Reception(rooms.ledger, rooms.audience, limits, owner)
        self._contests = Contests(rooms.audience)
        self._next_tidy = rooms.running

    def receive(self, peer: Peer, message: Message) -> None:
        rooms, reception = self.rooms, self._reception
        match message:
            case wire.ListMatches():
                rooms.audience.send(peer, reception.lobby(peer, message, rooms.now))
            case wire.Peek():
                rooms.audience.send(peer, reception.glimpse(message, rooms.now, rooms.claim_in))
            case wire.LookUp(code, token):
                room = reception.find(peer, code, rooms.now)
                if token and room.seat_of(token_hash(token)) is None:
                    raise wrong_seat()
                self._stop_learning(peer)
                peer.invited_to = room.code
                self._invite(peer, room)
            case wire.ReclaimSeat() if not peer.code:
                self._ask_host(peer, message)
            case wire.CancelRequest() if asked := self._end_request(peer):
                self._invite(peer, asked)
            case wire.Grant():
                self._grant(peer, message)
            case _ if isinstance(message, Entrance):
                self._let_in(peer, message)
            case _:
                super().receive(peer, message)

    def note_learner(self, peer: Peer, learner: Learner) -> None:
        """Whoever waits for an invited friend is told that the friend is learning."""
        super().note_learner(peer, learner)
        room = self.rooms.ledger.rooms.get(peer.invited_to)
        if room and not room.is_started and learner.pastime is not Pastime.NONE:
            self.rooms.learners[room.code] = peer
            self.rooms.announce_presence(room.code)
        else:
            self._stop_learning(peer)

    def _stop_learning(self, peer: Peer) -> None:
        if self.rooms.learners.get(peer.invited_to) is peer:
            del self.rooms.learners[peer.invited_to]
            self.rooms.announce_presence(peer.invited_to)

    def note_gone(self, peer: Peer) -> None:
        self._end_request(peer)
        self._stop_learning(peer)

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
        self._end_request(peer)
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

    # Requests for a lost seat

    def _invite(self, peer: Peer, room: Room, *, asking: int = 0, declined: bool = False) -> None:
        may_ask = self._requests.guests_seat(room) is not None
        news = structs.replace(room.invitation(), may_ask=may_ask, asking=asking, declined=declined)
        self.rooms.audience.send(peer, news)

    def _ask_host(self, peer: Peer, request: wire.ReclaimSeat) -> None:
        rooms, hashed = self.rooms, token_hash(request.token)
        room = self._reception.find(peer, request.code, rooms.now)
        if room.seat_of(hashed) is not None:  # the answer was yes, and was lost
            self._let_in(peer, wire.Join(request.code, "", request.token, request.device))
        elif self._requests.guests_seat(room) is None:
            raise RefusedError(ErrorCode.NOT_ALLOWED, "only a host can give a seat back")
        else:
            self._invite(peer, room, asking=self._requests.add(peer, room, hashed, request.device))
            rooms.announce_presence(room.code)

    def _end_request(self, asker: Peer) -> Room | None:
        if not (request := self._requests.waiting.pop(asker, None)):
            return None
        self.rooms.announce_presence(request.code)
        return self.rooms.ledger.find(request.code)

    def _grant(self, host: Peer, answer: wire.Grant) -> None:
        rooms = self.rooms
        room = rooms.ledger.rooms.get(host.code)
        seat = self._requests.guests_seat(room) if room else None
        if room is None or seat is None or host.seat != 1 - seat:
            raise RefusedError(ErrorCode.NOT_ALLOWED, "only the host may answer a request")
        for asker, request in list(self._requests.waiting.items()):
            if (request.number, request.code) != (answer.request, room.code):
                continue
            self._end_request(asker)
            if answer.accept:
                given = room.with_seat(seat, token_hash=request.token_hash)
                rooms.enter(asker, Place(given, seat, is_new=True, device=request.device))
            else:
                self._invite(asker, room, declined=True)
