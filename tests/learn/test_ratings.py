import json
from functools import partial
from random import Random

import pytest

from game.learn import glicko, ratings, statistics
from game.learn.glicko import RatedGame, Rating
from game.levels import LEVELS, rating_of
from game.rules import Colour
from game.rules.start import Start
from game.storage.document import DocumentFile
from game.storage.results import FinishedGame, RatingState, Results
from tools.bench.ratings import even_run, model_score


def test_the_update_gives_glickmans_worked_example():
    games = [(1400, 30, 1), (1550, 100, 0), (1700, 300, 0)]
    outcomes = [RatedGame(Rating(value, deviation), score) for value, deviation, score in games]
    after = glicko.after_period(Rating(1500, 200, 0.06), outcomes)
    assert after[:2] == pytest.approx((1464.06, 151.52), abs=0.02)
    assert after.volatility == pytest.approx(0.05999, abs=1e-5)


def test_a_win_never_lowers_a_rating_and_a_loss_never_raises_it():
    random = Random(1)
    state = ratings.after_game(None, 900, 1, 0)
    for day in range(80):
        score = random.choice((0, 1))
        after = ratings.after_game(state, random.uniform(-800, 3300), score, day)
        change = after.value - state.value
        assert change >= 0 if score else change <= 0
        state = after
    assert (state.games, state.first_period) == (81, ())


def test_a_rating_settles_and_grows_doubtful_after_years_away():
    state = None
    for game in range(40):
        state = ratings.after_game(state, 1000, game % 2, 0)
    assert not ratings.is_provisional(state)
    assert state.value == pytest.approx(1000, abs=20)
    assert ratings.is_provisional(ratings.after_game(state, 1000, 1, 1500))


def test_no_rating_is_shown_after_a_few_games_or_on_the_floor():
    loser = improver = None
    for game in range(1, 9):
        loser = ratings.after_game(loser, rating_of(1), 0, 0)
        improver = ratings.after_game(improver, rating_of(2), game % 2, 0)
        assert ratings.shown_rating(loser) is None
        assert ratings.shown_rating(improver) == (round(improver.value) if game >= 5 else None)


def test_a_beginners_accuracy_is_not_shown_now_or_as_the_past():
    def results(*accuracies):
        game = partial(FinishedGame, "", 0, Colour.BLACK, "1", 0)
        return Results(recent=tuple(game(accuracy=each) for each in accuracies))

    assert statistics.accuracy_text(results(13, 20)) == ""
    assert statistics.accuracy_text(results(*[13] * 5, *[60] * 5)) == "60% lately"
    assert statistics.accuracy_text(results(*[55] * 5, *[60] * 5)) == "60% lately, up from 55%"


@pytest.mark.parametrize("state", [None, RatingState(9900, 9000, 0.99, 0, 900, 9900)])
def test_erratic_results_keep_a_rating_that_can_be_saved(tmp_path, state):
    random = Random(2)
    for _game in range(3000):
        level, score = random.choice(((6, 1), (1, 0)))
        state = ratings.after_game(state, rating_of(level), score, 0)
        assert state.volatility <= 0.1
    assert rating_of(1) < state.value < rating_of(6)
    assert DocumentFile(tmp_path / "results.json", Results(), pytest.fail).update(rating=state)
    assert json.loads((tmp_path / "results.json").read_text())["standing"]["value"] == state.value


def test_playing_white_or_giving_cells_makes_a_level_count_for_more():
    plain = ratings.opposition(7, Start(6), Colour.BLACK)
    assert plain < rating_of(7) < ratings.opposition(7, Start(6), Colour.WHITE)
    assert ratings.opposition(7, Start(6, 3), Colour.BLACK) > plain


@pytest.mark.parametrize("colour", Colour)
def test_an_even_match_is_even_also_beyond_the_levels(colour):
    for rating in range(round(rating_of(1)) - 200, round(rating_of(8)) + 300, 37):
        level, start = ratings.even_terms(rating, 6, colour)
        assert ratings.opposition(level, start, colour) == pytest.approx(rating, abs=150)


def test_simulated_newcomers_are_soon_rated_and_then_win_half():
    referee = partial(model_score, Random(1))
    runs = [even_run(referee, level, 6, 6) for level in LEVELS for _run in range(16)]
    assert sum(abs(error) <= 150 for error, _points in runs) >= 0.8 * len(runs)
    assert 0.4 <= sum(points for _error, points in runs) / (6 * len(runs)) <= 0.6
