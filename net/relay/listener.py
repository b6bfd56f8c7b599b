"""The relay's listening socket."""

import errno
import socket

from game.play.remote import NetworkError
from game.words.i18n import _

_ANY = ("", "0.0.0.0", "::")


class PortTakenError(NetworkError):
    pass


def listen(bind: str, port: int) -> socket.socket:
    """One socket, so IPv4 and IPv6 share a port. With no `bind`, a missing IPv6 is no failure."""
    try:
        if bind in ("", "::", "[::]") and socket.has_dualstack_ipv6():
            try:
                return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    raise
        family = socket.AF_INET6 if ":" in bind else socket.AF_INET
        return socket.create_server((bind.strip("[]"), port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", 0) == errno.EADDRINUSE:
            problem = _("Port {port} is taken. Close the program that uses it, or choose another.")
            raise PortTakenError(problem.format(port=port)) from error
        problem = _("Cannot listen on {address}: {cause}. Check the address and the port.")
        cause = getattr(error, "strerror", None) or error
        raise NetworkError(problem.format(address=f"{bind}:{port}", cause=cause)) from error


def own_host(listener: socket.socket) -> str:
    """The address for this machine's own client, which outlasts a change of network."""
    host: str = listener.getsockname()[0]
    if host == "::" and listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY):
        return "::1"
    return "127.0.0.1" if host in _ANY else host
