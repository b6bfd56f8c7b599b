"""The course of a game: Black's win chance, turn by turn."""

from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import FRect, Surface

from game.coach.findings import Grade
from game.study.study import Point
from game.ui.art.strokes import smooth, stroke
from game.ui.art.theme import Theme
from game.ui.kit.frame import Control, Frame
from game.ui.kit.inputs import Input, Kind
from game.ui.widgets.buttons import focus_ring
from game.ui.widgets.moves import grade_colour

KEY = "graph"
_SIGN_SIZE = 17
# In a square from 0 to 1: a dash, a diamond and a triangle, each larger than the last.
_SIGNS = {
    Grade.INACCURACY: ((0.34, 0.44), (0.66, 0.44), (0.66, 0.56), (0.34, 0.56)),
    Grade.MISTAKE: ((0.5, 0.22), (0.78, 0.5), (0.5, 0.78), (0.22, 0.5)),
    Grade.BLUNDER: ((0.1, 0.2), (0.9, 0.2), (0.5, 0.9)),
}
_STROKE_PIXELS = 4  # before the image is scaled down


@lru_cache(maxsize=2)
def _curve(size: tuple[int, int], points: tuple[Point, ...], turns: int, theme: Theme) -> Surface:
    def draw(image: Surface) -> None:
        width, height = image.size
        curve = [(width * p.turns / turns, height * (1 - p.reading.chance)) for p in points]
        left, right = curve[0][0], curve[-1][0]
        for edge, palette in ((0, theme.white), (height, theme.black)):
            pygame.draw.polygon(image, palette.ground, [(left, edge), *curve, (right, edge)])
        pygame.draw.line(image, theme.panel, (0, height / 2), (width, height / 2), 2)
        stroke(image, theme.ink, curve, max(_STROKE_PIXELS, height / 50))

    return smooth(size, theme.panel, draw)


@lru_cache(maxsize=8)
def grade_sign(size: int, grade: Grade, theme: Theme) -> Surface:
    def draw(image: Surface) -> None:
        corners = [(x * image.width, y * image.width) for x, y in _SIGNS[grade]]
        stroke(image, theme.panel, [*corners, corners[0]], 0.18 * image.width)
        pygame.draw.polygon(image, grade_colour(theme, grade), corners)

    return smooth((size, size), theme.panel, draw)


def draw_graph(
    frame: Frame,
    plot: FRect,
    points: tuple[Point, ...],
    turns: int,
    current: int | None,
    choose: Callable[[int], object],
) -> None:
    """`turns`, `current` and what `choose` gets are counts of turns."""
    theme, turns = frame.theme, max(1, turns)
    frame.box(plot, theme.raised, radius=2)
    if len(points) > 1:
        size = frame.pixels(plot.w), frame.pixels(plot.h)
        frame.image(_curve(size, points, turns, theme), plot.center)
    if current is not None:
        needle = FRect(plot.x + plot.w * current / turns - 1, plot.y, 2, plot.h)
        frame.box(needle, theme.ink, radius=1)
    for point in points:
        if point.grade in _SIGNS:
            x = plot.x + plot.w * point.turns / turns
            y = plot.bottom - plot.h * point.reading.chance
            frame.image(grade_sign(frame.pixels(_SIGN_SIZE), point.grade, theme), (x, y))

    def handle(given: Input) -> bool:
        is_pressed = given.kind in (Kind.CLICK, Kind.DRAG)
        if is_pressed:
            choose(round(turns * (given.at[0] - plot.x) / plot.w))
        return is_pressed

    focus_ring(frame, KEY, plot, 2)
    frame.controls.append(
        Control(KEY, plot.inflate(16, 8), handle=handle, takes_focus=current is not None)
    )
