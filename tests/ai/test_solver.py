import shutil
from functools import cache

import pytest

from game.ai.solver import Solver, UnsolvedError
from game.rules.bitboard import OVER, advance, legal_actions, margin
from game.rules.cells import action_name, board_mask
from tests.helpers import SETUP, game_of, random_game
from tools.bench.endgames import ENDGAMES, read_endgames
from tools.engines.prover import can_lead_by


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
            stones = position.occupied.bit_count()
            if not position.is_setup and stones > 0.5 * board_mask(side).bit_count():
                exact = minimax(position.board, position.state)
                assert solver.margin(position, -1, 1) == max(-1, min(1, exact))
                assert solver.margin(position) == exact
    minimax.cache_clear()


def test_it_finds_the_winning_actions_that_the_prover_did():
    solver = Solver(6)
    small = [e for e in read_endgames(ENDGAMES) if solver.contested_cells(e.position) <= 17]
    assert len(small) > 30
    for endgame in small:
        solver.make_room()
        position = endgame.position
        wins = {action_name(a) for a in position.legal_actions if solver.result_after(position, a)}
        assert wins == set(endgame.wins)


def test_a_table_filled_by_an_earlier_position_does_not_stop_the_next_proof(monkeypatch):
    monkeypatch.setattr("game.ai.solver._MAX_REMEMBERED", 10_000)
    solver = Solver(6)
    solver.keep_going = lambda: solver._fullness() < 0.9
    with pytest.raises(UnsolvedError):
        solver.margin(game_of(SETUP).position)
    solver.make_room()
    assert solver.margin(read_endgames(ENDGAMES)[24].position, 0, 1) == 1


def test_it_stops_when_told_to():
    solver = Solver(6)
    solver.keep_going = lambda: False
    with pytest.raises(UnsolvedError):
        solver.margin(game_of(SETUP).position)


@pytest.mark.skipif(not shutil.which("cc"), reason="the benchmark's prover needs a C compiler")
def test_the_benchmarks_prover_finds_the_same_margins():
    for side, back in ((3, 12), (4, 14), (5, 14), (6, 14)):
        for seed in range(12):
            solver = Solver(side)
            for position in random_game(seed, side).positions()[-back:]:
                if not position.is_setup:
                    lead, mover = solver.margin(position), position.mover
                    for colour, cells in ((mover, lead), (mover.other, -lead)):
                        assert can_lead_by(position, colour, cells, 10**7)
                        assert not can_lead_by(position, colour, cells + 1, 10**7)
    with pytest.raises(UnsolvedError):
        can_lead_by(game_of(SETUP).position, mover, 1, 1000)
