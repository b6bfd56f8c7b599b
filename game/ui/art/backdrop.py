"""The forest floor behind every screen."""

import math
from functools import lru_cache
from itertools import product
from random import Random

import pygame
from pygame import Surface, Vector2

from game.ui.art.shapes import glow
from game.ui.art.theme import RGB, Theme, mix

_WASH_SIZE = (33, 21)
_NIGHT_LEAVES = ((70, 96, 60), (96, 78, 44), (40, 92, 84), (4, 10, 10))
_DAY_LEAVES = ((96, 170, 60), (236, 176, 48), (60, 150, 96), (150, 190, 50))
# Where each fern is rooted, as shares of the width and height.
_FERN_ROOTS = ((0, 1), (0.05, 1.04), (0, 0), (1, 1), (1, 0.02), (0.68, 1.05), (-0.02, 0.8))
# Where each shaft of sunlight meets the top edge, and its width, as shares of the width.
_SHAFTS = ((-0.16, 0.05), (-0.04, 0.08), (0.12, 0.03), (0.22, 0.09), (0.42, 0.04), (0.56, 0.07))
_SUNLIGHT = (255, 252, 214)


@lru_cache(maxsize=1)
def backdrop(size: tuple[int, int], theme: Theme) -> Surface:
    small = Surface(_WASH_SIZE)
    for x, y in product(*map(range, _WASH_SIZE)):
        fade = min(1, math.hypot((x - 14) / 19.5, (y - 10) / 14))
        small.set_at((x, y), mix(theme.centre, theme.corner, fade * fade * (3 - 2 * fade)))
    if theme.is_sunlit:
        small = _sunlit(small, Random(3))
    image = pygame.transform.smoothscale(small, size)
    if theme.is_lush:
        _strew(image, theme, Random(7))
    return image


def _sunlit(wash: Surface, random: Random) -> Surface:
    """With the dapples of a canopy, and shafts of light from the top left."""
    image = pygame.transform.smoothscale(wash, (256, 160))
    width, height = image.size
    for _dapple in range(70):
        tint = random.choice((_SUNLIGHT, _SUNLIGHT, (140, 204, 112)))
        spot = glow(random.choice((10, 16, 26)), tint, 0.6)
        image.blit(spot, (random.uniform(-20, width), random.uniform(-20, height)))
    light = Surface(image.size, pygame.SRCALPHA)
    light.fill((*_SUNLIGHT, 0))
    for start, breadth in _SHAFTS:
        top = [(start * width, 0.0), ((start + breadth) * width, 0.0)]
        foot = [((start + 0.4 + 1.8 * breadth) * width, height), ((start + 0.4) * width, height)]
        pygame.draw.polygon(light, (*_SUNLIGHT, 130), [*top, *foot])
    image.blit(pygame.transform.box_blur(light, 2))
    return image


def _strew(image: Surface, theme: Theme, random: Random) -> None:
    width, height = image.size
    unit = min(width / 1024, height / 720)
    middle = Vector2(width, height) / 2

    def tinted(at: Vector2, tint: RGB, share: float) -> RGB:
        x = pygame.math.clamp(at.x, 0, width - 1)
        y = pygame.math.clamp(at.y, 0, height - 1)
        ground = image.get_at((int(x), int(y)))
        return mix((ground.r, ground.g, ground.b), tint, share)

    tints, strength = (_DAY_LEAVES, 0.24) if theme.is_sunlit else (_NIGHT_LEAVES, 0.11)
    for _leaf_number in range(50):
        at = Vector2(random.uniform(0, width), random.uniform(0, height))
        tint = random.choice(tints)
        along = Vector2(random.uniform(34, 70) * unit, 0).rotate(random.uniform(0, 360))
        _leaf(image, at, along, 0.26, tinted(at, tint, strength))
        vein = tinted(at + along / 2, theme.corner, 0.3)
        pygame.draw.aaline(image, vein, at - along * 0.15, at + along * 0.85)
    green = (30, 150, 50) if theme.is_sunlit else (38, 96, 72)
    for across, down in _FERN_ROOTS:
        root = Vector2(across * width, down * height)
        heading = (middle - root).normalize().rotate(random.uniform(-45, 10))
        step = heading * random.uniform(13, 18) * unit
        _fern(image, root, step, mix(theme.corner, green, random.uniform(0.2, 0.36)))
    motes = (theme.accent, theme.accent, theme.gold, theme.black.spots)
    for _spore in range(60):
        colour = (255, 255, 255) if theme.is_sunlit else random.choice(motes)
        radius = max(2, round(random.choice((3, 4, 7)) * unit))
        speck = glow(radius, colour, 1.5 if theme.is_sunlit else 0.4)
        image.blit(speck, (random.uniform(0, width), random.uniform(0, height)))


def _leaf(image: Surface, base: Vector2, along: Vector2, breadth: float, colour: RGB) -> None:
    side = along.rotate(90) * breadth
    edge = [(i / 6, math.sin(math.pi * (i / 6) ** 0.8)) for i in range(7)]
    points = [base + along * t + side * w for t, w in edge]
    points += [base + along * t - side * w for t, w in edge[-2:0:-1]]
    pygame.draw.polygon(image, colour, points)
    pygame.draw.aalines(image, colour, True, points)


def _fern(image: Surface, at: Vector2, step: Vector2, colour: RGB) -> None:
    for index in range(17):
        pygame.draw.aaline(image, colour, at, at + step)
        at, step = at + step, step.rotate(2.6) * 0.975
        for turn in (-62, 62):
            _leaf(image, at, step.rotate(turn) * 4.4 * (1 - index / 19), 0.11, colour)
