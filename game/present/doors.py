"""The ways from a relay's pages into a guest's playroom, and on to the owner's site."""

from collections.abc import Collection
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from game.present.scene import Address, Choice
from game.words.i18n import N_, _


class Door(StrEnum):
    LEARN = auto()
    PUZZLES = auto()
    COMPUTER = auto()
    REVIEW = auto()  # of the game that has just ended
    GAMES = auto()
    HOME = auto()  # the playroom's own menu


PASTIMES = (Door.LEARN, Door.PUZZLES, Door.COMPUTER)
DOOR_LABELS = {
    Door.LEARN: N_("Learn to play"),
    Door.PUZZLES: N_("Puzzles"),
    Door.COMPUTER: N_("Play the computer"),
    Door.REVIEW: N_("Review"),
    Door.GAMES: N_("Your games"),
    Door.HOME: N_("Learn and practise"),
}


class Doors(NamedTuple):
    """Those that one reader may use. A program has none, since it has all this by itself."""

    open: Collection[Door] = ()
    site: str = ""

    @property
    def has_engine(self) -> bool:
        return Door.COMPUTER in self.open

    def to(self, *doors: Door) -> list[Choice]:
        offered = (door for door in doors if door in self.open)
        return [Choice(door, _(DOOR_LABELS[door]), is_door=True) for door in offered]

    def at_home(self) -> list[Choice]:
        if not self.site:
            return []
        text = _("This address has the lessons, the puzzles and the computer, on any phone.")
        address = Address(self.site, text, qr_rows(self.site))
        return [Choice("at-home", _("Play at home"), shows=address)]


def doors_with(*, has_engine: bool, site: str) -> Doors:
    return Doors(tuple(Door) if has_engine else (Door.LEARN,), site)


@cache
def qr_rows(text: str) -> tuple[str, ...]:
    import segno  # here, since few relays need it

    return tuple("".join(map(str, row)) for row in segno.make_qr(text).matrix)
