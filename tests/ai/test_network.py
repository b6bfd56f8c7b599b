import numpy as np

from game.ai.brain import WEIGHTS
from game.ai.features import encode
from game.rules import Game
from game.rules.cells import SIDES, board_cells, symmetries
from tests.helpers import DATA, random_game
from tools.training.ship_weights import reference_inputs


def test_numpy_gives_the_training_networks_saved_outputs(brain):
    with np.load(DATA / "network_outputs.npz") as saved:
        for side in SIDES:
            outputs = brain.network.evaluate(side, *reference_inputs(side))
            for name, values in outputs._asdict().items():
                np.testing.assert_allclose(values, saved[f"{name}{side}"], atol=2e-3)


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 2_000_000


def test_boards_in_a_batch_do_not_leak_into_each_other():
    states = [position.state for position in random_game(1).positions()[:-1]]
    together = encode(6, states)[0]
    for index, state in enumerate(states):
        assert (encode(6, [state])[0][0] == together[index]).all()


def test_the_inputs_turn_with_the_board():
    game, cells = random_game(2, 6, 30), board_cells(6)
    planes = encode(6, [game.position.state])[0][0]
    for image in symmetries(6):
        turned = Game.from_actions(6, [image[action] for action in game.actions]).position
        assert (
            encode(6, [turned.state])[0][0][[cells.index(image[c]) for c in cells]] == planes
        ).all()


def test_a_head_start_moves_the_lead_by_itself_and_the_win_chance_with_it(brain):
    state, starts = random_game(4, 6, 20).position.state, [half / 2 for half in range(-60, 61)]
    outputs = brain.network.evaluate(6, [state] * len(starts), starts)
    np.testing.assert_allclose(np.diff(outputs.lead), 0.5, atol=1e-3)
    assert (np.diff(outputs.win) > -1e-5).all()
    assert outputs.win[0] < 0.05 and outputs.win[-1] > 0.95
    # With a whole head start a draw is possible, and counts a half.
    halves, wholes = outputs.win[1::2], outputs.win[2:-1:2]
    np.testing.assert_allclose(wholes, (halves[:-1] + halves[1:]) / 2, atol=1e-4)
