from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from game.learn import practice
from game.learn.drills import Drill
from game.learn.exercises import RatedPuzzles
from game.learn.practice import daily_number
from game.learn.puzzles import load_puzzles
from game.storage.profiles import Profiles
from game.tactics.ideas import Idea
from game.words.ideas import idea_name
from tests.helpers import DATA
from tools.engines.games import canonical
from tools.harness.tours.learning import wrong_turn
from tools.make.puzzles.proof import puzzle_ideas, winning_turns

MONDAY = date(2026, 12, 28)


def answer(drill, turn):
    for action in turn:
        drill.play(action, 0)


def test_there_are_enough_all_distinct_and_in_order_of_difficulty():
    puzzles = load_puzzles()
    assert len({canonical(puzzle.game.position) for puzzle in puzzles}) == len(puzzles) >= 1000
    difficulties = [puzzle.difficulty for puzzle in puzzles]
    assert difficulties == sorted(difficulties)
    assert sum(puzzle.game.position.occupied.bit_count() <= 20 for puzzle in puzzles[:100]) >= 80
    assert all(puzzle.ideas for puzzle in puzzles)
    counts = Counter(idea for puzzle in puzzles for idea in puzzle.ideas)
    assert sum(count >= 25 for count in counts.values()) >= 8


def test_version_1_0s_puzzles_are_all_kept():
    released = set((DATA / "puzzle-ids.txt").read_text().split())
    assert len(released & {puzzle.id for puzzle in load_puzzles()}) == 240


def test_a_sample_has_exactly_one_winning_turn_and_the_ideas_stated(brain):
    for puzzle in load_puzzles()[::20]:
        position = puzzle.game.position
        assert list(map(set, winning_turns(brain, position))) == [set(puzzle.solution)]
        assert tuple(puzzle_ideas(brain, position, puzzle.solution)) == puzzle.ideas


@pytest.mark.parametrize("number", [0, 600, -1])
def test_a_wrong_answer_is_played_out_to_its_refutation(number, profile, worker):
    puzzle = load_puzzles()[number]
    drill = Drill(RatedPuzzles(profile, lambda: MONDAY, first=[puzzle]), worker)
    answer(drill, wrong_turn(puzzle.problem))
    worker.poll(0)
    for second in (0, 160):
        drill.poll(second)
    assert drill.attempt.is_right is False
    assert drill.game_on_show.result.winner is not puzzle.game.position.mover
    assert drill.feedback.startswith("Not that one.")


def test_the_daily_puzzle_climbs_through_each_week_and_does_not_repeat():
    total = len(load_puzzles())
    numbers = [daily_number(MONDAY + timedelta(days), total) for days in range(total // 7 * 7)]
    assert len(set(numbers)) == len(numbers)
    for monday in range(0, len(numbers), 7):
        assert [number // (total // 7) for number in numbers[monday : monday + 7]] == [*range(7)]


def test_the_streak_counts_days_in_a_row(profile):
    streaks = []
    for day in (MONDAY + timedelta(days) for days in (0, 0, 1, 2, 4)):
        practice.record_solved(profile, practice.daily_puzzle(day), day)
        streaks.append(profile.progress.value.streak)
    assert streaks == [1, 1, 2, 3, 1]


@pytest.mark.parametrize("error", [365, 7, -365])
def test_days_under_a_wrong_date_end_neither_the_daily_puzzle_nor_the_streak(profile, error):
    for days in (0, 1, 2, 3 + error, 4 + error, 5):
        day = MONDAY + timedelta(days)
        assert not profile.progress.value.is_daily_solved(day)
        practice.record_solved(profile, practice.daily_puzzle(day), day)
    assert profile.progress.value.streak_on(day) == 6


def test_a_daily_puzzle_solved_after_midnight_counts_for_the_day_it_was_opened(profile, worker):
    profile.progress.update(daily_day=MONDAY.toordinal() - 1, streak=5)
    today = [MONDAY]
    for streak in (6, 7):
        drill = Drill(
            RatedPuzzles(profile, lambda: today[0], first=[practice.daily_puzzle(*today)]), worker
        )
        today[0] += timedelta(1)
        answer(drill, drill.source.puzzle.solution)
        drill.close()
        assert profile.progress.value.streak_on(today[0]) == streak


def test_only_a_first_try_with_no_help_is_rated_and_a_shown_answer_earns_nothing(profile, worker):
    drill = Drill(RatedPuzzles(profile, lambda: MONDAY), worker)
    first = drill.source.puzzle
    for _try in range(2):
        answer(drill, first.solution)
        assert idea_name(first.ideas[0]) in drill.feedback
        drill.retry()
    drill.advance()
    hinted = drill.source.puzzle
    drill.help()
    answer(drill, hinted.solution)
    drill.advance()
    advice = []
    for _press in range(3):
        drill.help()
        advice.append(drill.advice)
    assert advice == [(), drill.answer[:1], drill.answer]
    answer(drill, drill.source.puzzle.solution)
    drill.close()
    stored = Profiles(profile.progress.path.parent, pytest.fail).current
    assert stored.progress.value.puzzles == [first.id, hinted.id]
    assert practice.practice_of(stored).value.rated == 1
    assert practice.puzzle_rating(stored) > practice.FIRST_RATING


@pytest.mark.parametrize("strength", [900, 1700])
def test_the_next_puzzle_follows_the_players_strength(profile, strength):
    random = Random(strength)
    given = []
    for _puzzle in range(30):
        given.append(puzzle := practice.next_puzzle(profile, random))
        is_solved = puzzle.difficulty < strength
        practice.record_try(profile, puzzle, is_solved=is_solved)
        if is_solved:
            practice.record_solved(profile, puzzle, MONDAY)
    assert len(set(given)) == len(given)
    assert abs(given[-1].difficulty - strength) < 250


def test_practice_keeps_to_its_idea_and_goes_on_when_all_are_solved(profile):
    *solved, last = practice.puzzles_on(Idea.TIP)
    profile.progress.update(puzzles=[puzzle.id for puzzle in solved])
    assert practice.next_puzzle(profile, Random(1), Idea.TIP) == last
    assert practice.next_puzzle(profile, Random(1), Idea.TIP, seen=[last]) in solved
