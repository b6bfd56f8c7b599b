"""Where each opponent lives, and the map of the way there. Pictures are 100 units wide."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from random import Random

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.art import scenery
from game.ui.art.pen import INK, WHITE, Pen, arc
from game.ui.art.shapes import panel
from game.ui.art.strokes import Point
from game.ui.art.theme import RGB, mix, rgb

SCENE_DEPTH = 62
MAP_DEPTH = 100
STOPS = {
    1: (18, 85),
    2: (49, 87),
    3: (81, 79),
    4: (66, 56),
    5: (24, 59),
    6: (16, 29),
    7: (46, 28),
    8: (80, 25),
}
SUNNY = (1, 2, 3)
TRAIL_STEPS = 12  # from one stop to the next
_HORIZON = 43
_OVERSAMPLE = 2  # enough for pictures this large
_LANDSCAPE_WIDTH = 2600
_BANDS = 180
_MAP_GROUNDS = tuple(map(rgb, (0x1D1836, 0x233F52, 0x2F6B52, 0x62A552, 0x9ACD62)))  # north first


def _meadow(pen: Pen, random: Random) -> None:
    pen.oval(rgb(0xFFF6C8), 84, 13, 11)
    pen.oval(scenery.SUN, 84, 13, 8)
    scenery.cloud(pen, 18, 16, 20)
    for x in (6, 14, 23, 76, 85, 94):
        scenery.flower(pen, x, random.uniform(50, 60), random.uniform(6, 9), random)


def _garden(pen: Pen, random: Random) -> None:
    scenery.cloud(pen, 78, 13, 18)
    scenery.oak(pen, 12, 45, 38, rgb(0x5DAE52))
    for x in (2, 70):
        scenery.fence(pen, x, 48, 14, 6)
    for x in (8, 19, 81, 92):
        scenery.flower(pen, x, random.uniform(55, 60), 7, random)


def _hill(pen: Pen, _random: Random) -> None:
    scenery.cloud(pen, 20, 13, 22)
    scenery.windmill(pen, 83, 46, 35)
    for x, y in ((4, 26), (10, 34)):
        pen.line(WHITE, [(x, y), *arc(x + 14, y - 2.2, 2.2, 2.2, 90, -180)], 0.6)


def _pond(pen: Pen, random: Random) -> None:
    pen.oval(rgb(0xF3EEDC), 18, 14, 6)
    scenery.fireflies(pen, random, 14, 28, WHITE)
    scenery.pond(pen, 50, 54, 47, 0.17)
    pen.oval(rgb(0x59B368), 50, 56, 17, 3.8)
    for x in (7, 15, 90):
        scenery.reeds(pen, x, 53, random.uniform(18, 25))


def _grove(pen: Pen, random: Random) -> None:
    for x, size, colour in (
        (27, 34, 0xE08A2E),
        (74, 36, 0xD9702E),
        (7, 50, 0xF5C13D),
        (93, 52, 0xF7B033),
    ):
        scenery.oak(pen, x, 38 + size / 4, size, rgb(colour))
    for _leaf in range(22):
        pen.oval(rgb(0xFFD45E), random.uniform(2, 98), random.uniform(48, 61), 1.5, 0.6)


def _log(pen: Pen, random: Random) -> None:
    for x, size in ((30, 34), (72, 38), (10, 46), (92, 48)):
        scenery.fir(pen, x, 46, size, rgb(0x24564E))
    scenery.log(pen, 50, 53, 72)
    for x in (6, 93):
        scenery.tuft(pen, x, 60, 9, rgb(0x57A060))
    scenery.fireflies(pen, random, 10, 24)


def _ring(pen: Pen, random: Random) -> None:
    pen.shape(rgb(0xFFF3C4), [*arc(82, 13, 7, 7, 60, 300), *arc(85.5, 13, 5, 6, 270, 90)])
    for x, size in ((6, 42), (20, 30), (95, 32)):
        scenery.fir(pen, x, 46, size, rgb(0x2B2A5C))
    pen.oval(rgb(0x5A6FA0), 50, 53, 33, 6)
    scenery.fairy_ring(pen, 50, 53, 38, 0.19, gap=12)
    scenery.fireflies(pen, random, 30, 42, rgb(0xFFC8F0))


def _heart(pen: Pen, random: Random) -> None:
    for x, size in ((3, 44), (16, 32), (85, 34), (98, 46)):
        scenery.fir(pen, x, 46, size, rgb(0x1C2C3C))
    scenery.great_tree(pen, 50, 52, 60)
    for x, y in ((4, 58), (9, 61), (92, 61), (96, 58)):
        scenery.toadstool(pen, x, y, 5, scenery.GLOW)
    scenery.fireflies(pen, random, 26, 50)


# What stands there, the sky overhead and at the horizon, and the ground.
_PLACES: dict[int, tuple[Callable[[Pen, Random], None], int, int, int]] = {
    1: (_meadow, 0x5DB8F0, 0xD2F0FF, 0x86C95A),
    2: (_garden, 0x6FB7E8, 0xFFF0D2, 0x6FB552),
    3: (_hill, 0x3F8FD6, 0xA8D8F2, 0x74B868),
    4: (_pond, 0x34357A, 0xC08FB8, 0x3C6B5C),
    5: (_grove, 0x6B4A7A, 0xF5A860, 0x7A5A30),
    6: (_log, 0x17383F, 0x5C9A88, 0x2F5E42),
    7: (_ring, 0x191440, 0x6B4699, 0x33406B),
    8: (_heart, 0x120E24, 0x5A2A4A, 0x262A40),
}


def _paint_place(place: int, pen: Pen) -> None:
    furnish, *codes = _PLACES[place]
    overhead, low, ground = map(rgb, codes)
    _wash(pen, (overhead, low), _HORIZON + 6)
    pen.oval(mix(ground, low, 0.45), 20, _HORIZON + 8, 46, 14)
    pen.oval(mix(ground, low, 0.25), 84, _HORIZON + 8, 44, 12)
    pen.oval(ground, 50, _HORIZON + 20, 90, 21)
    furnish(pen, Random(place))


def light_of(place: int) -> RGB:
    """The tint that the place gives to a board."""
    _furnish, _overhead, low, ground = _PLACES[place]
    return mix(rgb(ground), rgb(low), 0.35)


@lru_cache(maxsize=2)
def scene(place: int, width: int, corner: int) -> Surface:
    return _picture(width, SCENE_DEPTH, corner, partial(_paint_place, place))


@lru_cache(maxsize=1)
def landscape(place: int, size: tuple[int, int], haze: float, air: RGB) -> Surface:
    """It fills a window. `haze` is how far it fades into the air, so that words can stand on it."""
    width = math.ceil(max(size[0], size[1] * 100 / SCENE_DEPTH))
    whole = Surface((_LANDSCAPE_WIDTH, _LANDSCAPE_WIDTH * SCENE_DEPTH // 100))
    _paint_place(place, Pen(whole))
    seen = Rect((0, 0), [int(length * whole.width / width) for length in size])
    seen = seen.move_to(midbottom=whole.get_rect().midbottom).clip(whole.get_rect())
    image = pygame.transform.smoothscale(whole.subsurface(seen), size)
    image.fill(mix(WHITE, (0, 0, 0), haze), special_flags=pygame.BLEND_RGB_MULT)
    image.fill(mix((0, 0, 0), air, haze), special_flags=pygame.BLEND_RGB_ADD)
    return image


@lru_cache(maxsize=1)
def trail() -> list[Point]:
    """A smooth way through the stops, with `TRAIL_STEPS` points to each."""
    stops = [Vector2(stop) for stop in STOPS.values()]
    padded = [stops[0], *stops, stops[-1]]
    points = []
    for index in range(len(stops) - 1):
        before, start, end, after = padded[index : index + 4]
        handles = [start, start + (end - before) / 4, end - (after - start) / 4, end]
        for step in range(TRAIL_STEPS):
            curve = handles
            while len(curve) > 1:
                curve = [a.lerp(b, step / TRAIL_STEPS) for a, b in pairwise(curve)]
            points.append((curve[0].x, curve[0].y))
    return [*points, STOPS[max(STOPS)]]


@lru_cache(maxsize=1)
def forest_map(width: int, corner: int) -> Surface:
    return _picture(width, MAP_DEPTH, corner, _paint_map)


# Where each landmark stands, and the room that the trees leave it.
_CLEARINGS = (
    (10, 74, 7),
    (35, 78, 6),
    (55, 78, 5),
    (93, 91, 7),
    (72, 92, 6),
    (86, 57, 12),
    (47, 45, 9),
    (8, 62, 7),
    (33, 51, 5),
    (17, 17, 11),
    (46, 13, 11),
    (80, 14, 15),
)


def _paint_map(pen: Pen) -> None:
    random = Random(5)
    _wash(pen, _MAP_GROUNDS, MAP_DEPTH)
    for _blade in range(90):
        x, y = random.uniform(0, 100), random.uniform(0, MAP_DEPTH)
        scenery.tuft(pen, x, y, 1.6, mix(_ground_at(y), WHITE, 0.13))
    for width, sand in ((5.4, 0.0), (4.2, 0.62)):
        for start, end in pairwise(trail()):
            ground = mix(_ground_at(start[1]), INK, 0.18)
            pen.line(mix(ground, rgb(0xEBD3A0), sand * (0.5 + start[1] / 110)), [start, end], width)
    for x, y in sorted(_tree_places(random), key=lambda at: at[1]):
        _plant(pen, x, y, random)
    _paint_landmarks(pen, random)
    scenery.fireflies(pen, random, 46, 40)


def _tree_places(random: Random) -> list[Point]:
    taken: list[tuple[float, float, float]] = list(_CLEARINGS)
    taken += [(x, y + 2, 11) for x, y in STOPS.values()]
    taken += [(x, y + 3, 6.5) for x, y in trail()]
    places = []
    for _attempt in range(900):
        at = (random.uniform(-1, 101), random.uniform(3, MAP_DEPTH + 4))
        if all(math.dist(at, (x, y)) > room for x, y, room in taken):
            places.append(at)
            taken.append((*at, 3.4 + at[1] / 30))
    return places


def _plant(pen: Pen, x: float, y: float, random: Random) -> None:
    """Flowers in the south give way to oaks, and those to firs."""
    southness = y + random.uniform(-8, 8)
    leaves = mix(_ground_at(y), rgb(0x1F7A5A), random.uniform(0.3, 0.6))
    if southness > 80:
        scenery.flower(pen, x, y - 2, 2.8, random)
    elif southness > 50:
        scenery.oak(pen, x, y, random.uniform(7, 9), leaves)
    else:
        scenery.fir(pen, x, y, random.uniform(8, 11), leaves)


def _paint_landmarks(pen: Pen, random: Random) -> None:
    for x, y in ((5, 77), (9, 74), (4, 91), (25, 95), (26, 79), (7, 97), (60, 96)):
        scenery.flower(pen, x, y, 3.4, random)
    for x in (35, 55):
        scenery.fence(pen, x, 80, 5, 5)
    pen.shape(rgb(0x7DBB5C), arc(93, 99, 15, 7, 180, 360))
    scenery.windmill(pen, 93, 95, 15)
    scenery.pond(pen, 87, 55, 11)
    scenery.reeds(pen, 96, 55, 7)
    for x, y, colour in (
        (36, 51, 0xF7B033),
        (5, 61, 0xE08A2E),
        (10, 68, 0xF5C13D),
        (43, 50, 0xE9902E),
    ):
        scenery.oak(pen, x, y, 11, rgb(colour))
    scenery.log(pen, 16, 20, 20)
    scenery.fairy_ring(pen, 46, 14, 10)
    scenery.great_tree(pen, 80, 21, 21)


def _ground_at(y: float) -> RGB:
    return _between(_MAP_GROUNDS, y / MAP_DEPTH)


def _between(colours: tuple[RGB, ...], share: float) -> RGB:
    along = min(max(share, 0), 0.999) * (len(colours) - 1)
    return mix(colours[int(along)], colours[int(along) + 1], along % 1)


def _wash(pen: Pen, colours: tuple[RGB, ...], depth: float) -> None:
    for band in range(_BANDS):
        top, foot = depth * band / _BANDS, depth * (band + 2) / _BANDS
        pen.shape(_between(colours, band / _BANDS), [(0, top), (100, top), (100, foot), (0, foot)])


def _picture(width: int, depth: float, corner: int, paint: Callable[[Pen], None]) -> Surface:
    size = (width, round(width * depth / 100))
    large = Surface((size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE), pygame.SRCALPHA)
    paint(Pen(large))
    image = pygame.transform.smoothscale(large, size)
    image.blit(panel(size, corner, WHITE, None, 1), special_flags=pygame.BLEND_RGBA_MULT)
    return image
