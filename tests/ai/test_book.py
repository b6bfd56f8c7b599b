from dataclasses import replace
from random import Random

from game.ai import book
from game.ai.budget import Budget
from game.ai.player import choose_action
from game.ai.solver import Solver
from game.levels import LEVELS
from game.rules import Position
from tools.engines.games import random_opening


def setup_position(stones, seed):
    return random_opening(3, stones, Random(seed)).position


def test_side_3_is_a_draw_from_every_first_stone():
    assert list(book.margins(Position(3)).values()) == [0] * 19


def test_the_last_setup_stones_agree_with_the_games_own_solver():
    solver, seen = Solver(3), set()
    for seed in range(4):
        position = setup_position(5, seed)
        margins = book.margins(position)
        for action in (min(margins, key=margins.get), max(margins, key=margins.get)):
            assert margins[action] == -solver.margin(position.play(action))
            seen.add(margins[action])
    assert len(seen) > 1


def test_each_earlier_stone_is_worth_the_best_that_follows_it():
    for seed in range(40):
        position = setup_position(seed % 5, seed)
        for action, margin in book.margins(position).items():
            after = position.play(action)
            best = max(book.margins(after).values())
            assert margin == (best if after.mover is position.mover else -best)


def test_the_top_level_keeps_the_best_margin_through_the_setup_with_no_time(brain):
    for seed in range(60):
        position = setup_position(seed % 6, seed)
        margins = book.margins(position)
        action = choose_action(brain, position, LEVELS[8], Random(seed), 0.001).action
        assert margins[action] == max(margins.values())


def test_half_a_cell_decides_side_3(brain):
    decision = brain.decide(replace(Position(3), komi=0.5), Budget(seconds=1))
    assert (decision.win, decision.lead, decision.is_proved) == (0, -0.5, True)
