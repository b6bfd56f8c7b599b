"""The sidebar of a lesson or a puzzle: a heading, the task, and an answer to the last try."""

from pygame import FRect

from game.ui.art.portraits import portrait
from game.ui.kit.frame import CENTRE, TOP, Frame, Style
from game.ui.kit.layout import rows, take_bottom, take_left, take_top
from game.ui.widgets.buttons import HEIGHT, Choice, button_row
from game.ui.widgets.status import Remark


def draw_tutor(
    frame: Frame,
    rect: FRect,
    level: int,
    titles: tuple[str, str],
    task: str,
    answer: Remark,
    buttons: list[list[Choice]],
) -> None:
    """`level` chooses the face that speaks."""
    theme = frame.theme
    footer = take_bottom(rect, len(buttons) * (HEIGHT + 8) - 8)
    panel = take_top(rect, 350 if answer.text else rect.h)
    frame.panel(panel)
    panel.inflate_ip(-36, -32)
    header = take_top(panel, 84, 14)
    frame.image(portrait(level, frame.pixels(80)), take_left(header, 80, 12).center)
    frame.text(titles[0], take_top(header, 24, 0), Style.SMALL, theme.soft)
    frame.text(titles[1], header, Style.HEADING, theme.gold, TOP)
    frame.text(task, panel, Style.HEADING, align=TOP)
    if answer.text:
        colour = theme.gold if answer.is_warning else theme.accent
        frame.box(rect, theme.panel, colour, thickness=2)
        frame.text(answer.text, rect.inflate(-32, -20), Style.HEADING, colour, CENTRE)
    for place, row in zip(rows(footer, len(buttons), 8), buttons, strict=True):
        button_row(frame, place, row)
