"""A match as a lobby lists it."""

from typing import NamedTuple

from game.rules.clock import TimeControl
from game.rules.position import Colour
from game.rules.start import Start


class SeatAsking(NamedTuple):
    """How a request to the host for the guest's seat stands."""

    number: int = 0  # 0 while there is none
    was_declined: bool = False


class ListedMatch(NamedTuple):
    invite: str
    names: tuple[str, ...]  # one while the match is open, and two once it is being played
    side: int
    control: TimeControl | None
    komi: float = 0
    free: Colour | None = None  # the open seat, where that is known
    is_club: bool = False  # its one name is then the club's
    has_ended: bool = False
    winner: Colour | None = None
    request: SeatAsking | None = None  # None unless a seat can be asked for

    @property
    def is_open(self) -> bool:
        return len(self.names) == 1

    @property
    def start(self) -> Start:
        return Start(self.side, self.komi)
