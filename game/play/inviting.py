"""What goes with a link: words for the friend who gets it, and for the player who sends it."""

import ipaddress
from urllib.parse import urlsplit

from game.words.i18n import _


def invitation_text(link: str) -> str:
    opening = _("Come and play Mycelium with me! It is a board game for two.")
    how = _("Open this link in a browser. There is nothing to install:")
    return f"{opening} {how} {link}"


def is_nearby(host: str) -> bool:
    """Whether this name or address can only be on the player's own network."""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(".local")


def link_advice(link: str) -> str:
    """What a guest will meet, or where the link stops working."""
    parts = urlsplit(link)
    host = parts.hostname or ""
    if host in ("localhost", "::1") or host.startswith("127."):
        return _("This link works only on this computer.")
    if is_nearby(host):
        return _("This link works only on this Wi-Fi or network.")
    if parts.scheme == "http":
        return _("The browser may say “Not secure”. If it asks, choose “Continue to site”.")
    return ""
