"""Relay addresses, match codes, and the invites that join them."""

import ipaddress
import re
import secrets
import unicodedata
from typing import NamedTuple

from game.play.remote import NetworkError
from game.words.i18n import _

DEFAULT_PORT = 29191
CODE_LETTERS = "ACDEFHJKMNPRTWXY3479"  # none looks like another
CODE_LENGTH = 7

_HOST = r"(?:\[(?P<v6>[0-9a-f:.]+(?:%\w+)?)\]|(?P<name>[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}))"
_INVITE = re.compile(
    rf"(?:invite:)?(?P<scheme>tls://|tcp://)?{_HOST}(?::(?P<port>[0-9]{{1,5}}))?"
    r"(?:/(?P<code>[a-z0-9-]{0,20}))?[./]?",
    re.IGNORECASE,
)


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT
    tls: bool = False

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'tls://' * self.tls}{host}:{self.port}"


class Invite(NamedTuple):
    relay: Address
    code: str = ""

    def __str__(self) -> str:
        return f"{self.relay}/{self.code}" if self.code else str(self.relay)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))


def parse_invite(text: str) -> Invite:
    """In any letter case, with stray spaces or quotes. The port and the code are optional."""
    packed = "".join(c for c in text[:400] if unicodedata.category(c)[0] not in "ZC")
    found = _INVITE.fullmatch(packed.strip("\"'`“”<>"))
    port = int(found["port"] or DEFAULT_PORT) if found else 0
    if not found or not 0 < port < 65536:
        problem = _("“{text}” is not an invite. An invite looks like HOST:29191/CODE.")
        raise NetworkError(problem.format(text=packed[:40]))
    host, code = (found["v6"] or found["name"]).lower(), (found["code"] or "").upper()
    is_tls = (found["scheme"] or "").lower() == "tls://"
    return Invite(Address(host, port, is_tls), code.replace("-", ""))


def address_group(host: str) -> str:
    """What the limits count as one address: for IPv6, its /64, which one subscriber holds."""
    if ":" not in host:
        return host
    address = ipaddress.IPv6Address(host)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
