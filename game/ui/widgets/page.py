"""The heading and way back that every menu screen has, and lists that scroll by whole rows."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.ui.art.shapes import Icon
from game.ui.kit.frame import CENTRE, Control, Frame, Style
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import Space, centred, take_bottom, take_right, take_top
from game.ui.widgets.buttons import HEIGHT, Button, button
from game.words.i18n import _

PAGE_SIZE = (976, 680)


def page(frame: Frame, title: str, back: Callable[[], object]) -> FRect:
    """Returns the room for the page's contents."""
    rect = centred(frame.bounds, min(1120, frame.bounds.w - 48), PAGE_SIZE[1])
    header = take_top(rect, 52, Space.LARGE)
    frame.text(title, header.inflate(-320, 0), Style.TITLE, align=CENTRE)
    button(frame, FRect(header.x, header.y + 4, 130, HEIGHT), Button("back", _("Back"), back))
    return rect


class Scroller:
    def __init__(self, key: str) -> None:
        self._key = key
        self.first = 0
        self._shown = self._count = 0

    def scroll(self, by: int) -> None:
        self.first = max(0, min(self._count - self._shown, self.first + by))

    def handle(self, given: Input) -> bool:
        if given.kind is Kind.WHEEL:
            self.scroll(given.step[1])
        elif given.key in (Key.PAGE_UP, Key.PAGE_DOWN):
            self.scroll(self._shown if given.key is Key.PAGE_DOWN else -self._shown)
        else:
            return False
        return True

    def rows(
        self,
        frame: Frame,
        rect: FRect,
        count: int,
        height: float,
        gap: float = 8,
        arrows: float = HEIGHT,
    ) -> list[tuple[int, FRect]]:
        """The index and place of each row in view. Arrows of the given size appear when needed."""
        rect = rect.copy()
        self._shown, self._count = max(1, int((rect.h + gap) // (height + gap))), count
        self.scroll(0)
        frame.controls.append(
            Control(self._key, rect.copy(), handle=self.handle, takes_focus=False)
        )
        if count > self._shown:
            self._draw_arrows(frame, take_right(rect, arrows, Space.TIGHT))
        last = min(count, self.first + self._shown)
        return [(index, take_top(rect, height, gap)) for index in range(self.first, last)]

    def _draw_arrows(self, frame: Frame, bar: FRect) -> None:
        up = partial(self.scroll, -self._shown) if self.first else None
        down = partial(self.scroll, self._shown) if self.first + self._shown < self._count else None
        size = min(bar.w, bar.h / 2 - 1)
        button(frame, take_top(bar, size, Space.TIGHT), Button(f"{self._key}-up", Icon.UP, up))
        button(
            frame, take_bottom(bar, size, Space.TIGHT), Button(f"{self._key}-down", Icon.DOWN, down)
        )
        if bar.h > 24:
            length = max(16, bar.h * self._shown / self._count)
            top = bar.y + (bar.h - length) * self.first / (self._count - self._shown)
            frame.box(FRect(bar.centerx - 3, top, 6, length), frame.theme.line, radius=3)
