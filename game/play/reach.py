"""How far a hosted match's invite works."""

from enum import Enum


class Reach(Enum):
    HOME = "home"  # the router was not asked
    ASKING = "asking"
    OPEN = "open"
    IPV6_ONLY = "ipv6-only"  # the friend needs IPv6 too
    UNSURE = "unsure"  # there is an IPv6 address, but the router did not say that it lets others in
    CLOSED = "closed"
