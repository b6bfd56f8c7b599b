"""Relay addresses, match codes, and the invites and links that join them."""

import base64
import ipaddress
import re
import secrets
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote

from game.words.i18n import _

DEFAULT_PORT = 29191
INTERNET_PORT = 29192  # for a match through the router, whose mapping may outlast a crash
CODE_LETTERS = "ACDEFHJKMNPRTWXY3479"  # none looks like another
CODE_LENGTH = 7
KEY_LENGTH = 26  # of a relay's fingerprint: letters of base32, which hold 130 bits
_STORED_KEY_LENGTH = 10  # seats from 1.2 have a word of this length there, which is passed over
MAX_ADDRESSES = 6
_MAX_PASTED = 20_000
_MAX_TYPED = 400
_PORTS = range(1, 65536)
_WEB_PORTS = {"http://": 80, "https://": 443}  # which a browser's address bar leaves out

# In running text a name keeps to alphabets that put spaces between their words.
_LETTER = r"a-z0-9\u00c0-\u052f"
_LABEL = rf"[{_LETTER}][{_LETTER}_-]{{0,62}}"
_IPV4 = r"[0-9]{1,3}(?:\.[0-9]{1,3}){3}"
_IPV6 = r"\[[0-9a-f:.]{2,45}(?:%\w{1,20})?\]"
_NAME = rf"(?<![{_LETTER}])(?<!\w\.){_LABEL}(?:\.{_LABEL}){{0,8}}"
_SCHEME = r"(?P<scheme>(?:tls|tcp|https?)://)?"
_PORT = r"(?::(?P<port>[0-9]{1,5}))"
_WORD_END = r"(?![a-z0-9])"
# A code as people write it down, perhaps in groups.
_CODE = rf"/(?P<code>[a-z0-9](?:[- ]?[a-z0-9]){{{CODE_LENGTH - 1}}}){_WORD_END}"

# The patterns are compiled when first used, since every command imports this file.
# Addresses and then the relay's key, joined by plus signs, and the code.
_ADDRESS = rf"(?:tls://)?(?:{_IPV6}|{_NAME}):[0-9]{{1,5}}"
_JOINED = (
    rf"(?i)(?P<addresses>{_ADDRESS}(?=\+)(?:\+{_ADDRESS}){{0,{MAX_ADDRESSES - 1}}})"
    rf"(?:\+(?P<key>[a-z0-9]{{1,60}}))?(?:/(?P<code>[a-z0-9]{{1,{CODE_LENGTH}}})|$)"
)
# What to look for among other words, the surest first.
_AMONG_WORDS = [
    rf"(?i){_SCHEME}(?P<host>{_IPV6}|{_NAME}){ending}"
    for ending in (
        _PORT + _CODE,
        rf"(?P<port>)/(?P<code>[{CODE_LETTERS}]{{{CODE_LENGTH}}}){_WORD_END}",
        rf"{_PORT}(?:/(?P<code>[a-z0-9]{{1,20}}))?{_WORD_END}(?!\s*/\s*[a-z0-9])",
    )
]
# The whole text, once its spaces are gone. Only the host is needed.
_ALONE = (
    rf"(?i)(?:invite:|link:|page:)?{_SCHEME}"
    rf"(?P<host>{_IPV6}|[\w-]{{1,63}}(?:\.[\w-]{{1,63}}){{0,8}}){_PORT}?"
    r"(?:/(?P<code>[a-z0-9-]{0,20}))?[./]?"
)
_ESCAPED_SIGN = r"(?i)%(?:23|2b|2f|3a|3d|5b|5d)"  # as chat and mail programs pass a link on
_SEAT = r"#seat=(?P<token>[A-Za-z0-9_-]{43})?"


class InviteError(ValueError):
    """Its text is for the player."""


class Address(NamedTuple):
    """Where a relay listens."""

    host: str
    port: int = DEFAULT_PORT
    tls: bool = False

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'tls://' * self.tls}{host}:{self.port}"

    @property
    def page(self) -> str:
        """The same for a browser."""
        return f"{'https' if self.tls else 'http'}://{self._replace(tls=False)}"


class Invite(NamedTuple):
    """The way to a relay, and with a code to one match on it."""

    relay: Address
    code: str = ""
    others: tuple[Address, ...] = ()  # more ways to the same relay
    key: str = ""  # the fingerprint that the relay's key must have

    @property
    def addresses(self) -> tuple[Address, ...]:
        return (self.relay, *self.others)

    def __str__(self) -> str:
        where = "+".join(str(part) for part in (*self.addresses, self.key) if part)
        return f"{where}/{self.code}" if self.code else where

    @property
    def link(self) -> str:
        """A browser opens the first address. The program reads the rest from the fragment."""
        link = f"{self.relay.page}/{self.code}" if self.code else self.relay.page
        return f"{link}#{self}" if self.others or self.key else link


def seat_link(relay: Address, code: str, token: bytes) -> str:
    """Whoever opens it has the seat. No browser sends a fragment on."""
    return f"{relay.page}/{code}#seat={base64.urlsafe_b64encode(token).decode().rstrip('=')}"


def seat_token(text: str) -> bytes | None:
    """The token in a seat's private link, if the text has such a link."""
    found = re.search(_SEAT, "".join(_tidied(text).splitlines()))
    if found and not found["token"]:
        raise InviteError(_("That private link is cut short. Copy the whole of it."))
    return base64.urlsafe_b64decode(found["token"] + "=") if found else None


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))


def parse_invite(text: str) -> Invite:
    """An invite or a link, in any letter case, anywhere in a text. Port and code are optional."""
    text = _tidied(text)
    packed = "".join(char for char in text if unicodedata.category(char)[0] not in "ZC")
    invite = _fullest(_joined(text), _joined(packed)) or _among_words(text)
    if not invite and (found := re.fullmatch(_ALONE, packed[:_MAX_TYPED].strip("\"'`“”<>"))):
        invite = _from_match(found, found["host"])
    if not invite:
        problem = _("“{text}” is not an invite. An invite looks like HOST:29191/CODE.")
        raise InviteError(problem.format(text=packed[:40]))
    return invite


def _tidied(text: str) -> str:
    text = unicodedata.normalize("NFKC", text[:_MAX_PASTED])
    text = re.sub(_ESCAPED_SIGN, lambda sign: unquote(sign[0]), text)
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def _joined(text: str) -> Invite | None:
    found = re.search(_JOINED, text)
    if not found:
        return None
    addresses = []
    for address in found["addresses"].lower().split("+"):
        word, _colon, port = address.removeprefix("tls://").rpartition(":")
        if int(port) not in _PORTS or not (host := _host_in(word)):
            return None
        addresses.append(Address(host.strip("[]"), int(port), address.startswith("tls://")))
    key = (found["key"] or "").upper()
    if len(key) not in (0, _STORED_KEY_LENGTH, KEY_LENGTH):
        raise InviteError(_("That invite is cut short or changed. Copy the whole of it."))
    key = key if len(key) == KEY_LENGTH else ""
    return Invite(addresses[0], (found["code"] or "").upper(), tuple(addresses[1:]), key)


def _fullest(*readings: Invite | None) -> Invite | None:
    """Picks the reading with the most addresses, since a line break may hide some."""
    found = filter(None, readings)
    return max(found, key=lambda invite: (len(invite.others), len(invite.code)), default=None)


def _among_words(text: str) -> Invite | None:
    unwrapped = "".join(text.splitlines())
    for pattern in _AMONG_WORDS:
        for found in (*re.finditer(pattern, text), *re.finditer(pattern, unwrapped)):
            host = _host_in(found["host"])
            is_likely = host and (found["port"] or "." in host or ":" in host)
            if is_likely and (invite := _from_match(found, host)):
                return invite
    return None


def _host_in(word: str) -> str:
    """Without whatever is stuck to the front of a numeric address. A time of day has none."""
    if numeric := re.search(rf"(?<![0-9]){_IPV4}$", word):
        return numeric[0]
    return "" if word.replace(".", "").isdigit() else word


def _from_match(found: re.Match[str], host: str) -> Invite | None:
    scheme = (found["scheme"] or "").lower()
    port = int(found["port"] or _WEB_PORTS.get(scheme, DEFAULT_PORT))
    if port not in _PORTS:
        return None
    is_tls = scheme in ("tls://", "https://")
    code = (found["code"] or "").upper().replace("-", "").replace(" ", "")
    return Invite(Address(host.lower().strip("[]"), port, is_tls), code)


def address_group(host: str) -> str:
    """What the limits count as one address: for IPv6, its /64, which one subscriber holds."""
    if ":" not in host:
        return host
    address = ipaddress.IPv6Address(host)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
