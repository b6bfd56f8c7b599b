"""Draws one turn on the big board."""

from typing import ClassVar

from pygame import FRect

from game.present.activity import Activity
from game.present.moment import MomentScene
from game.ui.board.marks import draw_board
from game.ui.board.view import Look
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import Space, inset, stage, take_bottom, take_top
from game.ui.screens.activity import BoardScreen
from game.ui.widgets.buttons import HEIGHT, button, button_row
from game.ui.widgets.moves import grade_colour

_IDEA_HEIGHT = 120


class MomentScreen(BoardScreen[Activity[MomentScene]]):
    SHORTCUTS: ClassVar = {Key.UNDO: ("retry",)}

    def intercept(self, given: Input) -> bool:
        if given.kind in (Kind.CLICK, Kind.KEY, Kind.TEXT):
            self.choose("skip")
        return self.scene().board.is_open and super().intercept(given)

    def draw(self, frame: Frame) -> None:
        scene = self.activity.scene(frame.now)
        board, below, sidebar = stage(frame.bounds)
        if scene.board.is_open:
            self.draw_board(frame, board, below, scene)
        else:  # only to be watched: the pointer would draw over the line
            draw_board(frame, board, self.pane.view, scene.board.marks, Look(tallies=False))
            self.draw_status(frame, below, scene)
        for row in reversed(scene.rows):
            button_row(frame, take_bottom(sidebar, HEIGHT, Space.SMALL), self.buttons(row))
        self._draw_words(frame, sidebar, scene)

    def _draw_words(self, frame: Frame, rect: FRect, scene: MomentScene) -> None:
        theme = frame.theme
        frame.panel(rect)
        rect = inset(rect, Space.LARGE, Space.MEDIUM)
        frame.text(scene.title, take_top(rect, 48, Space.TIGHT), Style.TITLE, align=CENTRE)
        ink = grade_colour(theme, scene.grade)
        frame.text(scene.grade_text, take_top(rect, 56), Style.BUTTON, ink, CENTRE)
        lesson = take_bottom(rect, _IDEA_HEIGHT)
        frame.text(scene.text, rect, Style.HEADING, align=CENTRE)
        if scene.passing:
            button(frame, take_top(lesson, HEIGHT), self.button(scene.passing))
        for link in self.buttons(scene.links):
            button(frame, take_bottom(lesson, 36), link, Style.SMALL)
            frame.text(scene.lesson_text, lesson, Style.SMALL, theme.soft, (0.5, 1))
