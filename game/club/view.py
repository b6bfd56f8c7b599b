"""What a player is told of a club. The protocol sends these types as they are."""

from dataclasses import dataclass
from enum import StrEnum

from game.rules.clock import TimeControl
from game.rules.start import Start

TOP_ROWS = 10
MEDALS = 3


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

    @property
    def has_medal(self) -> bool:
        return self.points > 0 and self.rank <= MEDALS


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
    too_early: bool = False  # that game ended so soon that it counts for nobody
    gave_up: bool = False  # the break is for giving up early twice
    slept: bool = False  # this device was passed over in the pairing, being asleep or away
    renamed: bool = False  # this is not the name that was asked for
    name_fixed: bool = False  # the organiser chose it, so the player cannot change it
    corrected: bool = False  # the organiser has changed one of this player's results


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
    seats: tuple[str, ...]  # the names of those that may be asked for
    asking: int  # the number of this player's request for a seat
    was_declined: bool
    is_seat_gone: bool = False  # this device's token no longer has one
    begin_by: float | None = None  # when this player's first stone is due
