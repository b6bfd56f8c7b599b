"""The engine's answers that reach the screens. Importing them loads no engine."""

from enum import Enum
from typing import NamedTuple

from game.rules import Colour
from game.rules.cells import Cells
from game.rules.history import Line


class Grade(Enum):
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


_POINTS_LOST = ((15, Grade.BLUNDER), (10, Grade.MISTAKE), (5, Grade.INACCURACY))


class TurnReview(NamedTuple):
    """Chances and margins are for the turn's player."""

    turn: int
    player: Colour
    played: Line
    best: Line
    win_before: float
    win_after: float
    lead_before: float
    lead_after: float

    @property
    def points_lost(self) -> float:
        return 100 * (self.win_before - self.win_after)

    @property
    def cells_lost(self) -> float:
        return self.lead_before - self.lead_after

    @property
    def grade(self) -> Grade:
        return next((g for points, g in _POINTS_LOST if self.points_lost >= points), Grade.GOOD)


class Purpose(Enum):
    PLANT = "plant"  # a setup stone
    ENCLOSE = "enclose"  # closes off the cells as the player's own
    DENY = "deny"  # takes the cells from the opponent
    SAVE = "save"  # the opponent would otherwise get the cells
    GROW = "grow"  # makes the cells likelier to be the player's
    FINISH = "finish"  # the stone that costs least
    PASS_TO_WIN = "pass-to-win"
    PASS = "pass"


class Hint(NamedTuple):
    actions: Line
    purpose: Purpose
    cells: Cells  # those that the purpose is about
