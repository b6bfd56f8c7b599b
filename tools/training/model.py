"""The network in PyTorch, with the same weights by the same names as `game/ai/network.py`."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad, relu, softplus

from game.ai.features import MARGIN_SCALE, PLANES, SCALARS
from game.ai.network import gather_rows

BLOCKS = 5
WIDTH = 32
HIDDEN = 64
_OPPOSITE = [0, 4, 5, 6, 1, 2, 3]


def _patches(x: Tensor, rows: Tensor) -> Tensor:
    return pad(x, (0, 0, 0, 1)).index_select(0, rows).view(len(x), -1)


class _HexConvolution(torch.autograd.Function):
    """Its gradient is a gather too, which is far quicker than autograd's scatter."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, kernel: Tensor, rows: Tensor) -> Tensor:
        ctx.save_for_backward(x, kernel, rows)
        return _patches(x, rows) @ kernel

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[Tensor | None, Tensor, None]:
        x, kernel, rows = ctx.saved_tensors
        depth, width = x.shape[1], kernel.shape[1]
        patches = _patches(grads[0], rows)
        of_kernel = (x.T @ patches).view(depth, 7, width).transpose(0, 1)[_OPPOSITE]
        mirrored = kernel.view(7, depth, width)[_OPPOSITE].transpose(1, 2).reshape(-1, depth)
        of_x = patches @ mirrored if ctx.needs_input_grad[0] else None
        return of_x, of_kernel.reshape(-1, width), None


def _matrix(inputs: int, outputs: int, gain: float = 1.0) -> nn.Parameter:
    return nn.Parameter(torch.randn(inputs, outputs) * gain / inputs**0.5)


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        blocks = range(BLOCKS)
        self.stem = _matrix(7 * PLANES, WIDTH)
        self.stem_scalars = _matrix(SCALARS, WIDTH, 0.5)
        self.first = nn.ParameterList(_matrix(7 * WIDTH, WIDTH, 1.4) for _ in blocks)
        self.second = nn.ParameterList(_matrix(7 * WIDTH, WIDTH, 0.3) for _ in blocks)
        self.pooled = nn.ParameterList(_matrix(WIDTH, WIDTH, 0.3) for _ in blocks)
        self.bias = nn.ParameterList(nn.Parameter(torch.zeros(WIDTH)) for _ in blocks)
        self.cell_heads = _matrix(WIDTH, 2, 0.3)
        self.owner_bias = nn.Parameter(torch.zeros(1))
        self.hidden = _matrix(2 * WIDTH + SCALARS + 1, HIDDEN)
        self.hidden_bias = nn.Parameter(torch.zeros(HIDDEN))
        self.board_heads = _matrix(HIDDEN, 4, 0.1)

    @classmethod
    def from_file(cls, path: Path) -> "Model":
        model = cls()
        with np.load(path, allow_pickle=False) as weights:
            model.load_state_dict({name: torch.from_numpy(weights[name]) for name in weights})
        return model

    def forward(self, side: int, planes: Tensor, scalars: Tensor) -> tuple[Tensor, ...]:
        """Policy logits, the log-odds of winning, the margin in cells, and each cell's owner."""
        count, cells, _depth = planes.shape
        rows = torch.from_numpy(gather_rows(side, count))

        def convolve(x: Tensor, kernel: Tensor) -> Tensor:
            flat: Tensor = _HexConvolution.apply(x.reshape(count * cells, -1), kernel, rows)
            return flat.view(count, cells, -1)

        trunk = convolve(planes, self.stem) + (scalars @ self.stem_scalars)[:, None]
        for block in range(BLOCKS):
            active = relu(trunk)
            bias = active.mean(1) @ self.pooled[block] + self.bias[block]
            inner = relu(convolve(active, self.first[block]) + bias[:, None])
            trunk = trunk + convolve(inner, self.second[block])
        trunk = relu(trunk)

        local = trunk @ self.cell_heads
        owner = torch.tanh(local[:, :, 1] + self.owner_bias)
        lead = owner.sum(1, keepdim=True) / MARGIN_SCALE
        pooled = trunk.mean(1)
        summary = torch.cat([pooled, pooled * (cells / 91), scalars, lead], 1)
        hidden = relu(summary @ self.hidden + self.hidden_bias)
        passing, odds, sharpness, correction = (hidden @ self.board_heads).T
        margin = lead[:, 0] + correction
        odds = odds + 2 * margin * softplus(sharpness + 1)
        return torch.cat([local[:, :, 0], passing[:, None]], 1), odds, margin * MARGIN_SCALE, owner
