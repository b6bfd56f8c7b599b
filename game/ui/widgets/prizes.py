"""The cards of the result screen: the rating, and a turn worth seeing again."""

from collections.abc import Callable

from pygame import FRect

from game.present.result import Highlight, Rating
from game.ui.art.trophies import turn_picture
from game.ui.kit.frame import CENTRE, RIGHT, Frame, Style
from game.ui.kit.layout import (
    Space,
    centred,
    inset,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from game.ui.widgets.buttons import card, spinner

_CHANGE_WIDTH = 66


def titled(frame: Frame, rect: FRect, title: str) -> FRect:
    """Returns the room under a card's title."""
    rect = inset(rect, Space.MEDIUM, Space.SMALL)
    frame.text(
        title, take_top(rect, 26, Space.TIGHT), Style.BUTTON, frame.theme.gold, CENTRE, may_cut=True
    )
    return rect


def draw_rating(frame: Frame, rect: FRect, rating: Rating, rolled: float) -> None:
    """`rolled` is how far the number has run from the old rating to the new."""
    theme, points = frame.theme, rating.change
    frame.panel(rect)
    rect = titled(frame, rect, rating.title)
    shown = f"{rating.value - (points or 0) * (1 - rolled):.0f}"
    note_place = take_bottom(rect, 40, 0)
    if points is None:
        frame.text(shown, rect, Style.NUMBER, align=CENTRE)
    else:
        _draw_change(
            frame, centred(take_right(rect, _CHANGE_WIDTH, Space.SMALL), _CHANGE_WIDTH, 34), points
        )
        frame.text(shown, rect, Style.NUMBER, align=RIGHT)
    frame.text(rating.note, note_place, Style.SMALL, theme.soft, CENTRE)


def _draw_change(frame: Frame, rect: FRect, points: int) -> None:
    theme = frame.theme
    fill, ink = (theme.accent, theme.on_accent) if points > 0 else (theme.raised, theme.soft)
    frame.box(rect, fill, radius=rect.h / 2)
    text = f"{points:+}".replace("-", "−") if points else "±0"
    frame.text(text, inset(rect, Space.TIGHT, 0), Style.BUTTON, ink, CENTRE)


def draw_turn(
    frame: Frame, rect: FRect, highlight: Highlight, press: Callable[[], object] | None
) -> None:
    theme, title, board = frame.theme, highlight.choice.label, highlight.board
    card(frame, rect, highlight.choice.key, press)
    if not board:
        spinner(frame, titled(frame, rect, title).center)
        return
    rect = inset(rect, Space.MEDIUM, Space.SMALL)
    place = take_left(rect, min(rect.h, 0.38 * rect.w), Space.MEDIUM)
    picture = turn_picture(board.position, board.marks.advice, frame.pixels(place.w), theme)
    frame.image(picture, place.center)
    frame.text(title, take_top(rect, 28, 0), Style.BUTTON, theme.gold, may_cut=True)
    frame.text(highlight.note, take_bottom(rect, 24, 0), Style.SMALL, theme.soft, may_cut=True)
    frame.text(highlight.story, rect, Style.SMALL)
