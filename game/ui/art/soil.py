"""What lies on an empty cell: a mat on safe ground, and stripes on ground that is only held."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.rules import Colour
from game.ui.art import hyphae, pieces
from game.ui.art.fields import blend, hexagon_distance, inside, to_surface
from game.ui.art.strokes import smooth, stroke
from game.ui.art.theme import RGB, Palette, Theme, mix

FIRMEST = 2  # of the grips on held ground, from 0
_STRIPE_OPACITIES = (0.2, 0.45, 0.8)
_CLUMP_SIDE = 1.7  # of its image, in radii
# A clump's mushrooms, back to front: how far right, how tall, and their lean in degrees.
_CLUMPS = (
    ((-0.2, 0.46, -22), (0.07, 0.74, 7)),
    ((0.2, 0.44, 24), (-0.07, 0.7, -8)),
    ((-0.21, 0.38, -30), (0.21, 0.44, 28), (0.0, 0.72, 2)),
)


def _with_mark(image: Surface, mark: Surface) -> Surface:
    image.blit(mark, mark.get_rect(center=image.get_rect().center))
    return image


@lru_cache(maxsize=32)
def mat(radius: int, theme: Theme, owner: Colour, variant: int) -> Surface:
    """A safe cell. Its fringe spills over the edge, so that a safe area is one carpet."""
    palette = theme.palette(owner)
    x, y = pieces.cell_grid(1.16 * radius)
    distance = hexagon_distance(x, y, radius) / radius
    felt = hyphae.felt(radius, distance.shape, variant)
    body = inside((distance - 0.02) * radius, 0.06 * radius)
    fringe = np.minimum(1, 1.6 * felt) * np.clip(1 - distance / 0.15, 0, 1)
    mound = np.clip(-distance / 0.45, 0, 1) ** 0.7
    colour = blend(
        mix(palette.ground, (0, 0, 0), 0.05 if theme.is_sunlit else 0.12),
        palette.ground,
        mound,
    )
    pale = mix(palette.ground, (255, 255, 255), 0.8) if theme.is_sunlit else palette.thread
    clearing = np.clip(np.hypot(x, y) / (0.6 * radius), 0.3, 1)
    colour = blend(colour, pale, felt * clearing * 0.22)
    image = to_surface(colour, np.maximum(body, fringe))
    if theme.is_lush:  # one colour's is dark and the other's light
        return image
    return _with_mark(image, pieces.owner_mark(radius, owner, palette.mark))


@lru_cache(maxsize=32)
def clump(radius: int, theme: Theme, owner: Colour, variant: int) -> Surface:
    """Little mushrooms from the side, standing on the image's centre.

    Black's are tall dark bells, and White's are wide pale domes.
    """

    def draw(image: Surface) -> None:
        unit = image.width / _CLUMP_SIDE
        for aside, height, lean in _CLUMPS[variant]:
            foot = Vector2(image.size) / 2 + Vector2(aside, -0.05) * unit
            _mushroom(
                image,
                theme.palette(owner),
                owner,
                foot,
                Vector2(0, -height * unit).rotate(lean),
            )

    side = max(2, round(_CLUMP_SIDE * radius))
    return smooth((side, side), theme.palette(owner).ground, draw)


def _mushroom(
    image: Surface, palette: Palette, owner: Colour, foot: Vector2, rise: Vector2
) -> None:
    """`rise` goes from its foot to its top."""
    is_bell = owner is Colour.BLACK
    breadth, depth = (0.29, 0.56) if is_bell else (0.43, 0.44)
    across = rise.rotate(90) * breadth
    neck = foot + rise * (1 - depth)
    line = image.width / 60
    shade = mix(palette.ground, (0, 0, 0), 0.6)

    def shape(points: list[Vector2], fill: RGB, edge: RGB) -> None:
        corners = [(point.x, point.y) for point in points]
        pygame.draw.polygon(image, fill, corners)
        stroke(image, edge, [*corners, corners[0]], line)

    girth = across * (0.26 if is_bell else 0.24)
    stalk = [foot - 1.2 * girth, foot - 0.04 * rise, foot + 1.2 * girth, neck + girth, neck - girth]
    shape(stalk, mix(palette.spots, (255, 255, 255), 0.55), shade)
    arc = [Vector2(1, 0).rotate(15 * step) for step in range(13)]
    top = [neck + across * point.x + rise * depth * point.y for point in arc]
    hem = [neck - across * point.x - rise * 0.05 * point.y for point in arc]
    shape(top + hem, palette.cap, palette.spots if is_bell else shade)
    for right, up in ((-0.42, 0.25), (0.05, 0.62), (0.45, 0.28)):
        spot = neck + across * right + rise * depth * up
        pygame.draw.circle(image, palette.spots, spot, 0.055 * rise.length())


@lru_cache(maxsize=32)
def held(radius: int, theme: Theme, owner: Colour, grip: int) -> Surface:
    """A held cell, in stripes. Black's lean one way, and White's the other."""
    palette = theme.palette(owner)
    x, y = pieces.cell_grid(radius)
    slant = (0.866 * x + (0.5 if owner is Colour.BLACK else -0.5) * y) / radius
    period = 0.375  # a whole number of them lies between any two cells, so the stripes join up
    from_stripe = np.abs((slant + period / 2) % period - period / 2)
    stripes = inside((from_stripe - 0.05) * radius)
    cover = stripes * inside(hexagon_distance(x, y, 0.92 * radius))
    tint = mix(palette.ground, theme.on_cell(owner), 0.45)
    return to_surface(tint, cover * _STRIPE_OPACITIES[grip])


@lru_cache(maxsize=64)
def likely(radius: int, theme: Theme, owner: Colour) -> Surface:
    """The forecast's tile, which is drawn larger the surer it is."""
    palette = theme.palette(owner)
    image = pieces.hexagon(radius, palette.ground).copy()
    return _with_mark(image, pieces.owner_mark(round(1.2 * radius), owner, palette.mark))


@lru_cache(maxsize=8)
def token(radius: int, theme: Theme, owner: Colour) -> Surface:
    """A small copy of a cell that has been won, on its way to the score."""
    palette, size = theme.palette(owner), max(2, round(0.58 * radius))
    image = pieces.hexagon(size, mix(palette.ground, (255, 255, 255), 0.15)).copy()
    _with_mark(image, pieces.hexagon(size, palette.mark, max(1.5, 0.1 * size), 0))
    mushrooms = clump(max(2, round(1.35 * size)), theme, owner, 0)
    image.blit(mushrooms, mushrooms.get_rect(center=(image.width / 2, 0.73 * image.height)))
    return image
