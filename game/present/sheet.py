"""A scene with no board: an invitation, a lobby, or a club between games."""

from collections.abc import Sequence

from game.club.view import StandingsRow
from game.present.scene import Choice, Countdown, Data, Face
from game.rules import Colour
from game.words.mood import Mood


class Standing(Data):
    name: str
    points: int
    place: int = 0  # nobody has one before their first game
    has_medal: bool = False
    is_own: bool = False


def standing_of(row: StandingsRow, *, is_own: bool = False) -> Standing:
    return Standing(row.name, row.points, row.rank if row.games else 0, row.has_medal, is_own)


class Standings(Data):
    rows: Sequence[Standing]  # the first few, and then the reader's own if it is further down
    caption: str
    headings: Sequence[str]


class Entry(Data):
    """A match in a lobby."""

    code: str
    title: str
    detail: str
    action: str
    is_watched: bool = False


class Picker(Data):
    """A button that opens a list of names."""

    label: str
    title: str
    text: str
    names: Sequence[str]


class Sheet(Data, tag="sheet"):
    title: str
    caption: str = ""
    colour: Colour | None = None  # that the first of the terms is about
    terms: Sequence[str] = ()
    face: Face | None = None
    mood: Mood | None = None
    lead: str = ""  # before the sentence, and larger
    sentence: str = ""
    alert: str = ""
    joining: Choice | None = None  # it needs a name
    choices: Sequence[Choice] = ()
    doors: Sequence[Choice] = ()
    links: Sequence[Choice] = ()
    time_left: Countdown | None = None
    standings: Standings | None = None
    lost_seats: Picker | None = None
    entries: Sequence[Entry] | None = None  # None unless it is a lobby

    @property
    def way_back(self) -> str:
        """What a button that leads here is called, if this is a way to a game."""
        if self.joining:
            return self.joining.label
        return "" if self.entries is None else self.title
