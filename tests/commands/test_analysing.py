import json

from game.record import Record, format_record
from game.rules.bitboard import split_areas
from game.rules.cells import mask_of, parse_line
from game.rules.history import after_line
from tests.helpers import mycelium
from tests.study.positions import BEFORE, THROWN, WINNING


def test_review_gives_accuracy_moments_reasons_and_replies():
    done = mycelium(
        "review", "-", "--json", "--seconds", "0.02", stdin=format_record(Record(THROWN))
    )
    review = json.loads(done.stdout)
    last = review["turns"][-1]
    assert last["turn"] in review["moments"]
    assert last["reason"]
    assert last["reply"]
    assert all(("reason" in turn) == (turn["grade"] != "good") for turn in review["turns"])
    for turn, real in zip(review["turns"], THROWN.turns(), strict=True):
        assert ("endings" in turn) == ("ground" in turn) == ("reason" in turn)
        for name, line in turn.get("endings", {}).items():
            assert line[: len(turn[name])] == turn[name]
            assert after_line(real.before, parse_line(line, THROWN.side)).is_over
    assert last["throws_win"] and 0 < len(last["line"]) <= 6
    assert all(name in last["reason"] and name not in last["best"] for name in last["at_fault"])
    assert set(last["endings"]) == {"played", "best"}
    ground = mask_of(parse_line(last["ground"], THROWN.side))
    assert 1 <= len(list(split_areas(ground))) <= 2
    assert 0 < review["accuracy"]["black"] <= 100
    assert 0 < review["accuracy"]["white"] < 100


def test_analyse_allows_for_the_head_start():
    record = f'[Size "4"] [Komi "-0.5"] {BEFORE}'
    analysis = json.loads(mycelium("analyse", "-", "--json", stdin=record).stdout)
    best, second = analysis["turns"][:2]
    assert (set(best["turn"]), best["win"], best["margin"]) == (set(WINNING.split()), 1, 1.5)
    assert (second["win"], second["margin"], second["line"][:2]) == (0, -0.5, second["turn"])
    assert set(analysis["outlook"]) == {"black", "white"}
