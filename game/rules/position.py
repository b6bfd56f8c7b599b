"""One moment of a game: the stones, whose turn it is, what is legal and how the areas stand."""

from dataclasses import dataclass
from enum import Enum

from game.rules import bitboard
from game.rules.cells import (
    DEFAULT_SIDE,
    PASS,
    Action,
    Cell,
    Cells,
    action_name,
    board_mask,
    cells_in,
)


class Colour(Enum):
    BLACK = "black"
    WHITE = "white"

    __hash__ = object.__hash__  # Enum's own is slow, and colours key many dicts

    @property
    def other(self) -> "Colour":
        return Colour.WHITE if self is Colour.BLACK else Colour.BLACK


class Why(Enum):
    OFF_BOARD = "off-board"
    OCCUPIED = "occupied"
    NOT_ADJACENT = "not-adjacent"
    TRIANGLE = "triangle"
    PASS_IN_SETUP = "pass-in-setup"
    TURN_UNFINISHED = "turn-unfinished"
    GAME_OVER = "game-over"


@dataclass(frozen=True, slots=True)
class Refusal:
    why: Why
    action: Action
    stones: tuple[Cell, ...] = ()  # the other two corners of a triangle


class IllegalActionError(ValueError):
    def __init__(self, refusal: Refusal) -> None:
        name = action_name(refusal.action) if 0 <= refusal.action <= PASS else refusal.action
        super().__init__(f"{name}: {refusal.why.value}")
        self.refusal = refusal


@dataclass(frozen=True, slots=True)
class Area:
    cells: Cells
    black_border: Cells
    white_border: Cells

    @property
    def size(self) -> int:
        return self.cells.bit_count()

    def border_count(self, colour: Colour) -> int:
        return (self.black_border if colour is Colour.BLACK else self.white_border).bit_count()

    @property
    def owner(self) -> Colour | None:
        return leader(self.black_border.bit_count() - self.white_border.bit_count())


def leader(black_lead: float) -> Colour | None:
    return None if black_lead == 0 else Colour.BLACK if black_lead > 0 else Colour.WHITE


@dataclass(frozen=True, slots=True)
class Position:
    side: int = DEFAULT_SIDE
    state: bitboard.State = (0, 0, 0)
    turn: int = 1  # Black has the odd turns; the first four are the setup

    @property
    def board(self) -> Cells:
        return board_mask(self.side)

    @property
    def mover(self) -> Colour:
        return Colour.BLACK if self.turn % 2 else Colour.WHITE

    @property
    def is_setup(self) -> bool:
        return self.state[2] < bitboard.FIRST

    @property
    def is_over(self) -> bool:
        return self.state[2] == bitboard.OVER

    @property
    def is_mid_turn(self) -> bool:
        return self.state[2] in (2, 4, bitboard.SECOND)

    @property
    def is_after_pass(self) -> bool:
        return self.state[2] == bitboard.AFTER_PASS

    @property
    def stones_in_turn(self) -> int:
        return 1 if self.turn in (1, 4) else 2

    @property
    def may_pass(self) -> bool:
        return bitboard.may_pass(self.state[2])

    @property
    def must_pass(self) -> bool:
        return self.may_pass and not self.legal_cells

    @property
    def legal_cells(self) -> Cells:
        return bitboard.legal_cells(self.board, self.state)

    @property
    def legal_actions(self) -> list[Action]:
        return bitboard.legal_actions(self.board, self.state)

    @property
    def occupied(self) -> Cells:
        return self.state[0] | self.state[1]

    def stones(self, colour: Colour) -> Cells:
        return self.state[colour is not self.mover]

    def colour_at(self, cell: Cell) -> Colour | None:
        return next((colour for colour in Colour if self.stones(colour) >> cell & 1), None)

    def refusal(self, action: Action) -> Refusal | None:
        """Why the mover may not take this action, or None if it is legal."""
        mine, theirs, _stage = self.state
        if self.is_over:
            return Refusal(Why.GAME_OVER, action)
        if action == PASS:
            why = Why.PASS_IN_SETUP if self.is_setup else Why.TURN_UNFINISHED
            return None if self.may_pass else Refusal(why, action)
        if action < 0 or not self.board >> action & 1:
            return Refusal(Why.OFF_BOARD, action)
        if self.legal_cells >> action & 1:
            return None
        if (mine | theirs) >> action & 1:
            return Refusal(Why.OCCUPIED, action)
        friends = bitboard.spread(1 << action) & mine
        for first in cells_in(friends):
            for second in cells_in(bitboard.spread(1 << first) & friends ^ 1 << first):
                return Refusal(Why.TRIANGLE, action, (first, second))
        return Refusal(Why.NOT_ADJACENT, action)

    def play(self, action: Action) -> "Position":
        if refusal := self.refusal(action):
            raise IllegalActionError(refusal)
        return self.after_legal(action)

    def after_legal(self, action: Action) -> "Position":
        """As `play`, for an action that is known to be legal."""
        state, changed = bitboard.advance(self.board, self.state, action)
        return Position(self.side, state, self.turn + changed)

    def areas(self) -> list[Area]:
        black, white = self.stones(Colour.BLACK), self.stones(Colour.WHITE)
        groups = bitboard.split_areas(self.board ^ black ^ white)
        return [Area(cells, rim & black, rim & white) for cells, rim in groups]

    def is_open(self, area: Area) -> bool:
        """For display only: a large area, whose owner still swings from turn to turn."""
        return not self.is_over and 4 * area.size > self.board.bit_count()

    def score(self, colour: Colour) -> int:
        return sum(area.size for area in self.areas() if area.owner is colour)

    def lead(self, colour: Colour) -> int:
        return bitboard.margin(self.board, self.stones(colour), self.stones(colour.other))

    @property
    def final_pass_lead(self) -> int | None:
        """The mover's margin if a pass would end the game, at once or by forcing the reply."""
        is_final = self.may_pass and (self.is_after_pass or self.play(PASS).must_pass)
        return self.lead(self.mover) if is_final else None
