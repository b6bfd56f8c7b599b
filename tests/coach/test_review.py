from dataclasses import replace
from itertools import pairwise

import pytest

from game.ai.budget import Budget
from game.coach.analysis import analyse
from game.coach.calibration import calibration
from game.coach.chances import win_chance
from game.coach.explanations import cost_text, loss_text, praise_text
from game.coach.findings import Evaluation, Grade
from game.coach.jobs import JudgeTurn, Review
from game.coach.looks import Looks
from game.coach.reasons import harm_text
from game.coach.report import report_of
from game.coach.turn_losses import judge_turn, with_cost
from game.record import read_record
from game.rules import PASS, Colour, Game, Position, Start
from game.rules.cells import action_names, symmetries
from game.rules.history import after_line
from game.rules.start import SetUp
from game.tactics.ideas import Idea
from tests.helpers import ROOT, SETUP, game_of
from tests.study.positions import BEFORE, DRAWING, ENDING, LOSING, WINNING, actions_of
from tools.engines.level_games import level_games, quickly_judged

LOST_BY_THREE = read_record(ROOT / "tests/data/lost-by-three.myc").game


def review_of(brain, position, actions):
    looks = Looks(brain.network)
    judgement = judge_turn(looks, position, actions)
    return with_cost(looks, judgement) if judgement.is_slip else judgement


def turn_of(brain, number):
    turn = LOST_BY_THREE.turns()[number - 1]
    return review_of(brain, turn.before, turn.actions)


@pytest.fixture(scope="module")
def uneven(brain):
    game, _pairing = next(level_games(brain, (1, 6), [4], 1, seed=0))
    return game, report_of(quickly_judged(brain, game))


@pytest.mark.parametrize("side", [3, 4, 5, 6])
def test_a_grade_goes_by_the_cells_that_are_shown_and_by_nothing_else(uneven, side):
    review = replace(uneven[1].reviews[1], position=Position(side))
    graded = {tenths: replace(review, cells_lost=tenths / 10).grade for tenths in range(300)}
    by_text = {(loss_text(tenths / 10), grade) for tenths, grade in graded.items() if tenths >= 5}
    assert len(by_text) == len(dict(by_text))
    ranks = [list(Grade).index(grade) for grade in graded.values()]
    assert ranks == sorted(ranks) and set(graded.values()) == set(Grade)
    assert graded[35] is not Grade.GOOD


def test_the_corner_stone_and_the_stone_that_could_wait_are_named(brain):
    corner, slow = (turn_of(brain, number).cost for number in (3, 7))
    assert harm_text(corner).startswith("k11 is in the corner")
    assert harm_text(slow).startswith("h5 could wait: White gets to b3 first. Ground along the top")
    assert (corner.fault.idea, slow.fault.idea) == (Idea.PLANT, Idea.BLOCK)
    assert slow.fault.cell in slow.line


def test_a_good_turn_gets_a_reason_only_if_it_has_one(brain):
    assert praise_text(turn_of(brain, 16)).startswith("b7 + c8 shuts Black out")
    assert praise_text(turn_of(brain, 12)) == ""


def test_the_coach_and_the_review_agree(brain, uneven):
    game = uneven[0]
    review = list(Review(game).run(brain, lambda: True))
    for turn, reviewed in zip(game.turns(), review, strict=False):
        [coached] = JudgeTurn(turn.before, turn.actions).run(brain, lambda: True)
        assert (coached.grade, coached.cells_lost) == (reviewed.grade, reviewed.cells_lost)


def test_a_strong_player_still_has_moments(uneven):
    slight = (replace(each, cells_lost=1.0) for each in uneven[1].turns_of(Colour.BLACK))
    report = uneven[1]._replace(reviews={each.turn: each for each in slight if not each.throws_win})
    assert [each.grade for each in report.moments(Colour.BLACK)] == [Grade.GOOD] * 3


@pytest.mark.parametrize(("names", "cells"), [(LOSING, 6), (DRAWING, 2)])
def test_a_proved_win_thrown_away_is_at_least_a_mistake(brain, names, cells):
    review = review_of(brain, ENDING.position, actions_of(names))
    assert (review.cells_lost, set(review.best)) == (cells, set(actions_of(WINNING)))
    assert (review.grade, cost_text(review).endswith("and the win")) == (Grade.MISTAKE, True)


def test_the_head_start_decides_whether_a_win_was_thrown(brain):
    review = review_of(brain, replace(ENDING.position, komi=0.5), actions_of(DRAWING))
    assert (review.before.lead, review.after.lead, review.throws_win) == (2.5, 0.5, False)


def test_a_pass_that_gives_the_game_away_is_named_and_punished(brain):
    review = review_of(brain, game_of(f"{SETUP} f7 f8").position, (PASS,))
    assert review.grade is not Grade.GOOD
    assert review.cost.reply == (PASS,)
    assert harm_text(review.cost).startswith("That pass lets the game end too soon.")


def test_a_lead_is_worth_less_between_loose_players():
    ahead = Evaluation(0.95, 3, stake=4, cells_in_play=40, is_final=False)
    careful, loose = (win_chance(ahead, slack, calibration()) for slack in (0.03, 0.5))
    assert 0.5 < loose < 0.7 < 0.9 < careful
    assert win_chance(ahead.for_other(), 0.5, calibration()) == pytest.approx(1 - loose)


def test_the_summary_tells_the_stronger_player_and_the_weaker_ones_slips(uneven):
    game, report = uneven
    assert report.accuracy(Colour.BLACK) + 20 < report.accuracy(Colour.WHITE) <= 100
    moments = report.moments(Colour.BLACK)
    assert 1 <= len(moments) <= 3
    assert report.deciding_moment(game.result.winner) in moments
    assert report.best_turn(Colour.WHITE).grade is Grade.GOOD


def test_every_slip_names_its_stones_and_has_a_short_line(brain, uneven):
    slips = [review for review in uneven[1].reviews.values() if review.is_slip]
    assert len(slips) >= 3
    for slip in slips:
        cost = with_cost(Looks(brain.network, Budget(visits=48)), slip).cost
        assert cost.at_fault and set(cost.at_fault) <= set(slip.played) - set(cost.better)
        assert all(name in harm_text(cost) for name in action_names(cost.at_fault))
        after = after_line(slip.position, slip.played)
        assert 0 < len(cost.line) <= 6 or after.is_over
        assert after_line(after, cost.line).occupied and cost.ground & slip.position.empty


def test_a_position_has_one_chance_and_a_slip_lowers_it(uneven):
    reviews = list(uneven[1].reviews.values())
    for earlier, review in pairwise(reviews):
        assert review.win_before == pytest.approx(1 - earlier.win_after)
        if review.is_slip and not review.before.is_final:
            assert review.win_after < review.win_before


def test_the_empty_board_has_four_different_best_turns(brain):
    turns = analyse(brain, Position(6), Budget(visits=60)).turns
    shapes = {min(image[turn.actions[0]] for image in symmetries(6)) for turn in turns}
    assert len(shapes) == 4


def test_a_better_turn_never_looks_worse(brain):
    for position in (game_of(SETUP).position, game_of("d4 d6 d7 c3 e4 g7 b3 a3", 4).position):
        for better, worse in pairwise(analyse(brain, position, Budget(visits=40)).turns):
            assert better.lead >= worse.lead
            assert better.win >= worse.win


def test_a_set_up_game_is_reviewed_from_its_own_first_turn(brain):
    stones = map(ENDING.position.stones, Colour)
    game = Game.from_start(Start(4, 0, SetUp(*stones, Colour.WHITE)), actions_of(LOSING))
    assert list(report_of(quickly_judged(brain, game)).reviews) == [6]


def test_a_turn_left_half_played_is_judged_by_its_best_ending(brain):
    assert quickly_judged(brain, game_of(f"{BEFORE} g6", 4))[-1].cells_lost == 0


def test_analysis_ranks_distinct_turns_with_exact_margins(brain):
    analysis = analyse(brain, ENDING.position, Budget(visits=300))
    assert [(turn.win, turn.lead) for turn in analysis.turns[:3]] == [(1, 2), (0.5, 0), (0, -1)]
    assert len({frozenset(turn.actions) for turn in analysis.turns}) == 4
    assert analysis.is_exact


def test_analysis_of_an_open_board_gives_lines_that_can_be_played(brain):
    position = game_of(SETUP).position
    analysis = analyse(brain, position, Budget(visits=40))
    assert [turn.line[:2] for turn in analysis.turns] == [turn.actions for turn in analysis.turns]
    assert [after_line(position, turn.line).turn for turn in analysis.turns] == [9] * 4
    assert not analysis.is_exact
