"""The hats that stars unlock. A player's cap has its top at 20, in a square 100 wide."""

from collections.abc import Callable

from game.ui.art.pen import INK, WHITE, Pen, arc
from game.ui.art.theme import rgb

_GOLD = rgb(0xFFD24A)


def _party(pen: Pen) -> None:
    pen.shape(rgb(0xFF5FA2), [(52, 5), *arc(50, 24, 13, 4, 0, 180)])
    for start, end in (((42, 20), (58, 15)), ((47, 12), (55, 10))):
        pen.line(_GOLD, [start, end], 2.6)
    pen.oval(WHITE, 52, 5, 3.6)


def _straw(pen: Pen) -> None:
    straw = rgb(0xF0CD76)
    pen.oval(rgb(0xC99F48), 50, 25, 29, 6)
    pen.oval(straw, 50, 24, 28, 5)
    pen.shape(straw, arc(50, 22, 15, 14, 180, 360))
    pen.line(rgb(0xD9453A), arc(50, 19, 14, 3, 10, 170), 3.6)


def _pirate(pen: Pen) -> None:
    brim = [(20, 27), (26, 15), *arc(50, 17, 17, 12, 190, 350), (74, 15), (80, 27), (50, 30)]
    pen.line(_GOLD, [*brim, brim[0]], 2.4)
    pen.shape(INK, brim)
    pen.oval(WHITE, 50, 15, 4.2)
    for way in (-1, 1):
        pen.line(WHITE, [(50 - 6 * way, 21), (50 + 6 * way, 26)], 1.8)
        pen.oval(INK, 50 + 1.7 * way, 15, 1)


def _wizard(pen: Pen) -> None:
    blue = rgb(0x4A4FD8)
    pen.oval(rgb(0x33379E), 50, 26, 26, 5)
    pen.shape(blue, [(37, 25), (47, 7), (58, 2), (67, 8), (57, 8), (63, 25)])
    for x, y, size in ((47, 19, 2.2), (55, 13, 1.6), (56, 22, 1.3)):
        pen.oval(_GOLD, x, y, size)


def _top(pen: Pen) -> None:
    pen.oval(rgb(0x8B8794), 50, 25, 23, 5.4)
    pen.oval(INK, 50, 24.5, 22, 4.4)
    pen.shape(rgb(0x3A3340), [(37, 24), (35, 4), (65, 4), (63, 24)])
    pen.oval(rgb(0x6B6575), 50, 4, 15, 2.6)
    pen.line(rgb(0xE5484D), arc(50, 19, 12, 2, 10, 170), 4)


def _antlers(pen: Pen) -> None:
    for way in (-1, 1):
        for tine in (((9, 24), (16, 14), (29, 5)), ((14, 16), (11, 5)), ((21, 10), (33, 14))):
            pen.line(_GOLD, [(50 + way * x, y) for x, y in tine], 3.6)


HAT_DRAWINGS: dict[int, Callable[[Pen], None]] = dict(
    enumerate((_party, _straw, _pirate, _wizard, _top, _antlers), 1)
)
