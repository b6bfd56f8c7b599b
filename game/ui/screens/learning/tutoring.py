"""Draws a lesson or a drill: the board, and beside it the teacher and the pupil."""

from typing import ClassVar, TypeVar

from pygame import FRect

from game.learn.drills import ExerciseSource
from game.learn.lessons import load_lessons
from game.present.activity import Activity
from game.present.cards import face_of
from game.present.drill import Drilling
from game.present.lesson import Lessons
from game.present.scene import TaskScene
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Key
from game.ui.kit.layout import Space, inset, stage, take_bottom, take_top
from game.ui.screens.activity import BoardScreen
from game.ui.screens.players import PlayerEditor
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets import scoreboard
from game.ui.widgets.buttons import HEIGHT, button_row
from game.ui.widgets.troupe import Troupe
from game.words.mood import Mood

TaskT = TypeVar("TaskT", bound=Activity[TaskScene])


class TutorScreen(BoardScreen[TaskT]):
    def __init__(self, services: Services, nav: Navigator, activity: TaskT) -> None:
        super().__init__(services, nav, activity)
        self.troupe = Troupe()
        self._scoreboard = scoreboard.Scoreboard()

    def draw(self, frame: Frame) -> None:
        scene = self.activity.scene(frame.now)
        board, status, sidebar = stage(frame.bounds)
        self.draw_board(frame, board, status, scene)
        _draw_heading(frame, take_top(sidebar, 62), scene)
        if scene.score:
            place = take_top(sidebar, scoreboard.BARE_HEIGHT)
            self._scoreboard.draw(frame, place, scene.score, None)
        for row in reversed(scene.rows):
            button_row(frame, take_bottom(sidebar, HEIGHT), self.buttons(row))
        self.draw_teacher(frame, sidebar, scene)

    def draw_teacher(self, frame: Frame, rect: FRect, scene: TaskScene) -> None:
        if teacher := scene.voice:
            mood = Mood.GLOATING if teacher.mood is Mood.GLOATING else Mood.CALM
            pair = (scene.pupil, mood), (teacher.face, teacher.mood)
            self.troupe.draw(frame, rect, self.voice(scene), pair)


def _draw_heading(frame: Frame, rect: FRect, scene: TaskScene) -> None:
    frame.panel(rect)
    rect = inset(rect, Space.MEDIUM, Space.TIGHT)
    frame.text(scene.caption, take_bottom(rect, 22, 0), Style.SMALL, frame.theme.soft, CENTRE)
    frame.text(scene.title, rect, Style.BUTTON, frame.theme.gold, CENTRE)


class LessonScreen(TutorScreen[Lessons]):
    def __init__(self, services: Services, nav: Navigator, number: int) -> None:
        pupil = services.profiles.current
        super().__init__(services, nav, Lessons(load_lessons()[number:], pupil, ["introduce"]))
        self.ways["introduce"] = lambda: nav.push(PlayerEditor(services, nav, pupil))


class DrillScreen(TutorScreen[Drilling]):
    SHORTCUTS: ClassVar = {
        Key.PAGE_UP: ("earlier",),
        Key.PAGE_DOWN: ("later",),
        Key.UNDO: ("retry",),
        Key.HINT: ("help",),
        Key.END: ("skip",),
    }

    def __init__(self, services: Services, nav: Navigator, source: ExerciseSource) -> None:
        services.worker.start()
        pupil = face_of(services.profiles.current)
        super().__init__(services, nav, Drilling(source, services.worker, pupil, ["analyse"]))
