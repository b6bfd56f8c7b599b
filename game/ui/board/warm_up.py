"""Makes a board's slow images a few at a time, before the frame of a stone has to wait for them."""

import time
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from game.rules import Colour
from game.ui.art import hyphae, pieces, soil
from game.ui.art.theme import Theme
from game.ui.board.view import roots_of
from game.ui.kit.frame import Frame

_SECONDS_A_FRAME = 0.001


@lru_cache(maxsize=1)
def _images(radius: int, theme: Theme) -> Iterator[object]:
    for variant, colour in product(range(pieces.VARIANTS), Colour):
        yield pieces.cap(round(radius * pieces.CAP_SHARE), theme, colour, variant)
        yield roots_of(radius, theme, colour, variant)
    for colour, way, variant in product(Colour, range(3), range(hyphae.LINK_VARIANTS)):
        yield hyphae.link(radius, theme.army(colour).thread, way, variant, hyphae.GROWTH_STEPS)
    for colour, grip in product(Colour, range(soil.FIRMEST + 1)):
        yield soil.held(radius, theme, colour, grip)
    for colour, variant in product(Colour, range(pieces.VARIANTS)):
        yield soil.mat(radius, theme, colour, variant)
        yield soil.clump(radius, theme, colour, variant)


def warm_up(frame: Frame, radius: int) -> None:
    """It leaves alone a frame in which the board is already moving."""
    if frame.is_moving:
        return
    until = time.perf_counter() + _SECONDS_A_FRAME
    for _image in _images(radius, frame.theme):
        if time.perf_counter() > until:
            frame.animate()
            return
