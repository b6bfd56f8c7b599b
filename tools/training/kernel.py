"""The C in `c/`, which plays and learns several times faster than NumPy. It needs GCC, as `cc`."""

import ctypes
import subprocess
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.features import PLANES, SCALARS, Floats
from game.ai.network import Network, Outputs
from game.rules.bitboard import State
from game.rules.cells import PASS, board_cells, symmetries

Records = NDArray[np.uint8]  # a row for each C struct

BLOCKS = 5
WIDTH = 32
TAPS = 7
WIDEST_MARGIN = 40
MOST_SIMULATIONS = 400  # more could fill the C search's tables
_BLOCK_KERNELS = [f"{name}.{block}" for block in range(BLOCKS) for name in ("first", "second")]
_BLOCK_BIASES = [f"{name}.{block}" for name in ("pooled", "bias") for block in range(BLOCKS)]
TOWER = ("stem", *_BLOCK_KERNELS, "stem_scalars", *_BLOCK_BIASES)  # in the order of the C structs
_HEADS = ("cell_heads", "owner_bias", "hidden", "hidden_bias", "board_heads", "board_bias")
_SOURCE = Path(__file__).parent / "c" / "kernel.c"
_FLAGS = ("-O3", "-march=native", "-mtune=generic", "-ffast-math", "-shared", "-fPIC", "-Wno-psabi")


class Batch(NamedTuple):
    states: Records
    policy: Floats  # -1 where the action is illegal
    owner: Floats
    above: Floats  # the chance of a final margin above each half from -39.5 to 39.5


class Kernel:
    """Each holds one set of weights, in a copy of the library of its own."""

    def __init__(self) -> None:
        with TemporaryDirectory() as folder:
            library = Path(folder, "kernel.so")
            library.write_bytes(_compiled())
            self._library = ctypes.CDLL(str(library))
        self.sample_bytes = self._constant("sample_bytes")
        self._state_bytes = self._constant("state_bytes")
        self._tapes: dict[tuple[int, int], Records] = {}

    def _constant(self, name: str) -> int:
        return ctypes.c_int.in_dll(self._library, name).value

    def _call(self, name: str, *arguments: int | NDArray[Any]) -> int:
        passed = [a if isinstance(a, int) else ctypes.c_void_p(a.ctypes.data) for a in arguments]
        return int(getattr(self._library, name)(*passed))

    def load(self, weights: Mapping[str, Floats]) -> None:
        stem = np.zeros((TAPS, WIDTH, WIDTH), np.float32)
        stem[:, :PLANES] = weights["stem"].reshape(TAPS, PLANES, WIDTH)
        padded = {**weights, "stem": stem}
        for part, names in (("tower", TOWER), ("heads", _HEADS)):
            packed = np.concatenate([padded[name].ravel() for name in names], dtype=np.float32)
            if packed.nbytes != self._constant(f"{part}_bytes"):
                raise ValueError(f"these weights do not fit the kernel's {part}")
            self._call(f"load_{part}", packed)

    def play_game(self, side: int, simulations: int, seed: int) -> Records:
        """A sample for each ply."""
        if simulations > MOST_SIMULATIONS:
            raise ValueError(f"self-play takes at most {MOST_SIMULATIONS} simulations")
        samples = np.empty((self._constant("max_plies"), self.sample_bytes), np.uint8)
        return samples[: self._call("play_game", side, simulations, seed, samples)]

    def lay_out(self, side: int, samples: Records, random: np.random.Generator) -> Batch:
        """Each sample under a random symmetry."""
        count, cells = len(samples), len(board_cells(side))
        batch = Batch(
            np.empty((count, self._state_bytes), np.uint8),
            np.full((count, cells + 1), -1, np.float32),
            np.empty((count, cells), np.float32),
            np.empty((count, 2 * WIDEST_MARGIN), np.float32),
        )
        self._call("lay_out", side, count, samples, random.choice(_images(side), count), *batch)
        return batch

    def pack(self, states: Sequence[State]) -> Records:
        fields = b"".join([field.to_bytes(16, "little") for state in states for field in state])
        return np.frombuffer(fields, np.uint8).reshape(-1, self._state_bytes).copy()

    def evaluate(self, side: int, states: Sequence[State], head_starts: Sequence[float]) -> Outputs:
        count, cells = len(states), len(board_cells(side))
        shapes = ((count, cells + 1), count, count, (count, cells))
        outputs = Outputs(*[np.empty(shape, np.float32) for shape in shapes])
        starts = np.array(head_starts, np.float32)
        self._call("evaluate_states", side, count, self.pack(states), starts, *outputs)
        return outputs

    def forward(self, side: int, states: Records) -> tuple[Floats, Floats]:
        """The trunk before its last rectifier, and the scalar inputs."""
        count = len(states)
        if (side, count) not in self._tapes:
            self._tapes[side, count] = np.zeros((count, self._constant("tape_bytes")), np.uint8)
        trunk = np.empty((count, len(board_cells(side)), WIDTH), np.float32)
        scalars = np.empty((count, SCALARS), np.float32)
        self._call("forward", side, count, states, self._tapes[side, count], trunk, scalars)
        return trunk, scalars

    def backward(self, side: int, slope: Floats) -> Floats:
        """The tower's gradient, flat and in TOWER's order, from the slope at the last `forward`."""
        gradient = np.empty(self._constant("tower_bytes") // 4, np.float32)
        tapes = self._tapes[side, len(slope)]
        self._call("backward", side, len(slope), tapes, np.ascontiguousarray(slope), gradient)
        stem, rest = np.split(gradient, [TAPS * WIDTH * WIDTH])
        return np.concatenate([stem.reshape(TAPS, WIDTH, WIDTH)[:, :PLANES].ravel(), rest])


class QuickNetwork(Network):
    """The network in 8 bits, for long matches at fixed visits."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        super().__init__(weights)
        self._kernel = Kernel()
        self._kernel.load(weights)

    def evaluate(self, side: int, states: Sequence[State], head_starts: Sequence[float]) -> Outputs:
        return self._kernel.evaluate(side, states, head_starts)


@cache
def _compiled() -> bytes:
    with TemporaryDirectory() as folder:
        built = Path(folder, "kernel.so")
        subprocess.run(["cc", *_FLAGS, str(_SOURCE), "-o", str(built), "-lm"], check=True)
        return built.read_bytes()


@cache
def _images(side: int) -> Records:
    rows = [[image.get(action, 0) for action in range(PASS + 1)] for image in symmetries(side)]
    return np.array(rows, np.uint8)
