"""Where each cell is drawn, in pixels, and which cell a point is in."""

import math
from functools import lru_cache
from itertools import product

from game.rules.cells import STRIDE, Cell, Cells, board_cells, cell_at, cells_in, neighbour
from game.ui.kit.inputs import Point

ROOT_3 = math.sqrt(3)


class Geometry:
    def __init__(self, side: int, centre: Point, radius: int) -> None:
        self.side = side
        self.centre = centre
        self.radius = radius
        self.centres = {cell: self.place(*divmod(cell, STRIDE)) for cell in board_cells(side)}
        self.neighbours = {c: [neighbour(side, c, way) for way in range(6)] for c in self.centres}
        self.links: dict[Cell, list[tuple[int, Cell, Point]]] = {c: [] for c in self.centres}
        for (cell, (x, y)), way in product(self.centres.items(), range(3)):
            if (other := self.neighbours[cell][way]) is not None:
                x2, y2 = self.centres[other]
                self.links[cell].append((way, other, ((x + x2) / 2, (y + y2) / 2)))

    def place(self, row: float, number: float) -> Point:
        """Also of coordinates off the board, for the labels."""
        down, along = row - self.side + 1, number - self.side + 1
        return (
            self.centre[0] + self.radius * ROOT_3 * (along - down / 2),
            self.centre[1] + self.radius * 1.5 * down,
        )

    def middle(self, cells: Cells) -> Point:
        across, down = zip(*(self.centres[cell] for cell in cells_in(cells)), strict=True)
        return sum(across) / len(across), sum(down) / len(down)

    def cell_at(self, point: Point) -> Cell | None:
        """The cell whose centre is nearest, among the four that the point lies between."""
        down = (point[1] - self.centre[1]) / (1.5 * self.radius)
        along = (point[0] - self.centre[0]) / (ROOT_3 * self.radius) + down / 2
        row, number = (math.floor(value) + self.side - 1 for value in (down, along))
        corners = product((row, row + 1), (number, number + 1))
        return cell_at(
            self.side, *min(corners, key=lambda corner: math.dist(self.place(*corner), point))
        )


@lru_cache(maxsize=32)
def fit(side: int, rect: tuple[float, float, float, float], margin: float) -> Geometry:
    """The largest board in a rectangle of pixels, with `margin` radii to spare all round."""
    x, y, width, height = rect
    radius = min(
        width / ((2 * side - 1) * ROOT_3 + 2 * margin), height / (3 * side - 1 + 2 * margin)
    )
    return Geometry(side, (round(x + width / 2), round(y + height / 2)), max(2, int(radius)))
