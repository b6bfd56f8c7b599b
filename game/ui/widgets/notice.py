"""A box in the sidebar that needs the player's attention."""

from collections.abc import Sequence

from pygame import FRect

from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.layout import Space, pad, take_bottom, take_top
from game.ui.widgets.buttons import Button, button_row

_TEXT_HEIGHT = 68
_BUTTONS_HEIGHT = 44


def draw_notice(frame: Frame, rect: FRect, text: str, choices: Sequence[Button]) -> None:
    """Takes its room from the top of `rect`."""
    box = take_top(rect, _TEXT_HEIGHT + (_BUTTONS_HEIGHT if choices else 0), Space.SMALL)
    frame.box(box, frame.theme.panel, frame.theme.gold, thickness=2)
    pad(box, Space.SMALL)
    if choices:
        button_row(frame, take_bottom(box, 40, Space.TIGHT).move(0, -2), choices)
    frame.messages.append(text)
    frame.text(text, box, Style.BODY, align=CENTRE, may_cut=True)
