import shutil
from dataclasses import replace
from itertools import count

import pytest

from game.learn import ladder
from game.learn.fairness import chosen_record, fairer_rematch
from game.learn.ratings import even_record
from game.learn.rewards import Stars, cost_of_help, credit_game, record_accuracy
from game.levels import EVEN_KOMI
from game.record.context import GameContext, Help, Site, with_context, with_help
from game.record.even import rematch_start
from game.record.players import Player, new_record, players_of, series_of
from game.rules import Colour, Ending, Game
from game.rules.start import Start
from game.storage.profiles import Profiles
from game.storage.results import Tally, results_of
from game.storage.settings import Settings
from tests.helpers import DATA, random_game

BLACK, WHITE = Colour


@pytest.fixture
def profiles(tmp_path):
    return Profiles(tmp_path, pytest.fail)


def won_by(winner, record, length=8):
    game = record.game.along(random_game(1, record.game.side, length).actions)
    return replace(record, game=game.ended(winner, Ending.RESIGN))


def test_each_goal_earns_its_star(profiles):
    def stars(key, colour, winner, *helped):
        record = won_by(winner, ladder.rung_record(profiles.current, 1, colour))
        for kind in helped:
            record = with_help(record, kind)
        return credit_game(profiles, record, key, [colour]).stars

    assert stars("a", BLACK, WHITE) == Stars(1, 0, 0)
    assert not profiles.progress.value.is_unlocked(2)
    assert stars("b", WHITE, WHITE, Help.UNDO) == Stars(1, 0, 1)
    assert stars("c", BLACK, BLACK) == Stars(1, 1, 2)
    assert stars("d", WHITE, WHITE) == Stars(1, 2, 3)
    assert stars("e", BLACK, BLACK, Help.HINTS) == Stars(1, 3, 3)
    assert ladder.furthest(profiles.progress.value) == 2


def test_released_stars_stay_and_a_wide_margin_earns_no_new_ones(tmp_path):
    shutil.copy(DATA / "v1" / "progress.json", tmp_path)
    progress = Profiles(tmp_path, pytest.fail).progress.value
    assert progress.with_ladder_win(1, 1, 1).stars_at(1) == 3
    assert progress.with_ladder_win(2, 30, 1).stars_at(2) == 1


def test_a_game_is_credited_once_whatever_is_undone_or_reopened(profiles, tmp_path):
    record = ladder.rung_record(profiles.current, 1, BLACK)
    lost = credit_game(profiles, won_by(WHITE, record), "game", [BLACK])
    reopened = Profiles(tmp_path, pytest.fail)
    assert credit_game(reopened, won_by(BLACK, record), "game", [BLACK]).is_repeat
    results = results_of(reopened.current).value
    assert (results.total, results.rating) == (Tally(0, 0, 1), lost.rating.after)
    assert reopened.progress.value.stars_at(1) == 0
    assert not cost_of_help(reopened, record, "game")


def test_the_player_is_told_once_what_help_costs(profiles):
    rung, even = ladder.rung_record(profiles.current, 1, BLACK), even_record(profiles.current, 4)
    assert "only one star" in cost_of_help(profiles, rung, "a")
    assert cost_of_help(profiles, even, "a").endswith("count for your rating.")
    helped = with_help(even, Help.UNDO)
    couch = new_record(Game.from_actions(4), {BLACK: Player("Player 1"), WHITE: Player()})
    assert not cost_of_help(profiles, helped, "a")
    assert not cost_of_help(profiles, couch, "a")
    rewards = credit_game(profiles, won_by(BLACK, helped), "a", [BLACK])
    assert (rewards.rating, rewards.why_unrated) == (None, "Not rated: help or undo was used.")


def test_beating_spore_in_the_last_lesson_counts(profiles):
    record = new_record(Game.from_actions(4), {BLACK: Player(), WHITE: Player(level=1)})
    record = with_context(record, GameContext(lesson="first-game", help=frozenset([Help.HINTS])))
    rewards = credit_game(profiles, won_by(BLACK, record), "a", [BLACK])
    assert (rewards.stars, rewards.rating) == (Stars(1, 0, 1), None)
    assert profiles.progress.value.lessons == ["first-game"]


def test_a_rung_on_easier_terms_earns_nothing(profiles):
    record = ladder.rung_record(profiles.current, 1, BLACK)
    for start in (Start(4, -3), Start(3)):
        assert ladder.rung_of(replace(record, game=Game.from_start(start))) == 0


def test_a_game_goes_to_the_players_named_in_it(profiles):
    first = profiles.current
    theirs = even_record(first, 4)
    sam = profiles.add("Sam", 1)
    credit_game(profiles, won_by(BLACK, theirs), "a", [BLACK])
    couch = new_record(Game.from_actions(4), {BLACK: Player("Sam"), WHITE: Player("Player 1")})
    credit_game(profiles, won_by(BLACK, couch), "b", [BLACK, WHITE])
    guest = new_record(Game.from_actions(4), {BLACK: Player("Gran"), WHITE: Player(level=2)})
    assert not credit_game(profiles, won_by(BLACK, guest), "c", [BLACK]).players
    online = new_record(Game.from_actions(4), {BLACK: Player("Far"), WHITE: Player("xXsamXx")})
    online = with_context(online, GameContext(site=Site.ONLINE))
    credit_game(profiles, won_by(None, online), "d", [WHITE])
    assert results_of(sam).value.by_opponent == {"couch": (1, 0, 0), "online": (0, 1, 0)}
    assert results_of(sam).value.rating is None
    assert results_of(first).value.by_colour == {"black": (1, 0, 0), "white": (0, 0, 1)}


def test_even_matches_change_colour_and_follow_the_results(profiles):
    levels = []
    for key, colour in zip("abc", (BLACK, WHITE, BLACK), strict=True):
        record = even_record(profiles.current, 5)
        levels.append(players_of(record)[colour.other].level)
        credit_game(profiles, won_by(BLACK, record), key, [colour])
    assert 0 < levels[0] < levels[2] < levels[1]
    for accuracy in (71.25, 99):
        record_accuracy(profiles.current, "b", accuracy)
    assert results_of(profiles.current).latest().accuracies == [71.2]


def test_a_head_start_follows_its_player_unless_the_game_is_even():
    players = {BLACK: Player("A"), WHITE: Player("B")}
    even = EVEN_KOMI[6]
    komis = [
        rematch_start(chosen_record(Settings(head_start=choice), players)).komi
        for choice in ("", "even", str(even), "-4")
    ]
    assert komis == [0, even, -even, 4]


def test_a_lopsided_couch_game_suggests_a_head_start_for_the_loser():
    def black_wins_by(margin):
        games = (random_game(seed, 4) for seed in count())
        game = next(each for each in games if each.position.lead(BLACK) == margin)
        return new_record(game, {BLACK: Player("Mum"), WHITE: Player("Kid")})

    assert fairer_rematch(black_wins_by(2)) is None
    rematch = fairer_rematch(black_wins_by(8))
    assert players_of(rematch)[BLACK].name == "Kid"
    assert rematch.game.position.head_start(BLACK) == 4.5
    assert series_of(rematch).white_wins == 1
