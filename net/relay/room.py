"""One match at the relay, and the rules of its actions and offers. Immutable; time is passed in."""

from dataclasses import replace
from typing import Any, NamedTuple

from game.rules import Colour, Ending, Game, IllegalActionError, parse_action
from game.rules.cells import action_names
from game.rules.clock import Clock, TimeControl
from game.rules.offer import Offer, OfferKind
from game.rules.series import Series
from net.protocol.errors import ErrorCode
from net.protocol.messages import (
    Ability,
    Glimpse,
    InvitationDetails,
    Listed,
    Outcome,
    State,
    Times,
    WhoseTurn,
    abilities_for,
    terms_fields,
)
from net.relay.limits import Limits

_DRAW_REFUSALS = 2
_DRAW_WAIT_TURNS = 10


class RefusedError(Exception):
    """A request that changes nothing. A fatal one also ends the connection."""

    def __init__(self, code: ErrorCode, text: str, *, fatal: bool = False) -> None:
        super().__init__(text)
        self.code = code
        self.fatal = fatal


class Seat(NamedTuple):
    name: str
    token_hash: bytes
    left_at: float | None = None  # None while its player is connected
    shows_outlook: bool = False  # whether its player's program can
    has_seen_result: bool = False
    unread: tuple[str, ...] = ()  # chat that waits for its player
    is_exposed: bool = False  # its player's latest link was plain, and came from outside
    device: int = 0  # that took it up last
    said: int = 0  # the id of its latest line of chat
    draw_from: int = 0  # the first turn in which it may offer a draw
    draws_refused: int = 0
    has_lapsed: bool = False  # its latest offer was not taken up, and it has not acted since


class Room(NamedTuple):
    """One match, through its rematches: its seats, game, clock and offer."""

    code: str
    listed: bool
    seats: tuple[Seat, ...]  # its creator's, then the guest's
    black_seat: int
    game: Game
    clock: Clock | None
    touched: float
    round: int = 0  # counts rematches
    epoch: int = 0  # counts takebacks and rematches, so that an epoch and a ply name one position
    series: Series = Series()
    offer: Offer | None = None
    is_even: bool = False  # the head start stays with the colour
    outlook: bool = False
    early_chat: tuple[str, ...] = ()  # that waits for the guest to join

    @property
    def is_started(self) -> bool:
        return len(self.seats) == 2

    @property
    def is_live(self) -> bool:
        return self.is_started and not self.game.result

    @property
    def control(self) -> TimeControl | None:
        return self.clock.control if self.clock else None

    @property
    def is_by_days(self) -> bool:
        return bool(self.clock and self.clock.control.days)

    @property
    def is_listed_unattended(self) -> bool:
        """Whether the lobby lists this room while nobody is connected."""
        return self.listed and not self.is_started and self.is_by_days

    @property
    def is_exposed(self) -> bool:
        """Whether a player's link can be read on the internet."""
        return any(seat.is_exposed for seat in self.seats)

    @property
    def is_result_seen(self) -> bool:
        return all(seat.has_seen_result for seat in self.seats)

    @property
    def shows_outlook(self) -> bool:
        return self.outlook and all(seat.shows_outlook for seat in self.seats)

    @property
    def needs(self) -> set[Ability]:
        return abilities_for(self.game.start, self.control)

    @property
    def deadline(self) -> float | None:
        clock = self.clock
        if not clock or not clock.running:
            return None
        return clock.since + clock.remaining(clock.running, clock.since)

    def expiry(self, limits: Limits) -> float | None:
        """When it is deleted, if no player comes back."""
        last = self.touched
        for seat in self.seats:
            if seat.left_at is None:
                return None
            last = max(last, seat.left_at)
        is_awaited = (self.is_by_days or self.is_started) and not self.is_result_seen
        is_awaited |= self.offer is not None
        return last + (limits.awaited_room_seconds if is_awaited else limits.idle_room_seconds)

    def claim_wait(self, limits: Limits) -> float | None:
        """How long a player may be away before the other can claim the win."""
        if self.is_by_days or not self.is_live:
            return None
        return limits.claim_seconds if self.clock else limits.untimed_claim_seconds

    def colour_of(self, seat: int) -> Colour:
        return Colour.BLACK if seat == self.black_seat else Colour.WHITE

    def seat_with(self, colour: Colour) -> int:
        return self.black_seat if colour is Colour.BLACK else 1 - self.black_seat

    def name_of(self, colour: Colour) -> str | None:
        """None for a free seat."""
        seat = self.seat_with(colour)
        return self.seats[seat].name if seat < len(self.seats) else None

    def is_mover(self, seat: int | None) -> bool:
        return (
            seat is not None and self.is_live and self.colour_of(seat) is self.game.position.mover
        )

    def seat_of(self, token_hash: bytes) -> int | None:
        hashes = [seat.token_hash for seat in self.seats]
        return hashes.index(token_hash) if token_hash in hashes else None

    def is_at(self, epoch: int, ply: int) -> bool:
        return epoch == self.epoch and ply == len(self.game.actions)

    def with_seat(self, index: int, **changes: Any) -> "Room":
        seats = list(self.seats)
        seats[index] = seats[index]._replace(**changes)
        return self._replace(seats=tuple(seats))

    def with_flag_checked(self, now: float) -> "Room":
        deadline = self.deadline
        if deadline is None or now < deadline:
            return self
        return self.ended(self.game.position.mover.other, Ending.TIME, now)

    def with_clock_running(self, now: float) -> "Room":
        return self._replace(clock=self.clock and self.clock.following(self.game, now))

    def with_clock_stopped(self, now: float) -> "Room":
        return self._replace(clock=self.clock and self.clock.stopped(now))

    def after_restart(self, stopped_at: float) -> "Room":
        """Everyone left when the relay stopped. Only a game by days goes on without them."""
        room = self
        for index, seat in enumerate(self.seats):
            if seat.left_at is None:
                room = room.with_seat(index, left_at=stopped_at)
        return room if self.is_by_days else room.without_offer().with_clock_stopped(stopped_at)

    def ended(self, winner: Colour | None, ending: Ending, now: float) -> "Room":
        ended = self._replace(game=self.game.ended(winner, ending), offer=None)
        return ended.with_clock_stopped(now)

    def acted(self, colour: Colour, name: str, now: float) -> "Room":
        """The room after the action and any passes that it forces.

        An offer lapses, but over days a draw that is offered with a turn waits for the friend.
        """
        game = self.game
        if not self.is_live or game.position.mover is not colour:
            raise RefusedError(ErrorCode.ILLEGAL, "it is not your turn")
        action = parse_action(name, game.side)
        try:
            game = game.play(-1 if action is None else action).with_forced_passes()
        except IllegalActionError as error:
            raise RefusedError(ErrorCode.ILLEGAL, error.refusal.why.value) from error
        clock = self.clock and self.clock.after_action(colour, game, now)
        room, seat = self, self.seat_with(colour)
        if self.seats[seat].has_lapsed:
            room = room.with_seat(seat, has_lapsed=False)
        if game.result or not (self.is_by_days and self.offer == Offer(OfferKind.DRAW, colour)):
            room = room.without_offer(colour)
        return room._replace(game=game, clock=clock, touched=now)

    def without_offer(self, by: Colour | None = None) -> "Room":
        """The offer is not taken up. It is refused if that is the doing of the other player."""
        if not (offer := self.offer):
            return self
        index = self.seat_with(offer.by)
        room = self._replace(offer=None).with_seat(index, has_lapsed=True)
        if offer.kind is not OfferKind.DRAW or by is not offer.by.other:
            return room
        refused = self.seats[index].draws_refused + 1
        wait = _DRAW_WAIT_TURNS if refused >= _DRAW_REFUSALS else 1
        return room.with_seat(
            index, draws_refused=refused, draw_from=self.game.position.turn + wait
        )

    def offered(self, colour: Colour, kind: OfferKind, now: float) -> "Room":
        if not self.is_started or (kind is OfferKind.REMATCH) != bool(self.game.result):
            raise RefusedError(ErrorCode.NOT_ALLOWED, f"a {kind.value} cannot be offered now")
        if kind is OfferKind.TAKEBACK and self.game.last_decision([colour]) is None:
            raise RefusedError(ErrorCode.NOT_ALLOWED, "you have no turn to take back")
        if self.offer == Offer(kind, colour):  # sent again
            return self
        if self.offer is None or self.offer.by is colour:
            index, turn = self.seat_with(colour), self.game.position.turn
            room = self._replace(offer=Offer(kind, colour)).with_seat(index, has_lapsed=False)
            if kind is not OfferKind.DRAW:
                return room
            if turn < self.seats[index].draw_from:
                raise RefusedError(ErrorCode.NOT_ALLOWED, "it is too soon to offer a draw again")
            return room.with_seat(index, draw_from=turn + 1)
        if self.offer.kind is kind and kind is not OfferKind.TAKEBACK:
            return self.answered(colour, kind, now, accept=True)
        raise RefusedError(ErrorCode.NOT_ALLOWED, "answer your opponent's offer first")

    def answered(self, colour: Colour, kind: OfferKind, now: float, *, accept: bool) -> "Room":
        offer = self.offer
        if offer is None or offer.kind is not kind or (accept and offer.by is colour):
            raise RefusedError(ErrorCode.STALE, "there is no such offer")
        room = self._replace(offer=None)
        if not accept:
            return room if offer.by is colour else self.without_offer(colour)
        if kind is OfferKind.DRAW:
            return room.ended(None, Ending.AGREEMENT, now)
        if kind is OfferKind.TAKEBACK:
            game = self.game.up_to(self.game.last_decision([offer.by]) or 0)
            return room._replace(game=game, epoch=self.epoch + 1).with_clock_running(now)
        return room._rematch().with_clock_running(now)

    def _rematch(self) -> "Room":
        """The players swap colours, and a head start goes with whoever had it."""
        start = self.game.start
        afresh: dict[str, Any] = {"has_seen_result": False, "draw_from": 0, "draws_refused": 0}
        return self._replace(
            seats=tuple(seat._replace(**afresh) for seat in self.seats),
            black_seat=1 - self.black_seat,
            game=Game.from_start(start if self.is_even else replace(start, komi=-start.komi)),
            clock=self.clock and Clock.from_control(self.clock.control),
            round=self.round + 1,
            epoch=self.epoch + 1,
            series=self.series.for_rematch(self.game),
        )

    def times(self, now: float) -> Times | None:
        if not self.clock:
            return None
        black, white = self.clock.times(now)
        return Times(milliseconds(black), milliseconds(white), self.clock.running)

    @property
    def _outcome(self) -> Outcome | None:
        result = self.game.result
        return Outcome(winner=result.winner, ending=result.ending) if result else None

    def listing(self) -> Listed:
        names = [seat.name for seat in self.seats]
        if self.game.result:
            names = [self.name_of(colour) or "" for colour in Colour]
        terms = terms_fields(self.game.start, self.control)
        return Listed(code=self.code, names=names, result=self._outcome, **terms)

    def invitation(self) -> InvitationDetails:
        return InvitationDetails(
            code=self.code,
            black=self.name_of(Colour.BLACK),
            white=self.name_of(Colour.WHITE),
            ended=bool(self.game.result),
            **terms_fields(self.game.start, self.control),
        )

    def state(self, seat: int | None, now: float) -> State:
        own = None if seat is None else self.seats[seat]
        return State(
            code=self.code.partition("-")[0],  # a club's rooms are CODE-1, CODE-2 and so on
            you=None if seat is None else self.colour_of(seat),
            black=self.name_of(Colour.BLACK),
            white=self.name_of(Colour.WHITE),
            round=self.round,
            epoch=self.epoch,
            actions=action_names(self.game.actions),
            result=self._outcome,
            clock=self.times(now),
            offer=self.offer,
            series=self.series,
            outlook=self.shows_outlook,
            draw_from=own.draw_from if own else 0,
            lapsed=bool(own and own.has_lapsed),
            **terms_fields(self.game.start, self.control),
        )

    def glimpse(self, number: int, seat: int, now: float, claim_in: float | None) -> Glimpse:
        if not self.is_started:
            return Glimpse(number, WhoseTurn.NO_OPPONENT)
        turn = (
            WhoseTurn.YOURS
            if self.game.position.mover is self.colour_of(seat)
            else WhoseTurn.THEIRS
        )
        deadline = self.deadline
        is_away = self.seats[seat].left_at is not None
        return Glimpse(
            id=number,
            turn=WhoseTurn.ENDED if self.game.result else turn,
            opponent=self.seats[1 - seat].name,
            ply=len(self.game.actions),
            left=None if deadline is None else milliseconds(deadline - now),
            unread=len(self.seats[seat].unread),
            claim_in=milliseconds(claim_in) if is_away and claim_in is not None else None,
        )


def milliseconds(seconds: float) -> int:
    return max(0, round(1000 * seconds))
