"""Seals and the other animations: what they show, and that they end."""

import pygame
import pytest

from game.rules import Colour
from game.ui.art import shapes
from game.ui.board.effects import seal_size
from game.ui.kit.audio import Sound
from game.ui.kit.inputs import Input, Key, Kind
from tests.helpers import game_of, random_game

GAME = game_of("d4 d6 d7 c3 e4 g7 b3 a3 f7 g6 f4 g4", 4)
BEFORE, SEALED = GAME.up_to(-1).position, GAME.position


def sealing(stand, **settings):
    board = stand(BEFORE, **settings)
    board.pane.score_places = dict.fromkeys(Colour, (990, 40))
    board.pane.show(SEALED)
    return board


def test_a_seal_sounds_and_its_cells_land_on_the_score_one_by_one(stand):
    board, counts = sealing(stand), []
    assert board.sounds == [Sound.BLACK, Sound.SEAL_4]
    for _frame in range(70):
        last = board.draw(0.04)
        counts.append(board.pane.in_flight(Colour.BLACK))
    assert sorted(set(counts)) == list(range(13))
    assert board.is_still
    assert last == stand(SEALED).draw()


def test_a_seal_grows_with_its_size():
    sizes = [seal_size((1 << cells) - 1) for cells in (1, 2, 3, 5, 6, 11, 12, 40)]
    assert sizes == [0, 0, 1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    "given",
    [Input(Kind.CLICK, at=(0, 0)), Input(Kind.KEY, Key.MENU), Input(Kind.MOVE, step=(1, 0))],
    ids=["click", "key", "arrow"],
)
def test_any_input_skips_a_seal(stand, given):
    board = sealing(stand)
    board.draw(0.3)
    board.pane.intercept(given)
    assert board.draw() == stand(SEALED).draw()
    assert board.is_still
    assert not board.pane.in_flight(Colour.BLACK)


def test_reduced_motion_stills_it_all(stand):
    board = sealing(stand, reduced_motion=True)
    board.pane.cheer(SEALED.empty)
    board.pane.celebrate(Colour.BLACK)
    assert board.draw() == stand(SEALED).draw()
    assert board.is_still


def test_going_back_or_jumping_celebrates_nothing(stand):
    board = sealing(stand)
    board.pane.show(BEFORE)
    assert not board.pane.in_flight(Colour.BLACK)
    board.pane.jump_to(SEALED)
    board.draw()
    assert board.is_still
    assert board.sounds[2:] == [Sound.UNDO]


def test_painting_only_the_changes_gives_the_same_picture_as_painting_everything(stand):
    positions = random_game(3, 4).positions()
    board = stand(positions[0])
    for index, position in enumerate(positions):
        board.pane.show(position)
        painted = board.draw(0.13, pointed=index % 4, is_active=True)
        whole = pygame.Surface(board.image.size)
        board.canvas.paint_once(whole)
        whole.fblits(board.canvas.specks)
        assert painted == pygame.image.tobytes(whole, "RGB")


@pytest.mark.parametrize("height", [40, 163, 300, 354])
def test_a_panel_in_bands_is_the_same_as_a_whole_one(height):
    recipe = (120, height), 16, (10, 20, 30), (200, 100, 50), 1.5
    whole, banded = pygame.Surface((120, height)), pygame.Surface((120, height))
    whole.blit(shapes.panel(*recipe))
    banded.fblits([(band, (0, top)) for band, top in shapes.panel_bands(*recipe)])
    assert pygame.image.tobytes(banded, "RGB") == pygame.image.tobytes(whole, "RGB")
