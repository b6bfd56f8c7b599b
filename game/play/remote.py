"""What the screens need from the network. `net` provides it, and `main` hands it over."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import NamedTuple, Protocol

from game.play.match import Match
from game.record import Record
from game.rules import Colour
from game.rules.cells import DEFAULT_SIDE
from game.rules.clock import TimeControl
from game.storage.games import GameStore
from game.words.i18n import N_

MAX_CHAT = 200
# They travel in English, and each side shows them in its own language.
QUICK_PHRASES = (N_("Hello!"), N_("Good luck!"), N_("Nice move!"), N_("Good game!"), N_("Thanks!"))


class NetworkError(Exception):
    """Its text names the cause and the next step."""


class Phase(Enum):
    CONNECTING = "connecting"
    WAITING = "waiting"  # for an opponent
    PLAYING = "playing"
    RECONNECTING = "reconnecting"
    FAILED = "failed"


@dataclass(frozen=True)
class Terms:
    side: int = DEFAULT_SIDE
    control: TimeControl | None = None
    colour: Colour = Colour.BLACK  # of whoever creates the match
    listed: bool = True


class ChatLine(NamedTuple):
    colour: Colour
    text: str


class Listing(NamedTuple):
    invite: str
    names: tuple[str, ...]  # one while the match is open, and two once it is being played
    side: int
    control: TimeControl | None


class RemoteMatch(Match):
    phase = Phase.CONNECTING
    invite = ""
    problem = ""  # why the link failed, or is down
    has_started = False
    ping: float | None = None  # seconds
    spectators = 0
    present: tuple[Colour, ...] = ()
    claim_at: float | None = None  # when the win may be claimed from an absent opponent
    chat: tuple[ChatLine, ...] = ()

    @abstractmethod
    def say(self, text: str) -> None: ...

    @abstractmethod
    def claim(self) -> None: ...

    @abstractmethod
    def abandon(self) -> None:
        """Give up the seat when the match closes, which leaves its record an ordinary game."""


class Lobby(Protocol):
    listings: list[Listing]
    problem: str
    has_answered: bool

    def poll(self, now: float) -> None: ...
    def close(self) -> None: ...


class Network(Protocol):
    """A call returns at once, or raises `NetworkError`; progress shows in the match's phase."""

    def host(self, name: str, terms: Terms) -> RemoteMatch: ...
    def create(self, relay: str, name: str, terms: Terms) -> RemoteMatch: ...
    def quick_pair(self, relay: str, name: str, terms: Terms) -> RemoteMatch: ...
    def join(self, invite: str, name: str, *, watch: bool = False) -> RemoteMatch: ...
    def resume(self, path: Path, record: Record) -> RemoteMatch | None: ...
    def lobby(self, relay: str | None) -> Lobby: ...
    def has_code(self, invite: str) -> bool: ...


# Takes the user's folder, the saved games, and functions to wake the loop and to show a notice.
NetworkFactory = Callable[[Path, GameStore, Callable[[], None], Callable[[str], None]], Network]
