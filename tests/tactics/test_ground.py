"""How areas stand, when the count matters, and what is asked before a pass."""

from game.rules import PASS, Colour
from game.rules.cells import action_names, cells_in
from game.tactics.ground import Footing, Holding, areas_of, count_matters, holding_of, left_open
from game.words.ground import holding_text, pass_question
from tests.helpers import game_of, random_game

EARLY = game_of("f6 a1 k11 c5 h7 f1 f7 f8").position.with_turn_given_away()  # Black to move


def test_open_country_is_nobodys_until_a_pass_could_count_it():
    area = max(areas_of(EARLY), key=lambda area: area.size)
    assert holding_of(EARLY, area) == Holding(Footing.OPEN)
    assert (holding_text(EARLY, area), count_matters(EARLY)) == ("", False)
    passed = EARLY.play(PASS)
    assert holding_of(passed, area) == Holding(Footing.HELD, Colour.BLACK, grip=0)
    assert count_matters(passed)


def test_the_sentence_names_the_ways_in_that_the_rules_give():
    kinds = set()
    for position in [*random_game(2, 5).positions()[:-1], EARLY.play(PASS)]:
        for area in (area for area in areas_of(position) if area.owner):
            text, ways = holding_text(position, area), list(cells_in(position.ways_in(area)))
            if holding_of(position, area).footing is Footing.OPEN:
                continue
            if not ways:
                assert "can never get in" in text
            elif len(ways) <= 4:
                assert text.endswith(f"can get in at {', '.join(action_names(ways))}.")
            else:
                assert text.endswith(f"has {len(ways)} ways in.")
            kinds.add((bool(ways), len(ways) > 4))
    assert len(kinds) == 3


def test_a_pass_that_leaves_ground_open_is_questioned_with_the_ways_in():
    exposure = left_open(EARLY)
    assert exposure.ways_in == EARLY.play(PASS).legal_cells & exposure.cells != 0
    assert pass_question(EARLY).exposure == exposure
    assert pass_question(EARLY, guards_ground=False) is None


def test_a_pass_that_ends_the_game_is_always_questioned():
    assert "you win by 83" in pass_question(EARLY.with_pass_before()).text
    drawn = game_of("d4 a1 g7 d1 d7 a4 d3 d2 a2 a3 pass", 4).position
    assert "ends in a draw" in pass_question(drawn, guards_ground=False).text
    assert "you lose by" in pass_question(EARLY.play(PASS)).text
