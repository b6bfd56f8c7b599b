"""Draws a lesson or a drill: the board, and beside it the tutor."""

from typing import ClassVar

from game.learn.drills import ExerciseSource
from game.present.drill import Drilling
from game.present.lesson import Lessons
from game.ui.kit.frame import Frame
from game.ui.kit.inputs import Key
from game.ui.kit.layout import stage
from game.ui.screens.activity import BoardActivityT, BoardScreen
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets.tutor import draw_tutor


class TutorScreen(BoardScreen[BoardActivityT]):
    def draw(self, frame: Frame) -> None:
        scene = self.activity.scene(frame.now)
        board, status, sidebar = stage(frame.bounds)
        self.draw_board(frame, board, status, scene)
        if scene.tutor:
            draw_tutor(frame, sidebar, scene.tutor, [self.buttons(row) for row in scene.rows])


class LessonScreen(TutorScreen[Lessons]):
    def __init__(self, services: Services, nav: Navigator, number: int) -> None:
        super().__init__(services, nav, Lessons(number, services.profiles.current))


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
        super().__init__(services, nav, Drilling(source, services.worker))
