"""What the screens need from the network. `net` provides it, and `main` hands it over."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from game.club.state import Entrant
from game.club.terms import ClubTerms
from game.club.view import ClubView
from game.play.match import Match
from game.play.reach import Reach
from game.play.your_move import SeatNews
from game.record import Record
from game.record.players import Player
from game.rules import Colour
from game.rules.clock import Clock, TimeControl
from game.rules.listing import ListedMatch, SeatAsking
from game.rules.start import Start
from game.storage.games import GameStore

if TYPE_CHECKING:
    from game.club.orders import Order, Overview
    from game.storage.clubs import SavedClub

MAX_CHAT = 200


class NetworkError(Exception):
    """Its text names the cause and the next step."""


class LinkPhase(Enum):
    CONNECTING = "connecting"
    WAITING = "waiting"  # for an opponent
    PLAYING = "playing"
    RECONNECTING = "reconnecting"
    FAILED = "failed"


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What the maker of a match chooses."""

    control: TimeControl | None = None
    colour: Colour = Colour.BLACK  # of whoever creates the match
    listed: bool = True
    start: Start = field(default_factory=Start)  # a board and a head start, with no set-up
    is_even: bool = False  # at a rematch the head start stays with the colour, not the player
    outlook: bool = True
    internet: bool = False  # when hosting: ask the router for a port


class ChatLine(NamedTuple):
    colour: Colour
    text: str


class RemoteMatch(Match):
    """A match that a relay referees."""

    phase = LinkPhase.CONNECTING
    holder: Player | None = None  # of the seat; the id given here goes into each record
    code = ""
    invite = ""
    link = ""  # the invite, for a browser too
    browser_link = ""  # offered when the relay cannot encrypt; private if `holds_seat`
    holds_seat = False  # from the start: it was saved, or came by a private link
    home_link = ""  # for a browser in the host's home, where `link` leads outside
    seat_link = ""  # private: whoever opens it has this player's seat
    full_invite = ""  # of a match that had no seat left, and can be watched
    is_called_off = False
    is_replaced = False  # the seat is in use elsewhere
    problem = ""  # why the link failed, or is down
    has_started = False
    ping: float | None = None  # seconds
    spectators = 0
    learning: tuple[str, int] | None = None  # the name and step of a friend who is not seated yet
    present: tuple[Colour, ...] = ()
    claim_at: float | None = None  # when the win may be claimed from an absent opponent
    chat: tuple[ChatLine, ...] = ()
    waiting_lines: tuple[str, ...] = ()  # of chat, that the relay has yet to confirm
    refused_line = ""  # for the chat's field to take back
    unsent_since: float | None = None  # of a turn or a request that the relay has yet to confirm
    draw_from = 0  # the first turn in which this player may offer a draw
    has_lapsed = False  # this player's latest offer was not taken up
    seat_request = 0  # the number of one that this player, the host, is to answer
    own_request: SeatAsking | None = None  # for the guest's seat, before it has been given
    may_type = False  # in the chat; the set phrases are always allowed
    shows_outlook = False  # a term of the match
    is_host = False  # the relay runs here, so leaving stops the game and its clocks for both
    reach = Reach.HOME  # there is no invite while it is ASKING
    reach_problem = ""  # why it is not OPEN
    has_new_invite = False  # the address has changed, so the friend needs `invite` again
    club: "ClubSeat | None" = None  # the invite was a club's, so this match will never start

    @property
    @abstractmethod
    def is_settled(self) -> bool:
        """The relay has confirmed everything on show."""

    @property
    def is_by_days(self) -> bool:
        """Being away is normal. An open invite outlasts `close`, unless it is abandoned."""
        return bool(self.clock and self.clock.control.days)

    @property
    def is_live_and_timed(self) -> bool:
        """Leaving deserves a warning: unless `is_host`, this player's clock would run on."""
        is_live = self.has_started and not self.game.result and self.phase is not LinkPhase.FAILED
        return is_live and bool(self.seats and self.clock) and not self.is_by_days

    @abstractmethod
    def say(self, text: str) -> None: ...

    @abstractmethod
    def claim(self) -> None: ...

    @abstractmethod
    def call_off(self) -> None: ...

    @abstractmethod
    def grant_seat(self, request: int, *, accept: bool) -> None: ...

    @abstractmethod
    def offer_seat(self, now: float) -> None:
        """Call it for as long as the private link is on show, so that another device may use it."""

    @abstractmethod
    def retake_seat(self, now: float) -> None:
        """From wherever it was taken up."""

    @abstractmethod
    def abandon(self) -> None:
        """Give up the seat when the match closes, which leaves its record an ordinary game."""


class ClubSeat(Protocol):
    """A player's link to a club, for the whole evening. Each of its games is a match."""

    view: ClubView
    match: RemoteMatch | None  # live, or just finished
    holder: Player | None  # None for an onlooker

    @property
    def phase(self) -> LinkPhase: ...
    @property
    def problem(self) -> str: ...
    @property
    def has_unsent(self) -> bool: ...
    def poll(self, now: float) -> None: ...
    def rename(self, name: str) -> None: ...
    def cancel_request(self) -> None: ...
    def take_break(self, *, on: bool) -> None: ...
    def practise(self) -> None: ...
    def ask_for_seat(self, name: str) -> None: ...
    def close(self, now: float) -> None: ...


class RunningClub(Protocol):
    """A club whose relay this program runs."""

    hosts: list[str]  # this machine's addresses
    host: str  # the one of them that is on show, which the screen may change
    results: Path  # the folder with its records and standings
    problem: str  # why the relay cannot run
    save_problem: str  # why `results` is not current
    overview: "Overview | None"  # None until the relay has started

    @property
    def invite(self) -> str: ...
    @property
    def link(self) -> str: ...
    @property
    def address(self) -> str:
        """Short enough to type."""

    @property
    def own_entrant(self) -> Entrant | None:
        """The organiser, if they play too."""

    @property
    def waiting_orders(self) -> int:
        """How many of those sent have yet to be stored, or refused."""

    def poll(self, now: float) -> None:
        """Brings `overview` up to date."""

    def relay_time(self, now: float) -> float: ...
    def local_clock(self, clock: Clock) -> Clock: ...
    def send(self, order: "Order") -> None: ...
    def play_too(self, name: str) -> RemoteMatch: ...
    def close(self) -> None: ...
    def discard(self) -> None:
        """Close a club in which nothing has happened, and leave nothing to continue."""


class Lobby(Protocol):
    """Matches to choose from, kept up to date."""

    listings: list[ListedMatch]
    relays: list[str]  # the addresses of those found that run by themselves
    problem: str
    has_answered: bool

    def poll(self, now: float) -> None: ...
    def close(self) -> None: ...


class SeatWatch(Protocol):
    """Asks the relays where a seat is held, now and then, on a thread of its own."""

    @property
    def news(self) -> Mapping[Path, SeatNews]:
        """The news by each game's record. A game that its relay no longer has is left out."""

    def poll(self) -> list[SeatNews]:
        """The games in which a turn or a result has arrived since the last call."""

    def refresh(self) -> None:
        """Ask again soon."""

    def close(self) -> None: ...


class Online(Protocol):
    """A call returns at once, or raises `NetworkError`; progress shows in the match's phase."""

    def host(self, name: str, terms: Terms) -> RemoteMatch: ...
    def create(self, relay: str, name: str, terms: Terms) -> RemoteMatch: ...
    def quick_pair(self, relay: str, name: str, terms: Terms) -> RemoteMatch: ...
    def join(self, invite: str, name: str, *, watch: bool = False) -> RemoteMatch: ...
    def ask_for_seat(self, invite: str, name: str) -> RemoteMatch: ...
    def resume(self, path: Path, record: Record) -> RemoteMatch | None: ...
    def open_club(self, terms: ClubTerms, results: Path | None = None) -> RunningClub: ...
    def resume_club(self, saved: "SavedClub | None" = None) -> RunningClub: ...
    def lobby(self, relay: str | None) -> Lobby: ...
    def look_up(self, invite: str) -> Lobby: ...
    def own_game(self, invite: str, person: Player) -> Path | None: ...
    def rejoin(self, invite: str, path: Path) -> RemoteMatch: ...
    def is_private(self, invite: str) -> bool: ...
    def seat_watch(self) -> SeatWatch: ...
    def retry_saving(self) -> bool:
        """Says whether every seat is on the disk."""

    def has_code(self, invite: str) -> bool: ...


# Takes the user's folder, the saved games, and functions to wake the loop and to show a notice.
NetworkFactory = Callable[[Path, GameStore, Callable[[], None], Callable[[str], None]], Online]
