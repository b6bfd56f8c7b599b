"""The forest floor behind every screen."""

import math
from functools import lru_cache
from itertools import product
from random import Random

import pygame
from pygame import Surface, Vector2

from game.ui.art.shapes import glow
from game.ui.art.theme import RGB, Theme, mix


@lru_cache(maxsize=1)
def backdrop(size: tuple[int, int], theme: Theme) -> Surface:
    small = Surface((33, 21))
    for x, y in product(range(33), range(21)):
        fade = min(1, math.hypot((x - 14) / 19.5, (y - 10) / 14))
        small.set_at((x, y), mix(theme.centre, theme.corner, fade * fade * (3 - 2 * fade)))
    image = pygame.transform.smoothscale(small, size)
    if theme.is_lush:
        _strew(image, theme, Random(7))
    return image


def _strew(image: Surface, theme: Theme, random: Random) -> None:
    width, height = image.size
    unit, middle = min(width / 1024, height / 720), Vector2(width, height) / 2

    def tinted(at: Vector2, tint: RGB, share: float) -> RGB:
        ground = image.get_at(
            (int(min(width - 1, max(0, at.x))), int(min(height - 1, max(0, at.y))))
        )
        return mix((ground.r, ground.g, ground.b), tint, share)

    for _leaf_number in range(50):
        at = Vector2(random.uniform(0, width), random.uniform(0, height))
        tint = random.choice(((70, 96, 60), (96, 78, 44), (40, 92, 84), (4, 10, 10)))
        along = Vector2(random.uniform(34, 70) * unit, 0).rotate(random.uniform(0, 360))
        _leaf(image, at, along, 0.26, tinted(at, tint, 0.11))
        pygame.draw.aaline(
            image, tinted(at + along / 2, theme.corner, 0.3), at - along * 0.15, at + along * 0.85
        )
    for across, down in (
        (0, 1),
        (0.05, 1.04),
        (0, 0),
        (1, 1),
        (1, 0.02),
        (0.68, 1.05),
        (-0.02, 0.8),
    ):
        root = Vector2(across * width, down * height)
        heading = (middle - root).normalize().rotate(random.uniform(-45, 10))
        _fern(
            image,
            root,
            heading * random.uniform(13, 18) * unit,
            mix(theme.corner, (38, 96, 72), random.uniform(0.2, 0.36)),
        )
    for _spore in range(60):
        colour = random.choice((theme.accent, theme.accent, theme.gold, theme.black.spots))
        speck = glow(max(2, round(random.choice((3, 4, 7)) * unit)), colour, 0.4)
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
