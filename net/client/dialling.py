"""Reaches a relay over TLS by whichever address works, and makes sure of it before saying more."""

import asyncio
import os
import socket
import ssl
from collections import deque

import truststore

from net.client.arrivals import Cause, Failure
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode, WireError
from net.protocol.invite import Address, Invite
from net.protocol.tls import TlsStream, marked_context
from net.protocol.wire import TO_CLIENT, Decoder, encode

CONNECT_SECONDS = 8.0
WELCOME_SECONDS = 12.0
FAILURES = (OSError, EOFError, UnicodeError, WireError)
_NEXT_ADDRESS_SECONDS = 0.25  # of a name that has several
_READ_BYTES = 65536
_HTTP = b"HTTP/"
# What a relay may answer in plain text, having no place for a handshake.
_TURNED_AWAY = (ErrorCode.RELAY_FULL, ErrorCode.ADDRESS_FULL, ErrorCode.NOT_ALLOWED)
_NEEDED = set(wire.PROGRAM_ABILITIES) - {wire.Ability.HOSTED, wire.Ability.HAND_OVER}
_CAUSES: tuple[tuple[type[BaseException], Cause], ...] = (
    (ssl.SSLCertVerificationError, Failure.CERTIFICATE),
    (ssl.SSLError, ErrorCode.BAD_MESSAGE),
    (socket.gaierror, Failure.UNKNOWN_HOST),
    (UnicodeError, Failure.UNKNOWN_HOST),
    (ConnectionRefusedError, Failure.REFUSED),
    (TimeoutError, Failure.TIMEOUT),
    (EOFError, Failure.LOST),
    (ConnectionError, Failure.LOST),
)


class WrongRelayError(OSError):
    """Something has answered, but it may not be told anything."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.value)
        self.failure = failure


def cause_of(error: BaseException) -> Cause:
    if isinstance(error, WireError):
        return error.code
    if isinstance(error, WrongRelayError):
        return error.failure
    if isinstance(error, ssl.SSLError) and "alert no application protocol" in str(error):
        return Failure.WEB_SERVER  # which is how one with a certificate answers this greeting
    return next((cause for kind, cause in _CAUSES if isinstance(error, kind)), Failure.UNREACHABLE)


class Dialled:
    """One open connection."""

    welcome: wire.Welcome

    def __init__(
        self, address: Address, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self.address = address
        self.key = ""  # the fingerprint of the relay's own; a real certificate needs none
        self._reader = reader
        self._writer = writer
        self._decoder = Decoder(TO_CLIENT)
        self._unread: deque[wire.Message] = deque()
        if address.tls:
            self._tls = TlsStream(_verifying_context(), address.host)
        else:
            self._tls = TlsStream(marked_context(is_server=False))

    async def shake_hands(self, key: str) -> None:
        """If `key` is given, a relay with another is sent nothing more."""
        self._tls.decrypt(b"")
        self._writer.write(self._tls.take_output())
        data = await self._read()
        if data.startswith(b"\0"):
            raise self._plain_refusal(data, key)
        if data.startswith(_HTTP):
            raise WrongRelayError(Failure.WEB_SERVER)
        self._take(data)
        while not self._tls.is_open:
            self._writer.write(self._tls.take_output())
            self._take(await self._read())
        if key and key != self._tls.peer_key:
            raise WrongRelayError(Failure.STRANGER)
        if not (self.address.tls or self._tls.is_marked):
            raise WrongRelayError(Failure.HAS_CERTIFICATE)
        self.key = "" if self.address.tls else self._tls.peer_key

    def _plain_refusal(self, frame: bytes, key: str) -> Exception:
        answer = next(Decoder(TO_CLIENT).feed(frame), None)
        if isinstance(answer, wire.Error) and answer.code in _TURNED_AWAY:
            return WireError(answer.code, answer.text)
        if key:  # the relay that has that key does encrypt
            return WrongRelayError(Failure.STRANGER)
        return WrongRelayError(Failure.NO_CERTIFICATE if self.address.tls else Failure.OLDER_RELAY)

    def send(self, message: wire.Message) -> None:
        if not self._writer.is_closing():
            self._tls.encrypt(encode(message))
            self._writer.write(self._tls.take_output())

    async def receive(self) -> wire.Message:
        """It may be cancelled and called again. Raises one of `FAILURES`."""
        while not self._unread:
            self._take(await self._read())
        return self._unread.popleft()

    async def _read(self) -> bytes:
        if self._tls.has_ended or not (data := await self._reader.read(_READ_BYTES)):
            raise EOFError
        return data

    def _take(self, data: bytes) -> None:
        plain = self._tls.decrypt(data)
        if plain.startswith(_HTTP) and not hasattr(self, "welcome"):
            raise WrongRelayError(Failure.WEB_SERVER)
        messages = self._decoder.feed(plain)
        self._unread += (known for known in messages if known is not None)

    def close(self) -> None:
        self._writer.transport.abort()


async def dial(invite: Invite, seat: bytes | None = None) -> Dialled:
    """The first address that leads to the right relay wins.

    That is the one with the invite's key. With no key, it is the one that knows `seat`, the hash of
    a token. With neither, nothing tells a relay from a stranger, so only the first is tried.
    """
    addresses = invite.addresses if invite.key or seat else invite.addresses[:1]
    tries = [asyncio.create_task(_call(address, invite.key, seat)) for address in addresses]
    failures: list[Exception] = []
    winner = None
    try:
        for attempt in asyncio.as_completed(tries):
            try:
                winner = await attempt
                return winner
            except FAILURES as error:
                failures.append(error)
        if older := [error for error in failures if cause_of(error) is Failure.OLDER_RELAY]:
            raise older[0]
        return tries[0].result()
    finally:
        for task in tries:
            task.cancel()
        for outcome in await asyncio.gather(*tries, return_exceptions=True):
            if isinstance(outcome, Dialled) and outcome is not winner:
                outcome.close()


async def _call(address: Address, key: str, seat: bytes | None) -> Dialled:
    stagger = None if _is_numeric(address.host) else _NEXT_ADDRESS_SECONDS
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            streams = await asyncio.open_connection(
                address.host, address.port, happy_eyeballs_delay=stagger
            )
    except OSError as error:
        if type(error) is OSError and "Connect call failed" in str(error) and not error.errno:
            raise ConnectionRefusedError from error  # by each address of a name
        raise
    call = Dialled(address, *streams)
    try:
        async with asyncio.timeout(WELCOME_SECONDS):
            await call.shake_hands(key)
            call.welcome = await _greet(call)
            if seat and not (key or address.tls):
                await _check_seat(call, seat)
    except BaseException:
        call.close()
        raise
    return call


async def _ask(call: Dialled, message: wire.Message) -> wire.Message:
    call.send(message)
    answer = await call.receive()
    if isinstance(answer, wire.Error):
        raise WireError(answer.code, answer.text)
    return answer


async def _greet(call: Dialled) -> wire.Welcome:
    answer = await _ask(call, wire.Hello(wire.VERSION, wire.PROGRAM_ABILITIES))
    if not isinstance(answer, wire.Welcome):
        raise WireError(ErrorCode.BAD_MESSAGE, "a relay begins with a welcome")
    if answer.version != wire.VERSION or not _NEEDED.issubset(answer.abilities):
        raise WireError(ErrorCode.VERSION, "the relay speaks another version")
    return answer


async def _check_seat(call: Dialled, seat: bytes) -> None:
    answer = await _ask(call, wire.Peek(0, seat))
    if not isinstance(answer, wire.Glimpse) or answer.turn is wire.WhoseTurn.GONE:
        raise WrongRelayError(Failure.UNKNOWN_SEAT)


def _is_numeric(host: str) -> bool:
    return ":" in host or host.replace(".", "").isdigit()


def _verifying_context() -> ssl.SSLContext:
    """The system's authorities, the macOS keychain included, unless the user names others."""
    context: ssl.SSLContext
    if os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
        context = ssl.create_default_context()
    else:
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context
