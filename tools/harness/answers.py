"""The right answers to the lessons, found by trying everything."""

from collections.abc import Sequence

from game.learn.lessons import Lesson, LessonRun, Task
from game.rules.cells import cells_in
from game.rules.history import Line
from tools.engines.games import turns_from


def tries(run: LessonRun) -> list[Line]:
    if run.step.task is Task.POINT:
        return [(cell,) for cell in cells_in(run.position.board)]
    return [turn for turn, _before in turns_from(run.position)]


def outcome(lesson: Lesson, done: Sequence[Line], turn: Line) -> LessonRun:
    run = LessonRun(lesson)
    for earlier in done:
        for action in earlier:
            run.choose(action)
        run.advance()
    for action in turn:
        run.choose(action)
    return run


def solutions(lesson: Lesson) -> list[Line]:
    """One for each step."""
    done: list[Line] = []
    for step in lesson.steps:
        if step.task is not Task.GAME:
            turns = tries(outcome(lesson, done, ()))
            done.append(next(turn for turn in turns if outcome(lesson, done, turn).is_solved))
    return done
