"""One frame in the making: screens draw on it, and say what can be pressed.

Screens work in layout units. The window is always at least 1024 by 720 of them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import Any

from pygame import FRect, Surface

from game.storage.settings import Settings
from game.ui.art import shapes
from game.ui.art.theme import RGB, THEMES
from game.ui.kit.canvas import Canvas
from game.ui.kit.fonts import Face, render_block
from game.ui.kit.inputs import Input, Point

LAYOUT_SIZE = (1024, 720)
_LARGE_TEXT = 1.2
_SMALLEST_TEXT = 0.72  # of its style's size; text that needs less is cut short
FRAME_SECONDS = 1 / 60


class Style(Enum):
    LOGO = (Face.DISPLAY, 84)
    NUMBER = (Face.DISPLAY, 44)
    TITLE = (Face.DISPLAY, 34)
    SPEECH = (Face.DISPLAY, 28)
    HEADING = (Face.DISPLAY, 23)
    BUTTON = (Face.DISPLAY, 19)
    BODY = (Face.BODY, 19)
    SMALL = (Face.BODY, 16)

    def __init__(self, face: Face, size: int) -> None:
        self.face, self.size = face, size

    __hash__ = object.__hash__


@dataclass(slots=True)
class Control:
    """`handle` sees the inputs first, while the control has the focus or the pointer."""

    key: str
    rect: FRect
    press: Callable[[], object] | None = None
    handle: Callable[[Input], bool] | None = None
    takes_focus: bool = True
    label: str = ""
    repeats: bool = False  # a stepper: both halves of a double click count
    spot_at: Callable[[Point], object] | None = None  # a press and its release must agree on it


def layout_scale(size: tuple[int, int]) -> float:
    return min(size[0] / LAYOUT_SIZE[0], size[1] / LAYOUT_SIZE[1])


class Frame:
    def __init__(
        self, canvas: Canvas, size: tuple[int, int], settings: Settings, now: float
    ) -> None:
        self.canvas = canvas
        self.size = size
        self.settings = settings
        self.now = now
        self.theme = THEMES[settings.theme]
        self.scale = layout_scale(size)
        self.bounds = FRect(0, 0, size[0] / self.scale, size[1] / self.scale)
        self.text_scale = _LARGE_TEXT if settings.large_text else 1.0
        self.is_calm = settings.reduced_motion
        self.pointer: Point | None = None  # None while keys or a pad are in use
        self.focus = ""
        self.controls: list[Control] = []
        self.texts: list[tuple[str, FRect]] = []
        self.messages: list[str] = []  # what is being said to the player
        self.light: RGB | None = None  # of the place, on a board
        self.notice_place: FRect | None = None  # where notices go, if not at the top
        self.overflows: list[str] = []
        self.next_due = float("inf")  # seconds until the picture changes by itself
        canvas.begin()

    def animate(self, seconds: float = FRAME_SECONDS) -> None:
        self.next_due = min(self.next_due, seconds)

    def count_down(self, left: float) -> None:
        """Come back when the seconds that are left read differently. At zero they never will."""
        if left > 0:
            self.animate(left % 1 + 0.01)

    def slow_down(self) -> None:
        """What has been drawn so far moves at half the frame rate: for a screen left alone."""
        self.next_due = max(self.next_due, 2 * FRAME_SECONDS)

    def pixels(self, length: float) -> int:
        return int(length * self.scale + 0.5) if length * self.scale > 1 else 1

    def font_size(self, style: Style) -> int:
        return self.pixels(style.size * self.text_scale)

    def is_hovered(self, rect: FRect) -> bool:
        return self.pointer is not None and rect.collidepoint(self.pointer)

    def shows_focus(self, key: str) -> bool:
        return self.pointer is None and self.focus == key

    def image(self, image: Surface, centre: Point, opacity: float = 1.0) -> None:
        self.canvas.put_centred(image, (centre[0] * self.scale, centre[1] * self.scale), opacity)

    def icon(
        self, kind: shapes.Icon, centre: Point, colour: RGB, size: float = 22, opacity: float = 1
    ) -> None:
        self.image(shapes.icon(kind, self.pixels(size), colour), centre, opacity)

    def box(
        self,
        rect: FRect,
        fill: RGB | None,
        line: RGB | None = None,
        radius: float = 16,
        thickness: float = 1.3,
        opacity: float = 1.0,
    ) -> None:
        size = self.pixels(rect.w), self.pixels(rect.h)
        rim = max(1, thickness * self.scale)
        left, top = rect.x * self.scale, round(rect.y * self.scale)
        for image, down in shapes.panel_bands(size, self.pixels(radius), fill, line, rim):
            self.canvas.put(image, left, top + down, opacity)

    def panel(self, rect: FRect) -> None:
        self.box(rect, self.theme.panel, self.theme.line)

    def text(
        self,
        text: str,
        rect: FRect,
        style: Style = Style.BODY,
        colour: RGB | None = None,
        align: Point = (0, 0.5),
        *,
        opacity: float = 1.0,
        may_cut: bool = False,
    ) -> FRect:
        """Wrapped, and shrunk if need be; returns where it went. Only users' words `may_cut`."""
        if not text:
            return FRect(rect.topleft, (0, 0))
        scale, colour = self.scale, colour or self.theme.ink
        sprite, used, is_cut = _place_text(
            text, (rect.x, rect.y, rect.w, rect.h), style, colour, align, scale, self.text_scale
        )
        self.canvas.put(*sprite, opacity)
        self.texts.append((text, used))
        if is_cut and not may_cut:
            self.overflows.append(text)
        return used


@lru_cache(maxsize=400)
def _place_text(
    text: str,
    place: tuple[float, ...],
    style: Style,
    colour: RGB,
    align: Point,
    scale: float,
    text_scale: float,
) -> tuple[tuple[Surface, float, float], FRect, bool]:
    x, y, room_x, room_y = place
    box = max(1, round(room_x * scale)), max(1, round(room_y * scale))
    sizes = int(style.size * text_scale * scale + 0.5), round(style.size * _SMALLEST_TEXT * scale)
    image, is_cut = render_block(text, style.face, sizes, colour, box, align[0])
    width, height = image.width / scale, image.height / scale
    slack = 0.2 * style.size  # the image's own margin may stand outside the rect
    left = x + (room_x - width) * align[0]
    top = y - slack + (room_y + 2 * slack - height) * align[1]
    return (
        (image, left * scale, top * scale),
        FRect(left, top + slack, width, height - 2 * slack),
        is_cut,
    )


class Memo:
    """Replays a part of the frame for as long as its key stays equal, in place of drawing it."""

    def __init__(self) -> None:
        self._key: object = None
        self._parts: list[list[Any]] = []

    def draw(self, frame: Frame, key: object, draw: Callable[[], object]) -> None:
        lists: list[list[Any]] = [
            frame.canvas.sprites,
            frame.controls,
            frame.texts,
            frame.overflows,
        ]
        if (key := (key, frame.size, frame.settings)) == self._key:
            for whole, part in zip(lists, self._parts, strict=True):
                whole += part
            return
        starts = [len(whole) for whole in lists]
        draw()
        self._key = key
        self._parts = [whole[start:] for whole, start in zip(lists, starts, strict=True)]


CENTRE = (0.5, 0.5)
RIGHT = (1.0, 0.5)
TOP = (0.0, 0.0)
