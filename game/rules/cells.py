"""Cells, their names and the board's symmetries.

Cell (row, number) is the integer ``11 * row + number``, and a set of cells is an int with those
bits. The layout is the same for every side, and no shift by 1, 11 or 12 wraps on to a real cell.
"""

from collections.abc import Iterable, Iterator
from functools import cache

Cell = int
Cells = int
Action = int  # a cell, or PASS

STRIDE = 11
PASS: Action = STRIDE * STRIDE
SIDES = (3, 4, 5, 6)
DEFAULT_SIDE = 6
ROW_LETTERS = "abcdefghijk"
# (row, number) steps, clockwise from east; directions k and k + 3 are opposite.
DIRECTIONS = ((0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0))


def cell_at(side: int, row: int, number: int) -> Cell | None:
    """The cell with these coordinates, counted from 0, if the board has it."""
    span = 2 * side - 1
    if 0 <= row < span and 0 <= number < span and abs(row - number) < side:
        return STRIDE * row + number
    return None


@cache
def board_cells(side: int) -> tuple[Cell, ...]:
    """Every cell of the board, in reading order."""
    if side not in SIDES:
        raise ValueError(f"a board's side is 3 to 6, not {side!r}")
    return tuple(c for c in range(PASS) if cell_at(side, *divmod(c, STRIDE)) is not None)


@cache
def board_mask(side: int) -> Cells:
    return mask_of(board_cells(side))


def mask_of(cells: Iterable[Cell]) -> Cells:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def cells_in(mask: Cells) -> Iterator[Cell]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def neighbour(side: int, cell: Cell, direction: int) -> Cell | None:
    row, number = divmod(cell, STRIDE)
    down, along = DIRECTIONS[direction]
    return cell_at(side, row + down, number + along)


def action_name(action: Action) -> str:
    if action == PASS:
        return "pass"
    if action not in range(PASS):
        raise ValueError(f"{action!r} is not a cell or a pass")
    row, number = divmod(int(action), STRIDE)
    return f"{ROW_LETTERS[row]}{number + 1}"


def action_names(actions: Iterable[Action]) -> list[str]:
    return [action_name(action) for action in actions]


@cache
def _actions_by_name(side: int) -> dict[str, Action]:
    return {action_name(action): action for action in (*board_cells(side), PASS)}


def parse_action(text: str, side: int) -> Action | None:
    """The action that `text` names on this board, in any letter case."""
    return _actions_by_name(side).get(text.strip().lower())


def parse_line(names: Iterable[str], side: int) -> tuple[Action, ...]:
    """Raises `ValueError`."""
    try:
        return tuple(_actions_by_name(side)[name.lower()] for name in names)
    except KeyError as error:
        raise ValueError(f"{error} is not a cell of side {side}") from None


@cache
def symmetries(side: int) -> tuple[dict[Action, Action], ...]:
    """The 12 rotations and reflections as maps of actions; the first is the identity."""
    centre = side - 1
    maps = []
    for index in range(12):
        image = {PASS: PASS}
        for cell in board_cells(side):
            row, number = cell // STRIDE - centre, cell % STRIDE - centre
            if index >= 6:
                row, number = number, row
            for _turn in range(index % 6):
                row, number = number, number - row
            image[cell] = STRIDE * (row + centre) + number + centre
        maps.append(image)
    return tuple(maps)


def images_of(side: int, *sets: Cells) -> list[tuple[Cells, ...]]:
    """These sets of cells together, under each of the board's symmetries."""
    listed = [list(cells_in(cells)) for cells in sets]
    return [
        tuple(mask_of(image[cell] for cell in cells) for cells in listed)
        for image in symmetries(side)
    ]
