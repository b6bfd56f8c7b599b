"""How one relay is to run."""

import ssl
from dataclasses import dataclass, field
from pathlib import Path

from net.relay.limits import Limits


@dataclass(frozen=True)
class HostingPlayer:
    """The player, or the organiser, whose program runs the relay."""

    token_hash: bytes
    # On the internet the relay serves this player's match alone; otherwise its own network alone.
    is_on_internet: bool = False


@dataclass(frozen=True)
class RelayOptions:
    folder: Path
    discovery: bool = False
    limits: Limits = field(default_factory=Limits)
    certificate: ssl.SSLContext | None = None  # a real one, in place of its own key and plain text
    host: HostingPlayer | None = None
    names: tuple[str, ...] = ()  # by which browsers on its own network may ask for it
    proxies: tuple[str, ...] = ()  # addresses whose word is taken for who a visitor is
    has_engine: bool = True
    site: str = ""  # where guests can play at home

    @property
    def is_by_code_only(self) -> bool:
        return self.host is not None and self.host.is_on_internet

    @property
    def is_local_only(self) -> bool:
        return self.host is not None and not self.host.is_on_internet
