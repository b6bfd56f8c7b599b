"""Copy trained weights into `assets/`, and save PyTorch's outputs for the tests to hold NumPy to.

python -m tools.training.ship_weights runs/main/latest.npz
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np

from game import ASSETS
from game.ai.brain import WEIGHTS
from game.ai.features import encode
from game.ai.network import Outputs
from game.rules import Position
from game.rules.bitboard import State
from game.rules.cells import SIDES

REFERENCE = ASSETS.parent / "tests" / "data" / "network_outputs.npz"


def reference_inputs(side: int) -> tuple[list[State], list[float]]:
    """States from all through a random game, and a head start for each."""
    random, position = Random(side), Position(side)
    states = []
    while not position.is_over:
        states.append(position.state)
        actions = position.legal_actions
        position = position.play(actions[int(random.random() * len(actions))])
    states = states[::3]
    return states, [(index % 9 - 4) / 2 for index in range(len(states))]


def main() -> None:
    import torch

    from tools.training.model import Model

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    model, saved = Model.from_file(parser.parse_args().weights), {}
    weights = {name: tensor.numpy() for name, tensor in model.state_dict().items()}
    for side in SIDES:
        states, head_starts = reference_inputs(side)
        planes, scalars = map(torch.from_numpy, encode(side, states))
        heads = model.heads(model.tower(side, planes, scalars), scalars)
        starts = torch.tensor(head_starts)
        not_lost = heads.above((-starts).ceil() - 0.5).diagonal()
        won = heads.above((-starts).floor() + 0.5).diagonal()
        outputs = (heads.logits, (won + not_lost) / 2, heads.margin + starts, heads.owner)
        for name, values in zip(Outputs._fields, outputs, strict=True):
            saved[f"{name}{side}"] = values.detach().numpy()
    np.savez_compressed(WEIGHTS, allow_pickle=False, **weights)
    np.savez_compressed(REFERENCE, allow_pickle=False, **saved)


if __name__ == "__main__":
    main()
