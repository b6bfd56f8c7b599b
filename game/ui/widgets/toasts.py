"""Notices that show at the top of the window for a few seconds."""

from collections import deque

from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.layout import Space, centred, inset, stage, take_top

_AT_ONCE = 2
_WIDEST = 660
_MOST_LINES = 4
_FADE_SECONDS = 0.25


class Toasts:
    def __init__(self) -> None:
        self._waiting: deque[str] = deque(maxlen=8)
        self.shown: dict[str, float] = {}  # when each one goes

    def add(self, text: str) -> None:
        self._waiting.append(text)

    def draw(self, frame: Frame) -> None:
        self.shown = {text: until for text, until in self.shown.items() if until > frame.now}
        while self._waiting and len(self.shown) < _AT_ONCE:
            text = self._waiting.popleft()
            self.shown[text] = frame.now + 2 + len(text) / 22
        room = frame.notice_place or stage(frame.bounds)[0].move_to(top=Space.SMALL)
        for text, until in self.shown.items():
            left = until - frame.now
            opacity = 1 if frame.is_calm else left / _FADE_SECONDS
            frame.animate(max(1 / 60, left - _FADE_SECONDS))
            length = 9.5 * frame.text_scale * len(text)
            width = min(_WIDEST, room.w, 60 + length)
            height = 44 + 22 * min(_MOST_LINES - 1, length // (width - 59))
            rect = centred(take_top(room, height), width, height)
            frame.box(rect, frame.theme.raised, frame.theme.gold, 22, opacity=opacity)
            frame.text(
                text,
                inset(rect, Space.LARGE, Space.HAIR),
                Style.BODY,
                align=CENTRE,
                opacity=opacity,
                may_cut=True,
            )
            frame.messages.append(text)
            frame.texts.pop()  # it floats above the screen's own text
