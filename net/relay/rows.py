"""A room as the database holds it. Fields are only ever added at the end, with a default."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.rules import Colour, Ending, Game
from game.rules.clock import DAY, MAX_DAYS, MAX_INCREMENT, MAX_SECONDS, Clock, TimeControl
from game.rules.offer import Offer
from game.rules.series import Series
from game.rules.start import Start
from net.protocol.messages import Bytes32, Komi, Line, Name, Side, Totals, Whole
from net.relay.room import Room, Seat

Moment = Annotated[float, Meta(ge=-1e10, le=1e10)]  # in the relay's time
Seconds = Annotated[float, Meta(ge=0, le=1e8)]
DAMAGE = (msgspec.MsgspecError, ValueError, TypeError)


class _Columns(Struct, array_like=True, gc=False):
    pass


class _SeatRow(_Columns):
    name: Name
    token_hash: Bytes32
    left_at: Moment | None = None
    shows_outlook: bool = False
    has_seen_result: bool = False
    unread: tuple[Line, ...] = ()
    is_exposed: bool = False
    device: Whole = 0
    said: Whole = 0
    draw_from: Whole = 0
    draws_refused: Whole = 0
    has_lapsed: bool = False


class _GameRow(_Columns):
    side: Side
    actions: bytes
    ending: tuple[Colour | None, Ending] | None
    komi: Komi = 0


class _ClockRow(_Columns):
    seconds: Annotated[int, Meta(ge=1, le=MAX_DAYS * DAY)]
    increment: Annotated[int, Meta(ge=0, le=MAX_INCREMENT)]
    black: Seconds
    white: Seconds
    running: Colour | None = None
    since: Moment = 0


class RoomRow(_Columns):
    listed: bool
    seats: Annotated[list[_SeatRow], Meta(min_length=1, max_length=2)]
    black_seat: Literal[0, 1]
    game: _GameRow
    clock: _ClockRow | None
    touched: Moment
    counts: tuple[Whole, Whole, Totals]  # the round, the epoch and the series
    run: Whole = 0  # which run of the relay wrote it
    offer: Offer | None = None
    is_even: bool = False
    outlook: bool = False
    unused: bool = False  # stored rows have this column, so a new field must come after it
    early_chat: tuple[Line, ...] = ()


_encoder = msgspec.msgpack.Encoder()
_decoder = msgspec.msgpack.Decoder(RoomRow)


def pack_room(room: Room, run: int) -> bytes:
    game = room.game
    ending = (game.result.winner, game.result.ending) if game.result else None
    row = RoomRow(
        listed=room.listed,
        seats=[_SeatRow(*seat) for seat in room.seats],
        black_seat=1 if room.black_seat else 0,
        game=_GameRow(game.start.side, bytes(game.actions), ending, game.start.komi),
        clock=_clock_row(room.clock) if room.clock else None,
        touched=room.touched,
        counts=(room.round, room.epoch, room.series),
        run=run,
        offer=room.offer,
        is_even=room.is_even,
        outlook=room.outlook,
        early_chat=room.early_chat,
    )
    return _encoder.encode(row)


def read_row(packed: bytes) -> RoomRow:
    """Raises one of `DAMAGE`."""
    return _decoder.decode(packed)


def room_of(code: str, row: RoomRow) -> Room:
    """Raises one of `DAMAGE`."""
    game = Game.from_start(Start(row.game.side, row.game.komi), row.game.actions)
    if row.game.ending:
        game = game.ended(*row.game.ending)
    if game.result and game.result.ending is Ending.COUNT and not game.position.is_over:
        raise ValueError("a game was counted before its end")
    rounds, epoch, series = row.counts
    return Room(
        code=code,
        listed=row.listed,
        seats=tuple(Seat(*msgspec.structs.astuple(seat)) for seat in row.seats),
        black_seat=row.black_seat,
        game=game,
        clock=_clock_of(row.clock) if row.clock else None,
        touched=row.touched,
        round=rounds,
        epoch=epoch,
        series=Series(*series),
        offer=row.offer,
        is_even=row.is_even,
        outlook=row.outlook,
        early_chat=row.early_chat,
    )


def _clock_row(clock: Clock) -> _ClockRow:
    control = clock.control
    return _ClockRow(
        control.seconds, control.increment, clock.black, clock.white, clock.running, clock.since
    )


def _clock_of(row: _ClockRow) -> Clock:
    control = TimeControl(row.seconds, row.increment)
    if row.seconds > MAX_SECONDS and control != TimeControl.from_days(control.days):
        raise ValueError("a clock is neither in minutes nor in days")
    return Clock(control, row.black, row.white, row.running, row.since)
