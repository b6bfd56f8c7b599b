"""Exact answers for large endgames, from `prover.c`. It needs a C compiler, as `cc`."""

import ctypes
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from game.ai.solver import UnsolvedError
from game.rules import Colour, Position


@cache
def _library() -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        source, built = Path(__file__).with_suffix(".c"), Path(folder, "prover.so")
        flags = ["-O3", "-march=native", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, str(source), "-o", str(built)], check=True)
        return ctypes.CDLL(str(built))


def can_lead_by(position: Position, colour: Colour, cells: int, nodes: int) -> bool:
    """Whether best play ends with `colour` at least so far ahead. For positions after setup."""
    mine, theirs, stage = position.state
    masks = (position.board ^ mine ^ theirs, mine, theirs)
    is_mover = colour is position.mover
    answer: int = _library().can_lead_by(
        b"".join(mask.to_bytes(16, "little") for mask in masks),
        stage,
        cells if is_mover else 1 - cells,
        ctypes.c_long(nodes),
    )
    if answer < 0:
        raise UnsolvedError
    return bool(answer) == is_mover


def exact_margin(position: Position, guess: int, nodes: int) -> int:
    """The mover's, in cells. A good guess only saves time."""
    while not can_lead_by(position, position.mover, guess, nodes):
        guess -= 1
    while can_lead_by(position, position.mover, guess + 1, nodes):
        guess += 1
    return guess
