"""TLS as bytes in and bytes out, for both ends.

asyncio's own TLS transport holds 290 KB for each connection, and cannot look at the first byte
before it begins.
"""

import base64
import hashlib
import ssl
from contextlib import suppress

from net.protocol.invite import KEY_LENGTH

MARK = "mycelium"  # the ALPN name by which a relay tells a program's greeting from a browser's
HANDSHAKE = b"\x16"  # the first byte of a greeting, and of its answer
_RECORD_BYTES = 16 * 1024


def marked_context(*, is_server: bool) -> ssl.SSLContext:
    """For a relay's own key. No authority vouches for that, so a client checks its fingerprint."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER if is_server else ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.set_alpn_protocols([MARK])
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    if is_server:
        context.num_tickets = 0
    else:  # some systems would choose P-384, which costs a relay five times as much
        context.set_ecdh_curve("prime256v1")
    return context


def fingerprint(certificate: bytes) -> str:
    """Of a certificate in DER."""
    return base64.b32encode(hashlib.sha256(certificate).digest()).decode()[:KEY_LENGTH]


class TlsStream:
    """One end of a TLS connection. After any call, `take_output` has what must be sent."""

    __slots__ = ("_incoming", "_outgoing", "_tls", "has_ended", "is_open")

    def __init__(self, context: ssl.SSLContext, host: str | None = None) -> None:
        """`host` is the name that a client wants the certificate to have."""
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        is_server = context.protocol == ssl.PROTOCOL_TLS_SERVER
        self._tls = context.wrap_bio(self._incoming, self._outgoing, is_server, host)
        self.is_open = False  # the handshake is over
        self.has_ended = False  # the other end has said goodbye

    @property
    def is_marked(self) -> bool:
        """Whether the client's greeting named this protocol. It is known before the handshake."""
        return self._tls.selected_alpn_protocol() == MARK

    @property
    def peer_key(self) -> str:
        return fingerprint(self._tls.getpeercert(binary_form=True) or b"")

    def decrypt(self, data: bytes) -> bytes:
        """Also moves the handshake on: a client begins it with no data. Raises `ssl.SSLError`."""
        self._incoming.write(data)
        plain = b""
        try:
            if not self.is_open:
                self._tls.do_handshake()
                self.is_open = True
            while self._incoming.pending and not self.has_ended:
                part = self._tls.read(_RECORD_BYTES)
                plain += part
                self.has_ended = not part
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLZeroReturnError:
            self.has_ended = True
        return plain

    def encrypt(self, plain: bytes) -> None:
        self._tls.write(plain)

    def end(self) -> None:
        with suppress(ssl.SSLError):  # it would wait for the other end's goodbye
            self._tls.unwrap()

    def take_output(self) -> bytes:
        return self._outgoing.read()
