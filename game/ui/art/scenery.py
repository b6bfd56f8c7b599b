"""Things that stand in the forest. Each is given the point where it meets the ground."""

import math
from random import Random

from pygame import Vector2

from game.ui.art.pen import CREAM, INK, WHITE, Pen, arc
from game.ui.art.theme import RGB, mix, rgb

BARK = rgb(0x6B4630)
SUN = rgb(0xFFE27A)
GLOW = rgb(0x9CFFD8)
_VEIN_STEPS = 16
_PETALS = tuple(map(rgb, (0xFFFFFF, 0xFF9EC4, 0xFFE066, 0xC9B2FF)))


def fir(pen: Pen, x: float, y: float, size: float, colour: RGB) -> None:
    pen.line(mix(BARK, colour, 0.65), [(x, y), (x, y - 0.3 * size)], 0.07 * size)
    for tier in range(3):
        foot, reach = y - size * (0.14 + 0.23 * tier), size * (0.33 - 0.075 * tier)
        tip = (x, foot - 0.42 * size)
        pen.shape(mix(colour, WHITE, 0.04 * tier), [(x - reach, foot), tip, (x + reach, foot)])
        pen.shape(mix(colour, INK, 0.18), [(x + 0.25 * reach, foot), tip, (x + reach, foot)])


def oak(pen: Pen, x: float, y: float, size: float, colour: RGB) -> None:
    pen.line(mix(BARK, colour, 0.15), [(x, y), (x, y - 0.5 * size)], 0.13 * size)
    clumps = ((-0.2, 0.5, 0.22), (0.2, 0.5, 0.22), (0, 0.7, 0.28))
    for shade, lift in ((mix(colour, INK, 0.22), 0.0), (colour, 0.04)):
        for east, up, radius in clumps:
            pen.oval(shade, x + (east - lift / 2) * size, y - (up + lift) * size, radius * size)
    pen.oval(mix(colour, WHITE, 0.16), x - 0.09 * size, y - 0.83 * size, 0.11 * size, 0.08 * size)


def great_tree(pen: Pen, x: float, y: float, size: float) -> None:
    """The oldest tree, with threads of light in its roots."""
    bark, leaves = rgb(0x4A3040), rgb(0x2F6B62)
    outline = ((0.4, 0), (0.19, -0.09), (0.12, -0.3), (0.14, -0.55), (0.3, -0.75))
    trunk = [(x + east * size, y + down * size) for east, down in outline]
    pen.shape(bark, [*trunk, *((2 * x - across, down) for across, down in reversed(trunk))])
    for east, height in ((-0.4, 0.42), (-0.15, 0.56), (0.12, 0.36), (0.38, 0.52)):
        vein = []
        for step in range(_VEIN_STEPS + 1):
            down = step / _VEIN_STEPS
            across = east * (0.2 + 0.8 * down**5) + 0.008 * math.sin(9 * down + 20 * east)
            vein.append((x + across * size, y - height * (1 - down) * size))
        pen.line(mix(GLOW, bark, 0.45), vein, 0.007 * size)
    clumps = ((-0.4, 0.68), (0.4, 0.68), (-0.22, 0.8), (0.22, 0.8), (0, 0.88))
    for index, (east, up) in enumerate(clumps):
        shade = mix(mix(leaves, INK, 0.35), leaves, index / 4)
        pen.oval(shade, x + east * size, y - up * size, 0.24 * size, 0.15 * size)
    for east, up in ((-0.45, 0.66), (-0.2, 0.76), (0.05, 0.9), (0.24, 0.78), (0.46, 0.68)):
        pen.oval(SUN, x + east * size, y - up * size, 0.014 * size)


def flower(pen: Pen, x: float, y: float, size: float, random: Random) -> None:
    pen.line(rgb(0x3E8A3C), [(x, y), (x, y - size)], 0.12 * size)
    colour = random.choice(_PETALS)
    for turn in range(0, 360, 72):
        east, south = Vector2(0, -0.26 * size).rotate(turn)
        pen.oval(colour, x + east, y - size + south, 0.19 * size)
    pen.oval(rgb(0xF7A823), x, y - size, 0.15 * size)


def tuft(pen: Pen, x: float, y: float, size: float, colour: RGB) -> None:
    for lean in (-0.45, 0, 0.45):
        tip = (x + lean * size, y - size * (1 - abs(lean) / 2))
        pen.shape(
            colour, [(x + (lean / 2 - 0.14) * size, y), tip, (x + (lean / 2 + 0.14) * size, y)]
        )


def toadstool(pen: Pen, x: float, y: float, size: float, colour: RGB) -> None:
    pen.line(CREAM, [(x, y - 0.1 * size), (x, y - 0.5 * size)], 0.28 * size)
    pen.dome(colour, y - 0.5 * size, 0.5 * size, 0.48 * size, x)


def cloud(pen: Pen, x: float, y: float, size: float, colour: RGB = WHITE) -> None:
    for east, up, radius in ((-0.3, 0.1, 0.17), (0, 0.2, 0.25), (0.3, 0.1, 0.18)):
        pen.oval(colour, x + east * size, y - up * size, radius * size)
    pen.line(colour, [(x - 0.42 * size, y), (x + 0.42 * size, y)], 0.18 * size)


def fence(pen: Pen, x: float, y: float, size: float, posts: int) -> None:
    """From `x` to the right."""
    step = 0.42 * size
    for height in (0.25, 0.62):
        rail = y - height * size
        pen.line(rgb(0xCDB894), [(x, rail), (x + step * (posts - 1), rail)], 0.1 * size)
    picket = ((-0.12, 0), (-0.12, -0.84), (0, -1), (0.12, -0.84), (0.12, 0))
    for post in range(posts):
        middle = x + step * post
        pen.shape(rgb(0xFFF6E0), [(middle + a * size, y + b * size) for a, b in picket])


def windmill(pen: Pen, x: float, y: float, size: float) -> None:
    walls = ((-0.2, 0), (-0.12, -0.6), (0.12, -0.6), (0.2, 0))
    pen.shape(CREAM, [(x + a * size, y + b * size) for a, b in walls])
    pen.shape(BARK, arc(x, y, 0.06 * size, 0.17 * size, 180, 360))
    pen.dome(rgb(0xD9573F), y - 0.6 * size, 0.17 * size, 0.16 * size, x)
    hub = Vector2(x, y - 0.62 * size)
    for turn in range(25, 385, 90):
        arm = Vector2(0.44 * size, 0).rotate(turn)
        side = arm.rotate(90) * 0.26
        sail = (hub + arm * 0.25, hub + arm, hub + arm + side, hub + arm * 0.25 + side * 0.7)
        pen.shape(WHITE, [(point.x, point.y) for point in sail])
        pen.line(BARK, [(hub.x, hub.y), (hub.x + arm.x, hub.y + arm.y)], 0.025 * size)


def pond(pen: Pen, x: float, y: float, size: float, depth: float = 0.42) -> None:
    water = rgb(0x2B2F6B)
    pen.oval(rgb(0x5E7FA8), x, y, 1.04 * size, (depth + 0.035) * size)
    pen.oval(water, x, y, size, depth * size)
    for east, south in ((-0.55, -0.3), (0.3, 0.5), (0.5, -0.35)):
        start = (x + east * size, y + south * depth * size)
        pen.line(mix(water, WHITE, 0.3), [start, (start[0] + 0.2 * size, start[1])], 0.018 * size)
    for east, south in ((-0.62, 0.3), (0.68, 0.12)):
        pad = (x + east * size, y + south * depth * size)
        pen.shape(rgb(0x59B368), [pad, *arc(*pad, 0.15 * size, 0.06 * size, 40, 370)])


def reeds(pen: Pen, x: float, y: float, size: float) -> None:
    for lean, height in ((-0.2, 0.8), (0.02, 1), (0.22, 0.7)):
        tip = (x + lean * size, y - height * size)
        pen.line(rgb(0x4E8F58), [(x + lean * size / 3, y), tip], 0.04 * size)
        pen.oval(BARK, tip[0], tip[1] + 0.08 * size, 0.045 * size, 0.13 * size)


def log(pen: Pen, x: float, y: float, size: float) -> None:
    """Lying down, with its hollow end to the right."""
    radius, middle = 0.2 * size, y - 0.2 * size
    left, right = x - 0.36 * size, x + 0.4 * size
    pen.shape(
        BARK,
        [*arc(left, middle, radius / 2, radius, 90, 270), (right, middle - radius), (right, y)],
    )
    for start, end, height in ((0, 0.4, 0.3), (0.25, 0.6, 0.2), (0.05, 0.3, 0.1)):
        crack = [(left + along * size, y - height * size) for along in (start, end)]
        pen.line(mix(BARK, INK, 0.4), crack, 0.012 * size)
    pen.oval(rgb(0xC89B62), right, middle, 0.62 * radius, radius)
    pen.oval(rgb(0x22141A), right, middle, 0.46 * radius, 0.8 * radius)
    for along, wide in ((0.1, 0.15), (0.45, 0.11)):
        pen.oval(rgb(0x6BAF55), left + along * size, middle - radius, wide * size, 0.035 * size)


def fairy_ring(
    pen: Pen, x: float, y: float, size: float, depth: float = 0.4, gap: float = 0
) -> None:
    """With `gap` it is left open that far to either side of the middle."""
    for east, south in sorted(arc(x, y, size, depth * size, 0, 360)[:-1:2], key=lambda at: at[1]):
        if abs(east - x) >= gap:
            toadstool(pen, east, south, 0.22 * size, rgb(0xF0564E))


def fireflies(pen: Pen, random: Random, count: int, depth: float, colour: RGB = SUN) -> None:
    """Anywhere across the picture, down to `depth`."""
    for _fly in range(count):
        x, y = random.uniform(2, 98), random.uniform(2, depth)
        pen.oval(colour, x, y, random.uniform(0.18, 0.45))
