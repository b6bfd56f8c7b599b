"""How a game begins: its board, its head start, and any stones set up in place of the setup."""

import re
from dataclasses import dataclass
from enum import Enum
from numbers import Real

from game.rules import bitboard
from game.rules.cells import DEFAULT_SIDE, Cell, Cells, board_mask, cells_in
from game.rules.position import Colour, Position

MAX_KOMI = 30


class Flaw(Enum):
    OFF_BOARD = "off-board"
    SHARED_CELL = "shared-cell"
    TRIANGLE = "triangle"
    NO_STONES = "no-stones"


class ImpossibleStartError(ValueError):
    def __init__(self, flaw: Flaw, cells: Cells = 0, colour: Colour = Colour.BLACK) -> None:
        super().__init__(f"impossible position: {flaw.value}")
        self.flaw = flaw
        self.cells = cells
        self.colour = colour

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.flaw, self.cells, self.colour)


@dataclass(frozen=True, slots=True)
class SetUp:
    """A position past the setup phase, at the start of a turn."""

    black: Cells
    white: Cells
    mover: Colour = Colour.BLACK

    def stones(self, colour: Colour) -> Cells:
        return self.black if colour is Colour.BLACK else self.white


@dataclass(frozen=True, slots=True)
class Start:
    """Only a start that can be played exists: any other raises `ValueError`."""

    side: int = DEFAULT_SIDE
    komi: float = 0  # cells added to White's score; a negative number's go to Black
    set_up: SetUp | None = None

    def __post_init__(self) -> None:
        board = board_mask(self.side)
        if not _is_komi(self.komi):
            raise ValueError(_komi_complaint(self.komi))
        # 6.0, and NumPy's numbers, equal ours but are not written or sent as ours are.
        object.__setattr__(self, "side", int(self.side))
        object.__setattr__(self, "komi", float(self.komi) if self.komi % 1 else int(self.komi))
        if self.set_up:
            _check_set_up(self.set_up, board)

    @property
    def is_ordinary(self) -> bool:
        """By the designer's rules alone."""
        return not self.komi and not self.set_up

    @property
    def position(self) -> Position:
        if not self.set_up:
            return Position(self.side, komi=self.komi)
        set_up = self.set_up
        return Position.from_stones(self.side, set_up.black, set_up.white, set_up.mover, self.komi)


def parse_komi(text: str) -> float:
    """From `2`, `-1.5`, `1,5` or `1½`. A whole number comes back as an int."""
    number = re.sub(r"\s?½$|(?:^|(?<=[-+])|\s)1/2$", ".5", re.sub("[−–]", "-", text.strip()))
    number = number.replace(",", ".")
    is_number = re.fullmatch(r"[+-]?([0-9]{1,9}\.?[0-9]{0,9}|\.[0-9]{1,9})", number)
    if not is_number or not _is_komi(float(number)):
        raise ValueError(_komi_complaint(text))
    komi = float(number)
    return int(komi) if komi.is_integer() else komi


def _is_komi(komi: float) -> bool:
    return isinstance(komi, Real) and (2 * float(komi)).is_integer() and abs(komi) <= MAX_KOMI


def _komi_complaint(given: object) -> str:
    return f"a head start is in halves of a cell, from -{MAX_KOMI} to {MAX_KOMI}, not {given!r:.22}"


def _check_set_up(set_up: SetUp, board: Cells) -> None:
    if outside := (set_up.black | set_up.white) & ~board:
        raise ImpossibleStartError(Flaw.OFF_BOARD, outside)
    if shared := set_up.black & set_up.white:
        raise ImpossibleStartError(Flaw.SHARED_CELL, shared)
    for colour in Colour:
        stones = set_up.stones(colour)
        if corners := stones & bitboard.triangle_cells(stones):
            first: Cell = next(cells_in(corners))
            triangle = 1 << first | bitboard.touching_pair(stones, first)
            raise ImpossibleStartError(Flaw.TRIANGLE, triangle, colour)
    for colour in Colour:
        if not set_up.stones(colour):
            raise ImpossibleStartError(Flaw.NO_STONES, colour=colour)
