"""Bare peers on loopback, at either end."""

import socket
import tempfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from wsproto import ConnectionType, WSConnection, events

from net.protocol.invite import Address
from net.protocol.messages import Ability, Hello, Welcome
from net.protocol.wire import TO_CLIENT, TO_RELAY, Decoder, decode_json, encode, encode_json
from net.relay.key import own_context

HELLO = encode(Hello(1))
WELCOME = Welcome(1, tuple(Ability))


class Raw:
    def __init__(self, relay, data=HELLO):
        self.socket = socket.create_connection(getattr(relay, "address", relay)[:2], 20)
        self.socket.sendall(data)
        self._decoder, self._heard = Decoder(TO_CLIENT), []

    def next(self):
        while not self._heard:
            data = self.socket.recv(65536)
            assert data, "closed"
            self._heard += self._decoder.feed(data)
        return self._heard.pop(0)

    def expect(self, kind):
        while not isinstance(message := self.next(), kind):
            pass
        return message


@contextmanager
def false_relay(answer, port=0):
    """Gives its address, and the list of what it is sent. `answer` makes a reply, or None."""
    with tempfile.TemporaryDirectory() as folder:
        context = own_context(Path(folder))
    heard = []

    def serve():
        with suppress(OSError):
            while True:
                threading.Thread(target=converse, args=listener.accept()[:1], daemon=True).start()

    def converse(plain):
        decoder = Decoder(TO_RELAY)
        with suppress(OSError), context.wrap_socket(plain, server_side=True) as peer:
            while data := peer.recv(65536):
                for message in decoder.feed(data):
                    heard.append(message)
                    if (reply := answer(message)) is not None:
                        peer.sendall(encode(reply))

    with socket.create_server(("127.0.0.1", port)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield Address(*listener.getsockname()), heard
        with suppress(OSError):
            listener.shutdown(socket.SHUT_RDWR)  # or the thread's `accept` would keep the port


class Browser(Raw):
    """A WebSocket, opened as the page opens it. `status` is the relay's answer to that."""

    def __init__(self, relay, target="/socket", greets=True, wrap=None, **headers):
        address = getattr(relay, "address", relay)
        self.socket = socket.create_connection(address[:2], 20)
        if wrap:
            self.socket = wrap(self.socket)
        host = headers.pop("host", f"{address[0]}:{address[1]}")
        headers = list(({"origin": f"http://{host}"} | headers).items())
        self.link, self._heard, self.status = WSConnection(ConnectionType.CLIENT), [], None
        self.emit(events.Request(host, target, extra_headers=headers))
        while not self.status:
            self.read()
        if greets and self.status == 101:
            self.send(Hello(1, tuple(Ability)))

    def emit(self, *frames):
        self.socket.sendall(b"".join(map(self.link.send, frames)))

    def send(self, *messages):
        self.emit(*(events.TextMessage(encode_json(message)) for message in messages))

    def read(self):
        data = self.socket.recv(65536)
        assert data, "closed"
        self.link.receive_data(data)
        for event in self.link.events():
            if isinstance(event, events.AcceptConnection | events.RejectConnection):
                self.status = getattr(event, "status_code", 101)
            elif isinstance(event, events.Ping):
                self.emit(event.response())
            elif isinstance(event, events.TextMessage):
                self._heard.append(decode_json(event.data, TO_CLIENT))

    def next(self):
        while not self._heard:
            self.read()
        return self._heard.pop(0)


class Tunnel:
    """The way to a relay. Its connections can be made to lose all, and still look open."""

    def __init__(self, relay):
        self._listener = socket.create_server((relay.host, 0))
        self.address = Address(*self._listener.getsockname())
        self.page, self.captured = self.address.page, []
        self._relay, self._ends, self._deaf = relay, [], set()
        self._is_cut = False
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(self._relay[:2])
                self._ends.append(ends)
                self.is_cut = self._is_cut
                for way in (ends, ends[::-1]):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                self.captured.append(data)
                if source not in self._deaf:
                    target.sendall(data)

    @property
    def is_cut(self):
        return self._is_cut

    @is_cut.setter
    def is_cut(self, is_cut):
        """While it is, every connection is ended at once."""
        self._is_cut = is_cut
        for end in sum(self._ends, ()) if is_cut else ():
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def lose(self, *, requests):
        self._deaf |= {end for ends in self._ends for end in ends[not requests :]}

    def close(self):
        for end in (self._listener, *sum(self._ends, ())):
            end.close()
