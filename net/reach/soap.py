"""Finds a router's UPnP services and calls them. Whatever it sends back is capped and checked."""

import asyncio
import http.client
import io
import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit
from xml.etree import ElementTree

from net.reach.router import Obstacle, Router, RouterError

MAX_ANSWER = 64 * 1024
_MAX_DATAGRAM = 2048
_SEARCH_WAITS = (0.5, 1.0, 2.0)
_REQUEST_SECONDS = 3.0
_SEARCH = (
    'M-SEARCH * HTTP/1.1\r\nHOST: {group}:1900\r\nMAN: "ssdp:discover"\r\nMX: 1\r\n'
    "ST: urn:schemas-upnp-org:device:InternetGatewayDevice:1\r\n\r\n"
)
_ENVELOPE = (
    '<?xml version="1.0"?><s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/" '
    's:encodingStyle="http://schemas.xmlsoap.org/soap/encoding/">'
    '<s:Body><u:{action} xmlns:u="{kind}">{arguments}</u:{action}></s:Body></s:Envelope>'
)
_LOCATION = re.compile(rb"(?im)^location:[ \t]*(http://[!-~]{1,300})\r?$")
_LENGTH = re.compile(rb"(?im)^content-length:[ \t]*([0-9]{1,9})")
_KIND = re.compile(r"urn:schemas-upnp-org:service:(\w{1,40}):[0-9]", re.ASCII)
_PATH = re.compile(r"/[!-~]{0,300}")


class FaultError(RouterError):
    def __init__(self, code: str) -> None:
        super().__init__(Obstacle.REFUSED)
        self.code = code


@dataclass(frozen=True)
class Service:
    router: Router
    kind: str
    url: str

    async def call(self, action: str, **arguments: object) -> dict[str, str]:
        """The answer's fields by name. Arguments are numbers and addresses: none is escaped."""
        listed = "".join(f"<{name}>{value}</{name}>" for name, value in arguments.items())
        body = _ENVELOPE.format(action=action, kind=self.kind, arguments=listed)
        headers = (
            'Content-Type: text/xml; charset="utf-8"',
            f'SOAPAction: "{self.kind}#{action}"',
            f"Content-Length: {len(body)}",
        )
        status, document = await _fetch(self.router, self.url, headers, body)
        fields = _fields(document)
        if status != http.HTTPStatus.OK:
            raise FaultError(fields.get("errorCode", ""))
        return fields


async def find_services(router: Router, names: tuple[str, ...]) -> list[Service]:
    location = await _search(router)
    _status, description = await _fetch(router, location)
    base = description.findtext("{*}URLBase", "").strip() or location
    services = []
    for element in description.iterfind(".//{*}service"):
        fields = _fields(element)
        kind = _KIND.fullmatch(fields.get("serviceType", ""))
        if kind and kind[1] in names:
            with suppress(ValueError):
                url = urljoin(base, fields.get("controlURL", ""))
                services.append(Service(router, kind[0], url))
    return services


async def _search(router: Router) -> str:
    """Where the router's description is. Other devices' answers are ignored."""
    loop = asyncio.get_running_loop()
    gateway = router.at(router.ssdp_port)
    group = "ff02::c" if router.is_ipv6 else "239.255.255.250"
    request = _SEARCH.format(group=f"[{group}]" if router.is_ipv6 else group).encode()
    targets = [gateway] if router.is_stand_in else [gateway, (group, *gateway[1:])]
    # From a link-local address, so that an IPv6 router answers from the one that routes name.
    with router.new_socket(socket.SOCK_DGRAM, bound=not router.is_ipv6) as link:
        if not router.is_ipv6:
            link.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(router.own))
        for wait in _SEARCH_WAITS:
            for target in targets:
                with suppress(OSError):
                    link.sendto(request, target)
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    while True:
                        with suppress(OSError):  # Windows reports a closed port here
                            data, sender = await loop.sock_recvfrom(link, _MAX_DATAGRAM)
                            if sender[0] == gateway[0] and (found := _LOCATION.search(data)):
                                return found[1].decode()
                        await asyncio.sleep(0)  # a flood must not hold off the timeout
    raise RouterError(Obstacle.SILENT)


async def _fetch(
    router: Router, url: str, headers: tuple[str, ...] = (), body: str = ""
) -> tuple[int, ElementTree.Element]:
    """Only the port and the path of `url` count, and no redirection is followed."""
    try:
        port, path = _port_and_path(url)
        host = router.gateway.partition("%")[0]
        lines = (
            f"{'POST' if body else 'GET'} {path} HTTP/1.1",
            f"Host: [{host}]:{port}" if router.is_ipv6 else f"Host: {host}:{port}",
            "Connection: close",
            *headers,
        )
        async with asyncio.timeout(_REQUEST_SECONDS):
            data = await _send(router, port, "\r\n".join([*lines, "", body]).encode())
        return _parse(data)
    except (ValueError, LookupError, http.client.HTTPException, ElementTree.ParseError) as error:
        raise RouterError(Obstacle.REFUSED) from error


def _port_and_path(url: str) -> tuple[int, str]:
    parts = urlsplit(url)
    path = f"{parts.path}?{parts.query}" if parts.query else parts.path or "/"
    if not _PATH.fullmatch(path):
        raise ValueError("not a path")
    return parts.port or 80, path


async def _send(router: Router, port: int, request: bytes) -> bytes:
    loop = asyncio.get_running_loop()
    with router.new_socket(socket.SOCK_STREAM) as link:
        await loop.sock_connect(link, router.at(port))
        await loop.sock_sendall(link, request)
        data = b""
        while not _is_whole(data) and (more := await loop.sock_recv(link, MAX_ANSWER)):
            data += more
            if len(data) > MAX_ANSWER:
                raise ValueError("too long")
        return data


def _is_whole(data: bytes) -> bool:
    """Some routers keep the connection open, whatever they were asked."""
    head, gap, body = data.partition(b"\r\n\r\n")
    if length := _LENGTH.search(head):
        return bool(gap) and len(body) >= int(length[1])
    return body.endswith(b"\r\n0\r\n\r\n")


class _Received:
    """Lets the standard library's parser read bytes that have already arrived."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def makefile(self, _mode: str) -> io.BytesIO:
        return io.BytesIO(self._data)


def _parse(data: bytes) -> tuple[int, ElementTree.Element]:
    response = http.client.HTTPResponse(_Received(data))  # type: ignore[arg-type]
    response.begin()
    text = response.read(MAX_ANSWER).decode(errors="replace").strip("\ufeff \r\n")
    if "<!DOCTYPE" in text or "\0" in text:  # entities could expand without limit
        raise ValueError("not plain XML")
    return response.status, ElementTree.fromstring(text)


def _fields(element: ElementTree.Element) -> dict[str, str]:
    return {each.tag.rpartition("}")[2]: (each.text or "").strip() for each in element.iter()}
