"""One peer's socket at the relay. Its first bytes say if it has TLS, and if it is a browser."""

import asyncio
import ipaddress
import logging
import socket
import ssl
import struct
import sys
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import Protocol, cast

import h11

from net.protocol.errors import ErrorCode, WireError
from net.protocol.invite import address_group
from net.protocol.messages import Ability, Error, Message
from net.protocol.tls import HANDSHAKE, TlsStream
from net.protocol.wire import TO_RELAY, too_large
from net.reach.addresses import is_local
from net.relay.admission import Admissions
from net.relay.attendance import Peer
from net.relay.framing import Framing, MsgpackFraming
from net.relay.handshakes import Handshakes
from net.relay.limits import Limits
from net.relay.peer_guard import PeerGuard
from net.web.requests import HttpError, HttpExchange, Upgrade, WebSite, forwarded
from net.web.websocket import WebSocketFraming

log = logging.getLogger(__name__)
# Closing at once, with input unread, could reset the link and lose the reason.
_LINGER_SECONDS = 1.0
_FIRST_BYTE_SECONDS = 0.25  # a peer that has something to say has begun by then
_SPARE_SECONDS = 1.0  # a browser's spare connection is not waited for longer
_REFUSING_SECONDS = 2.0  # for the handshake of a peer that has no place, so that it can be told
_MOST_GREETING_BYTES = 32 * 1024
_RESET_ON_CLOSE = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)

_STATUSES = {
    ErrorCode.RELAY_FULL: HTTPStatus.SERVICE_UNAVAILABLE,
    ErrorCode.NOT_ALLOWED: HTTPStatus.FORBIDDEN,
}


class ConnectionOwner(Protocol):
    limits: Limits
    tls: ssl.SSLContext
    is_certified: bool  # it has a real certificate: browsers too use TLS, and nothing is plain
    abilities: Sequence[Ability]
    admissions: Admissions
    handshakes: Handshakes
    proxies: Collection[str]
    site: WebSite
    read_buffer: memoryview

    def now(self) -> float: ...
    def add(self, connection: "Connection") -> None: ...
    def deliver(self, peer: Peer, message: Message | None) -> None: ...
    def forget(self, connection: "Connection") -> None: ...


class Connection(asyncio.BufferedProtocol):
    """Moves bytes between a socket and its framing, and holds the peer to its `PeerGuard`."""

    __slots__ = (
        "_framing",
        "_greeting",
        "_guard",
        "_has_spoken",
        "_http",
        "_is_dropped",
        "_is_proxy",
        "_opened_at",
        "_owner",
        "_refusal",
        "_tls",
        "_transport",
        "address",
        "is_browser",
        "peer",
    )  # fmt: skip

    def __init__(self, owner: ConnectionOwner) -> None:
        self._owner = owner
        self._framing: Framing = MsgpackFraming()
        self._http: HttpExchange | None = None  # in place of the framing, while a browser fetches
        self._opened_at = owner.now()
        self._has_spoken = self._is_dropped = self.is_browser = False
        self._tls: TlsStream | None = None
        self._greeting = b""  # of TLS, while it waits its turn

    @property
    def is_idle_http(self) -> bool:
        return self._http is not None and not self._transport.get_write_buffer_size()

    @property
    def is_passing(self) -> bool:
        """Whether it may soon give up its place: it fetches files, or has only just come."""
        is_new = self._owner.now() - self._opened_at < _SPARE_SECONDS
        return self._http is not None or (is_new and not self._has_spoken)

    @property
    def is_unused(self) -> bool:
        return not self._has_spoken and self._owner.now() - self._opened_at > _FIRST_BYTE_SECONDS

    # Opening

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        owner = self._owner
        self._transport = cast(asyncio.Transport, transport)
        host = _host(transport, "peername")
        self.address, self._is_proxy = address_group(host), host in owner.proxies
        is_own = host == _host(transport, "sockname") or ipaddress.ip_address(host).is_loopback
        self.peer = Peer(self.address, machine="" if is_own else host)
        self._guard = PeerGuard(self.peer, owner.limits, owner.abilities, self._opened_at)
        owner.add(self)
        self._refusal = owner.admissions.admit(self)
        if self._refusal:  # it waits a moment, so as to come in a form that the peer can read
            asyncio.get_running_loop().call_later(_FIRST_BYTE_SECONDS, self._refuse_if_silent)

    def _refuse_if_silent(self) -> None:
        if self._tls or self._greeting:
            asyncio.get_running_loop().call_later(_REFUSING_SECONDS, self._check_place)
        else:
            self._check_place()

    def _begin(self, first: bytes) -> None:
        """A request starts with a capital, and a frame's length with a zero."""
        owner = self._owner
        self._has_spoken = True
        self.peer.is_exposed = not (self._tls or is_local(self.address))
        if first.isupper():
            self.is_browser = True
            is_near = _is_near(self.address, address_group(_host(self._transport, "sockname")))
            self._http = HttpExchange(owner.site, owner.limits.head_bytes, is_near=is_near)
        self._check_place()
        if self._http and not self._refusal:
            owner.admissions.note_fetching(self, is_fetching=True)

    def _check_place(self) -> None:
        if self._refusal and not self._is_dropped:
            self._refusal = self._owner.admissions.admit(self)  # others may have idled meanwhile
            if self._refusal:
                self.drop(self._refusal.code, str(self._refusal))

    # Input

    def get_buffer(self, sizehint: int) -> memoryview:
        """One for all connections. A plain protocol would allocate 256 KB for every read."""
        return self._owner.read_buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._is_dropped:
            return
        data = self._owner.read_buffer[:nbytes].tobytes()
        is_first = not (self._tls or self._has_spoken)
        if is_first and (self._greeting or data.startswith(HANDSHAKE) or self._owner.is_certified):
            self._greeting += data
            self._owner.handshakes.add(self._answer_greeting)
            if len(self._greeting) > _MOST_GREETING_BYTES:
                self.abort()
        else:
            self._receive(data)

    def _answer_greeting(self) -> None:
        greeting, self._greeting = self._greeting, b""
        if not self._is_dropped:
            self._tls = TlsStream(self._owner.tls)
            self._guard.wait_anew(self._owner.now())
            self._receive(greeting)

    def _receive(self, data: bytes) -> None:
        try:
            self._take(self._decrypt(self._tls, data) if self._tls else data)
        except WireError as error:
            self.drop(error.code, str(error))
        except EOFError:
            self._close(self._framing.farewell(None))
        if self._tls and self._tls.has_ended:
            self._transport.close()

    def _decrypt(self, tls: TlsStream, data: bytes) -> bytes:
        """Only a marked greeting is shown the relay's own key.

        Any other reads as a frame that is too large, so a browser that tries `https` falls back.
        """
        try:
            plain = tls.decrypt(data)
        except ssl.SSLError:
            plain = None
        output = tls.take_output()
        if output and not (tls.is_open or tls.is_marked or self._owner.is_certified):
            self._tls, self._has_spoken = None, True
            raise too_large(TO_RELAY.frame_bytes)
        self._transmit(output)
        if plain is None:
            self.abort()
        return plain or b""

    def _take(self, data: bytes) -> None:
        if data and not self._has_spoken:
            self._begin(data[:1])
        if self._is_dropped or not data:
            return
        if not self._http:
            self._read(data)
        elif not self._transport.is_closing():
            self._serve(self._http, data)

    def _read(self, data: bytes) -> None:
        now = self._owner.now()
        for item in self._framing.feed(data):
            self._guard.hear(now)
            if isinstance(item, bytes):
                self._write(item)
            elif reply := self._guard.answer(item):
                self.send((reply,))
            else:
                self._owner.deliver(self.peer, item)
            if self._is_dropped:
                break

    def _serve(self, http: HttpExchange, data: bytes) -> None:
        now = self._owner.now()
        try:
            for request in http.feed(data):
                self._guard.hear(now)
                self._guard.wait_anew(now)
                self._note_visitor(http, request)
                reply = http.answer(request)
                self._write(reply.data)
                if self._is_dropped:
                    return
                if isinstance(reply, Upgrade):
                    self._open_socket(reply)
                    return
                if reply.is_last:
                    self._transmit(self._encrypted(b"", is_last=True))
                    self._transport.close()  # once the reply has gone
                    return
                self._owner.admissions.note_fetching(self, is_fetching=True)
        except HttpError as error:
            self._close(http.refusal(error))

    def _note_visitor(self, http: HttpExchange, request: h11.Request) -> None:
        """Only a proxy that the owner has named is believed. Any other may hide a stranger."""
        if not (visitor := forwarded(request)):
            return
        if not self._is_proxy:
            self.peer.is_exposed = not self._tls
            return
        admissions = self._owner.admissions
        admissions.release(self)
        self.address = self.peer.address = address_group(visitor.host)
        self.peer.is_exposed = not (visitor.is_secure or is_local(self.address))
        http.is_near = not visitor.is_secure and _is_near(self.address, "")
        if refusal := admissions.admit(self):
            raise refusal

    def _open_socket(self, upgrade: Upgrade) -> None:
        self._http = None
        self._framing = WebSocketFraming()
        self._owner.admissions.note_fetching(self, is_fetching=False)
        if upgrade.is_stale:
            raise WireError(ErrorCode.VERSION, "this relay serves another version of the page")
        self._read(upgrade.unread)

    # Output

    def send(self, messages: Iterable[Message]) -> None:
        if not self._is_dropped:
            self._write(self._framing.encode(messages))

    def _write(self, data: bytes) -> None:
        self._transmit(self._encrypted(data))

    def _encrypted(self, data: bytes, *, is_last: bool = False) -> bytes:
        tls = self._tls
        if not tls:
            return b"" if self._greeting else data
        if not tls.is_open or self._transport.is_closing():
            return b""
        if data:
            tls.encrypt(data)
        if is_last:
            tls.end()
        return tls.take_output()

    def _transmit(self, data: bytes) -> None:
        if data and not self._transport.is_closing():
            self._transport.write(data)
            if self._transport.get_write_buffer_size() > self._owner.limits.queued_bytes:
                self.drop(ErrorCode.STALLED, "too much output is waiting to be read")

    # Closing

    def check_deadlines(self, now: float) -> None:
        if self._is_dropped:
            return
        has_output = bool(self._transport.get_write_buffer_size())
        if self._http and has_output:
            self._guard.wait_anew(now)  # a slow download is not a slow request
        try:
            self._guard.check_deadlines(now, has_output=has_output)
        except WireError as error:
            self.drop(error.code, str(error))
        else:
            if not self._http and self._guard.take_probe(now):
                self._write(self._framing.probe())

    def drop(self, code: ErrorCode, text: str) -> None:
        """Tell the peer why, and close."""
        if self._is_dropped:
            return
        if self._http and code in (ErrorCode.SILENT, ErrorCode.STALLED):
            self._close(b"")  # a browser would take a reply for that to its next request
            return
        log.info("dropped %s: %s", self.address, code)
        if self._http:
            status = _STATUSES.get(code, HTTPStatus.TOO_MANY_REQUESTS)
            self._close(self._http.refusal(HttpError(status, text)))
        else:
            self._close(self._framing.farewell(Error(code, text, fatal=True)))

    def _close(self, farewell: bytes) -> None:
        self._is_dropped = True
        self._owner.deliver(self.peer, None)
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.abort)
        if self._transport.is_closing():
            return
        self._transport.write(self._encrypted(farewell, is_last=True))
        with suppress(OSError):
            if not self._has_spoken:
                # A browser that opened it in advance must find it dead, and not read the farewell.
                own = self._transport.get_extra_info("socket")
                own.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
            if self._transport.can_write_eof():
                self._transport.write_eof()

    def abort(self) -> None:
        self._is_dropped = True
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_dropped = True
        self._owner.handshakes.discard(self._answer_greeting)
        self._owner.admissions.release(self)
        self._owner.forget(self)


def _host(transport: asyncio.BaseTransport, end: str) -> str:
    host: str = (transport.get_extra_info(end) or ["0.0.0.0"])[0]
    return host.removeprefix("::ffff:") if "." in host else host


def _is_near(peer: str, own: str) -> bool:
    """Whether a peer is on this machine's own network, so far as their address groups tell."""
    return peer == own or not ipaddress.ip_network(peer).network_address.is_global
