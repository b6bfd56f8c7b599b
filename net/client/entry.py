"""What an online match is opened with."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from game.play.reach import Reach
from game.record import Record
from game.storage.games import GameStore
from net.client.seats import SavedSeat
from net.protocol.invite import Address, Invite
from net.protocol.messages import Entrance, ReclaimSeat


@dataclass(frozen=True)
class ClientContext:
    """Where the client keeps things, and how it wakes and tells the window."""

    home: Path
    store: GameStore
    wake: Callable[[], None]
    notify: Callable[[str], None]


class OwnRelay(Protocol):
    """The relay that this program runs for its own match."""

    reach: Reach
    reach_problem: str
    at_home: Address
    invite: Invite  # with no code, as is the next
    friends_invite: Invite  # the one that the friend is taken to have
    has_new_invite: bool
    leads_outside: bool  # `invite` has an address on the internet

    @property
    def is_starting(self) -> bool:
        """Whether the relay may still be starting, which can take longer than a link waits."""

    def check(self) -> str:
        """Brings the above up to date, and returns the cause if the relay cannot run."""

    def note_friend(self) -> None:
        """The friend has got through."""

    def close(self, then: Callable[[], None] | None, *, linger: bool) -> None: ...


class EntryRequest(NamedTuple):
    """How a match is entered."""

    invite: Invite
    request: Entrance | ReclaimSeat
    seat: SavedSeat | None = None  # None for a spectator, who keeps no record
    saved: tuple[Path, Record] | None = None  # to resume
    keeps_club_seat: bool = True  # in a file; bots that share a folder and a name must not
    is_held: bool = False  # the seat exists already: it was saved, or came by a private link
