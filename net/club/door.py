"""Who is at a club: its connections, the seats that they hold, and their requests for one."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from game.club.orders import SeatRequest
from game.club.pairing import waiting
from game.club.state import REST_SECONDS, Entrant
from game.club.view import ClubPhase
from game.words.cleaning import MAX_NAME, clean_text
from net.club.ledger import ClubLedger
from net.club.roll_call import Roll
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode
from net.protocol.tokens import token_hash
from net.relay.attendance import Peer
from net.relay.limits import Allowance
from net.relay.reception import check_device
from net.relay.room import RefusedError
from net.relay.rooms import Rooms

_REQUESTS = (20, 1.0)  # to the club, from one connection: a burst, and then so many a second
_READING_SECONDS = 6
_NAMESAKE_SECONDS = 2 * REST_SECONDS  # to ask for that seat, before being paired in this one
Arrival = wire.Join | wire.ReclaimSeat | wire.Watch | wire.LookUp


@dataclass(slots=True)
class Visitor:
    """What a connection has told the club, and has been told."""

    allowance: Allowance
    token_hash: bytes | None = None
    device: int = 0
    name: str = ""  # that it asked for
    request: SeatRequest | None = None
    is_seat_gone: bool = False
    was_declined: bool = False
    is_turned_away: bool = False  # as a newcomer, and may not ask that again
    has_joined: bool = False
    news: object = None  # the last sent, with its deadlines


class ClubDoor:
    def __init__(self, rooms: Rooms, ledger: ClubLedger) -> None:
        self.visitors: dict[Peer, Visitor] = {}
        self.changes = 0  # counts whatever the visitors may need to be told of
        self.passed_over: set[int] = set()  # entrants who were away when they could have played
        self.roll = Roll(rooms)
        self._rooms = rooms
        self._ledger = ledger
        self._request_numbers = count(1)

    def entrant(self, peer: Peer) -> Entrant | None:
        visitor = self.visitors.get(peer)
        return self._ledger.club.holder_of(visitor.token_hash) if visitor else None

    def present(self) -> set[int]:
        people = (
            self.entrant(peer)
            for peer in self.visitors.keys() - self.roll.asleep
            if not peer.is_gone
        )
        computers = (each for each in self._ledger.club.players if each.level)
        return {each.number for each in (*people, *computers) if each}

    def available(self) -> set[int]:
        """Those who may be paired. Nobody is while they ask for another seat."""
        askers = (self.entrant(peer) for peer, each in self.visitors.items() if each.request)
        return self.present() - {each.number for each in askers if each}

    def requests(self) -> tuple[SeatRequest, ...]:
        return tuple(sorted(each.request for each in self.visitors.values() if each.request))

    def are_awake(self, entrants: Iterable[int]) -> bool:
        due, asleep = set(entrants), len(self.roll.asleep)
        are_awake = self.roll.call(
            p for p in self.visitors if (e := self.entrant(p)) and e.number in due
        )
        self.changes += len(self.roll.asleep) != asleep
        return are_awake

    def note_absences(self) -> None:
        club, now = self._ledger.club, self._rooms.now
        free = waiting(club, range(len(club.entrants)))
        self.passed_over &= {each.number for each in free}
        if club.phase(now) is ClubPhase.PLAYING:
            ready = {each.number for each in free if now >= each.rests_until}
            self.passed_over |= ready - self.present()

    def wake(self, peer: Peer) -> None:
        entrant, was_asleep = self.entrant(peer), peer in self.roll.asleep
        self.roll.hear(peer)
        if entrant and was_asleep:
            self._welcome_back(entrant)

    def _welcome_back(self, entrant: Entrant) -> None:
        """They get time to read what has happened before the next game comes."""
        self.changes += 1
        if entrant.game or entrant.was_called_off or entrant.number in self.passed_over:
            rested = max(entrant.rests_until, self._rooms.now + _READING_SECONDS)
            self._ledger.club = self._ledger.club.with_entrant(entrant.number, rests_until=rested)

    def count_request(self, peer: Peer) -> None:
        """Every request is answered by the club's news, so that its sender knows that it came."""
        visitor = self.visitors.get(peer)
        if visitor and not visitor.allowance.take(self._rooms.running):
            raise RefusedError(ErrorCode.TOO_FAST, "too many requests in a short time", fatal=True)
        if visitor:
            visitor.news = None
            self.changes += 1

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
        self.changes += 1
        if isinstance(request, wire.Join):
            self._join(peer, visitor, request)
        elif isinstance(request, wire.ReclaimSeat):
            self._identify(peer, visitor, request)
            self._ask_for_seat(peer, visitor, request.name)
        elif isinstance(request, wire.LookUp) and request.token:
            visitor.is_seat_gone = not self._ledger.club.holder_of(token_hash(request.token))
        onlookers = (each for each in self.visitors if not self.entrant(each))
        if not self.entrant(peer) and sum(1 for _each in onlookers) > self._rooms.limits.spectators:
            raise RefusedError(ErrorCode.GALLERY_FULL, "the club has all its onlookers", fatal=True)

    def forget(self, peer: Peer) -> None:
        self.roll.forget(peer)
        if self.visitors.pop(peer, None):
            self.changes += 1

    def replace_holder(self, hashed: bytes, newcomer: Peer | None = None) -> None:
        for peer, visitor in list(self.visitors.items()):
            if visitor.token_hash == hashed and peer is not newcomer:
                self._rooms.replace(peer)
                self.forget(peer)

    def _identify(
        self, peer: Peer, visitor: Visitor, request: wire.Join | wire.ReclaimSeat
    ) -> None:
        hashed = token_hash(request.token)
        if visitor.token_hash not in (None, hashed):
            raise RefusedError(ErrorCode.NOT_ALLOWED, "a connection has one token")
        self.replace_holder(hashed, peer)
        visitor.token_hash, visitor.device, visitor.is_seat_gone = hashed, request.device, False

    def _join(self, peer: Peer, visitor: Visitor, request: wire.Join) -> None:
        ledger, hashed = self._ledger, token_hash(request.token)
        club = ledger.club
        if entrant := club.holder_of(hashed):
            check_device(request, entrant.device)
        elif request.held or hashed in club.moved_tokens:
            visitor.is_seat_gone = True
            return
        elif visitor.is_turned_away:
            return
        self._identify(peer, visitor, request)
        visitor.name = clean_text(request.name, MAX_NAME)
        visitor.request, visitor.was_declined = None, False
        if entrant:
            ledger.club = club.with_entrant(
                entrant.number, machine=peer.machine, device=request.device
            )
            self._welcome_back(entrant)
        elif club.is_open and club.has_room and club.needs_approval(peer.machine):
            visitor.request = SeatRequest(next(self._request_numbers), None, visitor.name)
        elif club.is_open and club.has_room:
            self.seat(peer, visitor)
            visitor.has_joined = True

    def seat(self, peer: Peer, visitor: Visitor) -> None:
        ledger, now = self._ledger, self._rooms.now
        club = ledger.club
        has_namesake = club.named(visitor.name) is not None and club.ends_at is not None
        ledger.club = club.joined(visitor.name, visitor.token_hash or b"", now).with_entrant(
            len(club.entrants),
            machine=peer.machine,
            device=visitor.device,
            rests_until=now + (_NAMESAKE_SECONDS if has_namesake else 0),
        )

    def rename(self, peer: Peer, entrant: Entrant, name: str) -> None:
        if entrant.is_name_fixed or self._ledger.club.is_over:
            raise RefusedError(ErrorCode.NOT_ALLOWED, "only the organiser can change this name")
        self.visitors[peer].name = clean_text(name, MAX_NAME)
        self._ledger.club = self._ledger.club.renamed(entrant.number, name)

    # Requests for a seat

    def asker(self, number: int) -> tuple[Peer, Visitor] | None:
        askers = self.visitors.items()
        return next(((p, v) for p, v in askers if v.request and v.request.number == number), None)

    def close_request(self, visitor: Visitor, *, is_declined: bool) -> None:
        if is_declined and visitor.request and visitor.request.entrant is None:
            visitor.is_turned_away = True
        visitor.request, visitor.was_declined = None, is_declined
        self.changes += 1

    def _ask_for_seat(self, peer: Peer, visitor: Visitor, name: str) -> None:
        club, asked = self._ledger.club, visitor.request
        wanted, own = club.named(name), self.entrant(peer)
        if wanted and (wanted == own or (asked and asked.entrant == wanted.number)):  # sent again
            return
        if not wanted or wanted.level or (own and club.has_played(own.number)):
            self.close_request(visitor, is_declined=True)
        else:
            visitor.request = SeatRequest(next(self._request_numbers), wanted.number)
            visitor.was_declined = False
