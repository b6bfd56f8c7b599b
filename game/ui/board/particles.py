"""Drifting spores. Each one's place follows from its age, so any of them can be skipped."""

import random
from typing import NamedTuple

from pygame import Vector2

from game.ui.art.shapes import glow
from game.ui.art.theme import RGB
from game.ui.kit.frame import Frame
from game.ui.kit.inputs import Point

_MOST = 300
_SIZES = (4, 6, 8)  # in layout units
_LARGE_SIZES = (6, 9, 13)  # in a burst that reaches far
_FAR = 90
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
        sizes = _LARGE_SIZES if reach > _FAR else _SIZES
        for _spore in range(min(count, _MOST - len(self._spores))):
            towards = Vector2(reach * random.uniform(0.35, 1), 0).rotate(random.uniform(0, 360))
            lasts = life * random.uniform(0.6, 1)
            size = random.choice(sizes)
            self._spores.append(_Spore(born, lasts, at, (towards.x, towards.y), fall, size, colour))

    def draw(self, frame: Frame) -> None:
        now, scale, specks = frame.now, frame.scale, frame.canvas.specks
        if frame.is_calm:
            self.clear()
        self._spores = [spore for spore in self._spores if (now - spore.born) / spore.life < 1]
        for born, life, (x, y), (east, south), fall, size, colour in self._spores:
            if (age := (now - born) / life) >= 0:
                out = 1 - (1 - age) ** 3
                radius = int(size * scale)
                left = int((x + east * out) * scale) - radius
                top = int((y + south * out + fall * age * age) * scale) - radius
                specks.append((glow(radius, colour, _FADING[int(age * len(_FADING))]), (left, top)))
        if self._spores:
            frame.animate()
