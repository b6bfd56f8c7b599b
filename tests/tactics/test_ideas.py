import pytest

from game.rules import PASS, Position, parse_action
from game.rules.cells import action_names, board_cells, cells_in
from game.rules.diagram import parse_diagram
from game.tactics.effects import is_planting_cell
from game.tactics.ideas import Idea, main_idea, sightings
from tests.helpers import random_game
from tools.engines.games import turns_from

# The board by rows, a turn with the idea, and the cells that it is about.
EXAMPLES = {
    Idea.SEAL: ("X.. ..OO ...XO XX.. OXO", "b2 c3", "b1 c1 c2"),
    Idea.TIP: ("X.. OOXX ...O. OX.. OX.", "a2 e5", "c1 c2 c3 c5 d4 d5"),
    Idea.SPLIT: ("OX. X... .O.OO .O.. .X.", "b3 d4", "a3 b4 b2 c3 d5 e5"),
    Idea.INVADE: (".O. XX.X .OOX. ..OX .O.", "c1 d2", "c1 d2 d3 e3"),
    Idea.TWO_BORDERS: (".OO ...X .XXOO O.XX ...", "b1 e4", "a1 b2 b3 c1"),
    Idea.TRIANGLE: ("OO. XXOX ..XOO X.O. .O.", "a3 e3", "c1 c2 d3"),
    Idea.BLOCK: ("O.. XX.O ....X .XOO XO.", "a2 c3", "a2 a3 b3 c4"),
    Idea.LAST_MOVE: ("OOX X.OO XO.X. .OX. .O.", "c5 e5", "b2 d2"),
}


def board(rows):
    return parse_diagram(" ".join(rows.replace(" ", "")))[0]


def line(names):
    return tuple(parse_action(name, 3) for name in names.split())


@pytest.mark.parametrize("idea", EXAMPLES)
def test_an_idea_is_seen_in_its_turn_and_not_alike_in_every_turn(idea):
    rows, turn, cells = EXAMPLES[idea]
    seen = {
        frozenset(actions): {each.idea: each.cells for each in sightings(board(rows), actions)}
        for actions, _before in turns_from(board(rows))
    }
    assert set(action_names(cells_in(seen[frozenset(line(turn))][idea]))) == set(cells.split())
    others = [ideas.get(idea) for actions, ideas in seen.items() if PASS not in actions]
    assert len(set(others)) > 1


def test_planting_is_off_the_edge_and_off_the_centre():
    counts = [sum(is_planting_cell(side, c) for c in board_cells(side)) for side in (3, 4, 5, 6)]
    assert counts == [6, 12 + 6, 18 + 12, 24 + 18]
    assert main_idea(Position(6), (parse_action("c4", 6),)).idea is Idea.PLANT
    assert main_idea(Position(6), (parse_action("f6", 6),)) is None


def test_any_turn_of_any_game_can_be_read_and_a_forced_pass_is_no_idea():
    for seed in range(12):
        for turn in random_game(seed, 3 + seed % 4).turns():
            found = sightings(turn.before, turn.actions)
            assert not any(each.cells & ~turn.before.board for each in found)
            is_chosen_pass = turn.actions == (PASS,) and not turn.before.must_pass
            assert (Idea.PASS in [each.idea for each in found]) == is_chosen_pass
