import math
from collections import Counter
from dataclasses import astuple, replace
from statistics import mean, median

import pytest

from game.club.pairing import due_pairs, long_waits
from game.club.state import PRACTICE_OPPONENT, REST_SECONDS, Club, ScoredGame
from game.club.terms import ClubTerms
from game.rules import Colour, Ending
from tools.bench.club_pairing import simulate

EVERYONE = range(200)


def club_of(*names):
    club = Club("CODE", ClubTerms())
    for name in names:
        club = club.joined(name, b"", 0)
    return club.started(0)


def played(club, black, white, winner=Colour.BLACK, now=100):
    club = club.paired(black, white, 0)
    return club.with_result(ScoredGame(club.live[-1], winner, Ending.RESIGN), now)


def sets(pairs):
    return sorted(sorted(pair) for pair in pairs)


def test_people_with_one_name_are_told_apart():
    club = club_of("Ada", "ada", "Ada", "", "x" * 24, "x" * 24)
    names = [each.name for each in club.players]
    assert names == ["Ada", "ada 2", "Ada 3", "Player 4", "x" * 24, "x" * 22 + " 2"]
    assert club.renamed(3, "ADA").entrants[3].name == "ADA 4"
    assert club.renamed(0, "ADA").entrants[0].name == "ADA"


def test_points_and_the_tie_break():
    club = played(club_of(*"ABCDE"), 0, 1)
    club = played(played(club, 2, 3), 3, 4, winner=None)
    assert [astuple(row) for row in club.standings.values()] == [
        (1, "C", 2, 1, 0, 0),  # beat someone with a point, which A did not
        (2, "A", 2, 1, 0, 0),
        (3, "D", 1, 0, 1, 1),
        (4, "E", 1, 0, 1, 0),
        (5, "B", 0, 0, 0, 1),
    ]


def test_a_removed_player_leaves_their_opponents_their_points():
    club = played(club_of("Ada", "Rude"), 0, 1).without(1)
    assert [astuple(row) for row in club.standings.values()] == [(1, "Ada", 2, 1, 0, 0)]
    assert club.name_of(1) == "Player 2" and club.restored(1, 0).name_of(1) == "Rude"


def test_winners_meet_winners_with_colours_changed():
    club = played(played(club_of(*"ABCD"), 0, 1), 2, 3, Colour.WHITE)
    assert due_pairs(club, EVERYONE, 100 + REST_SECONDS - 1, math.inf) == []
    assert sorted(due_pairs(club, EVERYONE, 100 + REST_SECONDS, math.inf)) == [(1, 2), (3, 0)]


def test_players_who_are_ready_rest_less():
    club = played(club_of(*"AB"), 0, 1).with_break(0, 101, on=False)
    assert due_pairs(club, EVERYONE, 104, math.inf) == []
    assert due_pairs(club.with_break(1, 101, on=False), EVERYONE, 104, math.inf) == [(1, 0)]


def test_nobody_absent_resting_or_held_back_is_paired():
    club = club_of(*"ABCD").with_break(1, 0, on=True)
    assert sets(due_pairs(club, [0, 1, 3], 1, math.inf)) == [[0, 3]]
    assert due_pairs(replace(club, is_paused=True), EVERYONE, 1, math.inf) == []
    assert due_pairs(club, EVERYONE, club.terms.seconds, math.inf) == []


def test_a_repeat_waits_for_anyone_who_is_to_be_had_soon():
    alone = played(club_of(*"AB"), 0, 1)
    assert due_pairs(alone, EVERYONE, 110, math.inf) == [(1, 0)]
    others = played(club_of(*"ABCD").paired(2, 3, 0), 0, 1)
    assert due_pairs(others, EVERYONE, 120, math.inf) == []
    assert due_pairs(others, EVERYONE, 140, 10) == []
    assert due_pairs(others, EVERYONE, 140, 200) == [(1, 0)]
    assert due_pairs(others, EVERYONE, 220, 0) == [(1, 0)]
    assert long_waits(others, EVERYONE, 140, 50) == {0, 1}


def test_the_odd_one_out_is_offered_the_computer_and_is_paired_first():
    club = club_of(*"ABC")
    (pair,) = due_pairs(club, EVERYONE, 0, math.inf)
    (odd,) = {0, 1, 2} - set(pair)
    club = club.paired(*pair, 0)
    assert long_waits(club, EVERYONE, 0, math.inf) == {odd}
    assert long_waits(club, EVERYONE, 20, 20) == set()
    club = club.paired(odd, PRACTICE_OPPONENT, 1)
    club = club.with_result(ScoredGame(club.live[0], None, Ending.AGREEMENT), 100)
    (pair,) = due_pairs(club, EVERYONE, 110, math.inf)
    assert odd in pair


@pytest.mark.parametrize("players", [2, 3, 4, 7, 30, 200])
def test_a_simulated_evening_keeps_the_rules(players):
    evening = simulate(players, seed=players, minutes=25)
    games = [game.pairing for game in evening.club.finished]
    rows = evening.club.standings.values()
    assert sum(row.points for row in rows) == 2 * len(games)
    assert min(row.won + row.drawn + row.lost for row in rows) >= 1
    assert max(game.began for game in games) < 25 * 60
    colours = Counter(game.black for game in games)
    colours.subtract(game.white for game in games)
    assert max(map(abs, colours.values())) <= 3
    if players == 3 or players >= 30:
        assert evening.repeats <= 0.05 * len(games)


def test_thirty_players_wait_little_and_end_roughly_in_order():
    evenings = [simulate(30, seed) for seed in range(3)]
    assert median(wait for evening in evenings for wait in evening.waits) < 30
    assert mean(evening.order_correlation for evening in evenings) > 0.6
