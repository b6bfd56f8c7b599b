from itertools import combinations
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from game.rules import Colour, Game
from game.rules.bitboard import random_margin
from game.rules.cells import SIDES, cells_in, neighbour, symmetries
from tests.helpers import random_game

games = st.builds(random_game, st.integers(), st.sampled_from(SIDES), st.integers(0, 90))


def neighbours(side, cell):
    return {neighbour(side, cell, way) for way in range(6)} - {None}


@given(games)
def test_no_triangle_ever(game):
    for colour in Colour:
        stones = set(cells_in(game.position.stones(colour)))
        for stone in stones:
            for first, second in combinations(neighbours(game.side, stone) & stones, 2):
                assert second not in neighbours(game.side, first)


@given(games)
def test_the_areas_partition_the_empty_cells(game):
    position = game.position
    empty = set(cells_in(position.board ^ position.state[0] ^ position.state[1]))
    areas = [set(cells_in(area.cells)) for area in position.areas()]
    assert sorted(cell for area in areas for cell in area) == sorted(empty)
    for area in areas:
        assert all(neighbours(game.side, cell) & empty <= area for cell in area)


@given(games)
def test_the_twelve_symmetries_keep_the_score(game):
    assert len({tuple(image.values()) for image in symmetries(game.side)}) == 12
    for image in symmetries(game.side):
        turned = Game.from_actions(game.side, [image[action] for action in game.actions])
        assert [turned.position.score(c) for c in Colour] == [
            game.position.score(c) for c in Colour
        ]


@given(st.integers(), st.sampled_from(SIDES))
def test_a_random_playout_is_the_game_that_the_same_draws_give(seed, side):
    random, game = Random(seed), Game.from_actions(side)
    while not game.result:
        cells = list(cells_in(game.position.legal_cells))
        game = game.play(cells[int(random.random() * len(cells))]).with_forced_passes()
    assert random_margin(game.position.board, (0, 0, 0), Random(seed).random) == game.position.lead(
        Colour.BLACK
    )
