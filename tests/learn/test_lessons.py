import pytest

from game.learn.lessons import LessonRun, Task, load_lessons
from game.rules import Colour
from game.rules.bitboard import triangle_cells
from game.rules.cells import cells_in
from tools.bench.games import turns_from


def tries(run):
    if run.step.task is Task.POINT:
        return [(cell,) for cell in cells_in(run.position.board)]
    return [turn for turn, _before in turns_from(run.position)]


def outcome(lesson, done, turn):
    run = LessonRun(lesson)
    for earlier in done:
        for action in earlier:
            run.choose(action)
        run.advance()
    for action in turn:
        run.choose(action)
    return run


def solutions(lesson):
    """One right answer for each step, found by trying everything."""
    done = []
    for step in lesson.steps:
        if step.task is not Task.GAME:
            done.append(
                next(
                    t
                    for t in tries(outcome(lesson, done, ()))
                    if outcome(lesson, done, t).is_solved
                )
            )
    return done


@pytest.mark.parametrize("lesson", load_lessons()[:-1], ids=lambda lesson: lesson.id)
def test_each_step_can_be_solved_and_every_wrong_try_gets_an_answer(lesson):
    right = solutions(lesson)
    for index, step in enumerate(lesson.steps):
        start = outcome(lesson, right[:index], ())
        for colour in Colour:
            assert not triangle_cells(start.position.stones(colour)) & start.position.stones(colour)
        runs = [outcome(lesson, right[:index], turn) for turn in tries(start)]
        wrong = [run for run in runs if not run.is_solved]
        assert wrong or step.task is Task.PLACE
        assert all(run.feedback and step.wrong in run.feedback for run in wrong)
        assert all(run.feedback == step.done for run in runs if run.is_solved)


def test_the_figures_in_the_texts_are_the_boards():
    by_id = {lesson.id: lesson for lesson in load_lessons()}
    enclosed = by_id["areas"].steps[1].position
    assert sorted(area.size for area in enclosed.areas())[:2] == [4, 6]
    assert [by_id["passing"].steps[0].position.score(colour) for colour in Colour] == [15, 8]
    assert by_id["passing"].steps[1].position.lead(Colour.WHITE) == 1
    tied = next(area for area in by_id["borders"].steps[0].position.areas() if not area.owner)
    assert (tied.cells, tied.border_count(Colour.BLACK)) == (by_id["borders"].steps[0].answers, 4)
