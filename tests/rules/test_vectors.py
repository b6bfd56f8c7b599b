import pytest

from game.commands.score import summary
from game.rules import IllegalActionError, parse_action
from game.rules.bitboard import advance, legal_actions
from tests.helpers import VECTORS, game_of


def comparable(entry):
    fields = {key: value for key, value in entry.items() if key != "note"}
    return fields | {
        "legal": sorted(entry["legal"]),
        "areas": sorted(entry["areas"], key=lambda a: a["cells"]),
    }


@pytest.mark.parametrize("entry", VECTORS["positions"], ids=lambda entry: entry["note"])
def test_position(entry):
    found = summary(game_of(entry["actions"], entry["size"]))
    del found["komi"]
    for area in found["areas"]:
        del area["safe"]
    assert comparable(found) == comparable(entry)


@pytest.mark.parametrize("entry", VECTORS["refusals"], ids=lambda entry: entry["why"])
def test_refusal(entry):
    action = parse_action(entry["action"], 6)
    if action is None:
        row, number = ord(entry["action"][0]) - ord("a"), int(entry["action"][1:]) - 1
        action = 11 * row + number
    with pytest.raises(IllegalActionError) as caught:
        game_of(entry["actions"]).play(action)
    assert caught.value.refusal.why.value == entry["why"]


@pytest.mark.parametrize("entry", VECTORS["perft"], ids=lambda entry: str(entry["count"]))
def test_perft(entry):
    position = game_of(entry["actions"], entry["size"]).position
    board, layer = position.board, {position.state: 1}
    for _depth in range(entry["depth"] - 1):
        following = {}
        for state, ways in layer.items():
            for action in legal_actions(board, state):
                after = advance(board, state, action)[0]
                following[after] = following.get(after, 0) + ways
        layer = following
    assert (
        sum(ways * len(legal_actions(board, state)) for state, ways in layer.items())
        == entry["count"]
    )
