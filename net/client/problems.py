"""Each way that a link can fail, in plain words and with the next step."""

import socket
import ssl

from game.words.i18n import _
from net.protocol.invite import Address
from net.protocol.wire import WireError


def failure_code(error: BaseException) -> str:
    kinds: tuple[tuple[type[BaseException], str], ...] = (
        (ssl.SSLCertVerificationError, "certificate"),
        (ssl.SSLError, "tls"),
        (socket.gaierror, "unknown-host"),
        (UnicodeError, "unknown-host"),
        (ConnectionRefusedError, "refused"),
        (TimeoutError, "timeout"),
        (WireError, "bad-message"),
        (EOFError, "lost"),
        (ConnectionError, "lost"),
    )
    return next((code for kind, code in kinds if isinstance(error, kind)), "unreachable")


def problem_text(code: str, relay: Address) -> str:
    texts = {
        "refused": _(
            "{relay} refused the connection. Check the invite, and that the host is running."
        ),
        "timeout": _("{relay} did not answer in time. Check the invite, and the host's firewall."),
        "unreachable": _("{relay} cannot be reached. Check that you are on the network."),
        "unknown-host": _("No host is called {host}. Check its spelling, and your connection."),
        "certificate": _("The certificate of {host} cannot be trusted. Ask its owner to check it."),
        "tls": _("{relay} does not use encryption. Try the invite without tls:// in front."),
        "lost": _("{relay} closed the connection. If it is encrypted, put tls:// in front."),
        "bad-message": _(
            "{relay} does not talk like a Mycelium relay. Check the address and port."
        ),
        "version": _("{relay} runs another version of Mycelium. Update both to the latest."),
        "wrong-code": _("No match has that code. Check the invite, or ask for a new one."),
        "expired": _("The relay no longer has this match. It stays in Your games."),
        "away": _("{relay} is not answering. The host may have left, or the network may be down."),
        "not-allowed": _("That is not possible right now."),
        "closed": _("The match was closed. Ask for a new invite."),
        "match-full": _("That match is full: it has two players. You can still watch it."),
        "gallery-full": _("That match has all the spectators it can take. Try again later."),
        "guessing": _("Too many wrong codes were tried. Wait a minute, then try again."),
        "replaced": _("Your seat was taken up in another window. Carry on there."),
        "relay-full": _("{relay} is full. Try again later, or use another relay."),
        "address-full": _(
            "{relay} has too many connections from here. Close some, then try again."
        ),
        "too-fast": _("That was too much at once for {relay}. Wait a minute, then try again."),
        "chat-too-fast": _("Wait a moment before you send another line."),
        "storage": _("The relay's disk is full or failing, so it refused that. Try again soon."),
    }
    text = texts.get(code, _("The link to {relay} failed. Try again."))
    return text.format(relay=relay, host=relay.host)
