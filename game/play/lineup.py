"""Who takes each colour in a new game."""

from enum import Enum
from typing import Any

from game.levels import LEVELS
from game.record.players import Player
from game.rules import Colour
from game.storage.profiles import Profile, Profiles
from game.storage.settings import Settings
from game.words.cleaning import MAX_NAME, clean_text
from game.words.i18n import _


class Visitor(Enum):
    GUEST = "guest"  # at this screen, with no progress of their own
    BY_MESSAGE = "message"


Seat = Profile | Visitor | int  # a number is the computer's level


class Lineup:
    """It begins as the last new game did, but with the current player in it."""

    def __init__(self, settings: Settings, profiles: Profiles) -> None:
        self._profiles = profiles
        self.seats = {
            Colour.BLACK: self._recalled(settings.black_seat, settings.black_level),
            Colour.WHITE: self._recalled(settings.white_seat, settings.white_level),
        }
        own = [colour for colour, seat in self.seats.items() if isinstance(seat, Profile)]
        if own and profiles.current not in self.seats.values():
            self.seats[own[0]] = profiles.current
        if len(own) == len(Colour) and self.seats[Colour.BLACK] is self.seats[Colour.WHITE]:
            self.seats[Colour.WHITE] = Visitor.GUEST

    def options(self, colour: Colour) -> list[Seat]:
        """Nobody plays themselves, and a message needs a person here to send it."""
        other = self.seats[colour.other]
        people: list[Seat] = [each for each in self._profiles.all if each is not other]
        people.append(Visitor.GUEST)
        if other is Visitor.BY_MESSAGE:
            return people
        friends: list[Seat] = [] if isinstance(other, int) else [Visitor.BY_MESSAGE]
        return [*friends, *people, *LEVELS]

    @property
    def sender(self) -> Colour | None:
        """The colour played here, if the game is by message."""
        return next((c.other for c, seat in self.seats.items() if seat is Visitor.BY_MESSAGE), None)

    def swap(self) -> None:
        self.seats = {colour: self.seats[colour.other] for colour in Colour}

    def player(self, colour: Colour, typed_name: str) -> Player:
        """A game against a person names everybody, so that each is credited as themselves."""
        seat = self.seats[colour]
        if isinstance(seat, int):
            return Player(level=seat)
        if isinstance(seat, Profile):
            is_alone = isinstance(self.seats[colour.other], int)
            return Player(seat.name if is_alone else seat.shown_name)
        return Player(clean_text(typed_name, MAX_NAME) or _("Guest"))

    def as_settings(self) -> dict[str, Any]:
        changes: dict[str, Any] = {}
        for colour, seat in self.seats.items():
            changes[f"{colour.value}_level"] = seat if isinstance(seat, int) else 0
            changes[f"{colour.value}_seat"] = _stored(seat)
        return changes

    def _recalled(self, stored: str, level: int) -> Seat:
        known: list[Seat] = [*self._profiles.all, *Visitor]
        return level or next((s for s in known if _stored(s) == stored), self._profiles.current)


def _stored(seat: Seat) -> str:
    if isinstance(seat, Profile):
        return str(seat.number)
    return seat.value if isinstance(seat, Visitor) else ""
