"""Where each cell is drawn, in pixels, and which cell a point is in."""

import math
from functools import lru_cache

from game.rules.cells import STRIDE, Cell, board_cells, neighbour
from game.ui.inputs import Point

ROOT_3 = math.sqrt(3)


class Geometry:
    def __init__(self, side: int, centre: Point, radius: int) -> None:
        self.side, self.centre, self.radius = side, centre, radius
        self.centres = {cell: self.place(*divmod(cell, STRIDE)) for cell in board_cells(side)}
        pairs = ((c, way, neighbour(side, c, way)) for c in board_cells(side) for way in range(3))
        self.links = [(cell, way, other) for cell, way, other in pairs if other is not None]

    def place(self, row: float, number: float) -> Point:
        """Also of coordinates off the board, for the labels."""
        down, along = row - self.side + 1, number - self.side + 1
        return (
            self.centre[0] + self.radius * ROOT_3 * (along - down / 2),
            self.centre[1] + self.radius * 1.5 * down,
        )

    def nearest(self, point: Point) -> Cell:
        return min(self.centres, key=lambda cell: math.dist(self.centres[cell], point))

    def cell_at(self, point: Point) -> Cell | None:
        cell = self.nearest(point)
        return cell if math.dist(self.centres[cell], point) <= self.radius else None


@lru_cache(maxsize=32)
def fit(side: int, rect: tuple[float, float, float, float], margin: float) -> Geometry:
    """The largest board in a rectangle of pixels, with `margin` radii to spare all round."""
    x, y, width, height = rect
    radius = min(
        width / ((2 * side - 1) * ROOT_3 + 2 * margin), height / (3 * side - 1 + 2 * margin)
    )
    return Geometry(side, (round(x + width / 2), round(y + height / 2)), max(2, int(radius)))
