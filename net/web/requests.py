"""HTTP at the relay: bytes in, replies out. It has the page's own files and one WebSocket."""

import ipaddress
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qs

import h11
from wsproto.connection import ConnectionType
from wsproto.events import AcceptConnection
from wsproto.handshake import H11Handshake
from wsproto.utilities import RemoteProtocolError

from net.web.files import PageFile, PageFiles

SOCKET_PATH = "/socket"
_INDEX_PATH = re.compile(
    r"/(?:[A-Za-z0-9-]{1,20}(?:[^A-Za-z0-9%]|%[0-9A-Fa-f]{2}){0,9})?"
)  # whatever could be a code, with any punctuation that a chat program took for part of the link
_HOST = re.compile(r"(?P<name>\[[0-9a-f:.]{2,45}\]|[a-z0-9._-]{1,253})(?::[0-9]{1,5})?")
# A name that nobody can register, and so nobody can point at another's machine.
_HOME_NAME = re.compile(
    r"\[.*|[0-9.]+|[^.]+|.*\.(?:local|localhost|localdomain|lan|home|home\.arpa|internal)"
)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; media-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
_BODY_HEADERS = (b"content-length", b"transfer-encoding")
_FOR_EVER = "public, max-age=31536000, immutable"

Headers = Iterable[tuple[str, str]]


@dataclass(frozen=True)
class WebSite:
    """What one relay serves, and the names that it answers to."""

    files: PageFiles
    names: Collection[str] = ()
    is_secure: bool = False

    def answers_to(self, name: str, *, is_near: bool) -> bool:
        """Another site can point its own name at this machine, and so borrow a nearby browser.

        A certificate rules that out, and a peer on the internet has nothing to lend.
        """
        name = name.removesuffix(".")
        return (
            self.is_secure or not is_near or name in self.names or bool(_HOME_NAME.fullmatch(name))
        )


class HttpReply(NamedTuple):
    data: bytes
    is_last: bool = False


class Upgrade(NamedTuple):
    """The reply that opens a WebSocket."""

    data: bytes
    unread: bytes
    is_stale: bool  # the page that asks is another version's


class HttpError(Exception):
    def __init__(self, status: int, text: str) -> None:
        super().__init__(text)
        self.status = HTTPStatus(status)


class Forwarded(NamedTuple):
    """What a proxy says of a request's visitor."""

    host: str
    is_secure: bool


def forwarded(request: h11.Request) -> Forwarded | None:
    """The last address is the one that the proxy saw itself. Raises `HttpError`."""
    hosts = b",".join(value for name, value in request.headers if name == b"x-forwarded-for")
    if not hosts:
        return None
    try:
        host = ipaddress.ip_address(hosts.rpartition(b",")[2].strip().decode("latin-1"))
    except ValueError as error:
        raise HttpError(HTTPStatus.BAD_REQUEST, "X-Forwarded-For names no address") from error
    return Forwarded(str(host), (b"x-forwarded-proto", b"https") in request.headers)


class HttpExchange:
    """One browser's requests on one connection, until it closes or becomes a WebSocket."""

    def __init__(self, site: WebSite, head_bytes: int, *, is_near: bool) -> None:
        self._site = site
        self._head_bytes = head_bytes
        self.is_near = is_near
        self._http = h11.Connection(h11.SERVER, head_bytes)
        self._request: h11.Request | None = None

    def feed(self, data: bytes) -> Iterator[h11.Request]:
        """Each whole request, to be answered before the next is taken. Raises `HttpError`."""
        self._http.receive_data(data)
        try:
            while (event := self._http.next_event()) not in (h11.NEED_DATA, h11.PAUSED):
                if isinstance(event, h11.Request):
                    self._request = event
                    self._check(event)
                elif self._request:  # its end, as it has no body
                    yield self._request
        except h11.RemoteProtocolError as error:
            raise HttpError(error.error_status_hint, "the request cannot be read") from error

    def answer(self, request: h11.Request) -> HttpReply | Upgrade:
        """Raises `HttpError`. It never looks a code up, so a link's preview learns nothing."""
        headers = {name.decode(): value.decode("latin-1") for name, value in request.headers}
        host = self._own_host(headers.get("host", "").lower())
        path, _mark, query = request.target.decode("latin-1").partition("?")
        files = self._site.files
        if path == SOCKET_PATH:
            return self._upgrade(request, headers.get("origin"), host, query)
        takes_gzip = "gzip" in headers.get("accept-encoding", "")
        if file := files.by_path.get(path):
            return self._file(file, _FOR_EVER, takes_gzip=takes_gzip)
        if files.start and _INDEX_PATH.fullmatch(path):
            return self._file(files.start, "no-cache", takes_gzip=takes_gzip)
        return self._text(HTTPStatus.NOT_FOUND, "there is no such page")

    def refusal(self, error: HttpError) -> bytes:
        """The last reply on this connection."""
        allowed = ("Allow", "GET, HEAD")
        return self._text(error.status, str(error), [allowed, ("Connection", "close")]).data

    def _check(self, request: h11.Request) -> None:
        size = len(request.target) + sum(len(name + value) + 4 for name, value in request.headers)
        if size > self._head_bytes:  # h11 caps a head only while it is incomplete
            text = f"a request holds at most {self._head_bytes} bytes"
            raise HttpError(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, text)
        if request.method not in (b"GET", b"HEAD"):
            raise HttpError(HTTPStatus.METHOD_NOT_ALLOWED, "only GET and HEAD are served")
        if any(name in _BODY_HEADERS and value != b"0" for name, value in request.headers):
            raise HttpError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "a request has no body")

    def _own_host(self, host: str) -> str:
        found = _HOST.fullmatch(host)
        if not found:
            raise HttpError(HTTPStatus.BAD_REQUEST, "the request names no host")
        if not self._site.answers_to(found["name"], is_near=self.is_near):
            text = "use this relay's numeric address, or start it with --host-name and this name"
            raise HttpError(HTTPStatus.FORBIDDEN, text)
        return host

    def _upgrade(self, request: h11.Request, origin: str | None, host: str, query: str) -> Upgrade:
        """Every browser names its page's origin. A request without one is some other program's."""
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise HttpError(HTTPStatus.FORBIDDEN, "only this relay's own page may open its socket")
        handshake = H11Handshake(ConnectionType.SERVER)
        try:
            handshake.receive_data(h11.Connection(h11.CLIENT).send(request))
        except (RemoteProtocolError, h11.LocalProtocolError, UnicodeError) as error:
            raise HttpError(HTTPStatus.BAD_REQUEST, "this is the address of a WebSocket") from error
        version = self._site.files.version
        is_stale = parse_qs(query).get("page", [version]) != [version]
        return Upgrade(handshake.send(AcceptConnection()), self._http.trailing_data[0], is_stale)

    def _file(self, file: PageFile, caching: str, *, takes_gzip: bool) -> HttpReply:
        headers = [
            ("Content-Type", file.media_type),
            ("Cache-Control", caching),
            ("Vary", "Accept-Encoding"),
            ("Content-Security-Policy", _POLICY),
            ("Referrer-Policy", "same-origin"),
        ]
        if takes_gzip and len(file.zipped) < len(file.plain):
            return self._reply(HTTPStatus.OK, [*headers, ("Content-Encoding", "gzip")], file.zipped)
        return self._reply(HTTPStatus.OK, headers, file.plain)

    def _text(self, status: HTTPStatus, text: str, more: Headers = ()) -> HttpReply:
        headers = [("Content-Type", "text/plain"), ("Cache-Control", "no-store"), *more]
        return self._reply(status, headers, f"Mycelium: {text}.\n".encode())

    def _reply(self, status: HTTPStatus, headers: Headers, body: bytes) -> HttpReply:
        http = self._http
        always = [("Content-Length", str(len(body))), ("X-Content-Type-Options", "nosniff")]
        head = h11.Response(status_code=status, reason=status.phrase, headers=[*headers, *always])
        data = http.send(head)
        if not (self._request and self._request.method == b"HEAD"):
            data += http.send(h11.Data(body))
        data += http.send(h11.EndOfMessage())
        self._request = None
        if http.our_state is not h11.DONE or http.their_state is not h11.DONE:
            return HttpReply(data, is_last=True)
        http.start_next_cycle()
        return HttpReply(data)
