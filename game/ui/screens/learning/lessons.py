"""Draws the two lists of lessons, one at a time."""

import math
from functools import partial

from pygame import FRect

from game.learn.course import chapter_on, course_from
from game.learn.exercises import CourseExercises
from game.learn.teacher import TEACHER
from game.present.lesson_list import LessonList
from game.present.menu import Section, Tile
from game.present.tone import Tone
from game.tactics.ideas import Idea
from game.ui.art.portraits import portrait
from game.ui.art.shapes import Icon
from game.ui.board.picture import thumbnail
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.layout import Space, cells, centred, pad, take_bottom, take_top
from game.ui.kit.surroundings import visiting
from game.ui.screens.activity import ActivityScreen
from game.ui.screens.learning.tutoring import DrillScreen, LessonScreen
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button_row, card
from game.ui.widgets.page import page

_ACROSS = 5
_TABS = ("rules", "course")


def open_idea(services: Services, nav: Navigator, idea: Idea) -> None:
    """The idea's lesson alone, over whatever is on show."""
    source = CourseExercises(services.profiles.current, [chapter_on(idea)])
    nav.push(DrillScreen(services, nav, source))


class LessonsScreen(ActivityScreen[LessonList]):
    surroundings = visiting(TEACHER, haze=0.2)

    def __init__(
        self, services: Services, nav: Navigator, lessons: LessonList | None = None
    ) -> None:
        super().__init__(services, nav, lessons or LessonList(services.profiles.current))
        self.ways |= {"lesson": self.begin, "chapter": self.begin_chapter}
        self._tab = int(self.activity.scene(services.now).sections[0].tiles[-1].is_done)
        self.resume()

    def resume(self) -> None:
        tiles = self.activity.scene(self.services.now).sections[self._tab].tiles
        self.focus = next((tile.choice.key for tile in tiles if not tile.is_done), "back")

    def begin(self, number: int) -> None:
        self.nav.push(LessonScreen(self.services, self.nav, number))

    def begin_chapter(self, idea: Idea) -> None:
        source = CourseExercises(self.services.profiles.current, course_from(idea))
        self.nav.push(DrillScreen(self.services, self.nav, source))

    def draw(self, frame: Frame) -> None:
        scene = self.activity.scene(frame.now)
        rect = page(frame, scene.title, self.close)
        tabs = [self._tab_button(*each) for each in enumerate(scene.sections)]
        button_row(frame, centred(take_top(rect, HEIGHT, Space.MEDIUM), 640, HEIGHT), tabs)
        tiles = scene.sections[self._tab].tiles
        places = cells(rect, _ACROSS, math.ceil(len(tiles) / _ACROSS), Space.MEDIUM)
        for number, tile in enumerate(tiles):
            self._draw_tile(frame, places[number], number + 1, tile)

    def _tab_button(self, tab: int, section: Section) -> Button:
        tone = Tone.PRIMARY if tab == self._tab else Tone.PLAIN
        press = partial(setattr, self, "_tab", tab)
        return Button(_TABS[tab], f"{section.title}   {section.tally}", press, tone)

    def _draw_tile(self, frame: Frame, rect: FRect, number: int, tile: Tile) -> None:
        theme, choice = frame.theme, tile.choice
        card(frame, rect.copy(), choice.key, partial(self.press, choice.key))
        if tile.is_done:
            frame.icon(Icon.TICK, (rect.right - 26, rect.y + 26), theme.accent, 28)
        pad(rect, Space.SMALL)
        frame.text(str(number), FRect(rect.x + 6, rect.y, 40, 32), Style.HEADING, theme.soft)
        label = take_bottom(rect, 0.22 * rect.h, Space.HAIR)
        frame.text(choice.label, label, Style.BUTTON, align=CENTRE)
        width = frame.pixels(min(rect.w - 16, rect.h / 0.9))
        if board := tile.board:
            picture = thumbnail(board.position, width, frame.settings.theme, board.marks)
            frame.image(picture, rect.center)
        elif tile.face:
            frame.image(portrait(int(tile.face.level), round(0.8 * width)), rect.center)
