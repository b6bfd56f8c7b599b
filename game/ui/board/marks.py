"""What is pointed out on the board. Marks are worked out for each frame, and never stored."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from pygame import FRect

from game.rules import PASS, Area, Colour, Refusal, Why
from game.rules.cells import Cell, Cells, cells_in, mask_of
from game.rules.history import Line
from game.ui.art import pieces, shapes
from game.ui.art.theme import RGB
from game.ui.board.geometry import Geometry
from game.ui.board.view import LABELLED, BoardView, Look
from game.ui.kit.frame import CENTRE, Frame, Style


@dataclass(frozen=True)
class Marks:
    last: Line = ()  # the latest turn
    advice: Line = ()  # a suggested turn
    reason: Cells = 0  # the cells that a hint is about
    stressed: Cells = 0  # a lesson's golden cells
    goal: Cells = 0
    forecast: Mapping[Cell, float] | None = None
    area: Area | None = None  # lit, with its border stones and their tally
    legal: Cells = 0
    ghost: Cell | None = None
    refusal: Refusal | None = None
    cursor: Cell | None = None


def draw_board(
    frame: Frame, rect: FRect, view: BoardView, marks: Marks, look: Look = LABELLED
) -> Geometry:
    geometry = view.draw_ground(frame, rect, look)
    _draw_under(frame, geometry, marks)
    view.draw_stones(frame, geometry)
    _draw_over(frame, geometry, marks, view.position.mover)
    taken = marks.legal | marks.goal | mask_of((*marks.advice, marks.ghost or 0))
    others = [a for a in view.areas if a.size > 1 and a != marks.area and not marks.forecast]

    def draw_tallies() -> None:
        for area in others:
            _draw_tally(frame, geometry, area, taken, is_large=False)

    view.tally_memo.draw(frame, (geometry, others, taken), draw_tallies)
    if marks.area:
        refused = 1 << marks.refusal.action if marks.refusal else 0
        _draw_tally(frame, geometry, marks.area, taken | refused, is_large=True)
    view.spores.draw(frame)
    return geometry


def _draw_under(frame: Frame, geometry: Geometry, marks: Marks) -> None:
    theme, radius, centres, put = (
        frame.theme,
        geometry.radius,
        geometry.centres,
        frame.canvas.put_centred,
    )
    for cell, share in (marks.forecast or {}).items():
        if abs(share) > 0.12 and cell in centres:
            image = pieces.territory(radius, theme, Colour.BLACK if share > 0 else Colour.WHITE)
            put(pieces.scaled(image, 5 + 2 * round(6 * abs(share))), centres[cell])
    for cells, image in (
        (
            marks.area.cells if marks.area else 0,
            pieces.hexagon(round(0.95 * radius), theme.ink, 0, 0.12),
        ),
        (marks.reason, pieces.hexagon(round(0.95 * radius), theme.accent, 0, 0.26)),
        (marks.stressed, pieces.hexagon(round(0.95 * radius), theme.gold, 0.05 * radius, 0.25)),
        (
            marks.legal,
            pieces.hexagon(round(0.8 * radius), theme.accent, max(1.5, 0.055 * radius), 0.1),
        ),
        (marks.goal, shapes.star(radius, theme.gold, filled=True)),
    ):
        for cell in cells_in(cells):
            put(image, centres[cell])


def _draw_over(frame: Frame, geometry: Geometry, marks: Marks, mover: Colour) -> None:
    theme, radius, centres, put = (
        frame.theme,
        geometry.radius,
        geometry.centres,
        frame.canvas.put_centred,
    )

    def circle(cell: Cell, colour: RGB, share: float = 0.82, thickness: float = 0.07) -> None:
        put(shapes.ring(round(share * radius), max(2.0, thickness * radius), colour), centres[cell])

    if marks.area:
        for colour, border in zip(
            Colour, (marks.area.black_border, marks.area.white_border), strict=True
        ):
            for cell in cells_in(border):
                circle(cell, theme.army(colour).ink, 0.86, 0.13)
    for cell in marks.last:
        if cell != PASS:
            circle(cell, theme.accent)
    for number, cell in enumerate(marks.advice, 1):
        if cell != PASS:
            disc = _around(
                frame, centres[cell], 0.95 * radius / frame.scale, 0.95 * radius / frame.scale
            )
            frame.box(disc, theme.accent, theme.on_accent, disc.h / 2, 2)
            frame.text(str(number), disc, Style.BUTTON, theme.on_accent, CENTRE)
    if marks.ghost is not None:
        put(
            pieces.cap(round(radius * pieces.CAP_SHARE), theme, mover),
            centres[marks.ghost],
            0.62,
        )
    if (refusal := marks.refusal) and refusal.action in centres:
        if refusal.why is Why.TRIANGLE:
            x, y = centres[refusal.action]
            corners = tuple(
                (round(centres[c][0] - x), round(centres[c][1] - y)) for c in refusal.stones
            )
            put(
                shapes.outline(((0, 0), *corners), max(2, round(0.1 * radius)), theme.warning),
                (x, y),
            )
            circle(refusal.action, theme.warning, 0.5, 0.08)
        else:
            put(
                shapes.icon(shapes.Icon.CROSS, round(0.7 * radius), theme.warning),
                centres[refusal.action],
                0.8,
            )
    if marks.cursor is not None:
        put(pieces.hexagon(radius, theme.ink, max(2.5, 0.09 * radius), 0), centres[marks.cursor])


def _around(frame: Frame, centre: tuple[float, float], width: float, height: float) -> FRect:
    return FRect(0, 0, width, height).move_to(
        center=(centre[0] / frame.scale, centre[1] / frame.scale)
    )


@lru_cache(maxsize=128)
def _middle(geometry: Geometry, cells: Cells, avoided: Cells) -> tuple[float, float]:
    points = [geometry.centres[cell] for cell in cells_in(cells)]
    mean = sum(x for x, _y in points) / len(points), sum(y for _x, y in points) / len(points)
    free = [geometry.centres[cell] for cell in cells_in(cells & ~avoided)]
    if free:
        return min(free, key=lambda point: math.dist(point, mean))
    return points[0][0], points[0][1] + 0.62 * geometry.radius


def _draw_tally(
    frame: Frame, geometry: Geometry, area: Area, avoided: Cells, *, is_large: bool
) -> None:
    """How many stones of each colour are on the border, each count beside a tiny cap."""
    theme, at = frame.theme, _middle(geometry, area.cells, avoided)
    zoom = 1.45 if is_large else min(1.3, max(1, geometry.radius / frame.scale / 36))
    counts = [(colour, str(area.border_count(colour))) for colour in Colour]
    pill = _around(
        frame, at, zoom * (7 + sum(15 + 8.5 * len(text) for _c, text in counts)), zoom * 22
    )
    frame.box(pill, theme.panel, theme.ink if is_large else None, pill.h / 2)
    left = pill.x + 4 * zoom
    for colour, text in counts:
        frame.image(
            pieces.cap(frame.pixels(5.2 * zoom), theme, colour), (left + 6 * zoom, pill.centery)
        )
        place = FRect(left + 12 * zoom, pill.y, zoom * (2 + 8.5 * len(text)), pill.h)
        frame.text(
            text, place, Style.BUTTON if zoom > 1.2 else Style.SMALL, theme.army(colour).ink, CENTRE
        )
        left = place.right + zoom
