"""A pen for storybook pictures, which works in hundredths of its image's width."""

import math
from collections.abc import Sequence

import pygame
from pygame import Surface

from game.ui.art.strokes import Point, stroke
from game.ui.art.theme import RGB, mix, rgb

INK = rgb(0x2A1C22)
CREAM = rgb(0xF4E6C8)
WHITE = rgb(0xFFFFFF)
_ARC_STEPS = 28


class Pen:
    def __init__(self, image: Surface) -> None:
        self._image = image
        self._unit = image.width / 100

    def placed(self, point: Point) -> Point:
        """Where a point of the drawing goes: a subclass may bend it."""
        return point

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._unit, y * self._unit) for x, y in map(self.placed, points)]

    def shape(self, colour: RGB, points: Sequence[Point]) -> None:
        pygame.draw.polygon(self._image, colour, self._scaled(points))

    def line(self, colour: RGB, points: Sequence[Point], width: float) -> None:
        stroke(self._image, colour, self._scaled(points), width * self._unit)

    def oval(self, colour: RGB, x: float, y: float, wide: float, tall: float = 0) -> None:
        self.shape(colour, arc(x, y, wide, tall or wide, 0, 360))

    def ball(self, colour: RGB, x: float, y: float, wide: float, tall: float) -> None:
        self.oval(mix(colour, INK, 0.25), x, y, wide, tall)
        self.oval(colour, x - wide * 0.06, y - tall * 0.06, wide * 0.92, tall * 0.92)

    def dome(self, colour: RGB, y: float, wide: float, tall: float, x: float = 50) -> None:
        self.oval(mix(colour, INK, 0.4), x, y, wide, tall * 0.22)
        rim = y - tall / 30
        self.shape(colour, arc(x, rim, wide, tall, 180, 360) + arc(x, rim, wide, tall / 8, 0, 180))
        shine = arc(x, rim, wide * 0.8, tall * 0.8, 215, 250)
        self.line(mix(colour, WHITE, 0.35), shine, wide * 0.09)


def arc(x: float, y: float, wide: float, tall: float, start: int, end: int) -> list[Point]:
    """Degrees run clockwise from the right."""
    steps = range(_ARC_STEPS + 1)
    angles = [math.radians(start + (end - start) * step / _ARC_STEPS) for step in steps]
    return [(x + wide * math.cos(angle), y + tall * math.sin(angle)) for angle in angles]
