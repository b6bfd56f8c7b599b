"""One match at the relay, and the rules of its actions and offers. Immutable; time is passed in."""

from typing import NamedTuple

from game.play.match import Offer, OfferKind
from game.rules import Colour, Ending, Game, IllegalActionError, parse_action
from game.rules.cells import action_names
from game.rules.clock import Clock
from game.rules.series import Series
from net.protocol.wire import Message, pack_control


class RefusedError(Exception):
    """A request that changes nothing. A fatal one also ends the connection."""

    def __init__(self, code: str, text: str, *, fatal: bool = False) -> None:
        super().__init__(text)
        self.code, self.fatal = code, fatal


class Seat(NamedTuple):
    name: str
    token_hash: bytes


class Room(NamedTuple):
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

    @property
    def is_started(self) -> bool:
        return len(self.seats) == 2

    @property
    def is_live(self) -> bool:
        return self.is_started and not self.game.result

    @property
    def deadline(self) -> float | None:
        clock = self.clock
        if not clock or not clock.running:
            return None
        return clock.since + clock.remaining(clock.running, clock.since)

    def colour_of(self, seat: int) -> Colour:
        return Colour.BLACK if seat == self.black_seat else Colour.WHITE

    def is_at(self, epoch: int, ply: int) -> bool:
        return (epoch, ply) == (self.epoch, len(self.game.actions))

    def with_flag_checked(self, now: float) -> "Room":
        deadline = self.deadline
        if deadline is None or now < deadline:
            return self
        return self.ended(self.game.position.mover.other, Ending.TIME, now)

    def with_clock_running(self, now: float) -> "Room":
        return self._replace(clock=self.clock and self.clock.following(self.game, now))

    def with_clock_stopped(self, now: float) -> "Room":
        return self._replace(clock=self.clock and self.clock.stopped(now))

    def ended(self, winner: Colour | None, ending: Ending, now: float) -> "Room":
        ended = self._replace(game=self.game.ended(winner, ending), offer=None)
        return ended.with_clock_stopped(now)

    def acted(self, colour: Colour, name: str, now: float) -> "Room":
        """With the action, and the passes that it forces. Any offer lapses."""
        game = self.game
        if not self.is_live or game.position.mover is not colour:
            raise RefusedError("illegal", "it is not your turn")
        action = parse_action(name, game.side)
        try:
            game = game.play(-1 if action is None else action).with_forced_passes()
        except IllegalActionError as error:
            raise RefusedError("illegal", error.refusal.why.value) from error
        clock = self.clock and self.clock.after_action(colour, game, now)
        return self._replace(game=game, clock=clock, offer=None)

    def offered(self, colour: Colour, kind: OfferKind, now: float) -> "Room":
        if not self.is_started or (kind is OfferKind.REMATCH) != bool(self.game.result):
            raise RefusedError("not-allowed", f"a {kind.value} cannot be offered now")
        if kind is OfferKind.TAKEBACK and self.game.last_decision([colour]) is None:
            raise RefusedError("not-allowed", "you have no turn to take back")
        if self.offer is None or self.offer.by is colour:
            return self._replace(offer=Offer(kind, colour))
        if self.offer.kind is kind and kind is not OfferKind.TAKEBACK:
            return self.answered(colour, kind, now, accept=True)
        raise RefusedError("not-allowed", "answer your opponent's offer first")

    def answered(self, colour: Colour, kind: OfferKind, now: float, *, accept: bool) -> "Room":
        offer = self.offer
        if offer is None or offer.kind is not kind or (accept and offer.by is colour):
            raise RefusedError("stale", "there is no such offer")
        room = self._replace(offer=None)
        if not accept:
            return room
        if kind is OfferKind.DRAW:
            return room.ended(None, Ending.AGREEMENT, now)
        if kind is OfferKind.TAKEBACK:
            game = self.game.up_to(self.game.last_decision([offer.by]) or 0)
            return room._replace(game=game, epoch=self.epoch + 1).with_clock_running(now)
        return room._replace(
            black_seat=1 - self.black_seat,
            game=Game.from_actions(self.game.side),
            clock=self.clock and Clock.from_control(self.clock.control),
            round=self.round + 1,
            epoch=self.epoch + 1,
            series=self.series.for_rematch(self.game),
        )

    def terms(self) -> Message:
        control = pack_control(self.clock.control if self.clock else None)
        return {"code": self.code, "side": self.game.side, "control": control}

    def clock_message(self, now: float) -> Message | None:
        if not self.clock:
            return None
        black, white = self.clock.times(now)
        running = self.clock.running and self.clock.running.value
        return {"black": round(1000 * black), "white": round(1000 * white), "running": running}

    def state_message(self, seat: int | None, now: float) -> Message:
        result, offer = self.game.result, self.offer
        return {
            "t": "state",
            **self.terms(),
            "you": None if seat is None else self.colour_of(seat).value,
            "black": None,
            "white": None,
            **{self.colour_of(index).value: held.name for index, held in enumerate(self.seats)},
            "round": self.round,
            "epoch": self.epoch,
            "actions": action_names(self.game.actions),
            "result": result
            and {"winner": result.winner and result.winner.value, "ending": result.ending.value},
            "clock": self.clock_message(now),
            "offer": offer and {"kind": offer.kind.value, "by": offer.by.value},
            "series": list(self.series),
        }
