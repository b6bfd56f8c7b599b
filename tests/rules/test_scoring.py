"""X is Black and O is White. Empty cells show their owner: b, w, or a dot for nobody."""

import pytest

from game.rules import PASS, Colour, Game
from game.rules.diagram import parse_diagram

DIAGRAMS = {
    "more stones on the border own the area": """
          b b b
         b X b b
        b X b O b
         b b b b
          b b b""",
    "equal borders give it to nobody, and the edge is nobody's stone": """
          X . .
         . . . .
        . . O . .
         . . . .
          . . .""",
    "a ring of one colour owns its inside": """
          b b b
         b X X b
        b X b X b
         b X X b
          b b O""",
    "a stone counts once however many cells of the area it touches": """
          O w w
         w w w w
        w w X w w
         w w w w
          w w O""",
    "a stone counts for each area that it touches": """
          b X O
         b X O w
        b X . O w
         b X O w
          b X O""",
}


@pytest.mark.parametrize("diagram", DIAGRAMS.values(), ids=DIAGRAMS)
def test_ownership_and_only_empty_cells_score(diagram):
    position, marks = parse_diagram(diagram)
    for colour in Colour:
        expected = marks.get(colour.value[0], 0)
        assert sum(area.cells for area in position.areas() if area.owner is colour) == expected
        assert position.score(colour) == expected.bit_count()


@pytest.mark.parametrize(("index", "result"), [(0, "B+16"), (1, "Draw"), (3, "W+16"), (4, "B+2")])
def test_more_cells_win_and_there_is_no_komi(index, result):
    position, _marks = parse_diagram(list(DIAGRAMS.values())[index])
    assert str(Game((), position).play(PASS).play(PASS).result) == result


def test_an_area_is_open_only_while_it_is_large_and_the_game_runs():
    position, _marks = parse_diagram(list(DIAGRAMS.values())[4])
    assert sorted(area.size for area in position.areas() if position.is_open(area)) == [5]
    over = position.play(PASS).play(PASS)
    assert not any(over.is_open(area) for area in over.areas())
