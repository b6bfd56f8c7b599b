"""Frames and messages. Whatever comes in, at either end, is checked against the tables here."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import msgpack

from game.play.match import OfferKind
from game.play.remote import MAX_CHAT
from game.rules import Colour, Ending
from game.rules.clock import MAX_INCREMENT, MAX_SECONDS, TimeControl
from game.words.cleaning import MAX_NAME

VERSION = 1
TOKEN_BYTES = 32
MAX_FRAME_TO_RELAY = 2048
MAX_FRAME_TO_CLIENT = 65536
MAX_NESTING = 4
MAX_LISTINGS = 100

Message = dict[str, Any]
Check = Callable[[Any], bool]
Fields = Mapping[str, Check]


class WireError(Exception):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


def _whole(low: int = 0, high: int = 2**40) -> Check:
    return lambda value: type(value) is int and low <= value <= high


def _text(limit: int) -> Check:
    return lambda value: type(value) is str and len(value) <= limit


def _one_of(choices: type[Colour | OfferKind | Ending]) -> Check:
    values = {choice.value for choice in choices}
    return lambda value: type(value) is str and value in values


def _optional(check: Check) -> Check:
    return lambda value: value is None or check(value)


def _list(check: Check, low: int, high: int) -> Check:
    return lambda value: (
        type(value) is list and low <= len(value) <= high and all(map(check, value))
    )


def _map(**fields: Check) -> Check:
    def check(value: Any) -> bool:
        if type(value) is not dict:
            return False
        return all(is_sound(value.setdefault(name, None)) for name, is_sound in fields.items())

    return check


def _flag(value: Any) -> bool:
    return type(value) is bool


def _token(value: Any) -> bool:
    return type(value) is bytes and len(value) == TOKEN_BYTES


_COLOUR, _KIND, _CODE, _NAME = _one_of(Colour), _one_of(OfferKind), _text(20), _text(MAX_NAME)
_CONTROL = _optional(_map(seconds=_whole(1, MAX_SECONDS), increment=_whole(0, MAX_INCREMENT)))
_TERMS: Fields = {"side": _whole(3, 6), "control": _CONTROL}
_SEAT: Fields = {"name": _NAME, "token": _token}
_MOMENT: Fields = {"epoch": _whole(), "ply": _whole()}
_CLOCK = _optional(_map(black=_whole(), white=_whole(), running=_optional(_COLOUR)))
_ACTIONS = _list(_text(4), 0, 200)

TO_RELAY: Mapping[str, Fields] = {
    "hello": {"version": _whole()},
    "ping": {"id": _whole()},
    "list": {},
    "create": {**_SEAT, **_TERMS, "colour": _COLOUR, "listed": _flag},
    "quick": {**_SEAT, **_TERMS},
    "join": {**_SEAT, "code": _CODE},
    "watch": {"code": _CODE},
    "leave": {},
    "act": {**_MOMENT, "action": _text(4)},
    "offer": {**_MOMENT, "kind": _KIND},
    "answer": {**_MOMENT, "kind": _KIND, "accept": _flag},
    "resign": {"round": _whole()},
    "claim": {},
    "chat": {"text": _text(MAX_CHAT)},
}
TO_CLIENT: Mapping[str, Fields] = {
    "welcome": {"version": _whole()},
    "pong": {"id": _whole()},
    "lobby": {
        "matches": _list(_map(code=_CODE, names=_list(_NAME, 1, 2), **_TERMS), 0, MAX_LISTINGS)
    },
    "state": {
        **_TERMS,
        "code": _CODE,
        "you": _optional(_COLOUR),
        "black": _optional(_NAME),
        "white": _optional(_NAME),
        "round": _whole(),
        "epoch": _whole(),
        "actions": _ACTIONS,
        "result": _optional(_map(winner=_optional(_COLOUR), ending=_one_of(Ending))),
        "clock": _CLOCK,
        "offer": _optional(_map(kind=_KIND, by=_COLOUR)),
        "series": _list(_whole(0, 999_999), 5, 5),
    },
    "acted": {**_MOMENT, "actions": _ACTIONS, "clock": _CLOCK},
    "presence": {
        "present": _list(_COLOUR, 0, 2),
        "spectators": _whole(),
        "claim_in": _optional(_whole()),
    },
    "chat": {"colour": _COLOUR, "text": _text(MAX_CHAT)},
    "error": {"code": _text(40), "text": _text(400), "fatal": _flag},
}


def encode(message: Message) -> bytes:
    body: bytes = msgpack.packb(message)
    return len(body).to_bytes(4, "big") + body


def error_message(code: str, text: str, *, fatal: bool) -> Message:
    return {"t": "error", "code": code, "text": text, "fatal": fatal}


def pack_control(control: TimeControl | None) -> Message | None:
    return {"seconds": control.seconds, "increment": control.increment} if control else None


def unpack_control(control: Message | None) -> TimeControl | None:
    return TimeControl(control["seconds"], control["increment"]) if control else None


def _is_deeper(value: Any, levels: int) -> bool:
    if type(value) not in (list, dict):
        return False
    inner = value.values() if type(value) is dict else value
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in inner)


def decode(body: bytes, table: Mapping[str, Fields]) -> Message:
    """A checked message. Types and fields that the table lacks are for the caller to ignore."""
    try:
        message = msgpack.unpackb(body)
    except (ValueError, TypeError, OverflowError, RecursionError, msgpack.UnpackException) as error:
        raise WireError("bad-message", "the frame is not one msgpack value") from error
    if type(message) is not dict or type(message.get("t")) is not str:
        raise WireError("bad-message", "a message is a map with a string under 't'")
    for name, is_sound in table.get(message["t"], {}).items():
        if not is_sound(message.setdefault(name, None)):
            detail = f"'{name}' in '{message['t']}' is missing, of the wrong type or past its limit"
            raise WireError("bad-message", detail)
    if _is_deeper(message, MAX_NESTING):
        raise WireError("bad-message", f"a message is nested at most {MAX_NESTING} deep")
    return message


class Decoder:
    """Cuts a stream of bytes into checked messages."""

    __slots__ = ("_buffer", "_limit", "_table")

    def __init__(self, table: Mapping[str, Fields]) -> None:
        self._table, self._buffer = table, bytearray()
        self._limit = MAX_FRAME_TO_RELAY if table is TO_RELAY else MAX_FRAME_TO_CLIENT

    def feed(self, data: bytes) -> Iterator[Message]:
        buffer = self._buffer
        buffer += data
        while len(buffer) >= 4:
            end = 4 + int.from_bytes(buffer[:4], "big")
            if end - 4 > self._limit:
                raise WireError("too-large", f"a frame holds at most {self._limit} bytes")
            if len(buffer) < end:
                break
            body = bytes(buffer[4:end])
            del buffer[:end]
            yield decode(body, self._table)
