"""The eight opponents' faces. Each is drawn in a square 100 units wide."""

import math
from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import Surface

from game.ui.art.strokes import Point, smooth, stroke
from game.ui.art.theme import RGB, mix, rgb

_INK, _CREAM, _WHITE, _BLUSH = rgb(0x2A1C22), rgb(0xF4E6C8), rgb(0xFFFFFF), rgb(0xF0A090)


class _Pen:
    def __init__(self, image: Surface) -> None:
        self._image, self._unit = image, image.width / 100

    def _scaled(self, points: list[Point]) -> list[Point]:
        return [(x * self._unit, y * self._unit) for x, y in points]

    def shape(self, colour: RGB, points: list[Point]) -> None:
        pygame.draw.polygon(self._image, colour, self._scaled(points))

    def line(self, colour: RGB, points: list[Point], width: float) -> None:
        stroke(self._image, colour, self._scaled(points), width * self._unit)

    def oval(self, colour: RGB, x: float, y: float, wide: float, tall: float = 0) -> None:
        self.shape(colour, _arc(x, y, wide, tall or wide, 0, 360))

    def ball(self, colour: RGB, x: float, y: float, wide: float, tall: float) -> None:
        self.oval(mix(colour, _INK, 0.25), x, y, wide, tall)
        self.oval(colour, x - wide * 0.06, y - tall * 0.06, wide * 0.92, tall * 0.92)

    def stem(self, colour: RGB, top: float, wide: float, x: float = 50) -> None:
        self.line(mix(colour, _INK, 0.22), [(x, top), (x, 88 - wide * 0.8)], 2 * wide)
        self.line(colour, [(x - 1.2, top), (x - 1.2, 87 - wide * 0.8)], 2 * wide - 3)

    def dome(self, colour: RGB, y: float, wide: float, tall: float, x: float = 50) -> None:
        self.oval(mix(colour, _INK, 0.4), x, y, wide, tall * 0.22)
        self.shape(
            colour, _arc(x, y - 1, wide, tall, 180, 360) + _arc(x, y - 1, wide, tall * 0.12, 0, 180)
        )
        self.line(
            mix(colour, _WHITE, 0.35), _arc(x, y - 1, wide * 0.8, tall * 0.8, 215, 250), wide * 0.09
        )

    def face(self, y: float, apart: float, smile: float, brow: float = 0) -> None:
        for way in (-1, 1):
            x = 50 + way * apart
            self.oval(_BLUSH, x + way * 3.5, y + 5.5, 3, 1.8)
            self.oval(_INK, x, y, 2.6, 3.3)
            self.oval(_WHITE, x - 0.8, y - 1.2, 1)
            if brow:
                self.line(_INK, [(x - way * 3, y - 5 + brow), (x + way * 3.5, y - 5 - brow)], 1.5)
        self.line(_INK, _arc(50, y + 5, 4.2, smile, 15, 165), 1.5)


def _arc(x: float, y: float, wide: float, tall: float, start: int, end: int) -> list[Point]:
    angles = [math.radians(start + (end - start) * step / 28) for step in range(29)]
    return [(x + wide * math.cos(angle), y + tall * math.sin(angle)) for angle in angles]


def _spore(pen: _Pen) -> None:
    pen.line(rgb(0xE6FFF0), [(50, 40), (50, 30), (53, 24)], 2.6)
    pen.dome(rgb(0xF7B733), 25, 9, 9, 54)
    for x, y, size in ((22, 42, 2.2), (79, 46, 2.8), (72, 30, 1.6), (29, 28, 1.5)):
        pen.oval(rgb(0xE6FFF0), x, y, size)
    pen.ball(rgb(0xBDF5D8), 50, 63, 25, 25)
    pen.face(61, 8.5, 4)


def _button(pen: _Pen) -> None:
    pen.stem(_CREAM, 55, 17)
    pen.dome(rgb(0xE3C9A4), 50, 31, 30)
    pen.face(66, 7, 4.5)


def _puffball(pen: _Pen) -> None:
    pen.stem(_CREAM, 70, 13)
    pen.ball(rgb(0xF6F0E0), 50, 54, 30, 27)
    for x, y, size in ((36, 38, 1.6), (50, 34, 1.8), (63, 39, 1.6), (28, 50, 1.4), (72, 51, 1.4)):
        pen.oval(rgb(0xC9B48C), x, y, size)
    for x, y, size in ((52, 21, 4.5), (60, 15, 3.4), (44, 14, 2.5), (68, 19, 1.8)):
        pen.oval(rgb(0xCDBFA6), x, y, size)
    pen.face(54, 10, 2.5)


def _inkcap(pen: _Pen) -> None:
    pen.stem(rgb(0xEDEAF2), 50, 13)
    for x, drop in ((29, 66), (35, 58), (66, 60), (71, 70)):
        pen.line(rgb(0x191428), [(x, 52), (x, drop)], 3.6)
    pen.oval(rgb(0x191428), 50, 53, 24, 5)
    pen.dome(rgb(0xB9B4CC), 50, 23, 39)
    for x, y in ((46, 24), (56, 30), (40, 38), (51, 39), (62, 41)):
        pen.line(rgb(0x7B7496), _arc(x, y, 3, 2.5, 10, 170), 1.2)
    pen.face(69, 6, 1.6, -0.6)


def _chanterelle(pen: _Pen) -> None:
    gold = rgb(0xF7B733)
    pen.stem(gold, 55, 14)
    pen.shape(gold, [(15, 32), (85, 32), (70, 46), (63, 64), (36, 64), (30, 46)])
    for x in (24, 36, 50, 64, 76):
        pen.line(rgb(0xCE8618), [(x, 37), (50 + (x - 50) * 0.5, 51)], 1.3)
    for x, y in ((26, 30), (41, 27), (58, 27), (74, 30), (50, 32)):
        pen.oval(rgb(0xFFD466), x, y, 14, 7)
    pen.face(63, 6.5, 3.5, 0.5)


def _morel(pen: _Pen) -> None:
    pen.stem(_CREAM, 58, 15)
    pen.dome(rgb(0xB98A52), 53, 24, 44)
    for row, count in enumerate((1, 2, 3, 4)):
        for index in range(count):
            pen.oval(rgb(0x5E3D22), 50 + 10.5 * (index - (count - 1) / 2), 18 + 9.5 * row, 3.7, 4.6)
    pen.face(69, 7, 2, -0.8)
    pen.line(rgb(0x9A6A1A), _arc(57, 69, 5.6, 5.6, 0, 360), 1.2)


def _fly_agaric(pen: _Pen) -> None:
    pen.stem(rgb(0xFAF3E4), 50, 15)
    pen.dome(rgb(0xE0382E), 46, 39, 31)
    for x, y, size in (
        (50, 23, 4.5),
        (34, 32, 4),
        (66, 30, 4.2),
        (22, 41, 2.6),
        (49, 38, 3.6),
        (77, 40, 3),
    ):
        pen.oval(rgb(0xFFF4DE), x, y, size, size * 0.75)
    pen.face(66, 7, 3, 1.4)


def _armillaria(pen: _Pen) -> None:
    honey = rgb(0xD9962E)
    for x, y in ((22, 62), (78, 60)):
        pen.stem(rgb(0xD9C08C), y, 4.5, x)
        pen.dome(mix(honey, _INK, 0.2), y, 12, 11, x)
    pen.stem(rgb(0xEAD6A6), 48, 16)
    pen.dome(honey, 46, 36, 23)
    pen.shape(rgb(0xFFE27A), [(38, 26), (35, 11), (44, 18), (50, 7), (56, 18), (65, 11), (62, 26)])
    pen.face(63, 7.5, 1, 1.7)
    for x in (40, 45, 50, 55, 60):
        pen.line(_WHITE, [(x, 74), (50 + (x - 50) * 0.6, 90 - abs(x - 50))], 3)


_SITTERS: dict[int, tuple[Callable[[_Pen], None], int]] = {
    1: (_spore, 0x2C6658),
    2: (_button, 0x47703C),
    3: (_puffball, 0x3C6A86),
    4: (_inkcap, 0x55508A),
    5: (_chanterelle, 0x2F5E3E),
    6: (_morel, 0x2C4F5E),
    7: (_fly_agaric, 0x3A2C52),
    8: (_armillaria, 0x4A1F2C),
}


@lru_cache(maxsize=24)
def portrait(level: int, size: int) -> Surface:
    sitter, ground = _SITTERS[level][0], rgb(_SITTERS[level][1])

    def draw(image: Surface) -> None:
        pen = _Pen(image)
        pygame.draw.circle(image, ground, image.get_rect().center, image.width / 2)
        pen.oval(mix(ground, _WHITE, 0.1), 50, 46, 39)
        pen.oval(mix(ground, _INK, 0.45), 50, 87, 26, 6)
        sitter(pen)

    return smooth((size, size), ground, draw)


def app_icon(size: int) -> Surface:
    return portrait(7, size)
