import pytest

from game.commands.gtp import TextEngine


def replies(*lines, choose=lambda position: position.legal_actions[0]):
    engine = TextEngine(choose, lambda side: None)
    return [engine.answer(line).strip() for line in lines]


@pytest.mark.parametrize(
    ("komi", "score"), [("0.5", "W+0.5"), ("-2", "B+2"), ("2.0", "W+2"), ("1,5", "W+1.5"), (0, "0")]
)
def test_the_final_score_includes_a_head_start_that_outlasts_the_board(komi, score):
    assert replies(f"komi {komi}", "boardsize 4", "clear_board", "final_score")[-1] == f"= {score}"


def test_a_head_start_set_in_a_game_keeps_its_stones_and_reaches_the_player():
    seen = []

    def choose(position):
        seen.append((position.komi, position.occupied.bit_count()))
        return position.legal_actions[0]

    answers = replies("play b f6", "komi 2.5", "genmove w", "undo", "final_score", choose=choose)
    assert seen == [(2.5, 1)]
    assert answers[-1] == "= B+87.5"


@pytest.mark.parametrize("komi", ["31", "0.3", "nan", "x", "1e1"])
def test_a_bad_head_start_is_refused_and_changes_nothing(komi):
    _set, refusal, score = replies("komi 1", f"komi {komi}", "final_score")
    assert refusal.startswith("? syntax error") and "halves" in refusal
    assert score == "= W+1"
