"""Bare peers on loopback, at either end."""

import socket
import threading
from contextlib import contextmanager, suppress

from net.protocol.invite import Address
from net.protocol.messages import Hello
from net.protocol.wire import TO_CLIENT, TO_RELAY, Decoder, encode

HELLO = encode(Hello(1))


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
def false_relay(answer):
    """Gives its address, and the list of what it is sent. `answer` makes a reply, or None."""
    heard = []

    def serve():
        with suppress(OSError):
            while True:
                peer, decoder = listener.accept()[0], Decoder(TO_RELAY)
                with peer, suppress(OSError):
                    while data := peer.recv(65536):
                        for message in decoder.feed(data):
                            heard.append(message)
                            if (reply := answer(message)) is not None:
                                peer.sendall(encode(reply))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield Address(*listener.getsockname()), heard
