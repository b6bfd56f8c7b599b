"""PCP (RFC 6887), and NAT-PMP (RFC 6886), which came before it on the same UDP port."""

import asyncio
import hashlib
import ipaddress
import socket
import struct
from collections.abc import Callable
from contextlib import suppress

from net.reach.router import LEASE_SECONDS, Lease, Obstacle, Router, RouterError

_WAITS = (0.25, 0.5, 1.0, 2.0)  # seconds for an answer to each sending
_LARGEST = 1100
_SHORTEST_LEASE = 1
_ANSWER = 0x80  # added to the opcode

_PCP, _PCP_MAP = 2, 1
_PCP_NETWORK_FAILURE = 7
# version, opcode, lifetime, own address; nonce, protocol, inside port, outside port and address
_PCP_REQUEST = struct.Struct("!BBxxI16s12sBxxxHH16s")
# result, lifetime; nonce, inside port, outside port and address
_PCP_ANSWER = struct.Struct("!xxxBI16x12s4xHH16s")

_PMP, _PMP_ADDRESS, _PMP_MAP_TCP = 0, 0, 2
_PMP_NETWORK_FAILURE = 3
_PMP_REQUEST = struct.Struct("!BBxxHHI")  # version, opcode, inside and outside port, lifetime
_PMP_ADDRESS_ANSWER = struct.Struct("!xxH4x4s")  # result, address
_PMP_MAP_ANSWER = struct.Struct("!xxH4xHHI")  # result, inside and outside port, lifetime


async def _exchange(router: Router, request: bytes, answers: Callable[[bytes], bool]) -> bytes:
    """Send until a datagram answers. A connected socket hears the router and nobody else."""
    loop = asyncio.get_running_loop()
    with router.new_socket(socket.SOCK_DGRAM) as link:
        link.connect(router.at(router.pcp_port))
        for wait in _WAITS:
            link.send(request)
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    while not answers(data := await loop.sock_recv(link, _LARGEST)):
                        await asyncio.sleep(0)  # a flood must not hold off the timeout
                    return data
    raise RouterError(Obstacle.SILENT)


def _check(result: int, network_failure: int) -> None:
    if result:
        raise RouterError(Obstacle.NO_ADDRESS if result == network_failure else Obstacle.REFUSED)


def _lease(host: str, port: int, seconds: int) -> Lease:
    if not port or not seconds:
        raise RouterError(Obstacle.REFUSED)
    return Lease(host, port, seconds)


def _packed(host: str) -> bytes:
    return ipaddress.IPv6Address(host if ":" in host else f"::ffff:{host}").packed


class Pcp:
    """With IPv6 nothing is translated, and the same request opens the router's firewall."""

    def __init__(self, router: Router, port: int) -> None:
        self._router, self._port = router, port
        self._may_be_open = False
        # The same after a crash, since a router lets only the old nonce renew the old lease.
        self._nonce = hashlib.sha256(f"{socket.gethostname()} {router.own}".encode()).digest()[:12]

    async def open(self, outside_port: int) -> Lease:
        self._may_be_open = True
        try:
            answer = await self._map(outside_port, LEASE_SECONDS)
        except (RouterError, OSError):
            self._may_be_open = False
            raise
        _result, seconds, _nonce, _inside, port, packed = _PCP_ANSWER.unpack_from(answer)
        if self._router.is_ipv6:
            return _lease(self._router.own, port and self._port, seconds)
        outside = ipaddress.IPv6Address(packed).ipv4_mapped
        return _lease(self._router.public(str(outside)), port, seconds)

    async def close(self) -> None:
        if self._may_be_open:
            self._may_be_open = False
            try:
                await self._map(0, 0)
            except RouterError:
                if self._router.is_ipv6:  # miniupnpd 2.3.1 will not delete what has been renewed
                    await self._map(self._port, _SHORTEST_LEASE)

    async def _map(self, outside_port: int, seconds: int) -> bytes:
        own = _packed(self._router.own)
        anywhere = _packed("::" if self._router.is_ipv6 else "0.0.0.0")
        wanted = (self._nonce, socket.IPPROTO_TCP, self._port, outside_port, anywhere)
        request = _PCP_REQUEST.pack(_PCP, _PCP_MAP, seconds, own, *wanted)
        answer = await _exchange(self._router, request, self._is_answer)
        if answer[0] != _PCP:
            raise RouterError(Obstacle.SILENT)
        _check(answer[3], _PCP_NETWORK_FAILURE)
        return answer

    def _is_answer(self, data: bytes) -> bool:
        if len(data) < 4 or not data[1] & _ANSWER:
            return False
        if data[0] != _PCP or data[3]:  # a refusal may be cut short
            return True
        if len(data) < _PCP_ANSWER.size:
            return False
        _result, _seconds, nonce, inside, _port, _address = _PCP_ANSWER.unpack_from(data)
        return bool((nonce, inside) == (self._nonce, self._port))


class NatPmp:
    def __init__(self, router: Router, port: int) -> None:
        self._router, self._port = router, port
        self._may_be_open = False

    async def open(self, outside_port: int) -> Lease:
        answer = await self._ask(bytes((_PMP, _PMP_ADDRESS)), _PMP_ADDRESS_ANSWER.size)
        _result, packed = _PMP_ADDRESS_ANSWER.unpack_from(answer)
        host = self._router.public(socket.inet_ntoa(packed))
        self._may_be_open = True
        answer = await self._map(outside_port, LEASE_SECONDS)
        _result, inside, port, seconds = _PMP_MAP_ANSWER.unpack_from(answer)
        return _lease(host, port if inside == self._port else 0, seconds)

    async def close(self) -> None:
        if self._may_be_open:
            self._may_be_open = False
            await self._map(0, 0)

    async def _map(self, outside_port: int, seconds: int) -> bytes:
        request = _PMP_REQUEST.pack(_PMP, _PMP_MAP_TCP, self._port, outside_port, seconds)
        return await self._ask(request, _PMP_MAP_ANSWER.size)

    async def _ask(self, request: bytes, size: int) -> bytes:
        def is_answer(data: bytes) -> bool:
            is_ours = data[:2] == bytes((_PMP, request[1] + _ANSWER))
            return is_ours and (len(data) >= size or any(data[2:4]))

        answer = await _exchange(self._router, request, is_answer)
        _check(int.from_bytes(answer[2:4]), _PMP_NETWORK_FAILURE)
        return answer
