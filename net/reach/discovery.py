"""Relays on the local network, by mDNS. A relay only says where it is; its lobby says the rest."""

import asyncio
import ipaddress
import logging
import secrets
from collections.abc import Callable

from zeroconf import Error, InterfaceChoice, IPVersion, ServiceBrowser, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from net.protocol.invite import Address
from net.reach.addresses import local_interfaces

SERVICE = "_mycelium._tcp.local."
FAILURES = (OSError, RuntimeError, Error)
_MAX_RELAYS = 16
_MAX_ADDRESSES = 4  # for each relay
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


def worth_trying(announced: list[str], own: list[ipaddress.IPv4Interface]) -> list[str]:
    """A relay's addresses on this machine's networks, in the order of `own`.

    An announcement cannot send this client any further. Docker and VirtualBox give every machine
    the same address, which leads back here: it counts only if the relay has no other.
    """
    hosts = [ipaddress.IPv4Address(host) for host in announced]
    near = dict.fromkeys(host for mine in own for host in hosts if host in mine.network)
    mine = {interface.ip for interface in own}
    elsewhere = [host for host in near if host not in mine]
    return [str(host) for host in elsewhere or near][:_MAX_ADDRESSES]


class Browser:
    """`relays` has each one's addresses, best first. Another thread replaces it as they change."""

    def __init__(self, wake: Callable[[], None], hosts: list[str] | None = None) -> None:
        """Looks on the networks of these addresses, or on all of this machine's."""
        self.relays: dict[str, tuple[Address, ...]] = {}
        self._wake = wake
        self._zeroconf = Zeroconf(hosts or InterfaceChoice.All, ip_version=IPVersion.V4Only)
        ServiceBrowser(self._zeroconf, SERVICE, handlers=[self._changed])

    def close(self) -> None:
        self._zeroconf.close()

    def _changed(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        relays = {known: addresses for known, addresses in self.relays.items() if known != name}
        if state_change is not ServiceStateChange.Removed and len(relays) < _MAX_RELAYS:
            info = zeroconf.get_service_info(service_type, name)
            if info and (port := info.port):
                hosts = worth_trying(info.parsed_addresses(IPVersion.V4Only), local_interfaces())
                relays[name] = tuple(Address(host, port) for host in hosts)
        self.relays = relays
        self._wake()
