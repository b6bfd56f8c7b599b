"""A scene's board, and the same as data for a drawer that knows no rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct, to_builtins

from game.present.marks import Marks
from game.rules import PASS, Area, Colour, Position, bitboard
from game.rules.cells import Cells, action_names, cells_in
from game.tactics.ground import Footing, areas_of, holding_of
from game.words.ground import holding_text

_NAMES = action_names(range(PASS))
_NO_MARKS = Marks()
_SHADED = ("imagined", "reason", "danger", "ways_in", "target", "goal", "fault")


class ShownArea(Struct, frozen=True, gc=False, omit_defaults=True):
    cells: list[str]
    footing: Footing
    black: int  # stones on its border
    white: int
    owner: Colour | None = None
    grip: int = 0
    ways: list[str] = []  # where the other colour can get in


class Board:
    """A position with its marks. It takes a stone only while it `is_open`."""

    __slots__ = (
        "areas",
        "asks_for_cell",
        "is_open",
        "marks",
        "position",
        "shows_badges",
        "shows_held",
        "shows_tallies",
    )

    def __init__(
        self,
        position: Position,
        marks: Marks = _NO_MARKS,
        *,
        is_open: bool = False,
        asks_for_cell: bool = False,
        areas: list[Area] | None = None,
        shows_held: bool = True,
        shows_tallies: bool = True,
        shows_badges: bool = True,
    ) -> None:
        """`areas` are the only ones to show; None shows them all.

        One that `asks_for_cell` takes any cell as an answer, and no stone. Without badges, an area
        shows its tally only when it is pointed at.
        """
        self.position = position
        self.marks = marks
        self.is_open = is_open
        self.asks_for_cell = asks_for_cell
        self.areas = areas
        self.shows_held = shows_held
        self.shows_tallies = shows_tallies
        self.shows_badges = shows_badges

    def as_data(self) -> dict[str, Any]:
        """With cells by name, and a sentence for each area. Empty marks are left out."""
        position, marks = self.position, self.marks
        areas = tuple(areas_of(position) if self.areas is None else self.areas)
        legal = marks.legal or (position.legal_cells if self.is_open else 0)
        refusal = marks.refusal
        shown = {
            "side": position.side,
            "black": cell_names(position.stones(Colour.BLACK)),
            "white": cell_names(position.stones(Colour.WHITE)),
            "areas": shown_areas(position, areas),
            "area_texts": [holding_text(position, area) for area in areas],
            "hides_held": not self.shows_held,
            "is_open": self.is_open,
            "asks_for_cell": self.asks_for_cell,
            "mover": position.mover,
            "is_setup": position.is_setup,
            "legal": cell_names(0 if position.is_setup else legal & position.legal_cells),
            "triangles": self.is_open and triangles_in(position),
            "numbers": {_NAMES[cell]: number for cell, number in marks.numbers},
            "forecast": {_NAMES[c]: round(n, 1) for c, n in (marks.forecast or {}).items()},
            "tallies": self.shows_tallies and self.shows_badges and not position.is_over,
            "last": _stone_names(marks.last),
            "advice": _stone_names(marks.advice),
            "threat": _stone_names(marks.threat),
            "outlined": marks.area in areas and areas.index(marks.area) + 1,  # counted from 1
            "refused": refusal and _stone_names((refusal.action, *refusal.stones)),
        } | {name: cell_names(getattr(marks, name) & position.board) for name in _SHADED}
        return {name: value for name, value in shown.items() if value}


def scene_as_data(scene: object) -> dict[str, Any]:
    data: dict[str, Any] = to_builtins(scene, enc_hook=Board.as_data)
    return data


def triangles_in(position: Position) -> dict[str, list[str]]:
    """The cells that a triangle forbids the mover, each with the two stones in the way."""
    mine = position.stones(position.mover)
    refused = cells_in(position.empty & bitboard.triangle_cells(mine))
    return {_NAMES[cell]: cell_names(bitboard.touching_pair(mine, cell)) for cell in refused}


def cell_names(cells: Cells) -> list[str]:
    """A board names some 300 cells, so this is `cells_in` without a generator's cost."""
    names = []
    while cells:
        highest = cells.bit_length() - 1
        names.append(_NAMES[highest])
        cells ^= 1 << highest
    names.reverse()
    return names


@lru_cache(maxsize=256)
def shown_areas(position: Position, areas: tuple[Area, ...]) -> list[ShownArea]:
    shown = []
    for area in areas:
        footing, owner, grip = holding_of(position, area)
        ways = cell_names(position.ways_in(area)) if footing is Footing.HELD else []
        black, white = area.border_count(Colour.BLACK), area.border_count(Colour.WHITE)
        shown.append(ShownArea(cell_names(area.cells), footing, black, white, owner, grip, ways))
    return shown


def _stone_names(actions: Sequence[int]) -> list[str]:
    return [_NAMES[action] for action in actions if action != PASS]
