"""A line of text to type in."""

from collections.abc import Callable

from pygame import FRect

from game.ui.kit.display import pasted_text
from game.ui.kit.fonts import text_width
from game.ui.kit.frame import Control, Frame, Style
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import take_right
from game.words.cleaning import printable
from game.words.i18n import _


class Field:
    def __init__(
        self,
        key: str,
        limit: int,
        text: str,
        submit: Callable[[], object] | None,
        open_keyboard: Callable[["Field"], None],
        notify: Callable[[str], None],
    ) -> None:
        self.key = key
        self.submit = submit
        self._limit = limit
        self._on_keyboard = open_keyboard
        self._notify = notify
        self.text = printable(text)
        self._caret = len(self.text)

    def set(self, text: str) -> None:
        self.text, self._caret = "", 0
        self.insert(text)

    def insert(self, text: str) -> None:
        room = max(0, self._limit - len(self.text))
        text = printable(text[: 2 * self._limit + 1])
        if len(text) > room:
            self._notify(_("There is room for {count} characters.").format(count=self._limit))
        self.text = self.text[: self._caret] + text[:room] + self.text[self._caret :]
        self._caret += len(text[:room])

    def edit(self, given: Input) -> bool:
        text, caret = self.text, self._caret
        if given.kind is Kind.TEXT:
            self.insert(given.text)
        elif given.key is Key.PASTE:
            self.insert(pasted_text().strip())
        elif given.key is Key.CLEAR:
            self.set("")
        elif given.key is Key.BACKSPACE:
            self.text, self._caret = text[: max(0, caret - 1)] + text[caret:], max(0, caret - 1)
        elif given.key is Key.DELETE:
            self.text = text[:caret] + text[caret + 1 :]
        elif given.key in (Key.HOME, Key.END):
            self._caret = 0 if given.key is Key.HOME else len(text)
        elif given.step[0] and given.pad is None and 0 <= caret + given.step[0] <= len(text):
            self._caret += given.step[0]
        else:
            return False
        return True

    def _handle(self, given: Input) -> bool:
        is_tap = given.kind is Kind.CLICK and given.is_touch
        if is_tap or (given.key is Key.ACCEPT and given.pad is not None):
            self._open_keyboard()
        elif given.key is Key.ACCEPT and self.submit:
            self.submit()
        else:
            return self.edit(given)
        return True

    def _open_keyboard(self) -> None:
        self._on_keyboard(self)

    def draw(self, frame: Frame, rect: FRect, placeholder: str = "") -> None:
        frame.controls.append(Control(self.key, rect, handle=self._handle))
        keys = FRect(rect.right - 42, rect.y, 42, rect.h)
        self.draw_text(frame, rect, placeholder, is_active=frame.focus == self.key)
        for index in range(7):  # a tiny keyboard
            size = (5, 5) if index < 6 else (19, 4)
            at = (keys.x + 9 + 7 * (index % 3), keys.centery - 9 + 7 * (index // 3))
            frame.box(
                FRect(at, size),
                frame.theme.accent if frame.is_hovered(keys) else frame.theme.soft,
                radius=1,
            )
        frame.controls.append(
            Control(f"{self.key}-keys", keys, self._open_keyboard, takes_focus=False)
        )

    def draw_text(self, frame: Frame, rect: FRect, placeholder: str, *, is_active: bool) -> None:
        theme, inner = frame.theme, rect.inflate(-24, -8)
        take_right(inner, 30, 0)
        frame.box(
            rect,
            theme.corner,
            theme.accent if is_active else theme.line,
            10,
            2 if is_active else 1.3,
        )

        def width(text: str) -> float:
            return text_width(text, Style.BODY.face, frame.font_size(Style.BODY)) / frame.scale

        start, end = max(0, self._caret - 120), min(len(self.text), self._caret + 120)
        while start < self._caret and width(self.text[start : self._caret]) > inner.w - 4:
            start += 1
        while end > self._caret and width(self.text[start:end]) > inner.w - 4:
            end -= 1
        if self.text:
            frame.text(self.text[start:end], inner, may_cut=True)
        else:
            frame.text(placeholder, inner.move(3, 0), Style.BODY, theme.soft)
        if is_active:
            x = inner.x + width(self.text[start : self._caret].lstrip())
            frame.box(FRect(x, inner.y + 5, 2, inner.h - 10), theme.accent, radius=1)
