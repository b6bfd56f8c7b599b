"""The two lines under the board."""

from pygame import FRect

from game.present.scene import Remark
from game.rules import Colour
from game.ui.art.pieces import cap
from game.ui.kit.frame import Frame, Style
from game.ui.kit.layout import Space, inset, take_left, take_right, take_top
from game.ui.widgets.buttons import spinner


def draw_status(
    frame: Frame,
    rect: FRect,
    colour: Colour | None,
    headline: str,
    remark: Remark,
    *,
    is_busy: bool = False,
) -> None:
    theme = frame.theme
    frame.panel(rect)
    rect = inset(rect, Space.LARGE, Space.TIGHT)
    if colour:
        frame.image(cap(frame.pixels(19), theme, colour), take_left(rect, 42, Space.MEDIUM).center)
    if is_busy:
        spinner(frame, take_right(rect, 40).center)
    frame.text(
        headline, take_top(rect, 29, 0) if remark.text else rect, Style.HEADING, may_cut=True
    )
    frame.messages += [remark.text] if remark.text else []
    frame.text(remark.text, rect, Style.BODY, theme.warning if remark.is_warning else theme.soft)
