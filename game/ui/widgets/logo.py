"""The game's name, which grows: threads creep out of its letters, and toadstools follow."""

from functools import lru_cache
from random import Random

import pygame
from pygame import Surface, Vector2

from game.ui.art.pen import Pen
from game.ui.art.scenery import toadstool
from game.ui.art.strokes import smooth
from game.ui.art.theme import RGB, Theme, mix, rgb
from game.ui.kit.fonts import Face, render_block

STAGES = 24
_THREADS = 70
_THREAD_STEPS = 9
# Along the name, as a share of its width; the size, as a share of the type's; and the colour.
_TOADSTOOLS = (
    (0.03, 0.42, 0xE0382E),
    (0.36, 0.34, 0xF7B733),
    (0.5, 0.26, 0x8F6BEA),
    (0.87, 0.4, 0xF583B4),
    (0.95, 0.27, 0x4C9BF0),
)


@lru_cache(maxsize=2)
def logo(size: int, theme: Theme, stage: int) -> Surface:
    """The growth runs from left to right, and is whole at `STAGES`."""
    name = render_block("Mycelium", Face.DISPLAY, (size, size), theme.ink, (9999, 999), 0.5).image
    image = Surface((name.width + size, name.height + size), pygame.SRCALPHA)
    corner, ink = Vector2(size // 2), pygame.mask.from_surface(name)

    def grown(x: float) -> float:
        return max(0, min(1, 2 * stage / STAGES - x / name.width))

    random, thread = Random(2), mix(theme.accent, theme.centre, 0.25)
    image.fill((*thread, 0))
    for _thread in range(_THREADS):
        x = random.randrange(name.width)
        heights = [y for y in range(0, name.height, 2) if ink.get_at((x, y))]
        down = random.random() < 0.65
        at = corner + Vector2(x, heights[-1 if down else 0] if heights else 0)
        step = Vector2(0, size / 22 * (1 if down else -0.6)).rotate(random.uniform(-50, 50))
        for index, turn in enumerate([random.uniform(-32, 32) for _step in range(_THREAD_STEPS)]):
            if heights and index < grown(x) * _THREAD_STEPS:
                width = max(1, round(size / 36 * (1 - index / _THREAD_STEPS)))
                pygame.draw.aaline(image, thread, at, at + step, width)
            at, step = at + step, step.rotate(turn)
    for along, height, code in _TOADSTOOLS:
        x = round(along * name.width)
        top = next((y for y in range(name.height) if ink.get_at((x, y))), name.height // 2)
        if (tall := round(height * size * grown(x) ** 2)) > 1:
            picture = _toadstool(tall, rgb(code))
            image.blit(picture, picture.get_rect(midbottom=corner + Vector2(x, top + size / 30)))
    image.blit(name, corner)
    return image


def _toadstool(size: int, colour: RGB) -> Surface:
    return smooth((size, size), colour, lambda image: toadstool(Pen(image), 50, 100, 96, colour))
