"""What goes with a link: words for the friend who gets it, and for the player who sends it."""

import ipaddress
from urllib.parse import urlsplit

from game.words.i18n import _


def invitation_text(link: str) -> str:
    opening = _("Come and play Mycelium with me! It is a board game for two.")
    how = _("Open this link in a browser. There is nothing to install:")
    return f"{opening} {how} {link}"


def link_advice(link: str) -> str:
    """What a guest will meet, or where the link stops working."""
    parts = urlsplit(link)
    host = parts.hostname or ""
    try:
        address = ipaddress.ip_address(host)
        is_here, is_near = address.is_loopback, not address.is_global
    except ValueError:
        is_here, is_near = host == "localhost", "." not in host or host.endswith(".local")
    if is_here:
        return _("This link works only on this computer.")
    if is_near:
        return _("This link works only on this Wi-Fi or network.")
    if parts.scheme == "http":
        return _("The browser may say “Not secure”. If it asks, choose “Continue to site”.")
    return ""
