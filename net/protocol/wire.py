"""A message as it travels: in msgpack after its length, or as JSON for a WebSocket."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_args

import msgpack
import msgspec

from net.protocol.errors import ErrorCode, WireError
from net.protocol.messages import Message, ToClient, ToRelay

MAX_NESTING = 4
_PREFIX_BYTES = 4
_LONGEST_COMPLAINT = 200  # it may quote the sender
_CONTAINERS = frozenset((list, dict))
_BINARY = (bytes,)


class Direction(NamedTuple):
    kinds: Mapping[str, type[Message]]
    frame_bytes: int


def _by_name(union: Any) -> dict[str, type[Message]]:
    return {kind.__struct_config__.tag: kind for kind in get_args(union)}


TO_RELAY = Direction(_by_name(ToRelay), 2048)
TO_CLIENT = Direction(_by_name(ToClient), 65536)


def encode(message: Message) -> bytes:
    body = msgspec.msgpack.encode(message)
    return len(body).to_bytes(_PREFIX_BYTES, "big") + body


def encode_json(message: Message) -> str:
    return msgspec.json.encode(message).decode()


def decode(body: bytes, direction: Direction) -> Message | None:
    """A checked message, or None if it is of a kind that this release does not know."""
    try:
        fields = msgpack.unpackb(body)
    except (ValueError, TypeError, OverflowError, RecursionError, msgpack.UnpackException) as error:
        raise WireError(ErrorCode.BAD_MESSAGE, "the frame is not one msgpack value") from error
    return _checked(fields, direction, _BINARY)


def decode_json(text: str, direction: Direction) -> Message | None:
    """As `decode`. Bytes come as base64."""
    try:
        fields = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise WireError(ErrorCode.BAD_MESSAGE, "the frame is not one JSON value") from error
    return _checked(fields, direction, ())


def too_large(limit: int) -> WireError:
    return WireError(ErrorCode.TOO_LARGE, f"a frame holds at most {limit} bytes")


def _checked(fields: Any, direction: Direction, as_is: tuple[type, ...]) -> Message | None:
    if type(fields) is not dict or type(fields.get("t")) is not str:
        raise WireError(ErrorCode.BAD_MESSAGE, "a message is a map with a string under 't'")
    if _is_deeper(fields, MAX_NESTING):
        raise WireError(ErrorCode.BAD_MESSAGE, f"a message is nested at most {MAX_NESTING} deep")
    kind = direction.kinds.get(fields["t"])
    if kind is None:
        return None
    try:
        return msgspec.convert(fields, kind, builtin_types=as_is)
    except msgspec.ValidationError as error:
        complaint = f"in '{fields['t']}': {error}"[:_LONGEST_COMPLAINT]
        raise WireError(ErrorCode.BAD_MESSAGE, complaint) from error


def _is_deeper(container: Any, levels: int) -> bool:
    if levels == 0:
        return True
    items = container.values() if type(container) is dict else container
    if _CONTAINERS.isdisjoint(map(type, items)):
        return False
    return any(type(item) in _CONTAINERS and _is_deeper(item, levels - 1) for item in items)


class Decoder:
    """Cuts a stream of bytes into what `decode` makes of each frame."""

    __slots__ = ("_buffer", "_direction")

    def __init__(self, direction: Direction) -> None:
        self._direction = direction
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[Message | None]:
        buffer = self._buffer
        buffer += data
        limit = self._direction.frame_bytes
        while len(buffer) >= _PREFIX_BYTES:
            length = int.from_bytes(buffer[:_PREFIX_BYTES], "big")
            if length > limit:
                raise too_large(limit)
            end = _PREFIX_BYTES + length
            if len(buffer) < end:
                break
            body = bytes(buffer[_PREFIX_BYTES:end])
            del buffer[:end]
            yield decode(body, self._direction)
