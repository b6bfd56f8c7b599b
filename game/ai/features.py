"""What the network is told about a position, always from the mover's side."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.rules.bitboard import (
    AFTER_PASS,
    OVER,
    State,
    growth_cells,
    split_areas,
    spread,
    triangle_cells,
)
from game.rules.cells import board_cells, board_mask, neighbour

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

PLANES = 24
SCALARS = OVER + 4
MARGIN_SCALE = 10.0  # cells to one unit of a margin, going into or out of the network
# Boards lie end to end in one long int, far enough apart that no shift carries between them,
# so each mask operation serves the whole batch.
_BYTES = 18
_CLEAR_LEAD = 3  # stones on an area's border
_SMALL_AREA = 4
_MEDIUM_AREA = 12
_REACH_STEPS = (1, 2, 4, 10)


@cache
def neighbour_table(side: int) -> Indices:
    """For each cell: its own index, then its six neighbours'; -1 is off the board."""
    cells = board_cells(side)
    index = {cell: i for i, cell in enumerate(cells)}
    around = [[neighbour(side, cell, d) for d in range(6)] for cell in cells]
    return np.array(
        [[i, *(-1 if n is None else index[n] for n in row)] for i, row in enumerate(around)]
    )


def _join(masks: Sequence[int]) -> int:
    return int.from_bytes(b"".join([m.to_bytes(_BYTES, "little") for m in masks]), "little")


def unpack(side: int, planes: Sequence[int], count: int) -> Floats:
    """Long ints of `count` boards each, as an array of (board, cell, plane)."""
    raw = b"".join([plane.to_bytes(_BYTES * count, "little") for plane in planes])
    bits = np.unpackbits(np.frombuffer(raw, np.uint8), bitorder="little")
    on_board = bits.reshape(len(planes), count, -1)[:, :, board_cells(side)]
    return on_board.transpose(1, 2, 0).astype(np.float32, order="C")


def _area_masks(board: int, mine: int, theirs: int) -> tuple[int, ...]:
    """The cells of the areas of each kind. The first two are those that each side leads."""
    my_areas = their_areas = my_clear = their_clear = narrow = small = medium = 0
    closed_to_me = closed_to_them = 0
    empty = board ^ mine ^ theirs
    my_growth, their_growth = growth_cells(empty, mine), growth_cells(empty, theirs)
    for area, rim in split_areas(empty):
        lead = (rim & mine).bit_count() - (rim & theirs).bit_count()
        if lead > 0:
            my_areas |= area
            if lead >= _CLEAR_LEAD:
                my_clear |= area
        elif lead < 0:
            their_areas |= area
            if lead <= -_CLEAR_LEAD:
                their_clear |= area
        if lead in (1, -1):
            narrow |= area
        if (size := area.bit_count()) <= _MEDIUM_AREA:
            medium |= area
            if size <= _SMALL_AREA:
                small |= area
        if not area & my_growth:
            closed_to_me |= area
        if not area & their_growth:
            closed_to_them |= area
    return (
        my_areas, their_areas, my_clear, their_clear, small, closed_to_me, closed_to_them, narrow,
        medium,
    )  # fmt: skip


def _reach_planes(empty: int, mine: int, theirs: int) -> list[int]:
    """For each side: cells it can never play; reaches in so many steps; reaches first."""
    my_room, their_room = empty & ~triangle_cells(mine), empty & ~triangle_cells(theirs)
    planes = [empty ^ my_room, empty ^ their_room]
    my_reach, their_reach = spread(mine) & my_room, spread(theirs) & their_room
    my_first = their_first = 0
    for steps in range(1, _REACH_STEPS[-1] + 1):
        my_first |= my_reach & ~their_reach
        their_first |= their_reach & ~my_reach
        if steps in _REACH_STEPS:
            planes += [my_reach, their_reach]
        my_reach, their_reach = spread(my_reach) & my_room, spread(their_reach) & their_room
    return [*planes, my_first, their_first]


def encode(side: int, states: Sequence[State]) -> tuple[Floats, Floats]:
    """Planes of (state, cell, PLANES) and scalars of (state, SCALARS)."""
    board, count = board_mask(side), len(states)
    areas = [_area_masks(board, mine, theirs) for mine, theirs, _stage in states]
    mine, theirs = _join([s[0] for s in states]), _join([s[1] for s in states])
    empty = _join([board] * count) ^ mine ^ theirs
    planes = [mine, theirs, empty, *_reach_planes(empty, mine, theirs)]
    planes += [_join(column) for column in zip(*areas, strict=True)]

    stages = np.array([state[2] for state in states])
    lead = np.array([a[0].bit_count() - a[1].bit_count() for a in areas])
    scalars = np.zeros((count, SCALARS), np.float32)
    scalars[np.arange(count), stages] = 1
    scalars[:, OVER] = np.tanh(lead / MARGIN_SCALE)
    scalars[:, OVER + 1] = np.sign(lead)
    scalars[:, OVER + 2] = np.sign(lead) * (stages == AFTER_PASS)
    scalars[:, OVER + 3] = (6 - side) / 2
    return unpack(side, planes, count), scalars
