"""Side 3, solved: the exact margin of every setup stone. `tools/training/book.py` solves it."""

from functools import cache

import numpy as np

from game import ASSETS
from game.rules import Position
from game.rules.cells import Action, Cells, board_cells, cells_in, symmetries

BOOK = ASSETS / "side3.npz"
BOOK_SIDE = 3
_CELL_COUNT = len(board_cells(BOOK_SIDE))

Columns = dict[Action, int]


def is_in_book(position: Position) -> bool:
    return position.side == BOOK_SIDE and position.is_setup


def margins(position: Position) -> dict[Action, int]:
    """The mover's margin in cells after each legal action and best play, without a head start."""
    key, columns = book_key(position)
    keys, rows = _book()
    row = rows[keys.searchsorted(key)]
    return {action: int(row[columns[action]]) for action in position.legal_actions}


def book_key(position: Position) -> tuple[int, Columns]:
    """The same number for a position's turns and mirrors, and each cell's column in its row."""
    mine, theirs = position.stones(position.mover), position.stones(position.mover.other)
    keyed = [
        (_packed(mine, columns) << _CELL_COUNT | _packed(theirs, columns), columns)
        for columns in _symmetric_columns()
    ]
    return min(keyed, key=lambda pair: pair[0])


def _packed(stones: Cells, columns: Columns) -> int:
    return sum(1 << columns[cell] for cell in cells_in(stones))


@cache
def _symmetric_columns() -> list[Columns]:
    cells = board_cells(BOOK_SIDE)
    return [{cell: cells.index(image[cell]) for cell in cells} for image in symmetries(BOOK_SIDE)]


@cache
def _book() -> tuple[np.ndarray, np.ndarray]:
    with np.load(BOOK, allow_pickle=False) as saved:
        return saved["key_steps"].cumsum(), saved["margins"]
