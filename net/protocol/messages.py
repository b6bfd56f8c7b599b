"""Every message, declared once. What comes in, at either end, is checked against these types.

A field with a plain default is sent only when it differs.
"""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from game.club.view import TOP_ROWS, ClubPhase, Membership, StandingsRow
from game.present.board import ShownArea
from game.rules import Colour, Ending
from game.rules.cells import SIDES
from game.rules.clock import MAX_DAYS, MAX_INCREMENT, MAX_SECONDS, TimeControl
from game.rules.offer import Offer, OfferKind
from game.rules.start import MAX_KOMI, Start
from game.words.cleaning import MAX_NAME
from net.protocol.errors import ErrorCode

VERSION = 1
TOKEN_BYTES = 32
MAX_CHAT = 200
MAX_LISTINGS = 100
MAX_OWN_CODES = 10

Whole = Annotated[int, Meta(ge=0, le=2**40)]
Bytes32 = Annotated[bytes, Meta(min_length=TOKEN_BYTES, max_length=TOKEN_BYTES)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Code = Annotated[str, Meta(max_length=20)]
Line = Annotated[str, Meta(max_length=MAX_CHAT)]
Side = Annotated[int, Meta(ge=min(SIDES), le=max(SIDES))]
Komi = Annotated[float, Meta(ge=-MAX_KOMI, le=MAX_KOMI, multiple_of=0.5)]
Days = Annotated[int, Meta(ge=0, le=MAX_DAYS)]
ActionName = Annotated[str, Meta(max_length=4)]
ActionNames = Annotated[list[ActionName], Meta(max_length=200)]
Abilities = Annotated[tuple[Annotated[str, Meta(max_length=20)], ...], Meta(max_length=32)]
Total = Annotated[int, Meta(ge=0, le=999_999)]
Totals = tuple[Total, Total, Total, Total, Total]


class Ability(StrEnum):
    KOMI = "komi"
    DAYS = "days"
    OUTLOOK = "outlook"
    ABSENCE = "absence"  # `seen` and `peek`
    LOOK = "look"
    CALL_OFF = "call-off"
    HOSTED = "hosted"  # only a relay in a player's program has it
    VIEW = "view"  # for a client that knows no rules, with `record`
    CLUB = "club"
    HAND_OVER = "hand-over"
    ROLL_CALL = "roll-call"  # for a device that may sleep with its connection open


PROGRAM_ABILITIES = tuple(a for a in Ability if a not in (Ability.VIEW, Ability.ROLL_CALL))


class WhoseTurn(StrEnum):
    YOURS = "yours"
    THEIRS = "theirs"
    NO_OPPONENT = "no-opponent"
    ENDED = "ended"
    GONE = "gone"


def _nil() -> Any:
    """The default of a field that may be left out, but is always sent."""
    return field(default_factory=lambda: None)


class Part(Struct, frozen=True, gc=False, omit_defaults=True):
    pass


class Message(Part, frozen=True, tag_field="t"):
    pass


class ClockTerms(Part, frozen=True):
    seconds: Annotated[int, Meta(ge=1, le=MAX_SECONDS)]
    increment: Annotated[int, Meta(ge=0, le=MAX_INCREMENT)]


class Times(Part, frozen=True):
    """Milliseconds left."""

    black: Whole
    white: Whole
    running: Colour | None = _nil()


class Outcome(Part, frozen=True, kw_only=True):
    winner: Colour | None = _nil()
    ending: Ending


class Listed(Part, frozen=True, kw_only=True):
    code: Code
    side: Side
    control: ClockTerms | None = _nil()
    names: Annotated[list[Name], Meta(min_length=1, max_length=2)]
    komi: Komi = 0
    days: Days = 0
    club: bool = False  # its one name is then the club's
    result: Outcome | None = None  # its names are then Black's and White's


class FinishedTurn(Part, frozen=True):
    colour: Colour
    actions: ActionNames
    forced: bool = False


class PassWarning(Part, frozen=True):
    ground: ActionNames
    ways: ActionNames


class LegalChange(Part, frozen=True):
    """What a turn's first stone does to the legal cells, besides filling its own."""

    opens: ActionNames = []
    closes: ActionNames = []


# To the relay


class Hello(Message, frozen=True, tag="hello"):
    version: Whole
    abilities: Abilities = ()


class Ping(Message, frozen=True, tag="ping"):
    id: Whole


class ListMatches(Message, frozen=True, tag="list"):
    codes: Annotated[tuple[Code, ...], Meta(max_length=MAX_OWN_CODES)] = ()


class Peek(Message, frozen=True, tag="peek"):
    id: Whole
    seat: Bytes32  # the hash of its token


class LookUp(Message, frozen=True, tag="look"):
    code: Code
    token: Bytes32 | None = None  # to check, without taking its seat


class Create(Message, frozen=True, kw_only=True, tag="create"):
    name: Name
    token: Bytes32
    side: Side
    control: ClockTerms | None = _nil()
    colour: Colour
    listed: bool
    komi: Komi = 0
    days: Days = 0
    even: bool = False
    outlook: bool = False
    device: Whole = 0


class Quick(Message, frozen=True, tag="quick"):
    name: Name
    token: Bytes32
    side: Side
    control: ClockTerms | None = _nil()
    komi: Komi = 0
    days: Days = 0
    even: bool = False
    outlook: bool = False
    device: Whole = 0


class Join(Message, frozen=True, tag="join"):
    code: Code
    name: Name
    token: Bytes32
    device: Whole = 0
    held: bool = False  # the token has had a seat, and is not to be given a new one
    resumes: bool = False  # nobody asked for this, so it must not take the seat from another device


class Watch(Message, frozen=True, tag="watch"):
    code: Code


class Leave(Message, frozen=True, tag="leave"):
    pass


class Act(Message, frozen=True, tag="act"):
    action: ActionName
    epoch: Whole
    ply: Whole


class Propose(Message, frozen=True, tag="offer"):
    kind: OfferKind
    epoch: Whole
    ply: Whole


class Answer(Message, frozen=True, tag="answer"):
    kind: OfferKind
    accept: bool
    epoch: Whole
    ply: Whole


class Resign(Message, frozen=True, tag="resign"):
    round: Whole


class Claim(Message, frozen=True, tag="claim"):
    pass


class Say(Message, frozen=True, tag="chat"):
    text: Line
    id: Whole = 0  # a line that is sent again with the same id is not said twice


class Seen(Message, frozen=True, tag="seen"):
    round: Whole


class HandOver(Message, frozen=True, tag="hand-over"):
    pass


class AskRecord(Message, frozen=True, tag="record"):
    pass


class ReclaimSeat(Message, frozen=True, tag="reclaim"):
    code: Code
    name: Name
    token: Bytes32
    device: Whole = 0


class CancelRequest(Message, frozen=True, tag="unask"):
    pass


class Grant(Message, frozen=True, tag="grant"):
    request: Whole
    accept: bool


class Rename(Message, frozen=True, tag="rename"):
    name: Name


class Here(Message, frozen=True, tag="here"):
    pass


class TakeBreak(Message, frozen=True, tag="break"):
    on: bool


class Practise(Message, frozen=True, tag="practise"):
    pass


class Reader(Message, frozen=True, tag="reader"):
    """Asks for scenes, and says how they are wanted."""

    language: Code
    guards_ground: bool = True
    always_counts: bool = False
    is_new: bool = False
    name: Name = ""


class Choose(Message, frozen=True, tag="choose"):
    key: Code
    epoch: Whole = 0
    ply: Whole = 0
    id: Whole = 0
    text: Name = ""


class HandBack(Message, frozen=True, tag="hand-back"):
    """A piece of the guest's file, which begins at this letter."""

    at: Whole
    text: Annotated[str, Meta(max_length=1000)]


class OpenDoor(Message, frozen=True, tag="open"):
    """Into the playroom, or with no door out of it."""

    door: Code = ""
    resumes: bool = False


class Tap(Message, frozen=True, tag="tap"):
    key: Annotated[str, Meta(max_length=48)] = ""
    cell: ActionName = ""
    id: Whole = 0


# To a client


class Welcome(Message, frozen=True, tag="welcome"):
    version: Whole
    abilities: Abilities = ()


class Pong(Message, frozen=True, tag="pong"):
    id: Whole


class Probe(Message, frozen=True, tag="probe"):
    pass


class RollCall(Message, frozen=True, tag="roll-call"):
    pass


class Matches(Message, frozen=True, tag="lobby"):
    matches: Annotated[list[Listed], Meta(max_length=MAX_LISTINGS)]
    own: list[Listed] | None = None  # those of the request's codes that still exist


class Glimpse(Message, frozen=True, tag="glimpse"):
    id: Whole
    turn: WhoseTurn
    opponent: Name = ""
    ply: Whole = 0
    left: Whole | None = None  # milliseconds, on the running clock
    unread: Whole = 0
    claim_in: Whole | None = None  # milliseconds until the opponent, who is there, may claim


class InvitationDetails(Message, frozen=True, kw_only=True, tag="invitation"):
    code: Code
    side: Side
    control: ClockTerms | None = _nil()
    black: Name | None = _nil()
    white: Name | None = _nil()
    komi: Komi = 0
    days: Days = 0
    ended: bool = False
    may_ask: bool = False  # for the guest's seat
    asking: Whole = 0
    declined: bool = False


class State(Message, frozen=True, kw_only=True, tag="state"):
    code: Code
    side: Side
    control: ClockTerms | None = _nil()
    you: Colour | None = _nil()
    black: Name | None = _nil()
    white: Name | None = _nil()
    round: Whole
    epoch: Whole
    actions: ActionNames
    result: Outcome | None = _nil()
    clock: Times | None = _nil()
    offer: Offer | None = _nil()
    series: Totals
    komi: Komi = 0
    days: Days = 0
    outlook: bool = False
    draw_from: Whole = 0  # the first turn in which this player may offer a draw
    lapsed: bool = False  # this player's latest offer was not taken up


class Played(Message, frozen=True, tag="acted"):
    epoch: Whole
    ply: Whole
    actions: ActionNames
    clock: Times | None = _nil()


class View(Message, frozen=True, kw_only=True, tag="view"):
    """All that takes the rules to know of a position."""

    epoch: Whole
    ply: Whole
    black: ActionNames
    white: ActionNames
    mover: Colour | None = _nil()
    setup: bool = False
    turn: Whole
    stones: Whole
    left: Whole
    placed: ActionNames = []
    last: FinishedTurn | None = None
    areas: list[ShownArea]
    score: tuple[Whole, Whole]
    totals: tuple[float, float]
    count: bool = False
    # For the mover alone:
    legal: ActionNames = []
    triangles: dict[ActionName, ActionNames] = {}
    then: dict[ActionName, LegalChange] = {}
    may_pass: bool = False
    pass_ends: bool = False
    warning: PassWarning | None = None


class Presented(Message, frozen=True, tag="scene"):
    scene: dict[str, Any]
    now: float  # on the clock of its deadlines, in seconds
    toasts: list[str] = []
    sounds: list[str] = []
    done: int = 0  # the id of the latest `choose`
    is_final: bool = False  # nothing will follow, so a lost link is no news


class PlayroomNews(Message, frozen=True, tag="playroom"):
    scene: dict[str, Any] | None = None  # None when the playroom is closed
    door: str = ""
    back: str = ""  # the labels of its two ways out, where there are any
    leave: str = ""
    notice: str = ""  # why the computer is slow
    # These come once:
    done: int = 0  # the id of the latest `tap`
    is_opened: bool = False  # the answer to `open`
    document: str = ""
    is_unread: bool = False  # the file that was handed back is damaged
    remark: str = ""
    refused: list[str] = []
    sounds: list[str] = []
    file: tuple[str, str] | None = None  # a name and a text, to save


class RecordFile(Message, frozen=True, tag="record"):
    name: str
    text: str


class Presence(Message, frozen=True, tag="presence"):
    present: Annotated[list[Colour], Meta(max_length=2)]
    spectators: Whole
    claim_in: Whole | None = _nil()
    phrases_only: bool = False
    asking: Whole = 0  # a request for the guest's seat, which the host is to answer
    learning: tuple[Name, Whole] | None = None  # an invited friend's name, and step or 0


class Said(Message, frozen=True, tag="chat"):
    colour: Colour
    text: Line


class ClubNews(Message, frozen=True, kw_only=True, tag="club"):
    code: Code
    name: Name
    side: Side
    control: ClockTerms | None = _nil()
    komi: Komi = 0
    days: Days = 0
    phase: ClubPhase
    left: Whole = 0  # milliseconds
    players: Whole
    open: bool = False
    chat: bool = False
    top: Annotated[tuple[StandingsRow, ...], Meta(max_length=TOP_ROWS)] = ()
    you: Membership | None = None
    away: tuple[Name, ...] = ()
    seats: tuple[Name, ...] = ()
    asking: Whole = 0
    declined: bool = False
    seat_gone: bool = False
    begin_in: Whole | None = None  # milliseconds


class Error(Message, frozen=True, tag="error"):
    code: ErrorCode
    text: Annotated[str, Meta(max_length=400)]
    fatal: bool


Entrance = Create | Quick | Join | Watch
FromSeat = Act | Propose | Answer | Resign | Claim | Say | Seen | Leave | HandOver
ToClub = ReclaimSeat | CancelRequest | TakeBreak | Practise | Rename
Asking = ListMatches | Peek | LookUp | AskRecord
ToPlayroom = HandBack | OpenDoor | Tap
FromPage = Reader | Choose | ToPlayroom
ToRelay = Hello | Ping | Asking | Entrance | FromSeat | ToClub | Grant | Here | FromPage
FromRoom = State | Played | View | RecordFile | Presence | Said | Probe | RollCall
ToClient = Welcome | Pong | Matches | Glimpse | InvitationDetails | FromRoom | ClubNews | Error
WithTerms = Create | Quick | Listed | InvitationDetails | State | ClubNews


def start_of(terms: WithTerms) -> Start:
    return Start(terms.side, int(terms.komi) if terms.komi % 1 == 0 else terms.komi)


def control_of(terms: WithTerms) -> TimeControl | None:
    if terms.days:
        return TimeControl.from_days(terms.days)
    return TimeControl(terms.control.seconds, terms.control.increment) if terms.control else None


def terms_fields(start: Start, control: TimeControl | None) -> dict[str, Any]:
    """The fields that `start_of` and `control_of` read."""
    days = control.days if control else 0
    minutes = ClockTerms(control.seconds, control.increment) if control and not days else None
    return {"side": start.side, "control": minutes, "komi": start.komi or 0, "days": days}


def abilities_for(start: Start, control: TimeControl | None) -> set[Ability]:
    """What it takes to follow a match on these terms."""
    needed = {Ability.KOMI} if start.komi else set()
    return needed | {Ability.DAYS} if control and control.days else needed
