from itertools import pairwise

import pytest

from game.levels import (
    EVEN_KOMI,
    LEVELS,
    TOP_LEVEL_VISITS,
    black_advantage,
    cell_worth,
    level_at,
    level_for,
    rating_of,
)
from game.rules.cells import SIDES
from game.rules.start import Start

QUARTERS = [quarter / 4 for quarter in range(4, 33)]


def test_every_quarter_level_looks_harder_than_the_last():
    efforts = [(lv.notice, lv.visits or TOP_LEVEL_VISITS) for lv in map(level_at, QUARTERS)]
    for less, more in pairwise(efforts):
        assert less != more and less[0] <= more[0] and less[1] <= more[1]
    assert [level_at(level) for level in LEVELS] == list(LEVELS.values())


def test_a_rating_leads_back_to_its_level():
    assert [level_for(rating_of(level)) for level in QUARTERS] == QUARTERS
    assert (level_for(-1000), level_for(9000)) == (1, 8)


@pytest.mark.parametrize("side", SIDES)
def test_the_even_head_start_evens_a_game_between_strong_players(side):
    rating, komi = rating_of(7), Start(side, EVEN_KOMI[side]).komi
    assert abs(black_advantage(side, komi, rating)) < cell_worth(side, rating) / 2
    assert cell_worth(side, rating) > cell_worth(side, rating_of(1)) > 0
