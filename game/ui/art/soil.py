"""What lies on an empty cell: a mat on safe ground, and stripes on ground that is only held."""

from functools import lru_cache
from random import Random

import numpy as np
import pygame
from pygame import FRect, Surface

from game.rules import Colour
from game.ui.art import hyphae, pieces
from game.ui.art.fields import blend, hexagon_distance, inside, to_surface
from game.ui.art.strokes import smooth, stroke
from game.ui.art.theme import RGB, Theme, mix

FIRMEST = 2  # of the grips on held ground, from 0
_MARK_SIZES = (0.42, 0.7, 0.9)  # for each grip, as shares of the full mark
_STRIPE_OPACITIES = (0.0, 0.34, 0.8)
# A clump's mushrooms, back to front: how far right of the middle, how tall, and how they lean.
_CLUMPS = (
    ((-0.24, 0.62, -0.1), (0.1, 1.0, 0.05)),
    ((0.26, 0.6, 0.1), (-0.08, 0.96, -0.04)),
    ((-0.28, 0.52, -0.1), (0.3, 0.6, 0.1), (0.0, 0.94, 0.02)),
)


def _with_mark(image: Surface, mark: Surface) -> Surface:
    image.blit(mark, mark.get_rect(center=image.get_rect().center))
    return image


@lru_cache(maxsize=32)
def mat(radius: int, theme: Theme, owner: Colour, variant: int) -> Surface:
    """It fills the gaps between cells too, so that a safe area is one carpet."""
    army = theme.army(owner)
    x, y = pieces.cell_grid(radius + 1)
    distance = hexagon_distance(x, y, radius)
    felt = hyphae.coverage(hyphae.mat_pattern(variant), distance.shape, radius)
    seam = inside(-distance - 0.035 * radius, 0.05 * radius)
    colour = blend(army.ground, mix(army.ground, (0, 0, 0), 0.4), 0.5 * seam)
    pale = mix(army.ground, (255, 255, 255), 0.75) if theme.is_sunlit else army.thread
    colour = blend(colour, pale, felt * (0.7 if theme.is_sunlit else 0.4))
    return to_surface(colour, inside(distance - 0.8))


@lru_cache(maxsize=32)
def clump(radius: int, theme: Theme, owner: Colour, variant: int) -> Surface:
    """Little mushrooms from the side, standing on the image's centre: Black's are pointed."""
    army = theme.army(owner)
    is_black = owner is Colour.BLACK
    skin = mix(army.cap, army.spots, 0.15) if is_black else army.cap
    edge = army.mark if is_black else mix(army.ground, (0, 0, 0), 0.62)
    stalk = army.mark if is_black else mix(army.cap, army.spots, 0.3)
    random = Random(variant)

    def draw(image: Surface) -> None:
        unit = image.width / 1.3
        foot_y = image.height / 2
        for aside, height, lean in _CLUMPS[variant]:
            tall = 0.62 * height * unit
            foot = image.width / 2 + 0.9 * aside * unit, foot_y - 0.04 * unit
            neck = foot[0] + lean * unit, foot[1] - 0.46 * tall
            stroke(image, edge, [foot, neck], 0.13 * tall + (0 if is_black else 0.05 * unit))
            stroke(image, stalk, [foot, neck], 0.13 * tall)
            outline = _cap_outline(neck, tall, is_pointed=is_black)
            pygame.draw.polygon(image, skin, outline)
            stroke(image, edge, [*outline, outline[0]], 0.032 * unit)
            for across in (-0.1, 0.1):
                spot = neck[0] + across * tall, neck[1] - random.uniform(0.1, 0.22) * tall
                pygame.draw.circle(image, army.spots, spot, 0.04 * tall)

    side = max(2, round(1.3 * radius))
    return smooth((side, side), edge, draw)


def _cap_outline(
    neck: tuple[float, float], tall: float, *, is_pointed: bool
) -> list[tuple[float, float]]:
    box = (
        FRect(0, 0, 0.56 * tall, 0.56 * tall) if is_pointed else FRect(0, 0, 0.8 * tall, 0.4 * tall)
    )
    across = np.sin(np.linspace(-np.pi / 2, np.pi / 2, 13))
    rise = 1 - np.abs(across) ** 1.25 if is_pointed else np.sqrt(1 - across**2)
    return [
        (neck[0] + box.w / 2 * x, neck[1] - box.h * y) for x, y in zip(across, rise, strict=True)
    ]


@lru_cache(maxsize=32)
def held(radius: int, theme: Theme, owner: Colour, grip: int) -> Surface:
    """The bare cell shows through. Black's stripes lean one way, and White's the other."""
    army = theme.army(owner)
    size = max(4, round(radius * _MARK_SIZES[grip]))
    mark = pieces.owner_mark(size, owner, _on_bare_ground(theme, owner)).copy()
    if not grip:
        mark.fill((255, 255, 255, 150), special_flags=pygame.BLEND_RGBA_MULT)
        return mark
    x, y = pieces.cell_grid(radius)
    slant = (0.866 * x + (0.5 if owner is Colour.BLACK else -0.5) * y) / radius
    period = 0.375  # a whole number of them lies between any two cells, so the stripes join up
    from_stripe = np.abs((slant + period / 2) % period - period / 2)
    stripes = inside((from_stripe - 0.05) * radius)
    clearing = inside(0.3 * size + 0.06 * radius - np.hypot(x, y), 0.1 * radius)
    cover = stripes * clearing * inside(hexagon_distance(x, y, 0.9 * radius))
    tint = army.ground if theme.is_sunlit else mix(army.ground, army.ink, 0.45)
    return _with_mark(to_surface(tint, cover * _STRIPE_OPACITIES[grip]), mark)


def _on_bare_ground(theme: Theme, owner: Colour) -> RGB:
    army = theme.army(owner)
    return army.thread if theme.is_sunlit else army.ink


@lru_cache(maxsize=64)
def likely(radius: int, theme: Theme, owner: Colour) -> Surface:
    """The forecast's tile, which is drawn larger the surer it is."""
    army = theme.army(owner)
    image = pieces.hexagon(radius, army.ground).copy()
    return _with_mark(image, pieces.owner_mark(round(1.2 * radius), owner, army.mark))
