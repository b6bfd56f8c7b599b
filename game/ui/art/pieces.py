"""Cells and mushroom caps. `radius` is a cell's, centre to corner, in pixels."""

import math
from functools import lru_cache
from random import Random

import numpy as np
import pygame
from pygame import Surface

from game.rules import Colour
from game.ui.art.fields import blend, grid, hexagon_distance, inside, to_surface
from game.ui.art.theme import RGB, Theme, mix

VARIANTS = 3
CAP_SHARE = 0.66  # of a cell's radius


def cell_grid(radius: float) -> tuple[np.ndarray, np.ndarray]:
    return grid(2 * math.ceil(0.87 * radius) + 2, 2 * math.ceil(radius) + 2)


@lru_cache(maxsize=32)
def tile(radius: int, colour: RGB, variant: int, *, mossy: bool) -> Surface:
    x, y = cell_grid(radius)
    distance = hexagon_distance(x, y, radius * 0.955)
    edge = np.clip(1 + distance / (0.22 * radius), 0, 1) ** 2
    light = 1 - 0.05 * y / radius + edge * (-0.1 - 0.24 * y / radius) * (1 if mossy else 0.3)
    if mossy:
        u, v = x / radius + 3 * variant, y / radius - 2 * variant
        light = (
            light
            + 0.035 * np.sin(4 * u + 2 * np.sin(5 * v)) * np.cos(3 * v + u)
            + 0.025 * (variant - 1)
        )
        light = light + 0.03 * np.sin(23 * u + 4 * np.sin(9 * v)) * np.sin(
            19 * v + 3 * np.cos(11 * u)
        )
    return to_surface(np.asarray(colour, np.float32) * light[..., None], inside(distance))


@lru_cache(maxsize=32)
def hexagon(radius: int, colour: RGB, thickness: float = 0, fill: float = 1.0) -> Surface:
    """An outline of this thickness, round a filling of this opacity."""
    x, y = cell_grid(radius)
    distance = hexagon_distance(x, y, radius)
    return to_surface(colour, inside(distance) - (1 - fill) * inside(distance + thickness))


@lru_cache(maxsize=32)
def owner_mark(radius: int, owner: Colour | None, colour: RGB) -> Surface:
    """A diamond for Black, a ring for White, a bar for nobody: colour is never the only sign."""
    x, y = grid(radius + 2, radius + 2)
    if owner is Colour.BLACK:
        distance = (np.abs(x) + np.abs(y) - 0.25 * radius) * 0.71
    elif owner is Colour.WHITE:
        distance = np.abs(np.hypot(x, y) - 0.18 * radius) - 0.045 * radius
    else:
        distance = np.hypot(np.maximum(np.abs(x) - 0.14 * radius, 0), y) - 0.04 * radius
    return to_surface(colour, inside(distance))


@lru_cache(maxsize=48)
def cap(size: int, theme: Theme, colour: Colour, variant: int = 0) -> Surface:
    """A mushroom from above, `size` pixels from its centre to its rim, with its shadow."""
    palette, random, is_black = (
        theme.palette(colour),
        Random(variant),
        colour is Colour.BLACK,
    )
    x, y = grid(2 * math.ceil(1.25 * size), 2 * math.ceil(1.25 * size))
    angle, span = np.arctan2(y, x), np.hypot(x, y)
    rim = size * (1 + 0.007 * np.sin(11 * angle + variant) + 0.008 * np.sin(3 * angle + variant))
    out = np.minimum(span / rim, 1)
    height = np.sqrt(1 - 0.92 * out * out)
    lit = np.clip(0.78 * height - (0.36 * x + 0.5 * y) / size, 0, 1)
    shade = mix(palette.cap, (0, 0, 0), 0.6) if is_black else mix(palette.cap, palette.spots, 0.5)
    skin = blend(shade, palette.cap, lit**0.6)
    pleats = (0.5 + 0.5 * np.sin(22 * angle + 0.8 * np.sin(5 * angle))) ** 2 * out**3
    skin = blend(skin, palette.spots, pleats * (0.3 if is_black else 0.42))
    skin = blend(skin, mix(palette.cap, (255, 255, 255), 0.26 if is_black else 1), lit**7 * 0.85)
    if not is_black:  # a parasol's darker crown; the black cap has glowing spots instead
        crown = np.exp(-(((x + 0.04 * size) ** 2 + (y + 0.07 * size) ** 2) / (0.24 * size) ** 2))
        skin = blend(skin, palette.spots, 0.7 * crown)
    for index in range(7):
        turn = 2.4 * index + random.uniform(0, 0.6) + variant
        far = size * (0.16 + 0.085 * index if is_black else 0.36 + 0.03 * index)
        spot = np.hypot(x - far * math.cos(turn), y - far * math.sin(turn))
        cover = inside(spot - size * random.uniform(0.06, 0.12) * (1 if is_black else 0.4))
        skin = blend(skin, palette.spots, cover * (0.3 + 0.55 * lit if is_black else 0.5))
    edge = palette.spots if is_black or (theme.is_lush and not theme.is_sunlit) else theme.gap
    hem = max(1.8, 0.1 * size) if is_black and not theme.is_sunlit else max(1.1, 0.05 * size)
    skin = blend(skin, edge, (1 - inside(span - rim + hem)) * 0.85)
    body = inside(span - rim)
    shadow = 0.5 * inside(np.hypot(x - 0.03 * size, y - 0.11 * size) - 0.98 * size, 0.3 * size)
    alpha = body + shadow * (1 - body)
    return to_surface(skin * (body / np.maximum(alpha, 1e-3))[..., None], alpha)


@lru_cache(maxsize=16)
def sketch(size: int, theme: Theme, colour: Colour) -> Surface:
    """A stone that was never played: small and flat, in a dashed ring of the size of a cap."""
    x, y = grid(2 * size + 4, 2 * size + 4)
    span, width = np.hypot(x, y), max(1.2, 0.11 * size)
    dashes = np.clip(3 * np.sin(8 * np.arctan2(y, x)) + 1, 0, 1)
    ring = inside(np.abs(span - size + width / 2) - width / 2) * dashes
    palette, body = theme.palette(colour), 0.64 * size
    is_faint = (colour is Colour.WHITE) == theme.is_sunlit
    edge = theme.on_cell(colour) if is_faint else palette.cap
    skin = blend(edge, palette.cap, inside(span - body + width))
    return to_surface(skin, np.maximum(inside(span - body), ring))


@lru_cache(maxsize=256)
def scaled(image: Surface, twentieths: int) -> Surface:
    return pygame.transform.smoothscale_by(image, max(1, twentieths) / 20)


@lru_cache(maxsize=8)
def outlined(image: Surface, colour: RGB) -> Surface:
    """With a thick edge, so that it reads over anything."""
    width = max(1, image.height // 16)
    shadow = image.copy()
    shadow.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    shadow.fill((*colour, 0), special_flags=pygame.BLEND_RGBA_ADD)
    whole = Surface((image.width + 2 * width, image.height + 2 * width), pygame.SRCALPHA)
    whole.fill((*colour, 0))
    for angle in range(0, 360, 30):
        whole.blit(shadow, pygame.Vector2(width, 0).rotate(angle) + pygame.Vector2(width + 0.5))
    whole.blit(image, (width, width))
    return whole
