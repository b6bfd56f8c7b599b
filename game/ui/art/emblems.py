"""Line drawings for the ways to play a friend."""

import math
from enum import Enum
from functools import lru_cache

from pygame import Surface

from game.ui.art.strokes import Point, smooth, stroke
from game.ui.art.theme import RGB

_OVAL_STEPS = 32


def _oval(across: float, down: float) -> tuple[Point, ...]:
    angles = (math.tau * step / _OVAL_STEPS for step in range(_OVAL_STEPS + 1))
    return tuple((across * math.cos(angle), down * math.sin(angle)) for angle in angles)


class Emblem(Enum):
    """Strokes in a square from -1 to 1."""

    HOUSE = (
        ((-0.9, 0), (0, -0.8), (0.9, 0)),
        ((-0.62, -0.22), (-0.62, 0.8), (0.62, 0.8), (0.62, -0.22)),
        ((-0.18, 0.8), (-0.18, 0.25), (0.18, 0.25), (0.18, 0.8)),
    )
    GLOBE = (_oval(0.85, 0.85), _oval(0.38, 0.85), ((-0.85, 0), (0.85, 0)))
    LETTER = (
        (
            (-0.85, -0.6),
            (0.85, -0.6),
            (0.85, 0.6),
            (-0.85, 0.6),
            (-0.85, -0.6),
            (0, 0.12),
            (0.85, -0.6),
        ),
    )
    CLOCK = (_oval(0.85, 0.85), ((0, -0.5), (0, 0), (0.38, 0.25)))
    BOLT = (
        (
            (0.2, -0.88),
            (-0.55, 0.15),
            (-0.05, 0.15),
            (-0.2, 0.88),
            (0.55, -0.15),
            (0.05, -0.15),
            (0.2, -0.88),
        ),
    )


@lru_cache(maxsize=16)
def emblem(kind: Emblem, size: int, colour: RGB) -> Surface:
    def draw(image: Surface) -> None:
        half = image.width / 2
        for line in kind.value:
            points = [(half * (1 + x), half * (1 + y)) for x, y in line]
            stroke(image, colour, points, 0.13 * half)

    return smooth((size, size), colour, draw)
