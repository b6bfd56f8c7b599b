from dataclasses import replace
from itertools import pairwise

import pytest

from game.ai.budget import Budget
from game.coach.analysis import analyse
from game.coach.calibration import calibration
from game.coach.chances import win_chance
from game.coach.explanations import harm_text
from game.coach.findings import Evaluation, Grade
from game.coach.report import report_of, reviewed
from game.coach.turn_losses import cost_of, judge_game, judge_turn
from game.rules import PASS, Colour, Game, Start
from game.rules.history import after_line
from game.rules.start import SetUp
from game.tactics.stories import Plot, Story
from tests.helpers import SETUP, game_of
from tests.study.positions import BEFORE, DRAWING, ENDING, LOSING, WINNING, actions_of
from tools.bench.cost import flaws
from tools.engines.level_games import level_games, quickly_judged

BUDGET = Budget(visits=60)


def review_of(brain, position, actions):
    return reviewed(judge_turn(brain, position, actions, BUDGET))


@pytest.fixture(scope="module")
def uneven(brain):
    game, _pairing = next(level_games(brain, (1, 6), [4], 1, seed=0))
    return game, report_of(quickly_judged(brain, game))


@pytest.mark.parametrize(
    ("points", "cells", "grade"),
    [
        (4.9, 3.4, "good"),
        (5.1, 1, "inaccuracy"),
        (10.1, 1, "mistake"),
        (15.1, 1, "blunder"),
        (0, 3.6, "inaccuracy"),  # it is shown as 4
        (0, 7.4, "inaccuracy"),
        (0, 7.6, "mistake"),
        (0, 19, "mistake"),
    ],
)
def test_grades_go_by_points_of_win_chance_and_by_cells(uneven, points, cells, grade):
    review = uneven[1].reviews[1]
    before, after = review.before._replace(lead=cells), review.after._replace(lead=0)
    review = replace(review, before=before, after=after, win_before=points / 100, win_after=0)
    assert review.grade.value == grade


@pytest.mark.parametrize(("names", "cells"), [(LOSING, 6), (DRAWING, 2)])
def test_a_proved_win_thrown_away_is_at_least_a_mistake(brain, names, cells):
    review = review_of(brain, ENDING.position, actions_of(names))
    assert (review.cells_lost, set(review.best)) == (cells, set(actions_of(WINNING)))
    assert replace(review, win_before=review.win_after).grade is Grade.MISTAKE


def test_the_head_start_decides_whether_a_win_was_thrown(brain):
    review = review_of(brain, replace(ENDING.position, komi=0.5), actions_of(DRAWING))
    assert (review.before.lead, review.after.lead, review.throws_win) == (2.5, 0.5, False)


def test_a_pass_that_gives_the_game_away_is_named_and_punished(brain):
    review = review_of(brain, game_of(f"{SETUP} f7 f8").position, (PASS,))
    assert review.grade is not Grade.GOOD
    assert review.reply == (PASS,)
    cost = cost_of(brain, review)
    assert harm_text(cost).startswith("Now Black can end the game, with ground")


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


def test_every_slip_has_two_whole_endings_and_a_true_story(brain, uneven):
    slips = [review for review in uneven[1].reviews.values() if review.cells_lost >= 1]
    assert len(slips) >= 3
    for slip in slips:
        assert flaws(replace(slip, cost=cost_of(brain, slip))) == []


def test_the_checker_of_stories_refuses_false_ones(brain):
    review = review_of(brain, ENDING.position, actions_of(LOSING))
    cost = cost_of(brain, review)
    assert cost == cost_of(brain, review)
    for false in (
        cost._replace(worse=cost.worse[:-1]),
        cost._replace(worse=cost.better, better=cost.worse),
        cost._replace(story=Story(Plot.ESCAPE_TAKES, cost.position.occupied)),
        cost._replace(cells=cost.cells + 2),
    ):
        assert flaws(replace(review, cost=false))


def test_the_chance_falls_at_the_turn_that_is_blamed_and_not_at_the_next(uneven):
    reviews = list(uneven[1].reviews.values())
    for earlier, review in pairwise(reviews):
        fall = 1 - earlier.win_after - review.win_after
        assert review.win_after <= review.win_before
        assert fall >= review.win_before - review.win_after - 0.05
        if review.best == review.played and not review.after.is_final:
            assert fall < 0.08


def test_a_better_turn_never_looks_worse(brain):
    for position in (game_of(SETUP).position, game_of("d4 d6 d7 c3 e4 g7 b3 a3", 4).position):
        for better, worse in pairwise(analyse(brain, position, Budget(visits=40)).turns):
            assert better.lead >= worse.lead
            assert better.win >= worse.win


def test_a_set_up_game_is_reviewed_from_its_own_first_turn(brain):
    stones = map(ENDING.position.stones, Colour)
    game = Game.from_start(Start(4, 0, SetUp(*stones, Colour.WHITE)), actions_of(LOSING))
    assert list(report_of(judge_game(brain, game, BUDGET)).reviews) == [6]


def test_a_turn_left_half_played_is_judged_by_its_best_ending(brain):
    last, previous, *_earlier = judge_game(brain, game_of(f"{BEFORE} g6", 4), Budget(visits=2))
    assert (last.cells_lost, last.reply[0]) == (0, *actions_of("g5"))
    assert set(previous.reply) == set(actions_of(WINNING))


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
