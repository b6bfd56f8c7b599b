"""The way into a room: who may list, create, join or watch, and where that puts them."""

import logging
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from game.rules import Colour, Game
from game.rules.clock import Clock
from game.words.cleaning import MAX_NAME, clean_text
from net.protocol.errors import ErrorCode
from net.protocol.invite import new_code
from net.protocol.messages import (
    MAX_LISTINGS,
    Ability,
    Create,
    Entrance,
    Glimpse,
    Join,
    Listed,
    ListMatches,
    Matches,
    Peek,
    Quick,
    Watch,
    WhoseTurn,
    abilities_for,
    control_of,
    start_of,
)
from net.protocol.tokens import token_hash
from net.relay.attendance import Audience, Peer
from net.relay.ledger import Ledger
from net.relay.limits import Allowances, Limits
from net.relay.room import RefusedError, Room, Seat

log = logging.getLogger(__name__)


class Place(NamedTuple):
    room: Room
    seat: int | None  # None is among the spectators
    is_new: bool = False  # the room or the seat is, so `room` is still to be stored
    device: int = 0


class Reception:
    """Finds or makes the room that a peer asks for, within the limits on guesses and rooms."""

    def __init__(
        self, ledger: Ledger, audience: Audience, limits: Limits, owner: bytes | None
    ) -> None:
        """With an `owner`, the hash of a token, the relay has that player's one unlisted match."""
        self._ledger = ledger
        self._audience = audience
        self._limits = limits
        self._owner = owner
        self._guesses = Allowances(limits.guess_burst, limits.guesses_per_second)
        self._creations = Allowances(limits.create_burst, limits.creates_per_second)

    def place(self, peer: Peer, request: Entrance, now: float) -> Place:
        """Raises `RefusedError`."""
        if isinstance(request, Watch):
            return self._watch(peer, request, now)
        if isinstance(request, Join):
            return self._join(peer, request, now)._replace(device=request.device)
        return self._new_match(peer, request, now)._replace(device=request.device)

    def _new_match(self, peer: Peer, request: Create | Quick, now: float) -> Place:
        hashed = token_hash(request.token)
        if self._owner and hashed != self._owner:
            raise _fatal(ErrorCode.RELAY_FULL, "this relay serves one match, by invitation")
        if room := self._ledger.find_by_token(hashed):  # the first answer was lost
            _check_abilities(peer, room.needs)
            return Place(room, room.seat_of(hashed))
        _check_abilities(peer, abilities_for(start_of(request), control_of(request)))
        if isinstance(request, Quick) and (room := self._partner(peer, request)):
            agreed = room._replace(outlook=room.outlook and request.outlook)
            return _as_guest(agreed, request, now)
        return self._create(peer, request, now)

    def lobby(self, peer: Peer, request: ListMatches, now: float) -> Matches:
        rooms = (self._ledger.rooms[code] for code in reversed(self._ledger.live))
        live = (room for room in rooms if peer.can_follow(room.needs))
        most = MAX_LISTINGS // 2
        shown = [*islice(self._open_rooms(peer), most), *islice(live, most)]
        return Matches([room.listing() for room in shown], self._own(peer, request.codes, now))

    def _own(self, peer: Peer, codes: Sequence[str], now: float) -> list[Listed] | None:
        """Each code that leads nowhere counts as a guess."""
        if not codes or self._guesses.is_spent(peer.address, now):
            return None
        rooms = [self._ledger.find(code.upper()) for code in codes]
        for _missing in range(rooms.count(None)):
            self._guesses.take(peer.address, now)
        return [room.listing() for room in rooms if room]

    def glimpse(
        self, request: Peek, now: float, claim_in: Callable[[Room], float | None]
    ) -> Glimpse:
        room = self._ledger.find_by_token(request.seat)
        seat = room.seat_of(request.seat) if room else None
        if room is None or seat is None:
            return Glimpse(request.id, WhoseTurn.GONE)
        return room.glimpse(request.id, seat, now, claim_in(room))

    def find(self, peer: Peer, code: str, now: float) -> Room:
        """Raises `RefusedError`."""
        return self._granted(peer, self._ledger.find(code.upper()), now)

    def tidy(self, now: float) -> None:
        self._guesses.tidy(now)
        self._creations.tidy(now)

    def _create(self, peer: Peer, request: Create | Quick, now: float) -> Place:
        if self._ledger.count >= self._limits.rooms:
            raise _fatal(ErrorCode.RELAY_FULL, "the relay has no room for a match")
        if not self._creations.take(peer.address, now):
            raise _fatal(ErrorCode.TOO_FAST, "too many new matches from your address")
        code = new_code()
        while self._ledger.find(code) or code in self._audience:
            code = new_code()
        control = control_of(request)
        room = Room(
            code=code,
            listed=(isinstance(request, Quick) or request.listed) and not self._owner,
            seats=(_new_seat(request),),
            black_seat=int(isinstance(request, Create) and request.colour is Colour.WHITE),
            game=Game.from_start(start_of(request)),
            clock=Clock.from_control(control) if control else None,
            touched=now,
            is_even=request.even,
            outlook=request.outlook,
        )
        log.info("match %s created from %s", label(code), peer.address)
        return Place(room, 0, is_new=True)

    def _partner(self, peer: Peer, request: Quick) -> Room | None:
        wanted = (start_of(request), control_of(request))
        rooms = self._open_rooms(peer)
        return next((room for room in rooms if (room.game.start, room.control) == wanted), None)

    def _join(self, peer: Peer, request: Join, now: float) -> Place:
        room = self._ledger.find(request.code.upper())
        if room and (seat := room.seat_of(token_hash(request.token))) is not None:
            _check_abilities(peer, room.needs)
            check_device(request, room.seats[seat].device)
            return Place(room, seat)
        room = self._granted(peer, room, now)
        if request.held:
            raise wrong_seat()
        if room.is_started:
            raise _fatal(ErrorCode.MATCH_FULL, "the match has two players")
        return _as_guest(room, request, now)

    def _watch(self, peer: Peer, request: Watch, now: float) -> Place:
        room = self.find(peer, request.code, now)
        if len(self._audience.of(room.code).spectators) >= self._limits.spectators:
            raise _fatal(ErrorCode.GALLERY_FULL, "the match has all its spectators")
        return Place(room, None)

    def _granted(self, peer: Peer, room: Room | None, now: float) -> Room:
        """Once an address has guessed too often, right codes and wrong ones get one answer."""
        if self._guesses.is_spent(peer.address, now) and not (room and room.listed):
            raise _fatal(ErrorCode.GUESSING, "too many wrong codes; wait a minute")
        if room is None:
            self._guesses.take(peer.address, now)
            raise _fatal(ErrorCode.WRONG_CODE, "no match has that code")
        _check_abilities(peer, room.needs)
        return room

    def _open_rooms(self, peer: Peer) -> Iterator[Room]:
        for code in self._ledger.open:
            room = self._ledger.rooms[code]
            is_attended = room.is_by_days or self._audience.of(code).seated[0]
            if is_attended and peer.can_follow(room.needs):
                yield room


def label(code: str) -> str:
    """Enough to follow a match through the log, and too little to enter it."""
    return f"{code[:3]}…"


def check_device(request: Join, holder: int) -> None:
    """A device that merely reconnects does not take a seat back from another."""
    if request.resumes and request.device != holder:
        raise _fatal(ErrorCode.REPLACED, "the seat was taken up elsewhere")


def wrong_seat() -> RefusedError:
    return _fatal(ErrorCode.WRONG_SEAT, "no seat has that token")


def _as_guest(room: Room, request: Join | Quick, now: float) -> Place:
    if room.seats[0].left_at is not None:  # being away counts from the start of play
        room = room.with_seat(0, left_at=now)
    seat = _new_seat(request)._replace(unread=room.early_chat)
    room = room._replace(seats=(*room.seats, seat), touched=now, early_chat=())
    log.info("match %s started", label(room.code))
    return Place(room.with_clock_running(now), 1, is_new=True)


def _new_seat(request: Create | Quick | Join) -> Seat:
    return Seat(clean_text(request.name, MAX_NAME), token_hash(request.token))


def _check_abilities(peer: Peer, needs: set[Ability]) -> None:
    if not peer.can_follow(needs):
        raise _fatal(ErrorCode.VERSION, f"this match needs: {', '.join(sorted(needs))}")


def _fatal(code: ErrorCode, text: str) -> RefusedError:
    return RefusedError(code, text, fatal=True)
