"""Makes smooth images by drawing large and scaling down. It needs no NumPy, which loads slowly."""

from collections.abc import Callable

import pygame
from pygame import Surface

from game.ui.art.theme import RGB

Point = tuple[float, float]

OVERSAMPLE = 4  # with 3, rounding leaves a solid colour slightly transparent


def smooth(size: tuple[int, int], fringe: RGB, draw: Callable[[Surface], object]) -> Surface:
    """Let `draw` work on a larger image. `fringe` is the colour that the edges fade from."""
    large = Surface((size[0] * OVERSAMPLE, size[1] * OVERSAMPLE), pygame.SRCALPHA)
    large.fill((*fringe, 0))
    draw(large)
    return pygame.transform.smoothscale(large, size)


def stroke(image: Surface, colour: RGB, points: list[Point], width: float) -> None:
    """A line through the points, with round ends and corners."""
    for start, end in zip(points, points[1:], strict=False):  # noqa: RUF007
        a, b = pygame.Vector2(start), pygame.Vector2(end)
        if a != b:
            side = (b - a).normalize().rotate(90) * width / 2
            pygame.draw.polygon(image, colour, [a + side, b + side, b - side, a - side])
    for point in points:
        pygame.draw.circle(image, colour, point, width / 2)
