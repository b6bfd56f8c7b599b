"""Safe ground, held ground, and what pointing says of them."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from game.present.marks import Marks, TurnMark, ghosts_of
from game.rules import Colour, Position, parse_action
from game.rules.cells import mask_of
from game.tactics.ground import Footing, areas_of, holding_of
from game.ui.art import soil
from game.ui.art.theme import THEMES
from game.ui.board.marks import badges_of
from game.ui.board.tension import tension
from game.ui.board.view import BoardView
from tests.helpers import game_of, random_game

SEALED = game_of("d4 d6 d7 c3 e4 g7 b3 a3 f7 g6 f4 g4", 4).position
EARLY = game_of("f6 a1 k11 c5 h7 f1 f7 f8").position


def cell(name):
    return parse_action(name, 6)


def test_a_large_sealed_area_is_settled():
    view = BoardView(SEALED)
    assert (view.settled & SEALED.safe_cells(Colour.BLACK)).bit_count() == 12


def test_only_safe_ground_is_settled_until_the_game_is_over():
    for position in random_game(1, 5).positions():
        safe = position.safe_cells(Colour.BLACK) | position.safe_cells(Colour.WHITE)
        assert BoardView(position).settled == (position.empty if position.is_over else safe)


def test_open_country_is_not_marked_or_explained(stand):
    board = stand(EARLY)
    board.draw(pointed=cell("i9"))
    shown = board.draw(5, pointed=cell("i9"))
    assert board.pane.remark is None
    board.pane.show(EARLY, [])
    assert board.draw(pointed=cell("i9")) == shown


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_safe_and_held_ground_and_their_owners_differ_in_shape(theme):
    def shape(image):
        whole = pygame.Surface((80, 80), pygame.SRCALPHA)
        whole.blit(image, image.get_rect(center=(40, 40)))
        return pygame.surfarray.array_alpha(whole) > 60

    held = [shape(soil.held(30, theme, owner, soil.FIRMEST)) for owner in Colour]
    mat = shape(soil.mat(30, theme, Colour.BLACK, 0))
    assert all((a & b).sum() < 0.5 * (a | b).sum() for a, b in combinations([*held, mat], 2))
    bells, domes = (shape(soil.clump(30, theme, owner, 0)) for owner in Colour)
    assert (bells & domes).sum() < 0.8 * (bells | domes).sum()


def test_a_huge_area_is_explained_only_when_the_pointer_rests(stand):
    board = stand(EARLY.with_pass_before())
    for name in ("j8", "j9", "i9"):
        board.draw(0.2, pointed=cell(name))
        assert (board.pane.pointed, board.pane.remark) == (cell(name), None)
    board.draw(board.frame.next_due + 0.01, pointed=cell("i9"))
    assert board.pane.remark.text.startswith("Black holds 83 cells for now, 5 stones to 3.")
    assert board.is_still


@pytest.mark.parametrize("theme", THEMES)
def test_no_two_marks_look_alike(stand, theme):
    one = cell("i8")
    cells = mask_of([one])
    marks = [
        Marks(),
        *(Marks(**{name: (one,)}) for name in ("last", "advice", "threat")),
        *(Marks(**{name: cells}) for name in ("reason", "danger", "target", "goal", "legal")),
        Marks(candidates=(TurnMark((one,), "1"),)),
        Marks(line=ghosts_of(Position(), [one])),
        Marks(ghost=one),
        Marks(forecast={one: 1.0}),
    ]
    board = stand(EARLY, theme=theme)
    assert len({board.draw(marks=each) for each in marks}) == len(marks)


def test_turns_that_share_a_cell_are_each_labelled_where_they_can_be_pointed_at(stand):
    a, b, c = map(cell, ("b2", "b3", "c2"))
    turns = (TurnMark((a, b), "+2"), TurnMark((a, c), "+1"))
    assert badges_of(turns) == {a: turns[0], c: turns[1]}
    board = stand(EARLY)
    board.draw(marks=Marks(candidates=turns), pointed=c)
    assert board.pane.pointed_candidate == turns[1]


def test_a_line_skips_passes_and_stops_at_an_illegal_stone():
    line = [parse_action(name, 6) for name in ("pass", "f9", "f10", "d4", "b2")]
    assert ghosts_of(EARLY, line) == ((cell("f9"), Colour.BLACK), (cell("f10"), Colour.BLACK))


def test_a_firm_hold_on_a_large_area_is_not_open_country():
    black = mask_of(cell(f"f{number}") for number in range(1, 12))
    walled = Position.from_stones(6, black, mask_of([cell("a1"), cell("k11")]))
    assert {holding_of(walled, area).footing for area in areas_of(walled)} == {Footing.HELD}


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_blacks_stones_stand_out_from_blacks_ground(theme):
    def light(colour):
        return 0.05 + np.dot((np.array(colour) / 255) ** 2.2, (0.2126, 0.7152, 0.0722))

    assert light(theme.black.ground) / light(theme.black.cap) > 2.2


def test_tension_needs_a_game_that_is_both_late_and_close():
    assert tension(Position(), 0) == 0
    assert tension(EARLY, 0) < 0.2 < 0.9 < tension(SEALED, 0)
    assert tension(SEALED, -8) == 0 < tension(SEALED) < tension(SEALED, 0)
