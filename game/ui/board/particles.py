"""Drifting spores. Each one's place follows from its age, so any of them can be skipped."""

import math
import random
from typing import NamedTuple

from game.ui.art.shapes import glow
from game.ui.art.theme import RGB
from game.ui.kit.frame import Frame
from game.ui.kit.inputs import Point

_MOST = 300
_FADING = (3.0, 3.0, 3.0, 2.2, 1.5, 0.9, 0.5, 0.2)  # ready-made images blit faster than faded ones


class _Spore(NamedTuple):
    born: float
    life: float
    start: Point  # in layout units
    reach: Point
    fall: float
    size: int
    colour: RGB


class Spores:
    def __init__(self) -> None:
        self._spores: list[_Spore] = []

    def clear(self) -> None:
        self._spores = []

    def burst(
        self,
        at: Point,
        colour: RGB,
        born: float,
        count: int,
        reach: float,
        life: float,
        fall: float,
    ) -> None:
        for _spore in range(min(count, _MOST - len(self._spores))):
            angle, far = random.uniform(0, math.tau), reach * random.uniform(0.35, 1)
            towards, size = (far * math.cos(angle), far * math.sin(angle)), random.choice((4, 6, 8))
            self._spores.append(
                _Spore(born, life * random.uniform(0.6, 1), at, towards, fall, size, colour)
            )

    def draw(self, frame: Frame) -> None:
        now, scale = frame.now, frame.scale
        self._spores = (
            [] if frame.is_calm else [s for s in self._spores if (now - s.born) / s.life < 1]
        )
        specks = frame.canvas.specks
        for born, life, (x, y), (east, south), fall, size, colour in self._spores:
            if (age := (now - born) / life) >= 0:
                out, radius = 1 - (1 - age) ** 3, int(size * scale)
                left, top = (x + east * out) * scale, (y + south * out + fall * age * age) * scale
                image = glow(radius, colour, _FADING[int(age * len(_FADING))])
                specks.append((image, (int(left) - radius, int(top) - radius)))
        if self._spores:
            frame.animate()
