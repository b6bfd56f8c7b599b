"""A scene says what is meant, and whoever draws it decides how that looks.

It goes into JSON, with `Board.as_data` for its boards. Times are deadlines, so that a clock ticks
with no new scene.
"""

from collections.abc import Sequence
from enum import StrEnum, auto

from msgspec import Struct

from game.present.board import Board
from game.present.scoreline import Scoreline
from game.present.tone import Tone
from game.rules import Colour
from game.rules.clock import Clock
from game.words.mood import Mood

LOW_SECONDS = 15


class Data(Struct, omit_defaults=True):
    pass


class Remark(Data):
    text: str = ""
    is_warning: bool = False
    is_firm: bool = False  # pointing at the board does not replace it


class Confirmation(Data):
    """Asked before a choice is made. One about the position brings a board and a score to show."""

    title: str
    text: str
    yes: str
    no: str
    is_grave: bool = True
    board: Board | None = None
    score: Scoreline | None = None
    count: str = ""
    also: "Choice | None" = None  # another way to say yes


class Address(Data):
    """A page elsewhere, to open or to scan."""

    url: str
    text: str
    code: Sequence[str]  # its QR code: a row of "0" and "1" for each line


class Choice(Data):
    key: str
    label: str
    tone: Tone = Tone.PLAIN
    is_disabled: bool = False
    asks: Confirmation | None = None
    typed: str | None = None  # it asks for a name first, in a field that starts with this
    is_door: bool = False  # into a guest's playroom
    shows: Address | None = None


class Countdown(Data):
    """It runs until `deadline`, or stands at `seconds`."""

    seconds: float = 0
    deadline: float | None = None
    low: float = 0  # with less than this left, it warns

    def left(self, now: float) -> float:
        return self.seconds if self.deadline is None else max(0.0, self.deadline - now)


def countdown_of(clock: Clock | None, colour: Colour) -> Countdown | None:
    if clock is None:
        return None
    banked = clock.remaining(colour, clock.since)
    deadline = clock.since + banked if clock.running is colour else None
    return Countdown(banked, deadline, LOW_SECONDS)


class Banner(Data):
    """What needs the player's attention. With a countdown, its text has `{time}` in it."""

    text: str
    choices: Sequence[Choice] = ()
    countdown: Countdown | None = None


class Face(Struct, frozen=True, omit_defaults=True):
    """A computer's, by its level, or else a person's mushroom."""

    level: float = 0
    mushroom: int = 0
    hat: int = 0


class Card(Data):
    colour: Colour
    name: str
    facts: str = ""
    note: str = ""  # needs attention, and takes the place of the facts
    is_lit: bool = False
    clock: Countdown | None = None
    face: Face = Face()
    mood: Mood = Mood.CALM
    # For a drawer with no room for the scoreline:
    is_you: bool = False
    tally: str = ""
    total: str = ""


class Status(Data):
    """The two lines beside the board."""

    colour: Colour | None
    headline: str
    sentence: Remark
    is_busy: bool = False


class Ahead(StrEnum):
    """How much of a turn is on the board before the other side has it."""

    STONE = auto()
    TURN = auto()
    PASS = auto()


class Voice(Data):
    """One character saying one thing. While it speaks, nothing else does."""

    face: Face
    text: str
    mood: Mood = Mood.CALM


class Outcome(Data):
    """How a game ended, as its player is told."""

    headline: str
    verdict: str
    colour: Colour  # of the card whose face is beside it
    mood: Mood
    winner: Colour | None
    is_loss: bool


class Scene(Data):
    board: Board
    status: Status
    rows: Sequence[Sequence[Choice]] = ()
    links: Sequence[Choice] = ()  # lesser choices
    voice: Voice | None = None
    place: int = 0  # on the ladder's map, if it is anywhere but the forest floor
    is_plain: bool = False  # for a beginner: no status and no coordinates, only the voice
    is_moving: bool = False  # stones are arriving one by one


class TaskScene(Scene, kw_only=True, tag="task"):
    """A lesson or a puzzle. Its voice is the teacher's."""

    title: str
    caption: str
    pupil: Face
    score: Scoreline | None = None


class GameScene(Scene, kw_only=True, tag="game"):
    cards: Sequence[Card]
    score: Scoreline
    count: str = ""  # the scoreline in a sentence, while it is the count
    count_switch: Choice | None = None
    banner: Banner | None = None
    passing: Choice | None = None
    onward: Choice | None = None  # after the game
    doors: Sequence[Choice] = ()  # what to do before it begins, or once it has ended
    menu: Sequence[Choice] = ()
    menu_title: str = ""
    figure: Colour | None = None  # of the opponent who stands beside the board
    outcome: Outcome | None = None
    terms: Sequence[str] = ()
    footer: str = ""
    narration: str = ""  # the last turn, for whoever cannot see it
    no_typing: str = ""  # why the chat has only its set phrases
    ahead: dict[Ahead, Status] = {}  # for a drawer that shows stones before they are confirmed
    leave_warning: str = ""
    cut_off: str = ""  # what to say if the link is lost


class Panel(Data):
    """A few words on a card of their own."""

    title: str = ""
    text: str = ""
    choices: Sequence[Choice] = ()
    face: Face | None = None
