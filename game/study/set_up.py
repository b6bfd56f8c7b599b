"""Setting up a position stone by stone."""

from game.record import Record
from game.rules import PASS, Colour, Game, Position, Start
from game.rules.bitboard import SETUP_TURNS, split_areas
from game.rules.cells import Action, Cells, board_mask
from game.rules.start import ImpossibleStartError, SetUp
from game.study.lines import as_analysis

MOST_GROUPS = sum(SETUP_TURNS) // 2  # every stone grows from one of the setup's


class SetUpEditor:
    """Anything may be placed. Only `record` insists on a position that can be played."""

    def __init__(self, position: Position) -> None:
        self.side = position.side
        self.komi = position.komi
        self.mover = position.mover
        self.brush: Colour | None = Colour.BLACK  # None removes
        self._stones = {colour: position.stones(colour) for colour in Colour}

    def stones(self, colour: Colour) -> Cells:
        """Those outside a smaller board come back with a larger one."""
        return self._stones[colour] & board_mask(self.side)

    @property
    def is_empty(self) -> bool:
        return not any(map(self.stones, Colour))

    @property
    def position(self) -> Position:
        if self.is_empty:
            return Position(self.side, komi=self.komi)
        black, white = map(self.stones, Colour)
        return Position.from_stones(self.side, black, white, self.mover, self.komi)

    def touch(self, cell: Action) -> None:
        """Place the brush's stone, or lift it if it is there."""
        if cell == PASS:
            return
        stone = 1 << cell
        was_there = self.brush and self._stones[self.brush] & stone
        self._stones = {colour: stones & ~stone for colour, stones in self._stones.items()}
        if self.brush and not was_there:
            self._stones[self.brush] |= stone

    def clear(self) -> None:
        self._stones = dict.fromkeys(Colour, 0)

    def record(self) -> Record:
        """With no stones, an ordinary start. Raises `ImpossibleStartError`."""
        black, white = map(self.stones, Colour)
        set_up = None if self.is_empty else SetUp(black, white, self.mover)
        return as_analysis(Record(Game.from_start(Start(self.side, self.komi, set_up))))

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
