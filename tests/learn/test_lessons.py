import re

import pytest

from game.ai.budget import Budget
from game.learn.course import course_texts
from game.learn.lessons import Task, load_lessons
from game.rules import PASS, Colour
from game.rules.bitboard import triangle_cells
from game.tactics.ground import cells_in_play, left_open
from game.words.i18n import LANGUAGES, _, speaking
from tools.harness.answers import outcome, solutions, tries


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
        assert all(
            run.feedback and (step.wrong in run.feedback or "flag" in run.feedback) for run in wrong
        )
        assert all(run.feedback == step.done for run in runs if run.is_solved)


def test_white_walks_in_after_a_pass_that_comes_too_soon():
    lesson = next(each for each in load_lessons() if each.id == "passing")
    before = outcome(lesson, [(PASS,)], ()).position
    after = outcome(lesson, [(PASS,)], (PASS,)).position
    assert after.stones(Colour.WHITE) & left_open(before).cells


def test_the_area_that_is_tipped_keeps_its_tally():
    lesson = next(each for each in load_lessons() if each.id == "borders")
    first = solutions(lesson)[:1]
    runs = [outcome(lesson, first, turn) for turn in tries(outcome(lesson, first, ()))]
    assert {run.subject.owner for run in runs if run.is_solved} == {Colour.BLACK}


def figures(text):
    """The numbers in a text, other than those that count stones of a turn."""
    words = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    found = re.findall(rf"\b(\d+|{'|'.join(words)})\b(?! stones?\b)", text.lower())
    return [int(each) if each.isdigit() else words.index(each) + 1 for each in found]


def test_the_figures_in_the_texts_are_the_boards():
    steps = {lesson.id: lesson.steps for lesson in load_lessons()}
    fence, theirs = steps["areas"]
    assert figures(fence.done) == [fence.target.bit_count()]
    white, black = (theirs.position.safe_cells(colour) for colour in reversed(Colour))
    assert (white, black) == (theirs.answers, fence.target)
    assert figures(theirs.done) == [white.bit_count(), black.bit_count()]
    tie = steps["borders"][0]
    [tied] = (area for area in tie.position.areas() if not area.owner)
    assert (tied.cells, figures(tie.done.replace("stones", ""))) == (
        tie.answers,
        [tied.border_count(Colour.BLACK)],
    )
    shared, unsafe, behind = steps["passing"]
    assert figures(shared.done) == [shared.position.score(colour) for colour in Colour]
    assert not cells_in_play(shared.position)
    assert unsafe.position.lead(Colour.BLACK) > 5 and left_open(unsafe.position)
    doors = steps["safe"][0]
    assert doors.answers == left_open(doors.position).ways_in
    assert "you are behind" in behind.say and behind.position.lead(Colour.WHITE) > 0
    shut = steps["fighting"][0]
    assert figures(shut.done) == [shut.target.bit_count()]


@pytest.mark.parametrize("lesson", load_lessons()[3:-1], ids=lambda lesson: lesson.id)
def test_every_fighting_turn_that_is_taught_wins(lesson, brain):
    right = solutions(lesson)
    for index, step in enumerate(lesson.steps):
        if step.task is not Task.POINT:
            start = outcome(lesson, right[:index], ())
            runs = (outcome(lesson, right[:index], turn) for turn in tries(start))
            for run in (run for run in runs if run.is_solved):
                assert brain.decide(run.position, Budget(visits=100)).win < 0.5


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_beginner_is_told_few_words(language):
    steps = [step for lesson in load_lessons() for step in lesson.steps]
    texts = [
        *course_texts(),
        *(t for step in steps for t in (step.say, step.wrong, step.done) if t),
    ]
    with speaking(language):
        said = [_(text) for text in texts]
    assert [text for text in said if len(re.findall(r"\S*\w\S*", text)) > 15] == []
