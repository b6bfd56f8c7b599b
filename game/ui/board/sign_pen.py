"""Draws each of the board's signs. No two share both a colour and a shape."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial

from pygame import FRect, Surface, Vector2

from game.rules import Area, Colour, Position, Refusal, Why
from game.rules.cells import STRIDE, Cell, Cells, action_name, cells_in
from game.ui.art import pieces, shapes, signs, soil
from game.ui.art.theme import RGB
from game.ui.board.geometry import ROOT_3, Geometry
from game.ui.board.ground import label_places
from game.ui.kit.fonts import Face, render_block
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Point

_TO_SIDES = [Vector2(ROOT_3 / 2, 0).rotate(60 * direction) for direction in range(6)]
_ALONG_SIDES = [Vector2(0, 1).rotate(60 * direction) for direction in range(3)]


class SignPen:
    def __init__(self, frame: Frame, geometry: Geometry) -> None:
        self.theme = frame.theme
        self._frame = frame
        self._geometry = geometry
        self._radius = geometry.radius
        self._centres = geometry.centres
        self._put = frame.canvas.put_centred

    def _stamp(self, image: Surface, cells: Cells, opacity: float = 1.0) -> None:
        for cell in cells_in(cells):
            self._put(image, self._centres[cell], opacity)

    def _ring(self, cell: Cell, colour: RGB, share: float, thickness: float) -> None:
        width = max(2.0, thickness * self._radius)
        self._put(shapes.ring(round(share * self._radius), width, colour), self._centres[cell])

    def _write(self, text: str, at: Point, share: float, colour: RGB) -> None:
        """In letters that are `share` of the radius, so that they fit a cell at any size."""
        size = max(1, round(share * self._radius))
        image = render_block(text, Face.DISPLAY, (size, size), colour, (999, 999), 0.5).image
        self._put(image, at)

    def _box_at(self, at: Point, width: float, height: float) -> FRect:
        """In layout units, round a point in pixels."""
        scale = self._frame.scale
        return FRect(0, 0, width, height).move_to(center=(at[0] / scale, at[1] / scale))

    # Under the stones

    def legal(self, cells: Cells, wasteful: Cells) -> None:
        """Fainter where a stone would only fill safe ground."""
        theme, radius = self.theme, max(2, round(0.19 * self._radius))
        image = shapes.panel((2 * radius + 1,) * 2, radius, theme.accent, theme.on_accent, 1)
        self._stamp(image, cells & ~wasteful)
        self._stamp(image, cells & wasteful, 0.4)

    def wash(self, cells: Cells, colour: RGB) -> None:
        if cells:
            self._stamp(pieces.hexagon(self._radius, colour, 0, 0.18), cells)

    def flags(self, cells: Cells) -> None:
        if cells:
            self._stamp(signs.flag(self._radius, self.theme.guide), cells)

    def stars(self, cells: Cells) -> None:
        if cells:
            self._stamp(shapes.star(self._radius, self.theme.guide, filled=True), cells)

    def forecast(self, cell: Cell, share: float) -> None:
        owner = Colour.BLACK if share > 0 else Colour.WHITE
        size = self._radius * (0.24 + 0.09 * round(6 * abs(share)))
        self._put(soil.likely(max(2, round(size)), self.theme, owner), self._centres[cell])

    def rails(self, cell: Cell) -> None:
        """Light the way from the cell to its letter, and to its number."""
        image = pieces.hexagon(round(0.95 * self._radius), (255, 255, 255), 0, self.theme.sheen)
        row, number = divmod(cell, STRIDE)
        for other, at in self._centres.items():
            if other // STRIDE == row or other % STRIDE == number:
                self._put(image, at)

    # Over the stones

    def outline(self, cells: Cells, colour: RGB, *, is_dashed: bool = False) -> None:
        """Round the outside of these cells, on a casing that sets it off from the grid."""
        width = max(2.0, 0.095 * self._radius)
        sides = [(cell, way) for cell in cells_in(cells) for way in self._outer_sides(cell, cells)]
        for thickness, tint, dashes in (
            (2 * width, self.theme.panel, 0),
            (width, colour, 2 if is_dashed else 0),
        ):
            spans = (along * self._radius for along in _ALONG_SIDES)
            bars = [signs.bar(round(x), round(y), thickness, tint, dashes) for x, y in spans]
            for cell, way in sides:
                x, y = self._centres[cell] + _TO_SIDES[way] * self._radius
                self._put(bars[way % len(bars)], (x, y))

    def _outer_sides(self, cell: Cell, cells: Cells) -> list[int]:
        others = enumerate(self._geometry.neighbours[cell])
        return [way for way, other in others if other is None or not cells >> other & 1]

    def border(self, area: Area) -> None:
        """An area's edge, and the stones that count for it."""
        self.outline(area.cells, self.theme.ink)
        for colour, stones in zip(Colour, (area.black_border, area.white_border), strict=True):
            for cell in cells_in(stones):
                self._ring(cell, self.theme.on_cell(colour), 0.8, 0.11)

    def ways_in(self, position: Position, cells: Cells, invader: Colour) -> None:
        for cell in cells_in(cells):
            self._way_in(position, cell, invader)

    def _way_in(self, position: Position, cell: Cell, invader: Colour) -> None:
        palette = self.theme.palette(invader)
        for direction, to_side in enumerate(_TO_SIDES):
            source = self._geometry.neighbours[cell][(direction + 3) % 6]
            if source is not None and position.colour_at(source) is invader:
                fill = self.theme.on_cell(invader)
                edge = palette.cap if invader is Colour.BLACK else self.theme.gap
                x, y = self._centres[cell] - 0.62 * self._radius * to_side
                self._put(signs.arrow(self._radius, direction, fill, edge), (x, y))
                return

    def last(self, cell: Cell, *, is_imagined: bool) -> None:
        """Rings the latest turn. Imagined stones get another mark."""
        if is_imagined:
            self._ring(cell, self.theme.guide, 0.72, 0.16)
        else:
            self._ring(cell, self.theme.ink, 0.82, 0.06)

    def blame(self, cells: Cells) -> None:
        for cell in cells_in(cells):
            self._ring(cell, self.theme.panel, 0.9, 0.26)
            self._ring(cell, self.theme.warning, 0.86, 0.17)

    def number(self, cell: Cell, colour: Colour, number: int) -> None:
        at, across = self._centres[cell], 0.82 * self._radius / self._frame.scale
        fill, ink = self.theme.palette(colour).cap, self.theme.palette(colour.other).cap
        self._frame.box(self._box_at(at, across, across), fill, None, across / 2)
        self._write(str(number), at, 0.56, ink)

    def sketch(self, start: Cell, end: Cell) -> None:
        """An arrow, or a ring if it goes nowhere."""
        if start == end:
            self._ring(start, self.theme.panel, 0.86, 0.24)
            self._ring(start, self.theme.guide, 0.82, 0.15)
            return
        tail, tip = Vector2(self._centres[start]), Vector2(self._centres[end])
        back = (tail - tip).normalize() * self._radius
        lines = [tail - 0.4 * back, *(tip + 0.55 * back.rotate(angle) for angle in (-32, 32))]
        for share, colour in ((0.3, self.theme.panel), (0.17, self.theme.guide)):
            for point in lines:
                span, (x, y) = tip - point, (tip + point) / 2
                image = signs.bar(round(span.x), round(span.y), share * self._radius, colour)
                self._put(image, (x, y))

    def cursor(self, cell: Cell) -> None:
        width = max(2.5, 0.09 * self._radius)
        self._stamp(pieces.hexagon(self._radius, self.theme.ink, width, 0), 1 << cell)

    def ghost(self, cell: Cell, colour: Colour, label: str = "") -> None:
        at = self._centres[cell]
        image = pieces.cap(round(self._radius * pieces.CAP_SHARE), self.theme, colour)
        self._put(image, at, 0.72)
        if label:
            self._ring(cell, self.theme.guide, 0.72, 0.06)
            self._write(label, at, 0.68, self.theme.palette(colour.other).cap)

    def badge(self, cell: Cell, label: str, *, is_solid: bool, is_wide: bool = False) -> None:
        theme, at = self.theme, self._centres[cell]
        across = (1.42 if is_wide else 1.0) * self._radius / self._frame.scale
        fill, ink = (theme.guide, theme.on_accent) if is_solid else (theme.panel, theme.guide)
        self._frame.box(self._box_at(at, across, across), fill, ink, across / 2, 2)
        self._write(label, at, min(0.62, 2.1 / max(1, len(label))), ink)

    def threat(self, cell: Cell, label: str) -> None:
        """Square, where advice is round."""
        theme, at = self.theme, self._centres[cell]
        across = 0.9 * self._radius / self._frame.scale
        self._frame.box(self._box_at(at, across, across), theme.warning, theme.panel, across / 7, 2)
        self._write(label, at, 0.62, theme.panel)

    def tie(self, cell: Cell, other: Cell, *, is_bold: bool) -> None:
        """From a turn's badge to a dot on its other stone."""
        start, end = Vector2(self._centres[cell]), Vector2(self._centres[other])
        beads = round(start.distance_to(end) / ((0.29 if is_bold else 0.4) * self._radius))
        bead = self._dot(0.075 if is_bold else 0.05)
        for step in range(1, beads):
            x, y = start.lerp(end, step / beads)
            self._put(bead, (x, y), 1 if is_bold else 0.5)
        self._put(self._dot(0.32 if is_bold else 0.22), self._centres[other])

    def _dot(self, share: float) -> Surface:
        radius = max(1, round(share * self._radius))
        return shapes.panel((2 * radius + 1,) * 2, radius, self.theme.guide, None, 0)

    def refusal(self, refusal: Refusal) -> None:
        if refusal.action not in self._centres:
            return
        red, (x, y) = self.theme.warning, self._centres[refusal.action]
        if refusal.why is Why.TRIANGLE:
            others = (self._centres[cell] for cell in refusal.stones)
            corners = tuple((round(x2 - x), round(y2 - y)) for x2, y2 in others)
            width = max(2, round(0.1 * self._radius))
            if self.theme.is_sunlit:  # a dark red would be lost on Black's caps
                self._put(shapes.outline(((0, 0), *corners), 2 * width, self.theme.panel), (x, y))
            self._put(shapes.outline(((0, 0), *corners), width, red), (x, y))
            self._ring(refusal.action, red, 0.5, 0.08)
        else:
            self._put(shapes.icon(shapes.Icon.CROSS, round(0.7 * self._radius), red), (x, y), 0.8)

    def name(self, cell: Cell) -> None:
        """The cell's name above it, and its letter and number picked out at the board's edge."""
        row, number = divmod(cell, STRIDE)
        x, y = self._centres[cell]
        above = x, y - 0.72 * self._radius - 8 * self._frame.scale
        letter = label_places(self._geometry, row)[0]
        figure = label_places(self._geometry, number)[1]
        for text, at in (letter, figure, (action_name(cell), above)):
            zoom = self._frame.text_scale
            pill = self._box_at(at, zoom * (13 + 9 * len(text)), zoom * 22)
            self._frame.box(pill, self.theme.ink, None, pill.h / 2)
            size = self._frame.font_size(Style.SMALL)
            self._write(text, at, size / self._radius, self.theme.panel)

    def tally(
        self, area: Area, avoided: Sequence[Cells], pointed: Cell | None, *, is_large: bool
    ) -> None:
        """How many stones of each colour are on the border, each count beside a tiny cap."""
        frame, theme = self._frame, self.theme
        zoom = 1.45 if is_large else min(1.3, max(1, self._radius / frame.scale / 36))
        counts = [(colour, str(area.border_count(colour))) for colour in Colour]
        width = 7 + sum(15 + 8.5 * len(text) for _colour, text in counts)
        at = self._tally_place(area.cells, avoided)
        if not is_large and pointed is not None and self._geometry.cell_at(at) == pointed:
            return  # it would hide the stone or the triangle that is shown there
        pill = self._box_at(at, zoom * width, zoom * 22)
        frame.box(pill, theme.panel, theme.ink if is_large else None, pill.h / 2)
        left = pill.x + 4 * zoom
        style = Style.BUTTON if zoom > 1.2 else Style.SMALL
        for colour, text in counts:
            cap = pieces.cap(frame.pixels(5.2 * zoom), theme, colour)
            frame.image(cap, (left + 6 * zoom, pill.centery))
            place = FRect(left + 12 * zoom, pill.y, zoom * (2 + 8.5 * len(text)), pill.h)
            frame.text(text, place, style, theme.palette(colour).ink, CENTRE)
            left = place.right + zoom

    def _tally_place(self, cells: Cells, avoided: Sequence[Cells]) -> Point:
        """Near the middle, on a cell that is not to be avoided; failing that, at a cell's foot."""
        free, is_clear = cells, True
        for unwanted in avoided:
            is_clear = is_clear and bool(free & ~unwanted)
            free = free & ~unwanted or free
        x, y = _nearest_to_middle(self._geometry, cells, free)
        return (x, y) if is_clear else (x, y + 0.62 * self._radius)


@lru_cache(maxsize=32)
def _nearest_to_middle(geometry: Geometry, cells: Cells, among: Cells) -> Point:
    middle = geometry.middle(cells)
    points = (geometry.centres[cell] for cell in cells_in(among))
    return min(points, key=partial(math.dist, middle))
