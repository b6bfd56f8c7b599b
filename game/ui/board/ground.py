"""The empty board, with its labels, as one image."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.rules.cells import ROW_LETTERS
from game.ui.art import pieces
from game.ui.art.theme import Theme, mix
from game.ui.board.geometry import ROOT_3, Geometry
from game.ui.kit.fonts import Face, render_block
from game.ui.kit.inputs import Point


@lru_cache(maxsize=6)
def ground(side: int, radius: int, theme: Theme, label_size: int) -> Surface:
    """With no labels when `label_size` is 0. Its centre is the board's."""
    half = round(radius * ((side - 0.5) * ROOT_3 + 1.2)), round(radius * (1.5 * side + 0.6))
    image, geometry = (
        Surface((2 * half[0], 2 * half[1]), pygame.SRCALPHA),
        Geometry(side, half, radius),
    )

    def put(sprite: Surface, at: Point) -> None:
        image.blit(sprite, (round(at[0] - sprite.width / 2), round(at[1] - sprite.height / 2)))

    rim = theme.line if theme.gap == theme.centre else mix(theme.gap, theme.line, 0.55)
    for share, colour in ((1.2, rim), (1.15, theme.gap)):
        for at in geometry.centres.values():
            put(pieces.hexagon(round(radius * share), colour), at)
    for cell, at in geometry.centres.items():
        put(
            pieces.tile(
                radius, theme.cell, cell * cell // 7 % pieces.VARIANTS, mossy=theme.is_lush
            ),
            at,
        )
    for index in range(2 * side - 1 if label_size else 0):
        first = max(0, index - side + 1)
        for text, at in (
            (ROW_LETTERS[index], geometry.place(index, first - 0.88)),
            (str(index + 1), geometry.place(first - 0.9, index)),
        ):
            put(
                render_block(
                    text, Face.BODY, (label_size, label_size), theme.soft, (999, 999), 0.5
                ).image,
                at,
            )
    return image
