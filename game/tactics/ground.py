"""How the ground stands: whose each area is, when the count matters, what a pass leaves open."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from game.rules import Area, Colour, Position
from game.rules.cells import Cells

# The most cells for each stone of the lead, in an area held loosely and in one held firmly.
_CELLS_A_STONE = (5, 2)
_MOST_HELD_CELLS = 12  # on the smallest boards too, an area up to this size is fought over
_ENDGAME_CELLS = 10  # with fewer in play, the count is close to the result
_MUCH_GROUND = 5  # cells


class Footing(Enum):
    SAFE = "safe"  # the other colour can never get in, or the game is over
    HELD = "held"  # for now
    TIED = "tied"
    OPEN = "open"  # so large, for the lead on its border, that it is anybody's yet


class Holding(NamedTuple):
    footing: Footing
    owner: Colour | None = None  # of safe or held ground
    grip: int = 0  # on held ground: 0 for a lead that says next to nothing, up to 2


class Exposure(NamedTuple):
    """Held ground that a pass would leave open."""

    cells: Cells
    ways_in: Cells


def areas_of(position: Position) -> list[Area]:
    """None during the setup, when a stone may go anywhere."""
    return [] if position.is_setup else position.areas()


def holding_of(position: Position, area: Area) -> Holding:
    """No country is open after a pass, as one more would count it as it stands."""
    if area.owner and (position.is_over or position.is_safe(area)):
        return Holding(Footing.SAFE, area.owner)
    lead = abs(area.border_count(Colour.BLACK) - area.border_count(Colour.WHITE))
    grip = sum(area.size <= most * lead for most in _CELLS_A_STONE)
    is_large = position.is_open(area) and area.size > _MOST_HELD_CELLS
    if is_large and not grip and not position.is_after_pass:
        return Holding(Footing.OPEN)
    return Holding(Footing.HELD, area.owner, grip) if area.owner else Holding(Footing.TIED)


def _is_settled(position: Position, area: Area) -> bool:
    """It is safe, or nobody can place in it."""
    if position.is_over or position.is_safe(area):
        return True
    reachable = position.growth_cells(Colour.BLACK) | position.growth_cells(Colour.WHITE)
    return not position.is_setup and not area.cells & reachable


@lru_cache(maxsize=64)  # each frame asks again
def cells_in_play(position: Position) -> Cells:
    return sum(area.cells for area in position.areas() if not _is_settled(position, area))


def pass_could_end(position: Position) -> bool:
    """The other colour has just passed, or would have to pass in reply."""
    return position.final_pass_lead is not None


def count_matters(position: Position) -> bool:
    """Whether the score as the board stands is worth showing. Earlier, it only misleads."""
    if position.is_setup or position.is_over:
        return False
    return pass_could_end(position) or cells_in_play(position).bit_count() < _ENDGAME_CELLS


def left_open(position: Position) -> Exposure | None:
    """What the mover's pass would put at risk, if that is much. A pass that ends it risks none."""
    if not position.may_pass or position.must_pass or pass_could_end(position):
        return None
    held = [a for a in position.areas() if a.owner is position.mover and not position.is_safe(a)]
    cells = sum(area.cells for area in held)
    if cells.bit_count() < _MUCH_GROUND:
        return None
    return Exposure(cells, sum(position.ways_in(area) for area in held))
