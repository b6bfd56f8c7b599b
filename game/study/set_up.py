"""Setting up a position stone by stone."""

from dataclasses import dataclass, replace
from functools import partial

from game.record import Record
from game.rules import PASS, Colour, Game, Position, Start
from game.rules.bitboard import SETUP_TURNS, split_areas
from game.rules.cells import Action, Cells, board_mask
from game.rules.start import ImpossibleStartError, SetUp
from game.study.lines import as_analysis
from game.study.undo import UndoStack

MOST_GROUPS = sum(SETUP_TURNS) // 2  # every stone grows from one of the setup's


@dataclass(frozen=True)
class Draft:
    """A position in the making."""

    side: int
    komi: float
    mover: Colour
    black: Cells
    white: Cells

    @classmethod
    def from_position(cls, position: Position) -> "Draft":
        black, white = map(position.stones, Colour)
        return cls(position.side, position.komi, position.mover, black, white)


class SetUpEditor:
    """Anything may be placed. Only `record` insists on a position that can be played."""

    def __init__(self, position: Position) -> None:
        self._origin = position
        self.draft = Draft.from_position(position)
        self.brush: Colour | None = Colour.BLACK  # None removes
        self.edits = UndoStack(lambda: self.draft, partial(setattr, self, "draft"))

    def come_back(self, position: Position) -> None:
        """From the same position the work goes on. From another, an undo brings it back."""
        if position != self._origin:
            self._origin = position
            self.change(Draft.from_position(position))

    def change(self, draft: Draft) -> None:
        if draft != self.draft:
            self.edits.note(self.draft)
            self.draft = draft

    def stones(self, colour: Colour) -> Cells:
        """Stones that a smaller board cuts off come back when the board is enlarged."""
        draft = self.draft
        return (draft.black if colour is Colour.BLACK else draft.white) & board_mask(draft.side)

    @property
    def is_empty(self) -> bool:
        return not any(map(self.stones, Colour))

    @property
    def position(self) -> Position:
        draft, (black, white) = self.draft, map(self.stones, Colour)
        if self.is_empty:
            return Position(draft.side, komi=draft.komi)
        return Position.from_stones(draft.side, black, white, draft.mover, draft.komi)

    def touch(self, cell: Action) -> None:
        """Place the brush's stone, or lift it if it is there."""
        if cell == PASS:
            return
        draft, stone = self.draft, 1 << cell
        black = draft.black ^ stone if self.brush is Colour.BLACK else draft.black & ~stone
        white = draft.white ^ stone if self.brush is Colour.WHITE else draft.white & ~stone
        self.change(replace(draft, black=black, white=white))

    def clear(self) -> None:
        self.change(replace(self.draft, black=0, white=0))

    def record(self) -> Record:
        """With no stones, an ordinary start. Raises `ImpossibleStartError`."""
        draft, (black, white) = self.draft, map(self.stones, Colour)
        set_up = None if self.is_empty else SetUp(black, white, draft.mover)
        return as_analysis(Record(Game.from_start(Start(draft.side, draft.komi, set_up))))

    @property
    def flaw(self) -> ImpossibleStartError | None:
        try:
            self.record()
        except ImpossibleStartError as error:
            return error.with_traceback(None)  # which would hold on to every caller
        return None

    @property
    def scattered(self) -> Colour | None:
        """A colour with more groups than a real game can have: playable, but probably a slip."""
        counts = {colour: len(list(split_areas(self.stones(colour)))) for colour in Colour}
        return next((colour for colour, count in counts.items() if count > MOST_GROUPS), None)
