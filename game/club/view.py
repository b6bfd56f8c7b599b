"""What a player is told of a club. The protocol sends these types as they are."""

from dataclasses import dataclass
from enum import StrEnum

from game.rules.clock import TimeControl
from game.rules.start import Start

TOP_ROWS = 10


class ClubPhase(StrEnum):
    GATHERING = "gathering"
    PLAYING = "playing"
    PAUSED = "paused"  # nobody is paired, though games and the time go on
    FINISHING = "finishing"  # time is up, and the last games are being played
    OVER = "over"


class LastGame(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"
    CALLED_OFF = "called-off"


@dataclass(frozen=True)
class StandingsRow:
    rank: int
    name: str
    points: int
    won: int
    drawn: int
    lost: int

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost


@dataclass(frozen=True)
class Membership:
    """One player's own part in the club."""

    row: StandingsRow
    game: int = 0  # the number of the game to show, live or just finished
    playing: bool = False
    practice: bool = False  # that game is against the computer, for no points
    on_break: bool = False
    missed: bool = False  # the break is for not beginning a game
    may_practise: bool = False
    last: LastGame | None = None  # of the games for points


@dataclass(frozen=True, kw_only=True)
class ClubView:
    """The club as a player's program knows it."""

    name: str
    start: Start
    control: TimeControl | None
    phase: ClubPhase
    ends_at: float  # in monotonic seconds
    players: int
    is_open: bool
    top: tuple[StandingsRow, ...]
    you: Membership | None  # None for an onlooker
    away: tuple[str, ...]  # whose seats may be asked for
    asking: int  # the number of this player's request for a seat
    was_declined: bool
