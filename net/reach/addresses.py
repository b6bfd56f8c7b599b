"""This machine's addresses, in the order that others should try them."""

import ipaddress
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress

import ifaddr

from net.reach.gateways import default_gateway

EVERYWHERE = ("", "0.0.0.0", "::")
_VIRTUAL_PREFIXES = ("br-", "veth", "virbr", "tun", "utun", "tap", "wg", "zt", "bridge", "lxc")
_VIRTUAL_MAKERS = ("docker", "vmnet", "vmware", "vbox", "virtualbox", "hyper-v", "tailscale")
_FAR_AWAY = ("2001:db8::1", 9)  # only looked up in the routing table
_GLOBAL_UNICAST = ipaddress.IPv6Network("2000::/3")
# Python's `is_private` also takes in ranges that are only reserved. ::/64 is how ::1 is counted.
_PRIVATE_RANGES = (
    "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "127.0.0.0/8", "169.254.0.0/16",
    "fc00::/7", "fe80::/10", "::/64",
)  # fmt: skip
_PRIVATE = tuple(map(ipaddress.ip_network, _PRIVATE_RANGES))

IPNetwork = ipaddress.IPv4Network | ipaddress.IPv6Network


def local_interfaces() -> list[ipaddress.IPv4Interface]:
    """This machine's IPv4 addresses: the default route's first, and virtual adapters' late."""
    gateway = default_gateway(4)
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                own = ipaddress.IPv4Interface((ip.ip, ip.network_prefix))
                is_default = bool(gateway) and ipaddress.IPv4Address(gateway) in own.network
                is_virtual = _is_virtual(adapter.nice_name)
                is_unusual = not ip.ip.startswith("192.168.")
                rank = (own.is_loopback, not is_default, own.is_link_local, is_virtual, is_unusual)
                ranked.append((rank, own))
    return [own for _rank, own in sorted(ranked)]


def own_networks() -> list[IPNetwork]:
    addresses = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    hosts = ((ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix) for ip in addresses)
    return [ipaddress.ip_network(f"{host}/{prefix}", strict=False) for host, prefix in hosts]


def is_local(address: str, networks: Callable[[], Iterable[IPNetwork]] = own_networks) -> bool:
    """Whether an `address_group` is private, or on one of this machine's networks."""
    try:
        peer = ipaddress.ip_network(address)
    except ValueError:
        return False
    return any(map(peer.overlaps, _PRIVATE)) or any(map(peer.overlaps, networks()))


def _is_virtual(adapter: str) -> bool:
    name = adapter.lower()
    return name.startswith(_VIRTUAL_PREFIXES) or any(maker in name for maker in _VIRTUAL_MAKERS)


def reachable_hosts(bound: str) -> list[str]:
    """For others in this home to reach a socket bound there; loopback if there is nothing else."""
    if bound not in EVERYWHERE:
        return [bound]
    return [str(own.ip) for own in local_interfaces() if not own.is_loopback] or ["127.0.0.1"]


def global_ipv6(preferred: str = "") -> str:
    """The address by which the world knows this machine, or nothing.

    Systems make a new one every day and keep the old for a while, so `preferred` stays while held.
    """
    held = {ip.ip[0] for one in ifaddr.get_adapters() for ip in one.ips if ip.is_IPv6}
    with suppress(OSError), socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)  # sends nothing, and fails with no default route
        host: str = preferred if preferred in held else probe.getsockname()[0]
        return host if is_public(host) else ""
    return ""


def is_public(host: str) -> bool:
    address = ipaddress.ip_address(host)
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast
