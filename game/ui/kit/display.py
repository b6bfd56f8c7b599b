"""The operating system's window and clipboard."""

from contextlib import suppress

import pygame
from pygame import Surface

from game.ui.kit.frame import layout_scale
from game.ui.kit.inputs import Point

SMALLEST = (800, 600)
_WANTED = (1280, 800)


class Display:
    def __init__(self) -> None:
        pygame.display.init()
        pygame.font.init()
        desktop = pygame.display.get_desktop_sizes()[0]
        share = max(1.0, 0.7 * desktop[1] / _WANTED[1])
        width, height = (
            max(least, min(round(wanted * share), room - 70))
            for least, wanted, room in zip(SMALLEST, _WANTED, desktop, strict=True)
        )
        self.window = pygame.Window(
            "Mycelium", (width, height), resizable=True, allow_high_dpi=True
        )
        self.window.minimum_size = SMALLEST
        self._is_fullscreen = False
        pygame.display.set_allow_screensaver(True)
        pygame.key.set_repeat(350, 60)

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    def to_layout(self, position: Point) -> Point:
        """The one conversion from the window's points; on a scaled display they are not pixels."""
        size = self.surface.size
        x, y = (
            p * pixels / points
            for p, pixels, points in zip(position, size, self.window.size, strict=True)
        )
        return x / layout_scale(size), y / layout_scale(size)

    def ask_for_attention(self) -> None:
        if not self.window.focused:
            with suppress(pygame.error):
                self.window.flash(pygame.FLASH_UNTIL_FOCUSED)

    def set_fullscreen(self, *, wanted: bool) -> None:
        if wanted != self._is_fullscreen:
            self._is_fullscreen = wanted
            with suppress(pygame.error):
                if wanted:
                    self.window.set_fullscreen(desktop=True)
                else:
                    self.window.set_windowed()


def copy_text(text: str) -> bool:
    with suppress(pygame.error):
        pygame.scrap.put_text(text)
        return True
    return False


def pasted_text() -> str:
    with suppress(pygame.error, UnicodeError):
        return pygame.scrap.get_text()
    return ""
