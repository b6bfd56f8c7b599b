"""The sidebar of a lesson or a puzzle: a heading, the task, and an answer to the last try."""

from pygame import FRect

from game.present.scene import Face, Remark, Tutor
from game.ui.art.portraits import portrait
from game.ui.kit.frame import CENTRE, TOP, Frame, Style
from game.ui.kit.layout import Space, inset, pad, rows, take_bottom, take_left, take_top
from game.ui.widgets.buttons import HEIGHT, Button, button_row
from game.ui.widgets.cards import character
from game.words.mood import Mood

_TASK_SHARE = 0.56  # of the room above the buttons, while there is an answer below it
_FACE = 76
_SMALL_FACE = 56


def draw_tutor(frame: Frame, rect: FRect, tutor: Tutor, buttons: list[list[Button]]) -> None:
    answer = tutor.answer or Remark()
    theme = frame.theme
    footer = take_bottom(rect, len(buttons) * (HEIGHT + Space.SMALL) - Space.SMALL)
    for place, row in zip(rows(footer, len(buttons), Space.SMALL), buttons, strict=True):
        button_row(frame, place, row)
    if tutor.tally:
        strip = take_bottom(rect, 38)
        frame.panel(strip)
        frame.text(tutor.tally, inset(strip, Space.SMALL, Space.HAIR), Style.BODY, align=CENTRE)
    whole = rect.copy()
    panel = take_top(rect, _TASK_SHARE * rect.h)
    frame.panel(panel if answer.text else whole)
    pad(panel, Space.LARGE, Space.MEDIUM)
    header = take_top(panel, _FACE + 8, Space.SMALL)
    mood = Mood.THINKING if answer.is_warning else Mood.GLOATING
    face = portrait(int(tutor.face.level), frame.pixels(_FACE), mood if answer.text else Mood.CALM)
    frame.image(face, take_left(header, _FACE).center)
    frame.text(tutor.caption, take_top(header, 24, 0), Style.SMALL, theme.soft)
    frame.text(tutor.title, header, Style.HEADING, theme.gold, TOP)
    frame.text(tutor.task, panel, Style.HEADING, align=TOP)
    if answer.text:
        colour = theme.gold if answer.is_warning else theme.accent
        frame.box(rect, theme.panel, colour, thickness=2)
        frame.text(
            answer.text, inset(rect, Space.MEDIUM, Space.SMALL), Style.HEADING, colour, CENTRE
        )


def draw_aside(frame: Frame, rect: FRect, face: Face) -> None:
    """A frame with a face in it, which leaves `rect` as the room beside that."""
    frame.box(rect, frame.theme.panel, frame.theme.gold)
    pad(rect, Space.SMALL)
    character(face).draw(frame, take_left(rect, _SMALL_FACE, Space.SMALL).center, _SMALL_FACE)
