"""The fungus that grows behind the title's menu."""

import random

from pygame import FRect

from game.present.marks import Marks
from game.rules import PASS, Position
from game.rules.bitboard import spread
from game.rules.cells import Cell, cells_in
from game.ui.board.marks import draw_board
from game.ui.board.view import POP_SECONDS, BoardView, Look
from game.ui.kit.frame import Frame

_GROWTH_SECONDS = 2.0
_FIRST_STONES = 30  # they spring up at launch
_FULL_GROWN = 54
_WHIM = 2.5  # in free neighbours


def _grown(position: Position) -> Position:
    """Adds one stone where there is most room, so that the arms grow long."""
    if position.is_over or position.occupied.bit_count() >= _FULL_GROWN:
        return Position()

    def appeal(cell: Cell) -> float:
        return (spread(1 << cell) & position.empty).bit_count() + _WHIM * random.random()

    return position.play(max(cells_in(position.legal_cells), key=appeal, default=PASS))


class Fungus:
    def __init__(self, now: float) -> None:
        position = Position()
        for _stone in range(_FIRST_STONES):
            position = _grown(position)
        self._born_at = now
        self._grown_at = now
        self._view = BoardView(Position())
        self._view.show(position, now)

    def draw(self, frame: Frame, rect: FRect, *, is_growing: bool) -> None:
        if is_growing and not frame.is_calm:
            if frame.now - self._grown_at >= _GROWTH_SECONDS:
                self._grown_at = frame.now
                self._view.show(_grown(self._view.position), frame.now)
                self._view.effects.clear()  # they would keep an idle window busy
            frame.animate(self._grown_at + _GROWTH_SECONDS - frame.now)
        share = 1 if frame.is_calm else min(1, (frame.now - self._born_at) / POP_SECONDS)
        opacity = 0.9 if frame.theme.is_sunlit else 0.6
        look = Look(labels=False, ground=opacity * share, held=False, tallies=False)
        draw_board(frame, rect, self._view, Marks(), look)
        frame.slow_down()
        if share < 1:
            frame.animate()
