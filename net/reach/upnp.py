"""A port by UPnP: a mapping for IPv4, and a pinhole in the firewall for IPv6."""

import secrets
import socket
import time
from contextlib import suppress

from net.reach.router import LEASE_SECONDS, Lease, Obstacle, Router, RouterError
from net.reach.soap import FaultError, Service, find_services

_CONNECTIONS = ("WANIPConnection", "WANPPPConnection")
_MAX_CONNECTIONS = 4
_OTHER_PORTS = range(20000, 60000)
_OTHER_TRIES = 4
_ONLY_FOR_EVER = "725"  # a mapping that a crash would leave open for good is not taken


def _entry(port: int) -> dict[str, object]:
    return {"NewRemoteHost": "", "NewExternalPort": port, "NewProtocol": "TCP"}


class UpnpMapping:
    def __init__(self, router: Router, port: int) -> None:
        self._router, self._port = router, port
        self._service: Service | None = None
        self._mapped = 0
        self._renew_at = 0.0

    async def open(self, outside_port: int) -> Lease:
        service, host = await self._connection()
        others = [secrets.choice(_OTHER_PORTS) for _try in range(_OTHER_TRIES)]
        for port in (outside_port, *others):
            if await self._take(service, port):
                return Lease(host, port, LEASE_SECONDS)
        raise RouterError(Obstacle.REFUSED)

    async def close(self) -> None:
        port, self._mapped = self._mapped, 0
        if self._service and port and await self._is_ours(self._service, port) is not False:
            await self._service.call("DeletePortMapping", **_entry(port))

    async def _connection(self) -> tuple[Service, str]:
        """The service that is online, and its address. A restart may have moved it."""
        if self._service:
            with suppress(RouterError, OSError):
                return self._service, await self._outside(self._service)
        obstacle = Obstacle.REFUSED
        for service in (await find_services(self._router, _CONNECTIONS))[:_MAX_CONNECTIONS]:
            try:
                host = await self._outside(service)
            except RouterError as error:
                obstacle = max(obstacle, error.obstacle)
            else:
                self._service = service
                return service, host
        raise RouterError(obstacle)

    async def _outside(self, service: Service) -> str:
        answer = await service.call("GetExternalIPAddress")
        return self._router.public(answer.get("NewExternalIPAddress", ""))

    async def _is_ours(self, service: Service, port: int) -> bool | None:
        """None if it is free. Some routers would let a request replace another device's."""
        try:
            entry = await service.call("GetSpecificPortMappingEntry", **_entry(port))
        except FaultError:
            return None
        holder = (entry.get("NewInternalClient"), entry.get("NewInternalPort"))
        return holder == (self._router.own, str(self._port))

    async def _take(self, service: Service, port: int) -> bool:
        is_ours = await self._is_ours(service, port)
        if is_ours is False:
            return False
        if is_ours and port == self._mapped and time.time() < self._renew_at:
            return True  # some routers write every change to flash memory
        self._mapped = port
        try:
            await service.call(
                "AddPortMapping",
                **_entry(port),
                NewInternalPort=self._port,
                NewInternalClient=self._router.own,
                NewEnabled=1,
                NewPortMappingDescription="Mycelium",
                NewLeaseDuration=LEASE_SECONDS,
            )
        except FaultError as error:
            self._mapped = port if is_ours else 0
            if error.code == _ONLY_FOR_EVER:
                raise
            return bool(is_ours)
        self._renew_at = time.time() + LEASE_SECONDS / 2
        return True


class UpnpPinhole:
    def __init__(self, router: Router, port: int) -> None:
        self._router, self._port = router, port
        self._pinhole: tuple[Service, int] | None = None

    async def open(self, outside_port: int) -> Lease:
        if not await self._renew():
            await self._add()
        return Lease(self._router.own, self._port, LEASE_SECONDS)

    async def close(self) -> None:
        if self._pinhole:
            service, number = self._pinhole
            self._pinhole = None
            await service.call("DeletePinhole", UniqueID=number)

    async def _renew(self) -> bool:
        if self._pinhole:
            service, number = self._pinhole
            with suppress(RouterError, OSError):
                await service.call("UpdatePinhole", UniqueID=number, NewLeaseTime=LEASE_SECONDS)
                return True
        return False

    async def _add(self) -> None:
        services = await find_services(self._router, ("WANIPv6FirewallControl",))
        if not services:
            raise RouterError(Obstacle.REFUSED)
        status = await services[0].call("GetFirewallStatus")
        if status.get("FirewallEnabled") == "0":
            return
        answer = await services[0].call(
            "AddPinhole",
            RemoteHost="",
            RemotePort=0,
            InternalClient=self._router.own,
            InternalPort=self._port,
            Protocol=int(socket.IPPROTO_TCP),
            LeaseTime=LEASE_SECONDS,
        )
        try:
            self._pinhole = services[0], int(answer.get("UniqueID", ""))
        except ValueError as error:
            raise RouterError(Obstacle.REFUSED) from error
