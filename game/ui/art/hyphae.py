"""The fungus's threads. `radius` is a cell's, centre to corner, in pixels.

A pattern is a list of strands, measured in radii, so that it is the same at every size.
"""

import math
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.ui.art.fields import Field, grid, to_surface
from game.ui.art.theme import RGB

LINK_VARIANTS = 2
GROWTH_STEPS = 6
_OVERSAMPLE = 3
_STEP = 0.05  # the length of a straight piece of a strand
_FINEST = 0.016


class Strand(NamedTuple):
    points: list[Vector2]
    width: float
    strength: float


def branch(
    random: Random, start: Vector2, heading: float, length: float, width: float
) -> list[Strand]:
    """A hypha that wanders, thins and forks."""
    points, forks = [start], []
    curl = random.uniform(-6, 6)
    side = random.choice((-1, 1))
    steps = max(2, round(length / _STEP))
    for step in range(1, steps + 1):
        heading += curl + random.uniform(-16, 16)
        points.append(points[-1] + Vector2(_STEP, 0).rotate(heading))
        left = (steps - step) * _STEP
        if left > 2 * _STEP and random.random() < 0.4:
            side = -side
            turned = heading + side * random.uniform(30, 55)
            forks += branch(random, points[-1], turned, 0.8 * left, 0.7 * width)
    middle = len(points) // 2
    strength = min(1.0, 0.4 + 16 * width)
    base = Strand(points[: middle + 1], width, strength)
    tip = Strand(points[middle:], 0.6 * width, 0.8 * strength)
    return [*forks, tip, base]


def coverage(strands: list[Strand], size: tuple[int, int], radius: int, turn: float = 0) -> Field:
    """How much of each pixel the strands cover, with their origin at the centre."""
    large = Surface((size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE), depth=32)
    zoom = radius * _OVERSAMPLE
    centre = Vector2(large.size) / 2
    for points, width, strength in sorted(strands, key=lambda strand: strand.strength):
        grey = (round(255 * strength),) * 3
        placed = [centre + point.rotate(turn) * zoom for point in points]
        thickness = max(2, round(max(width, _FINEST) * zoom))
        pygame.draw.lines(large, grey, False, placed, thickness)
        if thickness > 4:
            for point in placed:
                pygame.draw.circle(large, grey, point, thickness / 2)
    small = pygame.transform.smoothscale(large, size)
    return pygame.surfarray.array_red(small).astype(np.float32) / 255


@cache
def _link_pattern(variant: int) -> list[Strand]:
    """A cord that fans out into both caps, and sends branches to each side."""
    random = Random(11 + variant)
    strands = []
    bow = 0.05 * (-1) ** variant
    for fan, width in ((0, 0.085), (0.3, 0.04), (-0.3, 0.04), (0.5, 0.024), (-0.5, 0.024)):
        phase = random.uniform(0, math.tau)
        points = []
        for step in range(-8, 9):
            along = step / 8
            aside = fan * (0.12 + along**2) + bow * math.cos(2 * along)
            points.append(Vector2(0.62 * along, aside + 0.022 * math.sin(phase + 6 * along)))
        strands.append(Strand(points, width, 1.0 if width > 0.03 else 0.8))
    for side in (-1, 1):
        root = Vector2(random.uniform(-0.08, 0.08), bow)
        strands += branch(random, root, side * 90 + random.uniform(-18, 18), 0.66, 0.034)
    return strands


@lru_cache(maxsize=24)
def _link_coverage(radius: int, direction: int, variant: int) -> Field:
    side = 2 * round(0.8 * radius)
    return coverage(_link_pattern(variant), (side, side), radius, 60 * direction)


@lru_cache(maxsize=160)  # one board's, at every step of growth
def link(radius: int, colour: RGB, direction: int, variant: int, grown: int) -> Surface:
    """Joins two neighbours, `grown` steps out from the first; from the second if negative."""
    cover = _link_coverage(radius, direction, variant)
    if abs(grown) < GROWTH_STEPS:
        x, y = grid(*cover.shape)
        heading = Vector2(math.copysign(1 / radius, grown), 0).rotate(60 * direction)
        along = x * heading.x + y * heading.y
        aside = np.abs(y * heading.x - x * heading.y)
        front = -0.35 + 1.25 * abs(grown) / GROWTH_STEPS
        cover = cover * np.clip((front - along - 1.2 * aside) * 8, 0, 1)
    return to_surface(colour, cover)


@cache
def _root_pattern(variant: int) -> list[Strand]:
    random = Random(variant)
    strands = []
    for spoke in range(9):
        heading = 40 * spoke + random.uniform(-14, 14)
        start = Vector2(0.48, 0).rotate(heading)
        strands += branch(random, start, heading, random.uniform(0.36, 0.52), 0.026)
    return strands


@lru_cache(maxsize=24)
def roots(radius: int, thread: RGB, halo: RGB | None, variant: int) -> Surface:
    """The fine threads that feel their way out from under a cap, over its glow."""
    side = 2 * round(0.98 * radius)
    x, y = grid(side, side)
    span = np.hypot(x, y) / radius
    cover = coverage(_root_pattern(variant), (side, side), radius)
    cover = cover * np.clip((1.02 - span) * 3, 0, 0.8)
    if halo is None:
        return to_surface(thread, 0.55 * cover)
    image = to_surface(halo, 0.75 * np.clip(1 - span, 0, 1) ** 1.2)
    image.blit(to_surface(thread, cover))
    return image


@cache
def _felt_pattern(variant: int) -> list[Strand]:
    random = Random(23 + variant)
    strands = []
    for spoke in range(15):
        heading = 24 * spoke + random.uniform(-10, 10)
        start = Vector2(random.uniform(0.05, 0.4), 0).rotate(heading)
        strands += branch(random, start, heading + random.uniform(-20, 20), 0.85, 0.022)
    return strands


@lru_cache(maxsize=12)
def felt(radius: int, size: tuple[int, int], variant: int) -> Field:
    """Fine threads that spread from a cell's centre to beyond its edge."""
    return coverage(_felt_pattern(variant), size, radius)
