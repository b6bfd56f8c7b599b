"""The stops of the lessons, the strategy course, the puzzles and Spore Rush."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from unittest.mock import patch

from game.coach.attempt import Problem
from game.learn.course import chapter_on
from game.learn.lessons import Task, load_lessons
from game.learn.mistakes import Mistake, mistakes_of
from game.learn.rush import COMBO, LIVES
from game.rules import Colour
from game.rules.cells import action_names, mask_of
from game.rules.history import Line
from game.tactics.ideas import Idea
from game.ui.screens.learning.tutoring import LessonScreen
from game.ui.screens.result import ResultScreen
from game.words.i18n import _
from tools.engines.games import turns_from
from tools.harness.driver import Driver

MISTAKE = Mistake(3, "a2 b1 c5 e4", "a1 b2 b4 d4 d5", Colour.BLACK, "c1 d2", "c2 d3")


def wrong_turn(problem: Problem, among: int = 0) -> Line:
    turns = (turn for turn, _before in turns_from(problem.position))
    return next(
        t for t in turns if not problem.is_answer(t) and not (among and mask_of(t) & ~among)
    )


def stops(window: Driver, folder: Path) -> Iterator[str]:
    for part in (_rules, _course, _puzzles, _rush):
        window.app.routes.return_to_title()
        yield from part(window)


def _play(window: Driver, turn: Line) -> None:
    window.type(*action_names(turn))
    window.send()


def _rules(window: Driver) -> Iterator[str]:
    window.app.routes.rules()
    window.send()
    window.press("signs")
    yield "signs"
    window.app.routes.lessons()
    yield "lessons"
    for number, lesson in enumerate(load_lessons()):
        screen = LessonScreen(window.app.services, window.app.routes, number)
        window.app.routes.show(screen)
        for index, step in enumerate(lesson.steps):
            screen.activity.run.feedback = _(step.wrong or step.done or step.say)
            yield f"lesson-{number + 1}-{index + 1}"
            if step.task is not Task.GAME and not screen.activity.run.is_last:
                screen.activity.run.advance()
    window.press("next")
    yield "guided-game"
    yield from _guided(window)
    window.screen.match.resign(window.now)
    while not isinstance(window.screen, ResultScreen):
        window.skip(2)
    yield "guided-result"


def _guided(window: Driver) -> Iterator[str]:
    """A child's way through it: the teacher's turns, and one pass that is far too early."""
    assistant = window.screen.kept.runner.assistant
    for number in range(1, 5):
        window.until(lambda: _has_hint(window))
        _play(window, assistant.hint.actions)
        window.until(lambda: _has_hint(window))
        yield f"guided-turn-{number}"
        if number == 2:
            yield from _too_early_pass(window)


def _too_early_pass(window: Driver) -> Iterator[str]:
    assistant = window.screen.kept.runner.assistant
    with patch.object(window.app.services.worker, "seconds", 30):  # enough for the coach
        window.type("pass")
        window.until(lambda: not assistant.is_judging)
    if assistant.blunder:
        yield "guided-coach"
        window.press("retry")


def _has_hint(window: Driver) -> bool:
    window.skip(0.5)
    if window.screen.kept.runner.assistant.blunder:  # the tour's hints are hasty
        window.press("keep")
    return bool(window.screen.match.is_my_turn and window.screen.kept.runner.assistant.hint)


def _course(window: Driver) -> Iterator[str]:
    window.app.routes.lessons()
    window.send()
    window.press("course")
    yield "course"
    plant, front, seal = map(chapter_on, (Idea.PLANT, Idea.FRONT, Idea.SEAL))
    window.press(plant.id)
    yield "course-plant"
    window.press("back", front.id)
    yield "course-full-board"
    window.press("back", seal.id)
    yield "course-exercise"
    _play(window, wrong_turn(window.screen.activity.attempt.problem))
    window.skip(1.2)
    window.skip(0.6)
    yield "course-punishment"
    window.press("retry")
    _play(window, window.screen.activity.drill.answer)
    yield "course-answer"


def _puzzles(window: Driver) -> Iterator[str]:
    mistakes_of(window.app.services.profiles.current).update(waiting=(MISTAKE,))
    progress = window.app.services.progress
    progress.update(daily_day=date.today().toordinal() - 1, streak=2)
    window.app.routes.puzzles()
    yield "puzzles"
    window.press("daily")
    yield "puzzle"
    window.press("help")
    yield "puzzle-hint"
    window.press("help")
    yield "puzzle-first-stone"
    window.press("next")
    _play(window, window.screen.activity.drill.answer)
    yield "puzzle-answer"
    window.press("back", "mistakes")
    yield "own-mistake"
    window.type(MISTAKE.played)
    window.until(lambda: window.screen.activity.drill.cost)
    window.skip(5)
    yield "own-mistake-cost"


def _rush(window: Driver) -> Iterator[str]:
    window.app.routes.puzzles()
    window.send()
    window.press("rush")
    yield "rush"
    window.press("start")
    rush = window.screen.rush
    for _solved in range(COMBO):
        window.skip(1)
        _play(window, rush.puzzle.solution)
    yield "rush-combo"
    window.skip(1)
    _play(window, wrong_turn(rush.puzzle.problem))
    yield "rush-miss"
    rush.go_on()
    window.press("pause")
    yield "rush-paused"
    window.press("resume")
    for _life in range(LIVES - 1):
        _play(window, wrong_turn(rush.puzzle.problem))
        rush.go_on()
        window.send()
    window.skip(2)
    yield "rush-result"
    window.press("misses")
    yield "rush-misses"
