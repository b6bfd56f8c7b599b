"""The framing for browsers: one message as JSON in each text frame of a WebSocket."""

from collections.abc import Iterable, Iterator
from typing import Any

from wsproto.connection import Connection, ConnectionState, ConnectionType
from wsproto.events import CloseConnection, Ping, Pong, TextMessage
from wsproto.extensions import Extension
from wsproto.frame_protocol import CloseReason, Opcode, RsvBits

from net.protocol.errors import ErrorCode, WireError
from net.protocol.messages import Error, Message, Probe
from net.protocol.wire import TO_RELAY, decode_json, encode_json, too_large

_NO_BITS = RsvBits(rsv1=False, rsv2=False, rsv3=False)


class _SizeCap(Extension):
    """Refuses a message by its frames' headers, before any of it is kept. It is never offered."""

    name = "size-cap"

    def __init__(self) -> None:
        self._size = 0

    def enabled(self) -> bool:
        return True

    def offer(self) -> bool:
        return False

    def frame_inbound_header(
        self, proto: Any, opcode: Opcode, rsv: RsvBits, payload_length: int
    ) -> RsvBits:
        if not opcode.iscontrol():
            self._size = payload_length + (self._size if opcode is Opcode.CONTINUATION else 0)
        if self._size > TO_RELAY.frame_bytes:
            raise too_large(TO_RELAY.frame_bytes)
        return _NO_BITS


class WebSocketFraming:
    """The relay's end of one open WebSocket."""

    __slots__ = ("_socket", "_text")

    def __init__(self) -> None:
        self._socket = Connection(ConnectionType.SERVER, [_SizeCap()])
        self._text = ""

    def feed(self, data: bytes) -> Iterator[Message | bytes | None]:
        """Bytes are the answer, perhaps empty, to a frame that is no message."""
        self._socket.receive_data(data)
        for event in self._socket.events():
            if isinstance(event, TextMessage):
                self._text += event.data
                if event.message_finished:
                    text, self._text = self._text, ""
                    yield decode_json(text, TO_RELAY)
                elif event.frame_finished:
                    yield b""
            elif isinstance(event, Ping):
                yield self._socket.send(event.response())
            elif isinstance(event, Pong):
                yield b""
            elif self._socket.state is ConnectionState.REMOTE_CLOSING:
                raise EOFError
            else:
                raise WireError(ErrorCode.BAD_MESSAGE, "a message is one well-formed text frame")

    def encode(self, messages: Iterable[Message]) -> bytes:
        frames = [
            Ping() if type(each) is Probe else TextMessage(encode_json(each)) for each in messages
        ]
        return b"".join(map(self._socket.send, frames))

    def probe(self) -> bytes:
        """A browser answers this by itself, also for a hidden tab whose timers it has slowed."""
        return self._socket.send(Ping())

    def farewell(self, error: Error | None) -> bytes:
        is_open = self._socket.state is ConnectionState.OPEN
        reason = self.encode([error]) if error and is_open else b""
        return reason + self._socket.send(CloseConnection(CloseReason.NORMAL_CLOSURE))
