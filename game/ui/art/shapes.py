"""Panels, discs, glows and icons. Sizes are in pixels."""

import math
from enum import Enum
from functools import lru_cache
from itertools import product

import pygame
from pygame import Surface

from game.ui.art.strokes import OVERSAMPLE, Point, smooth, stroke
from game.ui.art.theme import RGB

_GLOW_DETAIL = 12
_BAND_HEIGHT = 64


class Icon(Enum):
    """Each is drawn as strokes in a square from -1 to 1."""

    LEFT = (((0.25, -0.55), (-0.3, 0), (0.25, 0.55)),)
    RIGHT = (((-0.25, -0.55), (0.3, 0), (-0.25, 0.55)),)
    UP = (((-0.55, 0.25), (0, -0.3), (0.55, 0.25)),)
    DOWN = (((-0.55, -0.25), (0, 0.3), (0.55, -0.25)),)
    FIRST = (((0.5, -0.55), (-0.05, 0), (0.5, 0.55)), ((-0.5, -0.55), (-0.5, 0.55)))
    LAST = (((-0.5, -0.55), (0.05, 0), (-0.5, 0.55)), ((0.5, -0.55), (0.5, 0.55)))
    TICK = (((-0.6, 0.05), (-0.2, 0.45), (0.6, -0.45)),)
    CROSS = (((-0.5, -0.5), (0.5, 0.5)), ((-0.5, 0.5), (0.5, -0.5)))
    LOCK = (
        ((-0.5, 0), (0.5, 0), (0.5, 0.7), (-0.5, 0.7), (-0.5, 0), (0, 0.35), (0.5, 0)),
        ((-0.3, 0), (-0.3, -0.45), (-0.12, -0.65), (0.12, -0.65), (0.3, -0.45), (0.3, 0)),
    )


@lru_cache(maxsize=128)
def _panel_corners(radius: int, fill: RGB | None, line: RGB | None, thickness: float) -> Surface:
    edge = line or fill or (0, 0, 0)

    side = 2 * radius + 1

    def draw(image: Surface) -> None:
        whole = pygame.Rect(0, 0, side * OVERSAMPLE, side * OVERSAMPLE)
        rim = round(thickness * OVERSAMPLE)
        pygame.draw.rect(image, edge, whole, border_radius=radius * OVERSAMPLE)
        inner = whole.inflate(-2 * rim, -2 * rim)
        inner_radius = max(0, radius * OVERSAMPLE - rim)
        pygame.draw.rect(image, fill or (*edge, 0), inner, border_radius=inner_radius)

    quarter = smooth((radius + 1, radius + 1), edge, draw)
    disc = Surface((side, side), pygame.SRCALPHA)
    for is_right, is_low in product((False, True), repeat=2):
        piece = pygame.transform.flip(quarter, is_right, is_low)
        disc.blit(piece, (radius * is_right, radius * is_low), special_flags=pygame.BLEND_RGBA_MAX)
    return disc


@lru_cache(maxsize=48)
def panel(
    size: tuple[int, int], radius: int, fill: RGB | None, line: RGB | None, thickness: float
) -> Surface:
    """A rounded rectangle: a disc, with its middle row and column stretched."""
    radius = max(0, min(radius, (min(size) - 1) // 2))
    corners, image = _panel_corners(radius, fill, line, thickness), Surface(size, pygame.SRCALPHA)

    def spans(length: int) -> tuple[tuple[int, int, int, int], ...]:
        middle = length - 2 * radius
        return (
            (0, radius, 0, radius),
            (radius, 1, radius, middle),
            (radius + 1, radius, radius + middle, radius),
        )

    for from_x, from_w, x, width in spans(size[0]):
        for from_y, from_h, y, height in spans(size[1]):
            if width and height:
                piece = corners.subsurface(from_x, from_y, from_w, from_h)
                pygame.transform.scale(
                    piece, (width, height), image.subsurface(x, y, width, height)
                )
    return image


@lru_cache(maxsize=48)
def panel_bands(
    size: tuple[int, int], radius: int, fill: RGB | None, line: RGB | None, thickness: float
) -> list[tuple[Surface, int]]:
    """A panel as strips, each with its top. A tall one repeats a strip, which saves megabytes."""
    width, height = size
    end = max(radius, math.ceil(thickness)) + 1
    if height <= 2 * (end + _BAND_HEIGHT):
        return [(panel(size, radius, fill, line, thickness), 0)]
    short = panel((width, 2 * end + _BAND_HEIGHT), radius, fill, line, thickness)
    bands = [(short.subsurface(0, 0, width, end), 0)]
    for top in range(end, height - end, _BAND_HEIGHT):
        bands.append((short.subsurface(0, end, width, min(_BAND_HEIGHT, height - end - top)), top))
    bands.append((short.subsurface(0, end + _BAND_HEIGHT, width, end), height - end))
    return bands


@lru_cache(maxsize=1)
def veil(size: tuple[int, int], colour: RGB) -> Surface:
    image = Surface(size, pygame.SRCALPHA)
    image.fill((*colour, 190))
    return image


@lru_cache(maxsize=64)
def ring(radius: int, thickness: float, colour: RGB) -> Surface:
    return _panel_corners(radius, None, colour, thickness)


@lru_cache(maxsize=32)
def _glow_opacities(strength: float) -> bytes:
    span = range(-_GLOW_DETAIL, _GLOW_DETAIL + 1)
    falls = (max(0, 1 - math.hypot(x, y) / _GLOW_DETAIL) ** 2 for y in span for x in span)
    return bytes(round(255 * min(1, strength * fall)) for fall in falls)


@lru_cache(maxsize=256)
def glow(radius: int, colour: RGB, strength: float = 1.0) -> Surface:
    opacities, side = _glow_opacities(strength), 2 * _GLOW_DETAIL + 1
    pixels = bytearray((*colour[::-1], 0)) * len(opacities)
    pixels[3::4] = opacities
    small = pygame.image.frombuffer(pixels, (side, side), "BGRA")
    return pygame.transform.smoothscale(small, (2 * radius + 1, 2 * radius + 1))


@lru_cache(maxsize=64)
def icon(kind: Icon, size: int, colour: RGB) -> Surface:
    def draw(image: Surface) -> None:
        half = image.width / 2
        for line in kind.value:
            stroke(
                image, colour, [(half + x * half, half + y * half) for x, y in line], half * 0.27
            )

    return smooth((size, size), colour, draw)


@lru_cache(maxsize=16)
def star(size: int, colour: RGB, *, filled: bool) -> Surface:
    def draw(image: Surface) -> None:
        half = image.width / 2
        spokes = [(half * (0.42 if i % 2 else 0.86), i * math.pi / 5) for i in range(11)]
        points = [(half + r * math.sin(a), 1.06 * half - r * math.cos(a)) for r, a in spokes]
        if filled:
            pygame.draw.polygon(image, colour, points)
        stroke(image, colour, points, half * 0.14)

    return smooth((size, size), colour, draw)


@lru_cache(maxsize=16)
def outline(points: tuple[Point, ...], width: int, colour: RGB) -> Surface:
    """A closed outline, centred on the origin of its points."""
    reach = math.ceil(max(abs(value) for point in points for value in point)) + width

    def draw(image: Surface) -> None:
        zoom = image.width / (2 * reach)
        corners = [((x + reach) * zoom, (y + reach) * zoom) for x, y in (*points, points[0])]
        stroke(image, colour, corners, width * zoom)

    return smooth((2 * reach, 2 * reach), colour, draw)
