"""The network in PyTorch, with the same weights by the same names as `game/ai/network.py`."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad, relu

from game.ai.features import MARGIN_SCALE, PLANES, SCALARS
from game.ai.network import CURVES, MAX_LOG_STEEPNESS, MOST_CELLS, gather_rows
from tools.training.kernel import BLOCKS, TAPS, WIDTH

HIDDEN = 64


class Heads(NamedTuple):
    logits: Tensor
    owner: Tensor
    share: Tensor  # this and the next two have a column for each of the margin's curves
    centre: Tensor
    steepness: Tensor

    @property
    def margin(self) -> Tensor:
        return (self.share * self.centre).sum(1)

    def above(self, margins: Tensor) -> Tensor:
        """The chance of ending above each of the margins."""
        curves = ((self.centre[:, :, None] - margins) * self.steepness[:, :, None]).sigmoid()
        return (self.share[:, :, None] * curves).sum(1)


def _matrix(inputs: int, outputs: int, gain: float = 1.0) -> nn.Parameter:
    return nn.Parameter(torch.randn(inputs, outputs) * gain / inputs**0.5)


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        blocks = range(BLOCKS)
        self.stem = _matrix(TAPS * PLANES, WIDTH)
        self.stem_scalars = _matrix(SCALARS, WIDTH, 0.5)
        self.first = nn.ParameterList(_matrix(TAPS * WIDTH, WIDTH, 1.4) for _ in blocks)
        self.second = nn.ParameterList(_matrix(TAPS * WIDTH, WIDTH, 0.3) for _ in blocks)
        self.pooled = nn.ParameterList(_matrix(WIDTH, WIDTH, 0.3) for _ in blocks)
        self.bias = nn.ParameterList(nn.Parameter(torch.zeros(WIDTH)) for _ in blocks)
        self.cell_heads = _matrix(WIDTH, 2, 0.3)
        self.owner_bias = nn.Parameter(torch.zeros(1))
        self.hidden = _matrix(2 * WIDTH + SCALARS + 1, HIDDEN)
        self.hidden_bias = nn.Parameter(torch.zeros(HIDDEN))
        self.board_heads = _matrix(HIDDEN, 1 + 3 * CURVES, 0.1)
        self.board_bias = nn.Parameter(torch.zeros(1 + 3 * CURVES))

    @classmethod
    def from_file(cls, path: Path) -> "Model":
        model = cls()
        with np.load(path, allow_pickle=False) as weights:
            model.load_state_dict({name: torch.from_numpy(weights[name]) for name in weights})
        return model

    def tower(self, side: int, planes: Tensor, scalars: Tensor) -> Tensor:
        """The plain definition, to check the others by. Training runs the kernel's."""
        count, cells, _depth = planes.shape
        rows = torch.from_numpy(gather_rows(side, count))

        def convolve(x: Tensor, kernel: Tensor) -> Tensor:
            padded = pad(x.reshape(count * cells, -1), (0, 0, 0, 1))
            return padded[rows].view(count, cells, -1) @ kernel

        trunk = convolve(planes, self.stem) + (scalars @ self.stem_scalars)[:, None]
        for block in range(BLOCKS):
            active = relu(trunk)
            bias = active.mean(1) @ self.pooled[block] + self.bias[block]
            inner = relu(convolve(active, self.first[block]) + bias[:, None])
            trunk = trunk + convolve(inner, self.second[block])
        return trunk

    def heads(self, trunk: Tensor, scalars: Tensor) -> Heads:
        active = relu(trunk)
        policy, owner = (active @ self.cell_heads).unbind(2)
        owner = torch.tanh(owner + self.owner_bias)
        lead, total = owner.sum(1, keepdim=True), active.sum(1)
        summary = [total / trunk.shape[1], total / MOST_CELLS, scalars, lead / MARGIN_SCALE]
        hidden = relu(torch.cat(summary, 1) @ self.hidden + self.hidden_bias)
        board = hidden @ self.board_heads + self.board_bias
        passing, share, shift, steepness = board.split([1, CURVES, CURVES, CURVES], 1)
        return Heads(
            torch.cat([policy, passing], 1),
            owner,
            share.softmax(1),
            lead + MARGIN_SCALE * shift,
            steepness.clamp(max=MAX_LOG_STEEPNESS).exp(),
        )
