"""The eight opponents, and the mushrooms that players choose. Each fills a square 100 wide."""

from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import Surface

from game.rules import Colour
from game.ui.art.hats import HAT_DRAWINGS
from game.ui.art.pen import CREAM, INK, WHITE, Pen, arc
from game.ui.art.poses import FLOOR, PosedPen
from game.ui.art.strokes import smooth
from game.ui.art.theme import RGB, mix, rgb
from game.words.mood import Mood

COLOUR_MUSHROOMS = {Colour.BLACK: 4, Colour.WHITE: 3}  # for a player whose own is not known
_CLOSE_UP = 2.2
_FACE_AT = 0.67  # of a player's mushroom, from the top
_GOLD = rgb(0xFFD24A)


def _spore(pen: PosedPen) -> None:
    pen.line(rgb(0xE6FFF0), [(50, 40), (50, 30), (53, 24)], 2.6)
    pen.dome(rgb(0xF7B733), 25, 9, 9, 54)
    for x, y, size in ((22, 42, 2.2), (79, 46, 2.8), (72, 30, 1.6), (29, 28, 1.5)):
        pen.oval(rgb(0xE6FFF0), x, y, size)
    pen.ball(rgb(0xBDF5D8), 50, 63, 25, 25)
    pen.face(61, 8.5, 4)


def _button(pen: PosedPen) -> None:
    pen.stem(CREAM, 55, 17)
    pen.dome(rgb(0xE3C9A4), 50, 31, 30)
    pen.face(66, 7, 4.5)


def _puffball(pen: PosedPen) -> None:
    pen.stem(CREAM, 70, 13)
    pen.ball(rgb(0xF6F0E0), 50, 54, 30, 27)
    for x, y, size in ((36, 38, 1.6), (50, 34, 1.8), (63, 39, 1.6), (28, 50, 1.4), (72, 51, 1.4)):
        pen.oval(rgb(0xC9B48C), x, y, size)
    for x, y, size in ((52, 21, 4.5), (60, 15, 3.4), (44, 14, 2.5), (68, 19, 1.8)):
        pen.oval(rgb(0xCDBFA6), x, y, size)
    pen.face(54, 10, 2.5)


def _inkcap(pen: PosedPen) -> None:
    pen.stem(rgb(0xEDEAF2), 50, 13)
    for x, drop in ((29, 66), (35, 58), (66, 60), (71, 70)):
        pen.line(rgb(0x191428), [(x, 52), (x, drop)], 3.6)
    pen.oval(rgb(0x191428), 50, 53, 24, 5)
    pen.dome(rgb(0xB9B4CC), 50, 23, 39)
    for x, y in ((46, 24), (56, 30), (40, 38), (51, 39), (62, 41)):
        pen.line(rgb(0x7B7496), arc(x, y, 3, 2.5, 10, 170), 1.2)
    pen.face(69, 6, 1.6, -0.6)


def _chanterelle(pen: PosedPen) -> None:
    gold = rgb(0xF7B733)
    pen.stem(gold, 55, 14)
    pen.shape(gold, [(15, 32), (85, 32), (70, 46), (63, 64), (36, 64), (30, 46)])
    for x in (24, 36, 50, 64, 76):
        pen.line(rgb(0xCE8618), [(x, 37), (50 + (x - 50) * 0.5, 51)], 1.3)
    for x, y in ((26, 30), (41, 27), (58, 27), (74, 30), (50, 32)):
        pen.oval(rgb(0xFFD466), x, y, 14, 7)
    pen.face(63, 6.5, 3.5, 0.5)


def _morel(pen: PosedPen) -> None:
    pen.stem(CREAM, 58, 15)
    pen.dome(rgb(0xB98A52), 53, 24, 44)
    for row, count in enumerate((1, 2, 3, 4)):
        for index in range(count):
            pen.oval(rgb(0x5E3D22), 50 + 10.5 * (index - (count - 1) / 2), 18 + 9.5 * row, 3.7, 4.6)
    pen.face(69, 7, 2, -0.8)
    pen.line(rgb(0x9A6A1A), arc(57, 69, 5.6, 5.6, 0, 360), 1.2)


def _fly_agaric(pen: PosedPen) -> None:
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


def _armillaria(pen: PosedPen) -> None:
    honey = rgb(0xD9962E)
    for x, y in ((22, 62), (78, 60)):
        pen.stem(rgb(0xD9C08C), y, 4.5, x)
        pen.dome(mix(honey, INK, 0.2), y, 12, 11, x)
    pen.stem(rgb(0xEAD6A6), 48, 16)
    pen.dome(honey, 46, 36, 23)
    pen.shape(rgb(0xFFE27A), [(38, 26), (35, 11), (44, 18), (50, 7), (56, 18), (65, 11), (62, 26)])
    pen.face(62, 7.5, 1, 1.7)
    for x in (40, 45, 50, 55, 60):
        pen.line(WHITE, [(x, 77), (50 + (x - 50) * 0.6, 91 - abs(x - 50))], 3)


_OPPONENTS: dict[int, tuple[Callable[[PosedPen], None], int]] = {
    1: (_spore, 0x2C6658),
    2: (_button, 0x47703C),
    3: (_puffball, 0x3C6A86),
    4: (_inkcap, 0x55508A),
    5: (_chanterelle, 0x2F5E3E),
    6: (_morel, 0x2C4F5E),
    7: (_fly_agaric, 0x3A2C52),
    8: (_armillaria, 0x4A1F2C),
}


def _spots(pen: PosedPen, colour: RGB) -> None:
    for x, y, size in ((52, 28, 5), (33, 39, 4), (68, 39, 4.4), (50, 43, 2.6)):
        pen.oval(colour, x, y, size, size * 0.8)


def _stripes(pen: PosedPen, colour: RGB) -> None:
    for y, wide in ((31, 19), (41, 27)):
        pen.line(colour, arc(50, y, wide, 3, 10, 170), 3)


def _flower(pen: PosedPen, colour: RGB) -> None:
    for x, y in arc(66, 32, 6, 6, 0, 360)[:-1:4]:
        pen.oval(colour, x, y, 3.6)
    pen.oval(_GOLD, 66, 32, 3.8)


def _sprout(pen: PosedPen, colour: RGB) -> None:
    pen.line(colour, [(50, 24), (51, 16)], 2.2)
    pen.oval(colour, 44, 14, 7, 3.4)
    pen.oval(colour, 58, 12, 7.5, 3.8)


def _bolt(pen: PosedPen, colour: RGB) -> None:
    pen.shape(colour, [(56, 23), (41, 38), (49, 38), (45, 49), (61, 33), (52, 33)])


def _heart(pen: PosedPen, colour: RGB) -> None:
    pen.shape(colour, [*arc(45, 33, 5, 5, 140, 360), *arc(55, 33, 5, 5, 180, 400), (50, 46)])


def _moon(pen: PosedPen, colour: RGB) -> None:
    pen.shape(colour, [*arc(50, 35, 9, 9, 60, 300), *arc(55, 35, 7, 7.8, 270, 90)])
    for x, y in ((63, 32), (69, 42), (31, 42)):
        pen.oval(colour, x, y, 1.6)


def _ears(pen: PosedPen, colour: RGB) -> None:
    for x in (29, 71):
        pen.oval(mix(colour, INK, 0.55), x, 25, 8.5)
        pen.oval(colour, x, 25, 4.8)


# A player's cap, the mark on it, the mark's colour, and the ground behind.
_PLAYERS = (
    (0x4C9BF0, _spots, 0xEAF6FF, 0x27496E),
    (0xF583B4, _flower, 0xFFFFFF, 0x6B3358),
    (0x63C45A, _sprout, 0xB8F07A, 0x2A5540),
    (0xFF8A3C, _stripes, 0xFFF0D0, 0x6A3A2C),
    (0x8F6BEA, _moon, 0xFFF0A8, 0x33306B),
    (0x22BDB4, _bolt, 0xFFF27A, 0x1D5260),
    (0xE5484D, _heart, 0xFFE6EA, 0x5E2A3C),
    (0xA9744A, _ears, 0xF0C9A0, 0x4C5530),
)


def _player(mushroom: int, hat: int, pen: PosedPen) -> None:
    cap, mark, mark_colour, _ground = _PLAYERS[mushroom]
    pen.stem(CREAM, 56, 16)
    pen.dome(rgb(cap), 51, 35, 31)
    mark(pen, rgb(mark_colour))
    pen.face(68, 7.5, 3.6)
    if hat:
        HAT_DRAWINGS[hat](pen)


def _picture(
    paint: Callable[[PosedPen], None],
    ground: RGB | None,
    size: int,
    mood: Mood,
    *,
    is_blinking: bool,
) -> Surface:
    def draw(image: Surface) -> None:
        if ground:
            pen = Pen(image)
            pygame.draw.circle(image, ground, image.get_rect().center, image.width / 2)
            pen.oval(mix(ground, WHITE, 0.1), 50, 46, 39)
            pen.oval(mix(ground, INK, 0.45), 50, FLOOR - 1, 26, 6)
        paint(PosedPen(image, mood, is_blinking=is_blinking))

    return smooth((size, size), ground or INK, draw)


@lru_cache(maxsize=32)
def portrait(
    level: int,
    size: int,
    mood: Mood = Mood.CALM,
    *,
    is_blinking: bool = False,
    is_framed: bool = True,
) -> Surface:
    paint, ground = _OPPONENTS[level]
    return _picture(paint, rgb(ground) if is_framed else None, size, mood, is_blinking=is_blinking)


@lru_cache(maxsize=48)
def avatar(
    mushroom: int,
    size: int,
    mood: Mood = Mood.CALM,
    *,
    is_blinking: bool = False,
    is_framed: bool = True,
    hat: int = 0,
) -> Surface:
    ground = rgb(_PLAYERS[mushroom][-1]) if is_framed else None
    return _picture(partial(_player, mushroom, hat), ground, size, mood, is_blinking=is_blinking)


@lru_cache(maxsize=32)
def close_up(mushroom: int, size: int, mood: Mood) -> Surface:
    """Just the face, in a disc, so that its mood can be read when it is small."""
    whole = avatar(mushroom, round(size * _CLOSE_UP), mood)
    image = Surface((size, size), pygame.SRCALPHA)
    pygame.draw.aacircle(image, WHITE, (size / 2, size / 2), size / 2 - 1)
    corner = (size - whole.width) / 2, size / 2 - _FACE_AT * whole.height
    image.blit(whole, corner, special_flags=pygame.BLEND_RGBA_MULT)
    return image


@lru_cache(maxsize=16)
def silhouette(level: int, size: int, colour: RGB) -> Surface:
    """The dark shape that stands for an opponent who has not been met."""
    image = portrait(level, size, is_framed=False).copy()
    image.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    image.fill((*colour, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return image


@lru_cache(maxsize=4)
def crown(size: int) -> Surface:
    def draw(image: Surface) -> None:
        pen = Pen(image)
        points = [(20, 78), (10, 32), (33, 52), (50, 20), (67, 52), (90, 32), (80, 78), (20, 78)]
        pen.line(rgb(0x9A6410), points, 7)
        pen.shape(_GOLD, points)
        pen.line(rgb(0xE8A21E), [(24, 72), (76, 72)], 7)
        for x, y in points[1:6:2]:
            pen.ball(rgb(0xFF7A8A), x, y, 7, 7)

    return smooth((size, size), _GOLD, draw)


def app_icon(size: int) -> Surface:
    return portrait(7, size)
