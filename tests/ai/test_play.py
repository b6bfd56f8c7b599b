from random import Random

import pytest

from game.ai import graph
from game.ai.budget import Budget, always
from game.ai.player import choose_action
from game.levels import LEVELS
from game.rules import PASS, Colour, Game
from game.rules.cells import cells_in
from game.rules.diagram import parse_diagram
from tests.helpers import SETUP, game_of, random_game
from tools.engines.games import engine_game

SHARED_OUT = """
       . . X O
      . . X O .
     . . X O . .
    . . . X O . .
     . . . X O .
      . . X O .
       . X O ."""


def choice(brain, position, level, seed=0):
    return choose_action(brain, position, LEVELS[level], Random(seed), 0.05).action


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("mover", Colour)
def test_every_level_stops_when_nothing_is_left_to_gain(brain, level, mover):
    position, _marks = parse_diagram(SHARED_OUT, mover)
    assert {
        choice(brain, p, level, seed) for seed in range(5) for p in (position, position.play(PASS))
    } == {PASS}


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_passes_to_win_and_never_to_lose_an_open_game(brain, level):
    for seed in range(12):
        position = random_game(seed, 6, 14).position
        if position.may_pass and not position.is_after_pass:
            passed = position.play(PASS)
            if lead := passed.lead(passed.mover):
                assert (choice(brain, passed, level, seed) == PASS) == (lead > 0)


@pytest.mark.parametrize("level", [1, 2, 3, 5])
def test_no_level_begins_a_turn_in_its_own_safe_area(brain, level):
    tempted = 0
    for seed in range(6):
        game, _chances = engine_game(brain, LEVELS[level], Game.from_actions(5), Random(seed))
        for turn in game.turns()[4:]:
            # The mover has every cell of a safe area already, so a stone there only costs one.
            safe = turn.before.safe_cells(turn.before.mover)
            assert not safe >> turn.actions[0] & 1
            tempted += bool(safe & turn.before.legal_cells)
    assert tempted > 20


def test_a_seed_repeats_a_game_and_openings_vary(brain):
    games = [
        engine_game(brain, LEVELS[6], Game.from_actions(4), Random(seed))[0] for seed in (1, 1)
    ]
    assert games[0] == games[1]
    assert len({choice(brain, game_of("").position, 8, seed) for seed in range(12)}) > 3
    assert len({choice(brain, game_of("c3").position, 6, seed) for seed in range(20)}) > 1


def test_the_search_beats_random_play(brain):
    for seed in range(10):
        random, game, me = Random(seed), Game.from_actions(6), list(Colour)[seed % 2]
        while not game.result:
            position = game.position
            cells = list(cells_in(position.legal_cells)) or [PASS]
            game = game.play(
                choice(brain, position, 5, seed) if position.mover is me else random.choice(cells)
            )
        assert game.result.winner is me


def test_a_turns_two_orders_meet_and_the_value_flips_only_with_the_mover(brain):
    position = game_of(SETUP).position
    brain.prepare(6, afresh=True)
    root, _sign = brain.search.run(position, Budget(visits=400), always)
    graph = brain.search.graph
    ends = [game_of(f"{SETUP} {turn}").position for turn in ("f7 f5", "f5 f7")]
    assert len({brain.search.run(end, Budget(visits=1), always)[0] for end in ends}) == 1
    favourite = root.counts.index(max(root.counts))
    first = graph.child(root, favourite)
    assert root.signs[favourite] == 1
    assert first.signs[first.counts.index(max(first.counts))] == -1
    assert root.visits == 1 + sum(root.counts) >= 400
    evaluations = brain.search.evaluations
    brain.search.run(position.play(root.actions[favourite]), Budget(first.visits), always)
    assert brain.search.evaluations == evaluations


def test_a_cancelled_search_and_a_forced_action_do_no_thinking(brain):
    brain.prepare(6, afresh=True)
    position = game_of(SETUP).position
    assert brain.decide(position, Budget(), lambda: False).action in position.legal_actions
    forced = next(p for p in random_game(3).positions() if len(p.legal_actions) == 1)
    assert choose_action(brain, forced, LEVELS[8], Random(0)).action == forced.legal_actions[0]
    assert brain.search.evaluations == 0


def test_a_decision_walks_a_graph_left_by_earlier_searches_only_once(brain, monkeypatch):
    brain.prepare(6, afresh=True)
    position = game_of(SETUP).position
    brain.decide(position, Budget(visits=800))
    walk, expanded = graph.expectation, []

    def counting(node, known):
        if node.visits > 1 and node not in known:
            expanded.append(node)
        return walk(node, known)

    monkeypatch.setattr(graph, "expectation", counting)
    brain.decide(position, Budget(visits=1))
    assert len(set(expanded)) == len(expanded) > 100
