"""The two lists of lessons: the rules, and how to win."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect, Surface

from game.learn.course import Chapter, chapter_on, load_course
from game.learn.exercises import CourseExercises
from game.learn.lessons import Lesson, Task, load_lessons
from game.learn.teacher import TEACHER
from game.present.lesson import FIRST_OPPONENT
from game.present.tone import Tone
from game.rules import Game
from game.tactics.ideas import Idea
from game.ui.art.portraits import portrait
from game.ui.art.shapes import Icon
from game.ui.board.picture import thumbnail
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.layout import Space, cells, centred, pad, take_bottom, take_top
from game.ui.kit.surroundings import visiting
from game.ui.screens.learning.pictures import idea_picture
from game.ui.screens.learning.tutoring import DrillScreen, LessonScreen
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button_row, card
from game.ui.widgets.page import page
from game.words.i18n import _
from game.words.ideas import idea_name

_PLANTED = Game.from_actions(4, (12, 14, 34, 38, 59, 61)).position  # a picture of the setup
_ACROSS = 5


class _Card(NamedTuple):
    key: str
    title: str
    picture: Callable[[Frame, float], Surface]
    press: Callable[[], None]


def open_idea(services: Services, nav: Navigator, idea: Idea) -> None:
    """The idea's lesson alone, over whatever is on show."""
    source = CourseExercises(services.profiles.current, [chapter_on(idea)])
    nav.push(DrillScreen(services, nav, source))


class LessonsScreen(Screen):
    surroundings = visiting(TEACHER, haze=0.2)

    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        done = services.progress.value.lessons
        self._shows_course = load_lessons()[-1].id in done
        self.resume()

    def resume(self) -> None:
        done = self.services.progress.value.lessons
        self.focus = next((each.key for each in self._cards() if each.key not in done), "back")

    def begin(self, number: int) -> None:
        self.nav.push(LessonScreen(self.services, self.nav, number))

    def _begin_chapter(self, chapter: Chapter) -> None:
        course = load_course()
        source = CourseExercises(self.services.profiles.current, course[course.index(chapter) :])
        self.nav.push(DrillScreen(self.services, self.nav, source))

    def _turn_to(self, *, course: bool) -> None:
        self._shows_course = course

    def _cards(self) -> list[_Card]:
        if self._shows_course:
            return [
                _Card(
                    chapter.id,
                    idea_name(chapter.idea),
                    partial(idea_picture, chapter.idea),
                    partial(self._begin_chapter, chapter),
                )
                for chapter in load_course()
            ]
        return [
            _Card(each.id, _(each.title), partial(_picture, each), partial(self.begin, number))
            for number, each in enumerate(load_lessons())
        ]

    def draw(self, frame: Frame) -> None:
        rect = page(frame, _("Lessons"), self.close)
        tabs = [
            self._tab("rules", _("First steps"), [each.id for each in load_lessons()]),
            self._tab("course", _("How to win"), [each.id for each in load_course()]),
        ]
        button_row(frame, centred(take_top(rect, HEIGHT, Space.MEDIUM), 640, HEIGHT), tabs)
        cards = self._cards()
        places = cells(rect, _ACROSS, math.ceil(len(cards) / _ACROSS), Space.MEDIUM)
        for number, each in enumerate(cards):
            self._draw_card(frame, places[number], number + 1, each)

    def _tab(self, key: str, label: str, lessons: list[str]) -> Button:
        is_course = key == "course"
        done = len({*lessons} & {*self.services.progress.value.lessons})
        tone = Tone.PRIMARY if is_course == self._shows_course else Tone.PLAIN
        press = partial(self._turn_to, course=is_course)
        return Button(key, f"{label}   {done}/{len(lessons)}", press, tone)

    def _draw_card(self, frame: Frame, rect: FRect, number: int, each: _Card) -> None:
        theme = frame.theme
        card(frame, rect.copy(), each.key, each.press)
        if each.key in self.services.progress.value.lessons:
            frame.icon(Icon.TICK, (rect.right - 26, rect.y + 26), theme.accent, 28)
        pad(rect, Space.SMALL)
        frame.text(str(number), FRect(rect.x + 6, rect.y, 40, 32), Style.HEADING, theme.soft)
        frame.text(
            each.title, take_bottom(rect, 0.22 * rect.h, Space.HAIR), Style.BUTTON, align=CENTRE
        )
        frame.image(each.picture(frame, min(rect.w - 16, rect.h / 0.9)), rect.center)


def _picture(lesson: Lesson, frame: Frame, width: float) -> Surface:
    step = lesson.steps[-1]
    if step.task is Task.GAME:
        return portrait(FIRST_OPPONENT, frame.pixels(0.8 * width))
    return thumbnail(step.position or _PLANTED, frame.pixels(width), frame.settings.theme)
