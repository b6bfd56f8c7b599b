"""A speech bubble."""

from functools import lru_cache

import pygame
from pygame import FRect, Surface, Vector2

from game.ui.art.strokes import smooth
from game.ui.art.theme import rgb
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Point
from game.ui.kit.layout import Space, inset

_PAPER = rgb(0xFFF8E4)
_INK = rgb(0x2A1C22)
_TAIL = 13  # how far it stands out
_CORNER = 16


def bubble(
    frame: Frame, rect: FRect, text: str, towards: Point | None, style: Style = Style.BODY
) -> None:
    """Fills `rect`, with a tail outside it on the side that faces `towards`."""
    frame.box(rect, _PAPER, _INK, _CORNER, 1.5)
    frame.text(text, inset(rect, Space.MEDIUM, Space.SMALL), style, _INK, CENTRE)
    frame.messages.append(text)
    if towards is None:
        return
    x, y = towards
    if rect.top <= y <= rect.bottom:
        heading = (-1, 0) if x < rect.centerx else (1, 0)
        root = (rect.left if x < rect.centerx else rect.right, rect.centery)
    else:
        heading = (0, -1) if y < rect.top else (0, 1)
        margin = _CORNER + _TAIL
        along = min(max(x, rect.left + margin), rect.right - margin)
        root = (along, rect.top if y < rect.top else rect.bottom)
    frame.image(_tail(frame.pixels(2 * _TAIL), heading), root)


@lru_cache(maxsize=8)
def _tail(size: int, heading: tuple[int, int]) -> Surface:
    """Centred on the bubble's edge, whose line it covers."""

    def draw(image: Surface) -> None:
        half = image.width / 2
        middle, out = Vector2(half, half), Vector2(heading) * half
        side = out.rotate(90)
        root = middle - 0.08 * out
        pygame.draw.polygon(image, _INK, [root + 0.85 * side, middle + out, root - 0.85 * side])
        root = middle - 0.22 * out
        pygame.draw.polygon(
            image, _PAPER, [root + 0.8 * side, middle + 0.82 * out, root - 0.8 * side]
        )

    return smooth((size, size), _INK, draw)
