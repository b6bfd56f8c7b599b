"""A position as a still image: a thumbnail, or a picture to share."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.present.marks import Marks
from game.rules import Position
from game.storage.settings import Settings
from game.ui.art.backdrop import backdrop
from game.ui.board.marks import draw_board
from game.ui.board.view import BoardView, Look
from game.ui.kit.canvas import Canvas
from game.ui.kit.frame import Frame

_PICTURE_SIZE = (1200, 1080)
_UNMARKED = Marks()


@lru_cache(maxsize=24)
def thumbnail(position: Position, size: int, theme: str, marks: Marks = _UNMARKED) -> Surface:
    """Drawn at twice the size, where its small cells round more evenly."""
    image = Surface((2 * size, round(1.8 * size)), pygame.SRCALPHA)
    frame = Frame(Canvas(), image.size, Settings(theme=theme), 0)
    view = BoardView(position)
    draw_board(frame, frame.bounds, view, marks, Look(labels=False, tallies=False))
    frame.canvas.paint_once(image)
    return pygame.transform.smoothscale_by(image, 0.5)


def picture(position: Position, theme: str) -> Surface:
    image = Surface(_PICTURE_SIZE)
    frame = Frame(Canvas(), image.size, Settings(theme=theme, large_text=True), 0)
    frame.canvas.put(backdrop.__wrapped__(image.size, frame.theme), 0, 0)
    draw_board(frame, frame.bounds.inflate(-20, -20), BoardView(position), Marks())
    frame.canvas.paint_once(image)
    return image
