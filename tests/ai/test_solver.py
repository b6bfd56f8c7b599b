from functools import cache

import pytest

from game.ai.solver import Solver, UnsolvedError
from game.rules.bitboard import OVER, advance, legal_actions, margin
from game.rules.cells import board_mask
from tests.helpers import SETUP, game_of, random_game


@cache
def minimax(board, state):
    if state[2] == OVER:
        return margin(board, *state[:2])
    results = (advance(board, state, action) for action in legal_actions(board, state))
    return max(
        -minimax(board, after) if changed else minimax(board, after) for after, changed in results
    )


@pytest.mark.parametrize(("side", "back"), [(3, 11), (4, 11), (5, 10), (6, 9)])
def test_it_agrees_with_plain_minimax(side, back):
    solver = Solver(side)
    for seed in range(25):
        for position in random_game(seed, side).positions()[-back:]:
            stones = (position.state[0] | position.state[1]).bit_count()
            if not position.is_setup and stones > 0.5 * board_mask(side).bit_count():
                exact = minimax(position.board, position.state)
                assert solver.margin(position.state, -1, 1) == max(-1, min(1, exact))
                assert solver.margin(position.state) == exact
    minimax.cache_clear()


def test_it_stops_when_told_to():
    solver = Solver(6)
    solver.keep_going = lambda: False
    with pytest.raises(UnsolvedError):
        solver.margin(game_of(SETUP).position.state)
