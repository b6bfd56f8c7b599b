"""Solve side 3 by exact search, and write the margins of its setup to `assets/side3.npz`."""

import numpy as np

from game.ai.book import BOOK, BOOK_SIDE, book_key, margins
from game.rules import Position, action_name
from game.rules.cells import board_cells
from tools.engines.prover import exact_margin

_ENOUGH_NODES = 10**9


class Book:
    def __init__(self) -> None:
        self.rows: dict[int, list[int]] = {}
        self._margins: dict[int, int] = {}

    def margin(self, position: Position) -> int:
        """The mover's, by plain minimax over the setup and the prover after it."""
        key, columns = book_key(position)
        if key in self._margins:
            return self._margins[key]
        if position.is_setup:
            row = self.rows[key] = [0] * len(board_cells(BOOK_SIDE))
            for action in position.legal_actions:
                after = position.play(action)
                sign = 1 if after.mover is position.mover else -1
                row[columns[action]] = sign * self.margin(after)
            margin = max(row[columns[action]] for action in position.legal_actions)
        else:
            margin = exact_margin(position, 0, _ENOUGH_NODES)
        self._margins[key] = margin
        return margin


def main() -> None:
    book, empty = Book(), Position(BOOK_SIDE)
    book.margin(empty)
    keys = sorted(book.rows)
    rows = np.array([book.rows[key] for key in keys], np.int8)
    np.savez_compressed(BOOK, key_steps=np.diff(keys, prepend=0), margins=rows)
    print(f"{len(keys)} positions. Black's margin after each first stone:")
    print(*(f"{action_name(cell)} {margin:+}" for cell, margin in margins(empty).items()), sep=", ")


if __name__ == "__main__":
    main()
