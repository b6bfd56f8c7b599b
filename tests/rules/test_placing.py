"""X is Black and O is White. `+` marks the legal cells, and digits the cells that a test plays."""

import pytest

from game.rules import PASS, Colour, Game, Position, Why, action_name
from game.rules.cells import board_cells
from game.rules.diagram import draw_diagram, parse_diagram
from tests.helpers import game_of


def cell(marks, mark):
    return marks[mark].bit_length() - 1


@pytest.mark.parametrize(("side", "cells"), [(3, 19), (4, 37), (5, 61), (6, 91)])
def test_the_board_is_a_hexagon_and_starts_empty(side, cells):
    assert Position(side).legal_cells.bit_count() == len(board_cells(side)) == cells


def test_setup_is_one_two_two_one_and_then_black_has_two_stones():
    movers = [
        position.mover.name[0] for position in game_of("a1 a3 c1 c5 e3 e5 b2 c3", 3).positions()
    ]
    assert "".join(movers) == "BWWBBWBBW"


def test_a_setup_stone_may_go_anywhere_but_into_a_triangle():
    position = game_of("c2 a1 a3 c3", 3).position
    _position, marks = parse_diagram("""
          O + O
         + . + +
        + X X + +
         + . + +
          + + +""")
    assert position.legal_cells == marks["+"]


def test_nobody_passes_in_setup():
    for position in game_of("a1 a3 c1 c5 e3", 3).positions():
        assert position.refusal(PASS).why is Why.PASS_IN_SETUP


def test_a_stone_touches_a_friend_and_lines_and_bends_are_fine():
    position, marks = parse_diagram("""
          . . O
         + . + .
        + X X + .
         + . + .
          . . .""")
    assert position.legal_cells == marks["+"]


def test_a_refusal_names_its_reason_and_the_triangles_stones():
    position, marks = parse_diagram("""
          3 . O
         . 1 . 2
        . X X . .
         . . . .
          . . .""")
    triangle = position.refusal(cell(marks, "1"))
    assert (triangle.why, [action_name(c) for c in triangle.stones]) == (Why.TRIANGLE, ["c2", "c3"])
    assert position.refusal(cell(marks, "2")).why is Why.NOT_ADJACENT
    assert position.refusal(cell(marks, "O")).why is Why.OCCUPIED


def test_a_triangle_of_mixed_colours_is_fine():
    position, marks = parse_diagram("""
          . . .
         . 1 . .
        . X O . .
         . . . .
          . . .""")
    assert position.refusal(cell(marks, "1")) is None


def test_the_second_stone_may_touch_only_the_first_which_counts_towards_triangles():
    position, marks = parse_diagram("""
          . . O
         3 . . .
        X 1 2 . .
         . . . .
          . . .""")
    after = position.play(cell(marks, "1"))
    assert position.refusal(cell(marks, "2")).why is Why.NOT_ADJACENT
    assert after.refusal(cell(marks, "2")) is None
    assert after.refusal(cell(marks, "3")).why is Why.TRIANGLE
    assert after.refusal(PASS).why is Why.TURN_UNFINISHED


def test_a_turn_ends_by_itself_when_no_second_cell_is_legal():
    position, marks = parse_diagram("""
          X 1 O
         O . O .
        . . . . .
         . . . .
          . . .""")
    after = position.play(cell(marks, "1"))
    assert (after.mover, after.is_mid_turn) == (Colour.WHITE, False)


def test_a_player_who_passed_may_play_again_and_two_passes_in_a_row_end_the_game():
    position, marks = parse_diagram("""
          X . .
         . . . .
        . . . . .
         . . . .
          2 1 O""")
    resumed = position.play(PASS).play(cell(marks, "1")).play(cell(marks, "2"))
    assert resumed.legal_cells == position.legal_cells
    assert not resumed.play(PASS).is_over
    assert resumed.play(PASS).play(PASS).is_over


def test_a_player_with_no_legal_cell_must_pass_and_the_game_shows_it():
    position, _marks = parse_diagram("""
          X X O
         O . O .
        . . . . .
         . . . .
          . . .""")
    assert position.legal_actions == [PASS]
    assert Game((), position).with_forced_passes().actions == (PASS,)
    drawn = " ".join(word for word in draw_diagram(position).split() if len(word) == 1)
    assert parse_diagram(drawn, Colour.WHITE)[0].final_pass_lead == 14
