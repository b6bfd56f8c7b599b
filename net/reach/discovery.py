"""Relays on the local network, by mDNS. A relay only says where it is; its lobby says the rest."""

import asyncio
import ipaddress
import logging
import secrets
from collections.abc import Callable

from zeroconf import Error, IPVersion, ServiceBrowser, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from net.protocol.invite import Address
from net.relay.listener import local_interfaces

SERVICE = "_mycelium._tcp.local."
FAILURES = (OSError, RuntimeError, Error)
_MAX_RELAYS = 16
log = logging.getLogger(__name__)


async def advertise(hosts: list[str], port: int) -> None:
    """Announce the relay, on these addresses' networks alone, until the task is cancelled."""
    name = f"mycelium-{secrets.token_hex(4)}"
    try:
        async with AsyncZeroconf(interfaces=hosts) as zeroconf:
            info = AsyncServiceInfo(
                SERVICE, f"{name}.{SERVICE}", port, parsed_addresses=hosts, server=f"{name}.local."
            )
            await zeroconf.async_register_service(info, cooperating_responders=True)
            await asyncio.Future()
    except FAILURES as error:
        log.warning("the relay cannot announce itself, so players need its invite: %s", error)


class Browser:
    """`relays` is replaced, from another thread, as they come and go."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.relays: dict[str, Address] = {}
        self._wake = wake
        self._zeroconf = Zeroconf(ip_version=IPVersion.V4Only)
        ServiceBrowser(self._zeroconf, SERVICE, handlers=[self._changed])

    def close(self) -> None:
        self._zeroconf.close()

    def _changed(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        relays = {known: address for known, address in self.relays.items() if known != name}
        if state_change is not ServiceStateChange.Removed and len(relays) < _MAX_RELAYS:
            info = zeroconf.get_service_info(service_type, name)
            networks = [own.network for own in local_interfaces()]
            # An announcement cannot send this client to a host beyond its own networks.
            for host in info.parsed_addresses(IPVersion.V4Only) if info else ():
                if info and info.port and any(ipaddress.ip_address(host) in n for n in networks):
                    relays.setdefault(name, Address(host, info.port))
        self.relays = relays
        self._wake()
