"""Draws the page that a review opens on."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.coach.report import MOMENTS_EACH
from game.present.summary import Side, SummaryScene, TurnCard
from game.rules import Colour
from game.ui.art.pieces import cap
from game.ui.board.picture import thumbnail
from game.ui.kit.frame import CENTRE, RIGHT, TOP, Frame, Style
from game.ui.kit.layout import (
    Space,
    centred,
    columns,
    inset,
    rows,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from game.ui.widgets.buttons import HEIGHT, Button, button, card, progress_bar, spinner
from game.ui.widgets.graph import draw_graph, grade_sign
from game.ui.widgets.moves import grade_colour
from game.ui.widgets.page import page

_GRAPH_HEIGHT = 104
_PLAYER_HEIGHT = 58
_EXPLORE_WIDTH = 150

Press = Callable[[str], object]


def draw_summary(
    frame: Frame,
    scene: SummaryScene,
    back: Callable[[], object],
    explore: Callable[[int], object],
    press: Press,
) -> None:
    """`explore` is given the count of turns at which the graph was pressed."""
    rect = page(frame, "", back)
    header = FRect(rect.x + _EXPLORE_WIDTH, rect.y - 68, rect.w - _EXPLORE_WIDTH, 52)
    place = take_right(header, _EXPLORE_WIDTH).inflate(0, HEIGHT - header.h)
    if onward := scene.onward:
        press_it = partial(press, onward.key)
        button(frame, place, Button(onward.key, onward.label, press_it, onward.tone))
    frame.text(scene.title, header, Style.TITLE, align=CENTRE, may_cut=True)
    _draw_course(frame, take_top(rect, _GRAPH_HEIGHT), scene, explore)
    for side, column in zip(scene.sides, columns(rect, 2, Space.LARGE), strict=True):
        _draw_player(frame, take_top(column, _PLAYER_HEIGHT, Space.TIGHT), side)
        places = rows(column, 1 + MOMENTS_EACH, Space.SMALL)
        for turn in side.turns:
            _draw_turn(frame, places.pop(0), turn, side.colour, press)
        if side.praise:
            frame.text(side.praise, places[0], Style.HEADING, frame.theme.soft, CENTRE)
    if scene.progress is not None:
        frame.text(scene.progress_text, rect, Style.HEADING, frame.theme.soft, CENTRE)
        progress_bar(frame, centred(rect, 280, 8).move(0, Space.HUGE), scene.progress)


def _draw_course(
    frame: Frame, rect: FRect, scene: SummaryScene, explore: Callable[[int], object]
) -> None:
    theme = frame.theme
    frame.panel(rect)
    plot = inset(rect, Space.LARGE, Space.SMALL)
    caption = take_top(plot, 22, Space.HAIR)
    frame.text(scene.problem, caption, Style.SMALL, theme.warning, RIGHT)
    for grade, label in reversed(scene.legend):
        name = frame.text(label, take_right(caption, 130), Style.SMALL, theme.soft, RIGHT)
        frame.image(grade_sign(frame.pixels(17), grade, theme), (name.x - 12, name.centery))
    frame.text(scene.graph_caption, caption, Style.SMALL, theme.soft)
    take_bottom(plot, 2, 0)
    draw_graph(frame, plot, scene.graph, scene.turns, None, explore)


def _draw_player(frame: Frame, rect: FRect, side: Side) -> None:
    theme, colour = frame.theme, side.colour
    rect = inset(rect, Space.SMALL, 0)
    frame.image(cap(frame.pixels(19), theme, colour), take_left(rect, 42, Space.MEDIUM).center)
    if side.is_busy:
        spinner(frame, take_right(rect, 60).center)
    elif side.accuracy:
        label, figure = side.accuracy
        take_right(rect, Space.WIDE, 0)
        frame.text(figure, take_right(rect, 118), Style.NUMBER, theme.palette(colour).ink, RIGHT)
        frame.text(label, take_right(rect, 100), Style.SMALL, theme.soft, RIGHT)
    frame.text(side.name, rect, Style.HEADING, may_cut=True)


def _draw_turn(frame: Frame, whole: FRect, turn: TurnCard, colour: Colour, press: Press) -> None:
    theme, board = frame.theme, turn.board
    card(frame, whole, turn.choice.key, partial(press, turn.choice.key))
    rect = inset(whole, Space.SMALL, Space.TIGHT)
    picture = take_left(rect, rect.h * 1.08, Space.SMALL)
    image = thumbnail(board.position, frame.pixels(picture.w), frame.settings.theme, board.marks)
    frame.image(image, picture.center)
    ink = grade_colour(theme, turn.grade)
    frame.text(turn.choice.label, take_top(rect, 27, Space.HAIR), Style.BUTTON, ink)
    frame.text(turn.turn, take_top(rect, 22, Space.HAIR), Style.SMALL, theme.palette(colour).ink)
    frame.text(turn.text, rect, Style.SMALL, align=TOP)
    if turn.ribbon:
        _draw_ribbon(frame, whole, turn.ribbon)


def _draw_ribbon(frame: Frame, card_rect: FRect, text: str) -> None:
    ribbon = FRect(card_rect.right - 142, card_rect.y + 35, 130, 21)
    frame.box(ribbon, frame.theme.gold, radius=ribbon.h / 2)
    frame.text(text, inset(ribbon, Space.TIGHT, 0), Style.SMALL, frame.theme.panel, CENTRE)
