"""The signs that point things out on the board. `radius` is a cell's, in pixels."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.ui.art.fields import grid, inside, to_surface
from game.ui.art.strokes import smooth, stroke
from game.ui.art.theme import RGB


@lru_cache(maxsize=96)
def bar(across: int, down: int, width: float, colour: RGB, dashes: int = 0) -> Surface:
    """A line with round ends that spans these pixels, whole or in dashes, about its middle."""
    span = Vector2(across, down)
    length = max(1.0, span.length())
    x, y = grid(abs(across) + round(width) + 3, abs(down) + round(width) + 3)
    along = (x * across + y * down) / length
    aside = (y * across - x * down) / length
    beyond = np.abs(along) - length / 2
    if dashes:
        period = length / dashes
        from_dash = np.abs((along + length / 2) % period - period / 2)
        beyond = np.maximum(beyond, from_dash - 0.3 * period + width / 2)
    return to_surface(colour, inside(np.hypot(np.maximum(beyond, 0), aside) - width / 2))


@lru_cache(maxsize=8)
def flag(radius: int, colour: RGB) -> Surface:
    def draw(image: Surface) -> None:
        side = image.width
        pennant = [
            (0.32 * side, 0.1 * side),
            (0.86 * side, 0.32 * side),
            (0.32 * side, 0.54 * side),
        ]
        pygame.draw.polygon(image, colour, pennant)
        stroke(image, colour, [pennant[0], (0.32 * side, 0.9 * side)], 0.1 * side)

    side = max(2, round(0.85 * radius))
    return smooth((side, side), colour, draw)


@lru_cache(maxsize=32)
def arrow(radius: int, direction: int, colour: RGB, edge: RGB) -> Surface:
    """It points along one of the six directions, clockwise from east."""
    shape = ((0.4, 0), (0, 0.3), (0, 0.11), (-0.36, 0.11), (-0.36, -0.11), (0, -0.11), (0, -0.3))

    def draw(image: Surface) -> None:
        turned = (Vector2(point).rotate(60 * direction) for point in shape)
        points = [((0.5 + x) * image.width, (0.5 + y) * image.width) for x, y in turned]
        stroke(image, edge, [*points, points[0]], 0.12 * image.width)
        pygame.draw.polygon(image, colour, points)

    return smooth((radius, radius), edge, draw)
