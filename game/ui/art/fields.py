"""Makes shaded images from distance fields, with NumPy."""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.ui.art.theme import RGB

Field = NDArray[np.floating[Any]]


def grid(width: int, height: int) -> tuple[Field, Field]:
    """Each pixel's x and y from the image's centre, shaped to broadcast as (x, y)."""
    x = np.arange(width, dtype=np.float32) - (width - 1) / 2
    y = np.arange(height, dtype=np.float32) - (height - 1) / 2
    return x[:, None], y[None, :]


def inside(distance: Field, softness: float = 1.0) -> Field:
    """Coverage, from a signed distance in pixels."""
    return np.clip(0.5 - distance / softness, 0, 1)


def blend(under: RGB | Field, over: RGB | Field, share: Field) -> Field:
    start, end = np.asarray(under, np.float32), np.asarray(over, np.float32)
    mixed: Field = start + (end - start) * share[..., None]
    return mixed


def to_surface(colour: RGB | Field, alpha: Field) -> Surface:
    image = Surface(alpha.shape, pygame.SRCALPHA)
    if isinstance(colour, tuple):
        image.fill(colour)
    else:
        pygame.surfarray.pixels3d(image)[:] = np.clip(colour, 0, 255)
    pygame.surfarray.pixels_alpha(image)[:] = 255 * alpha
    return image


def hexagon_distance(x: Field, y: Field, radius: float) -> Field:
    """To a hexagon with a corner at the top, slightly rounded."""
    flat, slope = np.abs(x), 0.5 * np.abs(x) + 0.866 * np.abs(y)
    rounding = max(1.0, 0.03 * radius)
    distance: Field = rounding * np.logaddexp(flat / rounding, slope / rounding) - 0.866 * radius
    return distance
