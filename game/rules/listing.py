"""A match as a lobby lists it."""

from typing import NamedTuple

from game.rules.clock import TimeControl
from game.rules.position import Colour
from game.rules.start import Start


class ListedMatch(NamedTuple):
    invite: str
    names: tuple[str, ...]  # one while the match is open, and two once it is being played
    side: int
    control: TimeControl | None
    komi: float = 0
    free: Colour | None = None  # the open seat, where that is known
    is_club: bool = False  # its one name is then the club's

    @property
    def is_open(self) -> bool:
        return len(self.names) == 1

    @property
    def start(self) -> Start:
        return Start(self.side, self.komi)
