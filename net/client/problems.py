"""Each way that a link can fail, in plain words and with the next step."""

from game.words.i18n import N_, _
from net.client.arrivals import Cause, Failure
from net.protocol.invite import Invite
from net.protocol.problems import PROBLEMS

_TEXTS: dict[Cause, str] = {
    Failure.REFUSED: N_(
        "{relay} refused the connection. Check the invite, and that the host is running."
    ),
    Failure.TIMEOUT: N_(
        "{relay} did not answer in time. Check the invite, and the host's firewall."
    ),
    Failure.UNREACHABLE: N_("{relay} cannot be reached. Check that you are on the network."),
    Failure.UNKNOWN_HOST: N_("No host is called {host}. Check its spelling, and your connection."),
    Failure.CERTIFICATE: N_(
        "The certificate of {host} cannot be trusted. Ask its owner to check it."
    ),
    Failure.NO_CERTIFICATE: N_("{relay} has no certificate. Try it without tls:// in front."),
    Failure.HAS_CERTIFICATE: N_("{relay} has a certificate. Try it with tls:// in front."),
    Failure.WEB_SERVER: N_(
        "{relay} is a web server or proxy, which only a browser can play through. "
        "Open the link in a browser, or ask its owner for the relay's own port."
    ),
    Failure.LOST: N_("{relay} closed the connection. Check the invite, and try again."),
    Failure.EXPIRED: N_("The relay no longer has this match. It stays in Your games."),
    Failure.AWAY: N_(
        "{relay} is not answering. The host may have left, or the network may be down."
    ),
    Failure.HOST_AWAY: N_(
        "The host is not answering. They may be away, or your network may be down."
    ),
    Failure.OUTSIDER: N_("{relay} is for its own network only. Join the same Wi-Fi as the host."),
    Failure.STRANGER: N_("What answered at {relay} is not the host's game. Ask for a new invite."),
    Failure.OTHER_KEY: N_(
        "The host is away: what answers at {relay} has another key. Your seat is kept."
    ),
    Failure.UNKNOWN_SEAT: N_(
        "{relay} does not know that seat. The host may be away, or the game may be gone."
    ),
    Failure.OLDER_RELAY: N_(
        "{relay} runs an older Mycelium, which cannot encrypt. "
        "Ask its owner to update, or play in a browser: {link}"
    ),
    Failure.OLDER_RELAY_HAS_SEAT: N_(
        "{relay} runs an older Mycelium, which cannot encrypt. "
        "Ask its owner to update, or carry on in a browser with your private link."
    ),
}


def problem_text(cause: Cause, way: Invite) -> str:
    text = _TEXTS.get(cause) or PROBLEMS.get(cause.value, PROBLEMS["failed"])
    link = Invite(way.relay, way.code).link
    return _(text).format(relay=way.relay, host=way.relay.host, link=link)
