from dataclasses import replace
from random import Random

import pytest

from game.ai.brain import Brain
from game.ai.budget import Budget
from game.ai.player import choose_action
from game.levels import LEVELS
from game.rules import PASS, Colour, Game, Position, action_name, parse_action
from game.rules.cells import mask_of
from game.rules.start import Start
from tests.helpers import random_game
from tools.bench.endgames import ENDGAMES, read_endgames
from tools.engines.games import engine_game
from tools.training.matches import Contestant, play_out

EVEN_STONES = ("c3 f9 i6", "c6 f3 i9")
SEARCHING = LEVELS[8]._replace(visits=40)


def giving(position, cells):
    """The mover gives the other player so many cells."""
    return replace(position, komi=cells if position.mover is Colour.BLACK else -cells)


@pytest.mark.parametrize("level", [1, 4, 7])
def test_it_answers_a_pass_by_the_real_result(brain, level):
    passed = [random_game(seed, 6, 30).position.with_pass_before() for seed in range(30)]
    close = [p for p in passed if abs(p.cell_lead(p.mover)) < 25][:6]
    assert len(close) > 5
    for position in close:
        cells = position.cell_lead(position.mover)
        for given, passes in ((cells - 0.5, True), (cells + 0.5, False)):
            decision = choose_action(brain, giving(position, given), LEVELS[level], Random(0))
            assert (decision.action == PASS) == passes


def test_one_brain_keeps_head_starts_and_colours_apart(brain):
    mine, theirs = (mask_of(parse_action(n, 6) for n in names.split()) for names in EVEN_STONES)
    as_black = Position.from_stones(6, mine, theirs, Colour.BLACK, komi=20)
    as_white = Position.from_stones(6, theirs, mine, Colour.WHITE, komi=20)
    behind, ahead = (brain.decide(position, Budget(30)) for position in (as_black, as_white))
    assert behind.win < 0.1 and ahead.win > 0.9
    assert ahead.lead - behind.lead == pytest.approx(40, abs=3)


def test_it_finds_the_only_margin_that_wins_by_half_a_cell(brain):
    brain.prepare(6)
    endgames = read_endgames(ENDGAMES)[::2]
    small = [e for e in endgames if brain.solver.contested_cells(e.position) <= 16]
    assert len(small) > 5
    for endgame in small:
        decision = brain.decide(endgame.position, Budget(visits=1000))
        assert action_name(decision.action) in endgame.wins
        assert (decision.win, decision.lead, decision.is_proved) == (1, 0.5, True)


@pytest.mark.parametrize("shift", [-15, 15])
def test_far_ahead_or_behind_it_still_takes_the_best_margin(brain, shift):
    brain.prepare(6)
    for endgame in read_endgames(ENDGAMES)[::2]:
        position = replace(endgame.position, komi=endgame.komi + shift)
        if brain.solver.contested_cells(position) <= 16 and not position.is_after_pass:
            assert action_name(brain.decide(position, Budget(visits=1000)).action) in endgame.wins


def test_giving_a_head_start_that_it_cannot_make_up_it_still_wins_the_board(brain):
    engine, opponent = Contestant(brain, SEARCHING), Contestant(Brain(brain.network), LEVELS[3])
    ends = [play_out(engine, opponent, Start(4, 30).position, Random(seed)) for seed in range(4)]
    assert all(end.cell_lead(Colour.BLACK) > 0 for end in ends)


def test_behind_by_the_head_start_it_does_not_pass_in_an_open_game(brain):
    for seed in range(4):
        game, _chances = engine_game(brain, LEVELS[3], Game.from_start(Start(6, 30)), Random(seed))
        assert PASS not in game.actions[:30]
