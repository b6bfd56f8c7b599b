"""The stops of the lessons and puzzles."""

from collections.abc import Iterator
from pathlib import Path

from game.learn.lessons import Task, load_lessons
from game.rules import action_name
from game.ui.screens.lessons import LessonScreen
from game.words.i18n import _
from tools.harness.driver import Driver


def stops(window: Driver, folder: Path) -> Iterator[str]:
    for number, lesson in enumerate(load_lessons()):
        window.app.routes.show(
            screen := LessonScreen(window.app.services, window.app.routes, number)
        )
        for index, step in enumerate(lesson.steps):
            screen.run.feedback = _(step.wrong or step.done or step.say)
            yield f"lesson-{number + 1}-{index + 1}"
            if step.task is not Task.GAME and not screen.run.is_last:
                screen.run.advance()
    window.app.routes.return_to_title()
    window.app.routes.puzzles()
    window.send()
    window.press("daily")
    yield "puzzle"
    while (attempt := window.screen.attempt).is_right is None:
        window.type(action_name(attempt.game.position.legal_actions[0]))
    yield "puzzle-answer"
