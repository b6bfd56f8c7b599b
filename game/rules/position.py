"""One moment of a game: the stones, whose turn it is, what is legal and how the areas stand."""

from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from operator import index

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
        name = action_name(refusal.action) if refusal.action in range(PASS + 1) else "no such cell"
        super().__init__(f"{name}: {refusal.why.value}")
        self.refusal = refusal

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.refusal,)


def checked_action(action: Action | None) -> Action:
    """As a plain int, since NumPy's overflow. The None of `parse_action` is off the board."""
    try:
        return -1 if action is None else index(action)
    except TypeError:
        raise TypeError(f"an action is a number from parse_action, not {action!r}") from None


def _is_black(colour: Colour) -> bool:
    """A colour's value, such as "black", does as well as the colour."""
    return (colour if type(colour) is Colour else Colour(colour)) is Colour.BLACK


@dataclass(frozen=True, slots=True)
class Area:
    cells: Cells
    black_border: Cells
    white_border: Cells

    @property
    def size(self) -> int:
        return self.cells.bit_count()

    def border_count(self, colour: Colour) -> int:
        return (self.black_border if _is_black(colour) else self.white_border).bit_count()

    @property
    def owner(self) -> Colour | None:
        return leader(self.black_border.bit_count() - self.white_border.bit_count())


@lru_cache(maxsize=64)  # a frame asks for the same position's many times
def _areas(board: Cells, black: Cells, white: Cells) -> tuple[Area, ...]:
    groups = bitboard.split_areas(board ^ black ^ white)
    return tuple(Area(cells, rim & black, rim & white) for cells, rim in groups)


def leader(black_lead: float) -> Colour | None:
    if black_lead == 0:
        return None
    return Colour.BLACK if black_lead > 0 else Colour.WHITE


@dataclass(frozen=True, slots=True)
class Position:
    side: int = DEFAULT_SIDE
    state: bitboard.State = (0, 0, 0)
    turn: int = 1  # Black has the odd turns; the first four are the setup
    komi: float = 0  # as in `Start`

    @classmethod
    def from_stones(
        cls, side: int, black: Cells, white: Cells, mover: Colour = Colour.BLACK, komi: float = 0
    ) -> "Position":
        """At the start of a turn, just past the setup. `Start` checks that it is possible."""
        first_turn = len(bitboard.SETUP_TURNS) + 1
        side, black, white = int(side), index(black), index(white)
        if _is_black(mover):
            return cls(side, (black, white, bitboard.FIRST), first_turn, komi)
        return cls(side, (white, black, bitboard.FIRST), first_turn + 1, komi)

    @property
    def _stage(self) -> int:
        return self.state[2]

    @property
    def board(self) -> Cells:
        return board_mask(self.side)

    @property
    def mover(self) -> Colour:
        return Colour.BLACK if self.turn % 2 else Colour.WHITE

    @property
    def is_setup(self) -> bool:
        return self._stage < bitboard.FIRST

    @property
    def is_over(self) -> bool:
        return self._stage == bitboard.OVER

    @property
    def is_mid_turn(self) -> bool:
        return self._stage in bitboard.MID_TURN

    @property
    def is_after_pass(self) -> bool:
        return self._stage == bitboard.AFTER_PASS

    @property
    def stones_in_turn(self) -> int:
        in_setup = self.turn <= len(bitboard.SETUP_TURNS)
        return bitboard.SETUP_TURNS[self.turn - 1] if in_setup else 2

    @property
    def may_pass(self) -> bool:
        return bitboard.may_pass(self._stage)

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
        mine, theirs, _stage = self.state
        return mine | theirs

    @property
    def empty(self) -> Cells:
        return self.board ^ self.occupied

    def stones(self, colour: Colour) -> Cells:
        mine, theirs, _stage = self.state
        return mine if _is_black(colour) == self.turn % 2 else theirs

    def growth_cells(self, colour: Colour) -> Cells:
        """Where this colour could place once setup is over, whoever's turn it is."""
        return bitboard.growth_cells(self.empty, self.stones(colour))

    def colour_at(self, cell: Cell) -> Colour | None:
        return next((colour for colour in Colour if self.stones(colour) >> index(cell) & 1), None)

    def refusal(self, action: Action | None) -> Refusal | None:
        """Why the mover may not take this action, or None if it is legal."""
        return self._refusal(checked_action(action))

    def _refusal(self, action: Action) -> Refusal | None:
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
        if pair := bitboard.touching_pair(mine, action):
            return Refusal(Why.TRIANGLE, action, tuple(cells_in(pair)))
        return Refusal(Why.NOT_ADJACENT, action)

    def play(self, action: Action | None) -> "Position":
        action = checked_action(action)
        if refusal := self._refusal(action):
            raise IllegalActionError(refusal)
        return self.after_legal(action)

    def after_legal(self, action: Action) -> "Position":
        """As `play`, for an action that is known to be legal."""
        state, changed = bitboard.advance(self.board, self.state, index(action))
        return Position(self.side, state, self.turn + changed, self.komi)

    def with_turn_given_away(self) -> "Position":
        """The same stones with the other colour to move, and no pass counted: to find threats."""
        mine, theirs, _stage = self.state
        return replace(self, state=(theirs, mine, bitboard.FIRST), turn=self.turn + 1)

    def with_pass_before(self) -> "Position":
        """As if the other colour had just passed."""
        mine, theirs, _stage = self.state
        return replace(self, state=(mine, theirs, bitboard.AFTER_PASS))

    def areas(self) -> list[Area]:
        return list(_areas(self.board, self.stones(Colour.BLACK), self.stones(Colour.WHITE)))

    def is_open(self, area: Area) -> bool:
        """Over a quarter of the board, in a game that goes on. `is_safe` says what is settled."""
        return not self.is_over and 4 * area.size > self.board.bit_count()

    def ways_in(self, area: Area) -> Cells:
        """The cells of an owned area where the other colour could place next."""
        if not area.owner:
            return 0
        return area.cells if self.is_setup else area.cells & self.growth_cells(area.owner.other)

    def is_safe(self, area: Area) -> bool:
        """It has an owner, and the other colour can never place in it."""
        return bool(area.owner) and not self.ways_in(area)

    def safe_cells(self, colour: Colour) -> Cells:
        return _safe_cells(self, Colour(colour))

    def score(self, colour: Colour) -> int:
        """The cells in this colour's areas, without any head start."""
        colour = Colour(colour)
        return sum(area.size for area in self.areas() if area.owner is colour)

    def head_start(self, colour: Colour) -> float:
        return max(0, -self.komi if _is_black(colour) else self.komi)

    def total(self, colour: Colour) -> float:
        return self.score(colour) + self.head_start(colour)

    def cell_lead(self, colour: Colour) -> int:
        return bitboard.margin(self.board, self.stones(colour), self.occupied ^ self.stones(colour))

    def lead(self, colour: Colour) -> float:
        """As the board stands, with the head start: at the end, this decides the game."""
        return self.cell_lead(colour) + (-self.komi if _is_black(colour) else self.komi)

    @property
    def final_pass_lead(self) -> float | None:
        """The mover's margin if a pass would end the game, at once or by forcing the reply."""
        is_final = self.may_pass and (self.is_after_pass or self.play(PASS).must_pass)
        return self.lead(self.mover) if is_final else None


@lru_cache(maxsize=64)
def _safe_cells(position: Position, colour: Colour) -> Cells:
    return sum(a.cells for a in position.areas() if a.owner is colour and position.is_safe(a))
