import json
from datetime import date, timedelta

import pytest

from game.ai.budget import always
from game.learn.puzzles import PUZZLES_FILE, Attempt, daily_number, load_puzzles, record_solved
from game.storage.document import Document
from game.storage.progress import Progress
from tools.bench.games import canonical, turns_from
from tools.harness.driver import InstantWorker


def test_there_are_enough_all_distinct_and_in_order_of_difficulty():
    puzzles = load_puzzles()
    assert len({canonical(puzzle.game.position) for puzzle in puzzles}) == len(puzzles) >= 200
    difficulties = [
        json.loads(line)["difficulty"] for line in PUZZLES_FILE.read_text().splitlines()
    ]
    assert difficulties == sorted(difficulties)


def test_each_has_exactly_one_winning_turn(brain):
    for puzzle in load_puzzles():
        brain.prepare(puzzle.side, afresh=True)
        brain.limit_solver(None, always)
        turns = turns_from(puzzle.game.position)
        wins = [
            set(t)
            for t, before in turns
            if brain.solver.margin_after(before.state, t[-1], 0, 1) > 0
        ]
        assert wins == [set(puzzle.solution)]


@pytest.mark.parametrize("number", [0, 120, -1])
def test_a_wrong_answer_is_played_out_to_its_refutation(number):
    puzzle, worker = load_puzzles()[number], InstantWorker(60)
    attempt = Attempt(puzzle, worker)
    for action in next(
        t for t, _before in turns_from(puzzle.game.position) if set(t) != set(puzzle.solution)
    ):
        attempt.play(action, 0)
    worker.poll(0)
    for second in range(2, 80):
        attempt.poll(second)
    assert attempt.is_right is False
    assert attempt.game.result.winner is not puzzle.game.position.mover
    assert "With best play" in attempt.verdict()


def test_the_daily_puzzle_changes_and_the_streak_counts_days_in_a_row(home):
    days = [date(2026, 12, 30) + timedelta(n) for n in range(len(load_puzzles()))]
    assert len({daily_number(day) for day in days}) == len(days)
    streaks = []
    for day in (days[0], days[0], days[1], days[2], days[4]):
        progress = Document(home / "progress.json", Progress(), pytest.fail)
        record_solved(progress, daily_number(day), day)
        streaks.append(progress.value.streak)
    assert streaks == [1, 1, 2, 3, 1]
