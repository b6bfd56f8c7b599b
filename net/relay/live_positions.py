"""Knows a position of a game in progress, however the board is turned, so that none gets help."""

from functools import lru_cache

from game.rules import Colour, Position
from game.rules.cells import Cells, images_of
from net.relay.ledger import Ledger

_LEAST_STONES = 5  # with fewer, two games are often alike by chance
_FRESH_SECONDS = 0.2

_Stones = tuple[int, Cells, Cells]


class LivePositions:
    def __init__(self, ledger: Ledger) -> None:
        self.now = 0.0
        self._ledger = ledger
        self._known: set[_Stones] = set()
        self._looked_at = float("-inf")

    def __contains__(self, position: Position) -> bool:
        if self.now - self._looked_at > _FRESH_SECONDS:
            rooms = self._ledger.rooms.values()
            self._known = {_stones(room.game.position) for room in rooms if room.is_live}
            self._looked_at = self.now
        if not self._known or position.occupied.bit_count() < _LEAST_STONES:
            return False
        return not self._known.isdisjoint(_images(_stones(position)))


def _stones(position: Position) -> _Stones:
    return position.side, position.stones(Colour.BLACK), position.stones(Colour.WHITE)


@lru_cache(maxsize=2048)
def _images(stones: _Stones) -> list[_Stones]:
    side = stones[0]
    return [(side, black, white) for black, white in images_of(*stones)]
