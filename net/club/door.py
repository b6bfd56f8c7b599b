"""Who is at a club: its connections, the seats that they hold, and their requests for one."""

from dataclasses import dataclass
from itertools import count

from game.club.orders import SeatRequest
from game.club.state import REST_SECONDS, Entrant
from net.club.ledger import ClubLedger
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode
from net.protocol.tokens import token_hash
from net.relay.attendance import Peer
from net.relay.limits import Allowance
from net.relay.room import RefusedError
from net.relay.rooms import Rooms

_REQUESTS = (20, 1.0)  # to the club, from one connection: a burst, and then so many a second
Arrival = wire.Join | wire.ReclaimSeat | wire.Watch | wire.LookUp


@dataclass(slots=True)
class Visitor:
    """What a connection has told the club, and has been told."""

    allowance: Allowance
    token_hash: bytes | None = None
    asks_for: int | None = None  # an entrant's seat
    request: int = 0
    was_declined: bool = False
    has_joined: bool = False
    news: tuple[wire.ClubNews, float | None] | None = None  # the last sent, and the club's end then


class ClubDoor:
    def __init__(self, rooms: Rooms, ledger: ClubLedger) -> None:
        self.visitors: dict[Peer, Visitor] = {}
        self.changes = 0  # counts whatever the visitors may need to be told of
        self._rooms = rooms
        self._ledger = ledger
        self._request_numbers = count(1)

    def entrant(self, peer: Peer) -> Entrant | None:
        visitor = self.visitors.get(peer)
        return self._ledger.club.holder_of(visitor.token_hash) if visitor else None

    def present(self) -> set[int]:
        people = (self.entrant(peer) for peer in self.visitors if not peer.is_gone)
        computers = (each for each in self._ledger.club.players if each.level)
        return {each.number for each in (*people, *computers) if each}

    def available(self) -> set[int]:
        """Those who may be paired. Nobody is while they ask for another seat."""
        askers = (self.entrant(peer) for peer, each in self.visitors.items() if each.request)
        return self.present() - {each.number for each in askers if each}

    def requests(self) -> tuple[SeatRequest, ...]:
        visitors = self.visitors.values()
        return tuple(SeatRequest(v.request, v.asks_for) for v in visitors if v.asks_for is not None)

    def count_request(self, peer: Peer) -> None:
        visitor = self.visitors.get(peer)
        if visitor and not visitor.allowance.take(self._rooms.running):
            raise RefusedError(ErrorCode.TOO_FAST, "too many requests in a short time", fatal=True)

    def listing(self, peer: Peer) -> wire.Matches:
        club = self._ledger.stored
        terms = wire.terms_fields(club.terms.start, club.terms.control)
        listing = wire.Listed(code=club.code, names=[club.terms.name], club=True, **terms)
        return wire.Matches([listing] if wire.Ability.CLUB in peer.abilities else [])

    def glimpse(self, request: wire.Peek) -> wire.Glimpse:
        turn = wire.WhoseTurn
        is_known = self._ledger.club.holder_of(request.seat) is not None
        return wire.Glimpse(request.id, turn.NO_OPPONENT if is_known else turn.GONE)

    # Coming and going

    def arrive(self, peer: Peer, request: wire.Message) -> None:
        if wire.Ability.CLUB not in peer.abilities:
            raise RefusedError(ErrorCode.VERSION, "this match needs: club", fatal=True)
        if not isinstance(request, Arrival):
            raise RefusedError(ErrorCode.RELAY_FULL, "this relay serves one club", fatal=True)
        if request.code.upper() != self._ledger.club.code:
            raise RefusedError(ErrorCode.WRONG_CODE, "no match has that code", fatal=True)
        visitor = self.visitors.setdefault(peer, Visitor(Allowance(*_REQUESTS)))
        visitor.news = None
        self.changes += 1
        if isinstance(request, wire.Join | wire.ReclaimSeat):
            self._identify(peer, visitor, token_hash(request.token))
        if isinstance(request, wire.Join):
            self._join(visitor, request)
        elif isinstance(request, wire.ReclaimSeat):
            self._ask_for_seat(peer, visitor, request.name)
        onlookers = (each for each in self.visitors if not self.entrant(each))
        if not self.entrant(peer) and sum(1 for _each in onlookers) > self._rooms.limits.spectators:
            raise RefusedError(ErrorCode.GALLERY_FULL, "the club has all its onlookers", fatal=True)

    def forget(self, peer: Peer) -> None:
        if self.visitors.pop(peer, None):
            self.changes += 1

    def replace_holder(self, hashed: bytes, newcomer: Peer | None = None) -> None:
        for peer, visitor in list(self.visitors.items()):
            if visitor.token_hash == hashed and peer is not newcomer:
                self._rooms.replace(peer)
                self.forget(peer)

    def _identify(self, peer: Peer, visitor: Visitor, hashed: bytes) -> None:
        if visitor.token_hash not in (None, hashed):
            raise RefusedError(ErrorCode.NOT_ALLOWED, "a connection has one token")
        self.replace_holder(hashed, peer)
        visitor.token_hash = hashed

    def _join(self, visitor: Visitor, request: wire.Join) -> None:
        ledger, now = self._ledger, self._rooms.now
        club, hashed = ledger.club, token_hash(request.token)
        visitor.asks_for, visitor.request = None, 0
        if club.holder_of(hashed) or not (club.is_open and club.has_room):
            return
        namesake = club.named(request.name)
        ledger.club = club.joined(request.name, hashed, now)
        visitor.has_joined = True
        if namesake and namesake.number not in self.present():  # time to ask for that seat
            rested = now + 2 * REST_SECONDS
            ledger.club = ledger.club.with_entrant(len(club.entrants), rests_until=rested)

    # Requests for a seat

    def asker(self, request: int) -> Visitor | None:
        return next((each for each in self.visitors.values() if each.request == request), None)

    def close_request(self, visitor: Visitor, *, is_declined: bool) -> None:
        visitor.asks_for, visitor.request, visitor.was_declined = None, 0, is_declined
        self.changes += 1

    def _ask_for_seat(self, peer: Peer, visitor: Visitor, name: str) -> None:
        club = self._ledger.club
        wanted, own = club.named(name), self.entrant(peer)
        if wanted and (wanted == own or wanted.number == visitor.asks_for):  # sent again
            return
        visitor.was_declined = (
            not wanted or bool(wanted.level) or bool(own and club.has_played(own.number))
        )
        visitor.asks_for = wanted.number if wanted and not visitor.was_declined else None
        visitor.request = 0 if visitor.was_declined else next(self._request_numbers)
