import argparse
from dataclasses import replace
from datetime import date

import pygame
import pytest

from game.coach.reasons import harm_text
from game.commands import puzzles as command
from game.learn.course import chapter_on, load_course
from game.learn.lessons import load_lessons
from game.learn.mistakes import mistakes_of
from game.learn.practice import FIRST_RATING, puzzle_rating
from game.learn.rush import SECONDS, best_score
from game.present import lesson as lesson_activity
from game.present import lesson_list
from game.rules.cells import action_names
from game.tactics.ideas import Idea
from game.ui.screens.learning import tutoring
from game.words.ideas import idea_name
from tools.harness.answers import solutions
from tools.harness.tour import voice_faults
from tools.harness.tours.learning import MISTAKE, wrong_turn


def play(window, turn):
    window.type(*action_names(turn))
    window.send()


def open_puzzles(window, *keys):
    window.paints = False
    window.app.routes.puzzles()
    window.send()
    window.press(*keys)


def test_a_newcomer_is_led_through_every_lesson_and_a_guided_game(window):
    window.app.routes.welcome()
    window.send()
    window.key(pygame.K_RETURN)
    for lesson in load_lessons():
        for turn in solutions(lesson):
            window.type(*action_names(turn))
            assert window.screen.activity.run.step.done in window.text
            window.key(pygame.K_RETURN)
        if lesson.id == "setup":
            window.type("Mia")
    window.key(pygame.K_RETURN)
    screen = window.screen
    assert "I will stay with you" in window.text and "Mia" in window.text
    while not screen.match.game.result:
        window.skip(0.6)
        assert voice_faults(window) == []
        if screen.kept.runner.assistant.blunder:
            window.press("keep")
        elif screen.match.is_my_turn and screen.kept.runner.assistant.hint:
            window.type(*action_names(screen.kept.runner.assistant.hint.actions))
    assert window.app.services.progress.value.lessons == [lesson.id for lesson in load_lessons()]
    assert window.app.services.settings.welcomed
    window.until(lambda: window.skip(2) or "Shall I coach you" in window.text)
    window.press("coach")
    assert window.app.services.settings.coach


def test_one_more_lesson_is_listed_and_can_be_finished(window, monkeypatch):
    extra = replace(load_lessons()[2], id="extra", title="One more")
    for module in (lesson_activity, lesson_list, tutoring):
        monkeypatch.setattr(module, "load_lessons", lambda: (*load_lessons(), extra))
    window.app.routes.lessons()
    window.send()
    assert "One more" in window.text
    window.press("extra")
    for turn in solutions(extra):
        play(window, turn)
        window.press("next")
    assert f"1/{len(load_lessons()) + 1}" in window.text


def test_the_whole_course_is_taken_from_the_keyboard(window):
    window.paints = False
    window.app.routes.lessons()
    window.send()
    window.press("course", "idea-plant")
    window.type("c3")
    assert "Choose one of the stars." in window.text
    for chapter in load_course():
        for exercise in chapter.exercises:
            assert idea_name(chapter.idea) in window.text
            play(window, exercise.problem.answers[-1])
            window.key(pygame.K_RETURN)
    assert f"{len(load_course())}/{len(load_course())}" in window.text


def test_an_ideas_lesson_opens_on_top_and_comes_back(window):
    open_puzzles(window)
    below = window.screen
    window.app.routes.lesson_on(Idea.TIP)
    for exercise in chapter_on(Idea.TIP).exercises:
        play(window, exercise.problem.answers[0])
        window.press("next")
    assert window.screen is below


def test_a_puzzle_can_be_failed_retried_and_solved(windows):
    window = windows(seconds=60)
    open_puzzles(window, "idea-invade")
    puzzle = window.screen.activity.drill.source.puzzle
    play(window, wrong_turn(puzzle.problem))
    window.until(lambda: "With best play" in window.text)
    window.press("retry")
    play(window, puzzle.solution)
    assert "Invade" in window.screen.activity.drill.feedback
    assert window.app.services.progress.value.puzzles == [puzzle.id]
    assert puzzle_rating(window.app.services.profiles.current) < FIRST_RATING
    window.press("next")
    assert window.screen.activity.drill.source.puzzle != puzzle


def test_a_solved_puzzle_is_stepped_through_and_analysed(windows):
    window = windows(seconds=60)
    open_puzzles(window, "next")
    screen, puzzle = window.screen, window.screen.activity.drill.source.puzzle
    play(window, puzzle.solution)
    solved = screen.activity.attempt.position
    window.press("earlier")
    window.skip(5)
    assert screen.pane.view.position == puzzle.game.position
    window.press("later")
    assert screen.pane.view.position == solved
    window.key(pygame.K_PAGEDOWN)
    assert screen.pane.view.position.turn == solved.turn + 1
    window.press("analyse")
    assert window.screen.study.lines.cursor.position == puzzle.game.position
    assert window.screen.study.lines.record.game.result.winner is puzzle.game.position.mover
    window.key(pygame.K_ESCAPE)
    assert window.screen is screen


def test_going_over_a_rushs_misses_ends_with_the_last_of_them(window):
    open_puzzles(window, "rush", "start")
    play(window, wrong_turn(window.screen.rush.puzzle.problem))
    window.skip(2)
    window.skip(2)
    window.press("pause", "end", "misses")
    assert "1 of 1" in window.text
    play(window, window.screen.activity.drill.answer)
    window.press("next")
    assert "High scores" in window.text
    assert puzzle_rating(window.app.services.profiles.current) is None


def test_an_old_mistake_shows_its_cost_and_the_answer_there_counts_as_help(window):
    document = mistakes_of(window.app.services.profiles.current)
    document.update(waiting=(MISTAKE,))
    open_puzzles(window, "mistakes")
    drill = window.screen.activity.drill
    window.type(MISTAKE.played)
    window.until(lambda: drill.cost)
    assert harm_text(drill.cost) in window.text
    assert drill.advice == ()


def test_an_old_mistake_is_mastered_from_the_puzzles(window):
    document = mistakes_of(window.app.services.profiles.current)
    document.update(waiting=(replace(MISTAKE, learnt_on=date.today().toordinal() - 1),))
    open_puzzles(window, "mistakes")
    window.type(MISTAKE.best)
    assert "mastered" in window.text
    window.press("next")
    assert "Review a game" in window.text


def test_a_rush_pauses_runs_out_of_time_and_enters_the_table(window):
    open_puzzles(window, "rush", "start")
    rush = window.screen.rush
    play(window, rush.puzzle.solution)
    window.key(pygame.K_ESCAPE)
    left = rush.seconds_left
    window.skip(2)
    window.skip(2)
    assert ("Paused" in window.text, rush.seconds_left) == (True, left)
    window.key(pygame.K_RETURN)
    for _step in range(SECONDS // 2 + 3):
        window.skip(2)
    assert "Your best yet!" in window.text
    assert best_score(window.app.services.profiles.current) == 1


@pytest.mark.parametrize(
    ("flags", "text"), [([], "Practise an idea"), (["--rush"], "Three stars buy")]
)
def test_the_command_opens_the_puzzles_or_starts_a_run(window, monkeypatch, flags, text):
    monkeypatch.setattr(command, "open_window", lambda _network, begin: begin(window.app))
    parser = argparse.ArgumentParser()
    parser.set_defaults(network=lambda: None)
    command.register(parser.add_subparsers())
    args = parser.parse_args(["puzzles", *flags])
    args.run(args)
    window.send()
    assert text in window.text
