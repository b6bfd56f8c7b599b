"""What a link hands to its owner."""

from enum import Enum
from typing import NamedTuple, Protocol

from net.protocol.errors import ErrorCode
from net.protocol.invite import Address
from net.protocol.messages import Message


class Failure(Enum):
    """What goes wrong with no word from the relay."""

    REFUSED = "refused"
    TIMEOUT = "timeout"
    UNREACHABLE = "unreachable"
    UNKNOWN_HOST = "unknown-host"
    CERTIFICATE = "certificate"
    NO_CERTIFICATE = "no-certificate"  # though the invite starts with tls://
    HAS_CERTIFICATE = "has-certificate"  # though it does not
    WEB_SERVER = "web-server"  # such as a proxy, which passes only a browser's messages
    LOST = "lost"
    STRANGER = "stranger"  # what answered has another key
    UNKNOWN_SEAT = "unknown-seat"  # what answered does not know a seat that has no key yet
    OLDER_RELAY = "older-relay"  # it cannot encrypt
    OLDER_RELAY_HAS_SEAT = "older-relay-has-seat"
    AWAY = "away"  # it answered before
    EXPIRED = "expired"
    REMOVED = "removed"  # from a club
    OUTSIDER = "outsider"  # to the network of a club, or of a match in a home
    CALLED_OFF = "called-off"
    HOST_AWAY = "host-away"
    OTHER_KEY = "other-key"  # a stranger answers where the seat's relay used to


Cause = ErrorCode | Failure
OUTAGES = (Failure.REFUSED, Failure.TIMEOUT, Failure.LOST)


class Down(NamedTuple):
    cause: Cause


class Arrival(NamedTuple):
    message: Message | Down  # each connection begins with a `Welcome`
    at: float
    attempt: int = 0  # which connection it came on


class Channel(Protocol):
    """What a match needs of its link."""

    @property
    def address(self) -> Address:
        """Whichever of the invite's addresses last led to the relay."""

    @property
    def key(self) -> str:
        """The fingerprint of the relay's own key, once it is known."""

    @property
    def ping(self) -> float | None: ...
    def take(self) -> Arrival | None: ...
    def send(self, message: Message) -> None: ...
    def open(self) -> None: ...
    def close(self) -> None: ...
