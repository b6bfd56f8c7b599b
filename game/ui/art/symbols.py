"""Small signs for the menus, in one colour."""

from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache

from pygame import Surface, Vector2

from game.ui.art.pen import Pen, arc
from game.ui.art.strokes import smooth
from game.ui.art.theme import RGB

_WIDTH = 9


class Symbol(Enum):
    PLUS = auto()
    GEAR = auto()
    POWER = auto()
    PLAY = auto()
    LETTER = auto()
    SUN = auto()
    BOOK = auto()
    LENS = auto()
    PIECE = auto()
    SPROUT = auto()


def _spokes(pen: Pen, colour: RGB, near: float, far: float, width: float) -> None:
    for turn in range(0, 360, 45):
        way = Vector2(1, 0).rotate(turn)
        pen.line(colour, [(50 + way.x * reach, 50 + way.y * reach) for reach in (near, far)], width)


def _plus(pen: Pen, colour: RGB) -> None:
    pen.line(colour, [(50, 14), (50, 86)], 14)
    pen.line(colour, [(14, 50), (86, 50)], 14)


def _gear(pen: Pen, colour: RGB) -> None:
    pen.line(colour, arc(50, 50, 23, 23, 0, 360), 18)
    _spokes(pen, colour, 30, 37, 16)


def _power(pen: Pen, colour: RGB) -> None:
    pen.line(colour, arc(50, 54, 33, 33, -52, 232), 12)
    pen.line(colour, [(50, 12), (50, 48)], 12)


def _play(pen: Pen, colour: RGB) -> None:
    corners = [(32, 22), (78, 50), (32, 78), (32, 22)]
    pen.shape(colour, corners)
    pen.line(colour, corners, _WIDTH)


def _letter(pen: Pen, colour: RGB) -> None:
    pen.line(colour, [(12, 24), (88, 24), (88, 76), (12, 76), (12, 24), (50, 55), (88, 24)], _WIDTH)


def _sun(pen: Pen, colour: RGB) -> None:
    pen.oval(colour, 50, 50, 20)
    _spokes(pen, colour, 32, 43, _WIDTH)


def _book(pen: Pen, colour: RGB) -> None:
    for way in (-1, 1):
        leaf = ((0, 30), (16, 21), (40, 21), (40, 72), (16, 72), (0, 82), (0, 30))
        pen.line(colour, [(50 + way * x, y) for x, y in leaf], _WIDTH)


def _lens(pen: Pen, colour: RGB) -> None:
    pen.line(colour, arc(42, 42, 27, 27, 0, 360), _WIDTH)
    pen.line(colour, [(64, 64), (85, 85)], 14)


def _piece(pen: Pen, colour: RGB) -> None:
    outline = [(14, 32), *arc(42, 21, 12, 12, 115, 425), (70, 32)]
    outline += [*arc(81, 60, 12, 12, 205, 515), (70, 88), (14, 88)]
    pen.shape(colour, [*outline, *arc(24, 60, 11, 11, 150, -150)])


def _sprout(pen: Pen, colour: RGB) -> None:
    pen.line(colour, [(26, 88), (74, 88), (50, 88), (50, 44)], _WIDTH)
    pen.shape(colour, [*arc(10, 60, 40, 32, 270, 360), *arc(50, 28, 40, 32, 90, 180)])
    pen.shape(colour, [*arc(92, 48, 42, 36, 180, 270), *arc(50, 12, 42, 36, 0, 90)])


_DRAWINGS: dict[Symbol, Callable[[Pen, RGB], None]] = {
    Symbol.PLUS: _plus,
    Symbol.GEAR: _gear,
    Symbol.POWER: _power,
    Symbol.PLAY: _play,
    Symbol.LETTER: _letter,
    Symbol.SUN: _sun,
    Symbol.BOOK: _book,
    Symbol.LENS: _lens,
    Symbol.PIECE: _piece,
    Symbol.SPROUT: _sprout,
}


@lru_cache(maxsize=32)
def symbol(kind: Symbol, size: int, colour: RGB) -> Surface:
    return smooth((size, size), colour, lambda image: _DRAWINGS[kind](Pen(image), colour))
