"""The network's forward pass in NumPy. `tools/training/model.py` is its trainable twin."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.ai.features import MARGIN_SCALE, Floats, Indices, encode, neighbour_table
from game.rules.bitboard import State

_CELLS_AT_ONCE = 1500  # a larger slice of a batch falls out of the processor's cache


class Outputs(NamedTuple):
    """One row for each state, from the mover's side."""

    logits: Floats  # a column for each cell in reading order, and a last one for passing
    win: Floats  # 0 to 1; a draw counts a half
    margin: Floats  # in cells
    owner: Floats  # for each cell: 1 scores for the mover, -1 for the other, 0 for nobody


@lru_cache(maxsize=128)
def gather_rows(side: int, count: int) -> Indices:
    """The seven rows that each cell's convolution reads; off the board is one row past the end."""
    table = neighbour_table(side)
    rows = table + len(table) * np.arange(count)[:, None, None]
    return np.where(table < 0, count * len(table), rows).ravel()


class Network:
    """A residual tower of 7-cell convolutions, each block biased by the whole board's mean."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._w = {name: np.ascontiguousarray(w, np.float32) for name, w in weights.items()}
        self._blocks = sum(name.startswith("first.") for name in weights)
        # Reused, because the system would hand over fresh pages for each convolution.
        self._patches = np.empty(_CELLS_AT_ONCE * len(self._w["first.0"]), np.float32)

    @classmethod
    def from_file(cls, path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as weights:
            return cls(dict(weights))

    def evaluate(
        self, side: int, states: Sequence[State], head_starts: Sequence[float] | None = None
    ) -> Outputs:
        """A head start is the mover's: negative if the other player has it."""
        starts = np.array(head_starts or [0] * len(states), np.float32)
        return self.forward(side, *encode(side, states), starts)

    def forward(self, side: int, planes: Floats, scalars: Floats, starts: Floats) -> Outputs:
        step = _CELLS_AT_ONCE // planes.shape[1]
        parts = [
            self._heads(self._tower(side, planes[i : i + step], some), some, starts[i : i + step])
            for i in range(0, len(planes), step)
            for some in [scalars[i : i + step]]
        ]
        return (
            parts[0] if len(parts) == 1 else Outputs(*map(np.concatenate, zip(*parts, strict=True)))
        )

    def _tower(self, side: int, planes: Floats, scalars: Floats) -> Floats:
        w, (count, cells, depth) = self._w, planes.shape
        rows, width = gather_rows(side, count), w["stem"].shape[1]

        def convolve(padded: Floats, kernel: Floats) -> Floats:
            patches = self._patches[: len(rows) * padded.shape[1]].reshape(len(rows), -1)
            padded.take(rows, axis=0, mode="clip", out=patches)
            return (patches.reshape(count * cells, -1) @ kernel).reshape(count, cells, width)

        padded = np.zeros((count * cells + 1, depth), np.float32)
        padded[:-1] = planes.reshape(-1, depth)
        trunk = convolve(padded, w["stem"])
        trunk += (scalars @ w["stem_scalars"])[:, None]

        padded = np.zeros((count * cells + 1, width), np.float32)
        active = padded[:-1].reshape(count, cells, width)
        zero = np.zeros_like(trunk)  # maximum() is several times faster on two arrays
        mean = np.full(cells, 1 / cells, np.float32)
        for block in range(self._blocks):
            np.maximum(trunk, zero, out=active)
            inner = convolve(padded, w[f"first.{block}"])
            inner += (mean @ active @ w[f"pooled.{block}"] + w[f"bias.{block}"])[:, None]
            np.maximum(inner, zero, out=active)
            trunk += convolve(padded, w[f"second.{block}"])
        return np.maximum(trunk, zero, out=trunk)

    def _heads(self, trunk: Floats, scalars: Floats, starts: Floats) -> Outputs:
        w, (count, cells, width) = self._w, trunk.shape
        local = (trunk.reshape(-1, width) @ w["cell_heads"]).reshape(count, cells, 2)
        owner = np.tanh(local[:, :, 1] + w["owner_bias"])
        lead = owner.sum(axis=1, keepdims=True) / MARGIN_SCALE
        pooled = np.full(cells, 1 / cells, np.float32) @ trunk
        summary: Floats = np.concatenate([pooled, pooled * (cells / 91), scalars, lead], axis=1)
        hidden = np.maximum(summary @ w["hidden"] + w["hidden_bias"], 0)
        passing, odds, sharpness, correction = (hidden @ w["board_heads"]).T
        margin = lead[:, 0] + correction + starts / MARGIN_SCALE
        odds = odds + 2 * margin * np.logaddexp(0, sharpness + 1)
        logits = np.concatenate([local[:, :, 0], passing[:, None]], axis=1)
        return Outputs(logits, 0.5 + 0.5 * np.tanh(odds / 2), margin * MARGIN_SCALE, owner)
