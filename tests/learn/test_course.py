from dataclasses import replace

import pytest

from game.learn.course import chapter_on, load_course
from game.learn.drills import Drill
from game.learn.exercises import CourseExercises
from game.rules import PASS, Colour
from game.rules.cells import mask_of
from game.tactics.ideas import CURE_FOR, Idea, sightings
from game.tactics.opening import habit_to_blame
from tools.engines.games import turns_from
from tools.harness.tours.learning import wrong_turn
from tools.make.course import faults


def test_every_idea_has_a_chapter():
    assert [chapter.idea for chapter in load_course()] == list(Idea)


@pytest.mark.parametrize("chapter", load_course(), ids=lambda chapter: chapter.id)
def test_the_answers_are_all_the_good_turns_and_show_the_idea(chapter, brain):
    for exercise in chapter.exercises:
        problem = exercise.problem
        assert problem.position.mover is Colour.BLACK
        assert faults(brain, exercise, visits=150) == []
        if chapter.idea in CURE_FOR.values():
            offered = (
                t for t, _ in turns_from(problem.position) if not mask_of(t) & ~exercise.offered
            )
            wrong = [turn for turn in offered if not problem.is_answer(turn)]
            habits = (habit_to_blame(problem.position, t, problem.answers[0]) for t in wrong)
            lessons = {CURE_FOR[habit] for habit in habits}
            assert (lessons, problem.position.side) == ({chapter.idea}, 6)
            continue
        for turn in problem.answers:
            ideas = [each.idea for each in sightings(problem.position, turn)]
            assert chapter.idea in ideas or "if you passed" in exercise.say


def test_a_missing_answer_is_found_out(brain):
    for idea in (Idea.PLANT, Idea.BLOCK):
        exercise = chapter_on(idea).exercises[0]
        assert faults(brain, replace(exercise, answers=exercise.answers[:1]), visits=150)


def test_what_the_lesson_on_passing_says_of_its_boards_is_so():
    by_one, second_stone, unsafe = (e.problem.position for e in chapter_on(Idea.PASS).exercises)
    assert by_one.lead(Colour.BLACK) == 1
    assert unsafe.lead(Colour.BLACK) > 0
    cells = [action for action in second_stone.legal_actions if action != PASS]
    best = max(second_stone.play(cell).lead(Colour.BLACK) for cell in cells)
    assert best == second_stone.lead(Colour.BLACK) + 1


@pytest.mark.parametrize("idea", [Idea.PLANT, Idea.SEAL])
def test_a_wrong_answer_is_punished_and_does_not_pass(idea, profile, worker):
    drill = Drill(CourseExercises(profile, [chapter_on(idea)]), worker)
    attempt = drill.attempt
    for action in wrong_turn(attempt.problem, drill.exercise.offered):
        drill.play(action, 0)
    worker.poll(0)
    for second in range(2, 80, 2):
        drill.poll(second)
    assert drill.feedback.startswith("Not that one.")
    assert attempt.position.stones(Colour.WHITE) != attempt.problem.position.stones(Colour.WHITE)
    assert attempt.position.is_over == attempt.problem.judge.is_exact
    assert not drill.may_advance
