"""The network's forward pass in NumPy. `tools/training/model.py` is its trainable twin."""

import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.ai.features import MARGIN_SCALE, Floats, Indices, encode, neighbour_table
from game.rules.bitboard import State

CURVES = 3
MAX_LOG_STEEPNESS = 3
MOST_CELLS = 91
_IS_IN_BROWSER = sys.platform == "emscripten"
_CELLS_AT_ONCE = 1500  # a larger slice of a batch falls out of the processor's cache


class Outputs(NamedTuple):
    """One row for each state, from the mover's side."""

    logits: Floats  # a column for each cell in reading order, and a last one for passing
    win: Floats  # 0 to 1; a draw counts a half
    lead: Floats  # the expected final margin in cells, with the head start
    owner: Floats  # for each cell: 1 scores for the mover, -1 for the other, 0 for nobody


@lru_cache(maxsize=128)
def gather_rows(side: int, count: int) -> Indices:
    """The seven rows that each cell's convolution reads; off the board is one row past the end."""
    table = neighbour_table(side)
    rows = table + len(table) * np.arange(count)[:, None, None]
    return np.where(table < 0, count * len(table), rows).ravel()


def _product(left: Floats, right: Floats) -> Floats:
    """In a browser NumPy has no BLAS, and there a sum along two rows is half as fast again."""
    if _IS_IN_BROWSER:
        product: Floats = np.einsum("ik,jk->ij", left, right.T.copy())
        return product
    return left @ right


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

    def evaluate(self, side: int, states: Sequence[State], head_starts: Sequence[float]) -> Outputs:
        """A head start is the mover's: negative if the other player has it."""
        return self.forward(side, *encode(side, states), head_starts)

    def forward(
        self, side: int, planes: Floats, scalars: Floats, head_starts: Sequence[float]
    ) -> Outputs:
        step, parts = _CELLS_AT_ONCE // planes.shape[1], []
        for start in range(0, len(planes), step):
            some = slice(start, start + step)
            trunk = self._tower(side, planes[some], scalars[some])
            parts.append(self._heads(trunk, scalars[some], head_starts[some]))
        if len(parts) == 1:
            return parts[0]
        return Outputs(*map(np.concatenate, zip(*parts, strict=True)))

    def _tower(self, side: int, planes: Floats, scalars: Floats) -> Floats:
        w, (count, cells, depth) = self._w, planes.shape
        rows, width = gather_rows(side, count), w["stem"].shape[1]

        def convolve(padded: Floats, kernel: Floats) -> Floats:
            patches = self._patches[: len(rows) * padded.shape[1]].reshape(len(rows), -1)
            padded.take(rows, axis=0, mode="clip", out=patches)
            return _product(patches.reshape(count * cells, -1), kernel).reshape(count, cells, width)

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

    def _heads(self, trunk: Floats, scalars: Floats, head_starts: Sequence[float]) -> Outputs:
        w, (count, cells, width) = self._w, trunk.shape
        local = (trunk.reshape(-1, width) @ w["cell_heads"]).reshape(count, cells, 2)
        owner = np.tanh(local[:, :, 1] + w["owner_bias"])
        owned = owner.sum(axis=1, keepdims=True)
        total = np.ones(cells, np.float32) @ trunk
        summary = [total / cells, total / MOST_CELLS, scalars, owned / MARGIN_SCALE]
        hidden = np.maximum(np.concatenate(summary, axis=1) @ w["hidden"] + w["hidden_bias"], 0)
        board = hidden @ w["board_heads"] + w["board_bias"]
        logits = np.concatenate([local[:, :, 0], board[:, :1]], axis=1)
        starts = np.array(head_starts, np.float32)[:, None]
        return Outputs(logits, *_win_and_lead(owned, board[:, 1:], starts), owner)


def _win_and_lead(owned: Floats, curves: Floats, head_starts: Floats) -> tuple[Floats, Floats]:
    """The final margin is forecast as a mixture of logistic curves, which serves any head start."""
    share = np.exp(curves[:, :CURVES])
    share /= share.sum(axis=1, keepdims=True)
    lead = owned + MARGIN_SCALE * curves[:, CURVES : 2 * CURVES] + head_starts
    steepness = np.exp(np.minimum(curves[:, 2 * CURVES :], MAX_LOG_STEEPNESS))
    draw = 0.5 - head_starts % 1  # leads within this of zero round to a draw
    won, not_lost = np.tanh((lead - draw) * steepness / 2), np.tanh((lead + draw) * steepness / 2)
    win = 0.5 + (share * (won + not_lost)).sum(axis=1) / 4
    return win.clip(0, 1), (share * lead).sum(axis=1)
