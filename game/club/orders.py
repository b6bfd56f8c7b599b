"""What passes over the private pipe between the organiser's window and the club's relay."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from game.club.state import PRACTICE_OPPONENT, Club, Pairing
from game.rules import Colour, Game, Position
from game.rules.clock import Clock
from game.rules.history import Line
from game.words.learners import Learner

# To the relay


@dataclass(frozen=True)
class StartClub:
    pass


@dataclass(frozen=True)
class PausePairing:
    on: bool


@dataclass(frozen=True)
class AddTime:
    seconds: float


@dataclass(frozen=True)
class EndEarly:
    calls_off_games: bool = False


@dataclass(frozen=True)
class OpenDoor:
    on: bool


@dataclass(frozen=True)
class AllowChat:
    on: bool


@dataclass(frozen=True)
class SeatPlayer:
    """Whether the door is open or not: a computer, or the organiser."""

    name: str
    token_hash: bytes = b""
    level: float = 0


@dataclass(frozen=True)
class RenamePlayer:
    entrant: int
    name: str


@dataclass(frozen=True)
class RemovePlayer:
    entrant: int


@dataclass(frozen=True)
class RestorePlayer:
    entrant: int


@dataclass(frozen=True)
class LetAllIn:
    on: bool


@dataclass(frozen=True)
class CorrectResult:
    game: int
    winner: Colour | None


@dataclass(frozen=True)
class AnswerRequest:
    request: int
    approve: bool


@dataclass(frozen=True)
class CallOffGame:
    game: int


@dataclass(frozen=True)
class DecideGame:
    game: int
    winner: Colour | None


class Poll(NamedTuple):
    """A position for every phone to answer."""

    position: Position
    last: Line
    is_proved: bool


@dataclass(frozen=True)
class Show:
    """To every phone: the projector's scene in each language, or a poll. With neither, it ends."""

    scenes: Mapping[str, dict[str, Any]] | None = None
    poll: Poll | None = None


Order = (
    StartClub | PausePairing | AddTime | EndEarly | OpenDoor | AllowChat
    | SeatPlayer | RenamePlayer | RemovePlayer | RestorePlayer | AnswerRequest | LetAllIn
    | CallOffGame | DecideGame | CorrectResult | Show
)  # fmt: skip

# To the window


class SeatRequest(NamedTuple):
    number: int  # which the asking device shows too
    entrant: int | None  # whose seat it asks for; None if it wants a second seat for its address
    name: str = ""  # that it would have then


class LiveBoard(NamedTuple):
    pairing: Pairing
    game: Game
    clock: Clock | None


class ClassNews(NamedTuple):
    """What the phones are doing between games. None of it is stored."""

    learners: tuple[tuple[int | None, Learner], ...] = ()  # by entrant; None is still at the door
    pupils: int = 0  # phones that would get a poll
    votes: tuple[Line, ...] = ()


class Overview(NamedTuple):
    """All that the organiser sees. The club and its boards are as the relay's disk has them."""

    club: Club
    boards: Mapping[int, LiveBoard]  # by the game's number
    present: frozenset[int] = frozenset()
    requests: tuple[SeatRequest, ...] = ()
    is_disk_failing: bool = False
    orders_done: int = 0  # by this run of the relay, the refused among them
    orders_refused: int = 0
    class_news: ClassNews = ClassNews()
    now: float = 0  # the relay's time

    def is_present(self, entrant: int) -> bool:
        return entrant in self.present or entrant == PRACTICE_OPPONENT


class OverviewChange(NamedTuple):
    """An overview without the club and the boards that are as they were: most are, at any time."""

    club: Club | None
    boards: Mapping[int, LiveBoard | None]
    present: frozenset[int]
    requests: tuple[SeatRequest, ...]
    is_disk_failing: bool
    orders_done: int
    orders_refused: int
    class_news: ClassNews
    now: float

    @classmethod
    def between(cls, old: Overview | None, new: Overview) -> "OverviewChange":
        known = old.boards if old else {}
        boards = {n: None if known.get(n) == board else board for n, board in new.boards.items()}
        return cls(None if old and old.club is new.club else new.club, boards, *new[2:])

    def after(self, old: Overview) -> Overview:
        boards = {number: board or old.boards[number] for number, board in self.boards.items()}
        return Overview(self.club or old.club, boards, *self[2:])
