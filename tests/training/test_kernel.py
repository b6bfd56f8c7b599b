import itertools
import shutil
import sys

import numpy as np
import pytest

from game.ai.brain import WEIGHTS
from game.rules.bitboard import advance, legal_actions
from game.rules.cells import SIDES, board_mask
from tools.training.kernel import Kernel
from tools.training.ship_weights import reference_inputs

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("cc"), reason="the training kernel needs GCC"
)


@pytest.fixture(scope="module")
def kernel():
    kernel = Kernel()
    with np.load(WEIGHTS) as weights:
        kernel.load(dict(weights))
    return kernel


def unpacked(record):
    mine, theirs = (int.from_bytes(record[at : at + 16].tobytes(), "little") for at in (0, 16))
    return mine, theirs, int(record[32])


@pytest.mark.parametrize("side", SIDES)
def test_its_eight_bits_give_nearly_what_the_games_network_does(kernel, brain, side):
    quick, exact = (
        each.evaluate(side, *reference_inputs(side)) for each in (kernel, brain.network)
    )
    for name, allowed in {"logits": 0.15, "win": 0.02, "lead": 0.2, "owner": 0.02}.items():
        assert abs(getattr(quick, name) - getattr(exact, name)).mean() < allowed


@pytest.mark.parametrize("side", SIDES)
def test_it_plays_by_the_rules_and_its_targets_are_chances(kernel, side):
    board = board_mask(side)
    for seed in range(6):
        samples = kernel.play_game(side, 8, seed)
        states = [unpacked(sample) for sample in samples]
        for before, after in itertools.pairwise(states):
            assert after in [advance(board, before, a)[0] for a in legal_actions(board, before)]
        batch = kernel.lay_out(side, samples, np.random.default_rng(seed))
        legal = [len(legal_actions(board, state)) for state in states]
        assert (batch.policy >= 0).sum(axis=1).tolist() == legal
        np.testing.assert_allclose(batch.policy.clip(0).sum(axis=1), 1, atol=1e-3)
        assert (np.diff(batch.above) < 1e-4).all()
        # Just before the last pass, the margin to learn is the count of the owners to learn.
        margin = batch.above[-1].sum() - 40
        assert margin == pytest.approx(batch.owner[-1].sum().clip(-40, 40), abs=0.5)
