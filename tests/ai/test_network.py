import numpy as np

from game.ai.brain import WEIGHTS
from game.ai.features import encode
from game.rules import Game
from game.rules.cells import SIDES, board_cells, symmetries
from tests.helpers import DATA, random_game
from tools.training.ship_weights import reference_states


def test_numpy_gives_the_training_networks_saved_outputs(brain):
    with np.load(DATA / "network_outputs.npz") as saved:
        for side in SIDES:
            outputs = brain.network.evaluate(side, reference_states(side))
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
