"""Positions as text pictures: X is Black, O is White."""

from collections.abc import Mapping

from game.rules.cells import ROW_LETTERS, STRIDE, Cells, board_cells, mask_of
from game.rules.position import Colour, Position

_STONES = {Colour.BLACK: "X", Colour.WHITE: "O", None: "."}


def draw_diagram(position: Position) -> str:
    """The board, each row between the names of its first and last cells."""
    side, lines = position.side, []
    for row in range(2 * side - 1):
        cells = [cell for cell in board_cells(side) if cell // STRIDE == row]
        first, last = (f"{ROW_LETTERS[row]}{cell % STRIDE + 1}" for cell in (cells[0], cells[-1]))
        marks = " ".join(_STONES[position.colour_at(cell)] for cell in cells)
        lines.append(f"{' ' * abs(side - 1 - row)}{first} {marks} {last}")
    return "\n".join(lines)


def parse_diagram(text: str, mover: Colour = Colour.BLACK) -> tuple[Position, Mapping[str, Cells]]:
    """A position at the start of a turn, and the cells under each mark; any mark may be used."""
    marks = text.split()
    side = {len(board_cells(side)): side for side in (3, 4, 5, 6)}.get(len(marks))
    if side is None:
        raise ValueError(f"no board has {len(marks)} cells")
    pairs = list(zip(board_cells(side), marks, strict=True))
    cells = {mark: mask_of(c for c, m in pairs if m == mark) for mark in {*marks, "X", "O"}}
    return Position.from_stones(side, cells["X"], cells["O"], mover), cells
