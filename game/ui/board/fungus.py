"""The fungus that grows behind the title's menu."""

import random

from pygame import FRect

from game.rules import PASS, Position
from game.rules.bitboard import spread
from game.rules.cells import cells_in
from game.ui.board.marks import Marks, draw_board
from game.ui.board.view import POP_SECONDS, BoardView, Look
from game.ui.kit.frame import Frame

_GROWTH_SECONDS = 0.8
_HEAD_START = 22  # stones that spring up at launch
_FULL_GROWN = 50


def _grown(position: Position) -> Position:
    """One more stone, where it has most room, so that the arms grow long."""
    taken = position.occupied
    if position.is_over or taken.bit_count() >= _FULL_GROWN:
        return Position()
    room = {
        c: (spread(1 << c) & position.board & ~taken).bit_count()
        for c in cells_in(position.legal_cells)
    }
    return position.play(
        max(room, key=lambda cell: room[cell] + 2.5 * random.random(), default=PASS)
    )


class Fungus:
    def __init__(self, now: float) -> None:
        position = Position()
        for _stone in range(_HEAD_START):
            position = _grown(position)
        self._view, self._born_at, self._grown_at = BoardView(Position()), now, now
        self._view.show(position, now)

    def draw(self, frame: Frame, rect: FRect, *, is_growing: bool) -> None:
        if is_growing and not frame.is_calm:
            if frame.now - self._grown_at >= _GROWTH_SECONDS:
                self._grown_at = frame.now
                self._view.show(_grown(self._view.position), frame.now)
            frame.animate(self._grown_at + _GROWTH_SECONDS - frame.now)
        share = 1 if frame.is_calm else min(1, (frame.now - self._born_at) / POP_SECONDS)
        look = Look(labels=False, ground=0.6 * share, held=False, tallies=False)
        draw_board(frame, rect, self._view, Marks(), look)
        if share < 1:
            frame.animate()
