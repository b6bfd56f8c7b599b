"""The empty board, with its labels, as one image."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.rules.cells import ROW_LETTERS
from game.ui.art import pieces, shapes, signs
from game.ui.art.theme import RGB, Theme, mix
from game.ui.board.geometry import ROOT_3, Geometry
from game.ui.kit.fonts import Face, render_block
from game.ui.kit.inputs import Point


@lru_cache(maxsize=2)
def ground(side: int, radius: int, theme: Theme, label_size: int, light: RGB | None) -> Surface:
    """With no labels when `label_size` is 0. Its centre is the board's."""
    half = round(radius * ((side - 0.5) * ROOT_3 + 1.2)), round(radius * (1.5 * side + 0.8))
    image = Surface((2 * half[0], 2 * half[1]), pygame.SRCALPHA)
    geometry = Geometry(side, half, radius)

    def put(sprite: Surface, at: Point) -> None:
        image.blit(sprite, (round(at[0] - sprite.width / 2), round(at[1] - sprite.height / 2)))

    rim = theme.line if theme.gap == theme.centre else mix(theme.gap, theme.line, 0.55)
    for share, colour in ((1.2, rim), (1.15, theme.gap)):
        for at in geometry.centres.values():
            put(pieces.hexagon(round(radius * share), colour), at)
    moss = mix(theme.cell, light, 0.3) if light else theme.cell
    for cell, at in geometry.centres.items():
        variant = cell * cell // 7 % pieces.VARIANTS
        put(pieces.tile(radius, moss, variant, mossy=theme.is_lush), at)
    sizes = label_size, label_size
    for index in range(2 * side - 1 if label_size else 0):
        for text, at in label_places(geometry, index):
            if light:  # a landscape may be any colour there
                put(
                    shapes.panel(
                        (3 * label_size // 2,) * 2, label_size * 3 // 4, theme.panel, None, 0
                    ),
                    at,
                )
            put(render_block(text, Face.BODY, sizes, theme.soft, (999, 999), 0.5).image, at)
        _tick(image, geometry, index, theme)
    return image


def label_places(geometry: Geometry, index: int) -> tuple[tuple[str, Point], tuple[str, Point]]:
    """The letter of this row and the number of this line, each with its place."""
    first = max(0, index - geometry.side + 1)
    letter = ROW_LETTERS[index], geometry.place(index, first - 0.88)
    number = str(index + 1), geometry.place(first - 0.98, index)
    return letter, number


def _tick(image: Surface, geometry: Geometry, index: int, theme: Theme) -> None:
    """A short stroke that shows that a number's line runs down to the left."""
    first = max(0, index - geometry.side + 1)
    x, y = geometry.place(first - 0.75, index)
    x2, y2 = geometry.place(first - 0.54, index)
    line = signs.bar(round(x2 - x), round(y2 - y), max(1.5, 0.045 * geometry.radius), theme.soft)
    image.blit(line, line.get_rect(center=((x + x2) / 2, (y + y2) / 2)))
