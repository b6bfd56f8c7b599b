"""Drifting spores. Each one's place follows from its age, so any of them can be skipped."""

import math
import random
from typing import NamedTuple

from game.ui.art.shapes import glow
from game.ui.frame import Frame
from game.ui.inputs import Point
from game.ui.theme import RGB

_MOST = 300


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
        self._spores = [] if frame.is_calm else [s for s in self._spores if now < s.born + s.life]
        for born, life, (x, y), (east, south), fall, size, colour in self._spores:
            if (age := (now - born) / life) >= 0:
                out = 1 - (1 - age) ** 3
                at = (x + east * out) * scale, (y + south * out + fall * age * age) * scale
                frame.canvas.put_centred(glow(frame.pixels(size), colour, 3.0), at, 1.6 * (1 - age))
        if self._spores:
            frame.animate()
