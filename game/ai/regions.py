"""An area as a small game of its own.

A stone changes nothing outside the area that it is placed in, so the endgame is a sum of areas,
and what is learnt about one holds wherever it turns up again. Small areas that offer both players
the same gains are the same game, whatever their shape, and one of them stands in for all.
"""

from dataclasses import dataclass
from random import Random

from game.rules.bitboard import growth_cells, split_areas, spread, triangle_cells
from game.rules.cells import Cell, Cells, cells_in

# With more cells in reach, these cost more than they save.
_EXACT_BOUND_REACH = 8  # working out what one player could do alone
_STAND_IN_REACH = 6  # working out the whole game, to find its like
_KEY_BITS = 120  # enough that sums of keys never collide
# A guess at a region's outcome leans from the middle towards the player with more pull on it.
_ROOM_WORTH = 0.8  # the pull of a cell to grow into; a stone on the border has 1
_MOST_LEAN = 0.7  # of the way to that player's best
_HALF_LEAN_PULL = 3


@dataclass(slots=True, eq=False)
class Move:
    promise: float  # to try the better moves first: a guess at its worth, which the solver corrects
    whole: "Region"
    parts: tuple["Region", ...]  # stand-ins for those that can still be played in
    gain: int  # to the mover's lead as the board is counted now
    key: int  # this and the next two are what it adds to those sums over all regions
    my_hope: int
    their_hope: int


class Region:
    """Players are 0 and 1, and each pair of values is from that player's own side."""

    __slots__ = ("area", "best", "cells", "key", "moves", "score", "stand_in", "stones")

    def __init__(self, area: Cells, stones: tuple[Cells, Cells], key: int) -> None:
        lead = stones[0].bit_count() - stones[1].bit_count()
        score = ((lead > 0) - (lead < 0)) * area.bit_count()
        self.area, self.stones, self.key = area, stones, key
        self.score = (score, -score)
        self.cells = (growth_cells(area, stones[0]), growth_cells(area, stones[1]))
        self.best = [score, -score]  # at least what each could reach while the other only passes
        self.moves: list[list[Move] | None] = [None, None]
        self.stand_in: Region | None = None

    def reach(self, player: int) -> Cells:
        """Every cell that the player might ever place on."""
        room, cells = self.area & ~triangle_cells(self.stones[player]), self.cells[player]
        while (grown := spread(cells) & room) != cells:
            cells = grown
        return cells

    def is_sealed_for(self, player: int) -> bool:
        """The other player cannot enter, and this one has nothing to gain."""
        return not self.cells[1 - player] and self.best[player] == self.score[player]

    def hope(self, player: int) -> int:
        """The most that the player could gain here."""
        return self.best[player] - self.score[player]

    @property
    def is_contested(self) -> bool:
        return self.best[0] + self.best[1] > 0


class Regions:
    """Makes each region once."""

    def __init__(self) -> None:
        self._known: dict[tuple[Cells, Cells, Cells], Region] = {}
        self._games: dict[tuple[frozenset[tuple[int, int]], ...], Region] = {}
        self._keys = Random(0)

    def __len__(self) -> int:
        return len(self._known)

    def split(self, empty: Cells, first: Cells, second: Cells) -> list[Region]:
        return [self._region(area, rim & first, rim & second) for area, rim in split_areas(empty)]

    def _region(self, area: Cells, first: Cells, second: Cells) -> Region:
        region = self._known.get((area, first, second))
        if region is None:
            region = Region(area, (first, second), self._keys.getrandbits(_KEY_BITS))
            self._known[area, first, second] = region
            size = area.bit_count()
            for player in (0, 1):
                if region.cells[player] and region.score[player] < size:
                    is_small = region.reach(player).bit_count() <= _EXACT_BOUND_REACH
                    region.best[player] = self._best_alone(region, player) if is_small else size - 1
        return region

    def _after(self, region: Region, player: int, cell: Cell) -> list[Region]:
        stones = list(region.stones)
        stones[player] |= 1 << cell
        return self.split(region.area ^ 1 << cell, *stones)

    def _best_alone(self, region: Region, player: int) -> int:
        best, ceiling = region.score[player], region.area.bit_count() - 1
        for cell in cells_in(region.cells[player]):
            best = max(best, sum(part.best[player] for part in self._after(region, player, cell)))
            if best >= ceiling:
                break
        return best

    def live(self, regions: list[Region]) -> tuple[Region, ...]:
        """Stand-ins for those of the regions that can still be played in."""
        return tuple(r.stand_in or self._stand_in(r) for r in regions if r.cells != (0, 0))

    def _stand_in(self, region: Region) -> Region:
        region.stand_in = region
        if (region.reach(0) | region.reach(1)).bit_count() <= _STAND_IN_REACH:
            game = tuple(
                frozenset((move.gain, key_of(move.parts)) for move in self.moves(region, player))
                for player in (0, 1)
            )
            region.stand_in = self._games.setdefault(game, region)
        return region.stand_in

    def moves(self, region: Region, player: int) -> list[Move]:
        """Of the moves that leave the same game behind, only the one that gains most."""
        moves = region.moves[player]
        if moves is None:
            before, best = _worth(region, player), dict[int, Move]()
            for cell in cells_in(region.cells[player]):
                parts = self._after(region, player, cell)
                gain = sum(part.score[player] for part in parts) - region.score[player]
                key = key_of(live := self.live(parts))
                if key not in best or gain > best[key].gain:
                    promise = sum(_worth(part, player) for part in parts) - before
                    mine, theirs = (hope_of(live, p) - region.hope(p) for p in (player, 1 - player))
                    best[key] = Move(promise, region, live, gain, key - region.key, mine, theirs)
            moves = region.moves[player] = list(best.values())
        return moves


def key_of(regions: tuple[Region, ...]) -> int:
    return sum(region.key for region in regions)


def hope_of(regions: tuple[Region, ...], player: int) -> int:
    return sum(region.hope(player) for region in regions)


def _worth(region: Region, player: int) -> float:
    """A guess at the player's final lead in the region."""
    other = 1 - player
    if not region.is_contested:
        return region.score[player]
    border = region.stones[player].bit_count() - region.stones[other].bit_count()
    room = region.cells[player].bit_count() - region.cells[other].bit_count()
    pull = border + _ROOM_WORTH * room
    lean = _MOST_LEAN * pull / (_HALF_LEAN_PULL + abs(pull))
    middle = (region.best[player] - region.best[other]) / 2
    swing = sum(region.best) / 2
    return middle + lean * swing
