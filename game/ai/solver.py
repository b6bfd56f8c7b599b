"""Exact endgames: alpha-beta on the margin, over the sum of the regions."""

import math
from collections.abc import Callable
from operator import attrgetter

from game.ai.graph import head_start_of, outcome
from game.ai.regions import Move, Region, Regions, hope_of, key_of
from game.rules import Position
from game.rules.bitboard import AFTER_PASS, FIRST, OVER, SECOND, State, advance
from game.rules.cells import PASS, Action, board_mask

UNBOUNDED = 100
_MAX_REMEMBERED = 150_000  # positions and regions: some 50 MB
_CHECK_EVERY = 16
_REGION_SIZE = 8  # a region takes about the memory of so many positions
_ROOMY = 0.5  # a table fuller than this is emptied before a new proof
_PROMISE_STEP = 0.5  # moved from the first move tried to a later one that did the job
_promise = attrgetter("promise")


class UnsolvedError(Exception):
    """The solver was told to stop. What it has learnt is kept for the next call."""


class Solver:
    """`keep_going` is asked now and then. A solver serves any position after setup."""

    def __init__(self, side: int) -> None:
        self._board = board_mask(side)
        self.nodes = 0
        self.keep_going: Callable[[], bool] = lambda: True
        self._forget()

    def _forget(self) -> None:
        self._regions = Regions()
        self._bounds: dict[int, tuple[int, int, Move | None]] = {}

    def regions(self, position: Position) -> list[Region]:
        """The position's regions, with the mover as player 0."""
        return self._split(position.state)

    def _split(self, state: State) -> list[Region]:
        mine, theirs, _stage = state
        if self._fullness() > 1:
            self._forget()
        return self._regions.split(self._board ^ mine ^ theirs, mine, theirs)

    def make_room(self) -> None:
        """Empties a full table, so that old positions do not cut the next proof short."""
        if self._fullness() > _ROOMY:
            self._forget()

    def _fullness(self) -> float:
        return (len(self._bounds) + _REGION_SIZE * len(self._regions)) / _MAX_REMEMBERED

    def contested_cells(self, position: Position) -> int:
        """A measure of how hard the position is to solve."""
        return sum(
            (r.reach(0) | r.reach(1)).bit_count() for r in self.regions(position) if r.is_contested
        )

    def lead(self, position: Position) -> float:
        """The mover's final lead with best play, head start included."""
        return self.margin(position) + head_start_of(position)

    def result_after(self, position: Position, action: Action) -> float:
        """The mover's points after `action` and best play: 1, 0.5 or 0. Quicker than a lead."""
        head_start = head_start_of(position)
        losing, winning = math.ceil(-head_start) - 1, math.floor(-head_start) + 1
        return outcome(self.margin_after(position, action, losing, winning) + head_start)

    def margin_after(
        self,
        position: Position,
        action: Action,
        low: int = -UNBOUNDED,
        high: int = UNBOUNDED,
    ) -> int:
        """As `margin`, for the mover who takes `action`."""
        after, changed = advance(self._board, position.state, action)
        if changed:
            theirs, mine, stage = after
            return -self._margin((mine, theirs, stage), 1, -high, -low)
        return self._margin(after, 0, low, high)

    def margin(self, position: Position, low: int = -UNBOUNDED, high: int = UNBOUNDED) -> int:
        """The mover's margin in cells, without the head start. A narrow range is quicker."""
        return self._margin(position.state, 0, low, high)

    def _margin(self, state: State, player: int, low: int, high: int) -> int:
        regions, stage = self._split(state), state[-1]
        live = self._regions.live(regions)
        guess = score = sum(region.score[player] for region in regions)
        if stage == OVER:
            return max(low, min(high, guess))
        floor, ceiling = low, high
        key = key_of(live)
        mine, theirs = hope_of(live, player), hope_of(live, 1 - player)
        while floor < ceiling:
            target = max(floor + 1, min(ceiling, guess))
            guess = score + self._test(live, None, key, mine, theirs, player, stage, target - score)
            if guess >= target:
                floor = guess
            else:
                ceiling = guess
        return max(low, min(high, guess))

    def _test(
        self,
        live: tuple[Region, ...],
        last: Move | None,
        key: int,
        ceiling: int,
        their_hope: int,
        player: int,
        stage: int,
        target: int,
    ) -> int:
        """A bound on the player's gain: a floor if it is at least `target`, else a ceiling.

        The position is `live` after the `last` move. Most calls end at the sums over its regions,
        which are their keys and each player's hopes, so the move is only made once those fail.
        """
        if ceiling < target:  # the opponent need only pass from here on
            return ceiling
        my_hope = ceiling
        slot = key + 2 * stage + player
        killer = None  # the move that did the job when this position was last met
        if known := self._bounds.get(slot):
            floor, ceiling, killer = known
            if ceiling < target:
                return ceiling
        elif stage == FIRST:
            floor = -their_hope
        else:
            floor = -UNBOUNDED if stage == SECOND else 0
        if floor >= target:
            return floor

        self.nodes += 1
        if not self.nodes % _CHECK_EVERY and (self._fullness() > 1 or not self.keep_going()):
            raise UnsolvedError
        if last:
            index = live.index(last.whole)
            live = live[:index] + live[index + 1 :] + last.parts
        moves: list[Move] = []
        other, test = 1 - player, self._test
        for region in live:
            # A turn that has a useful stone can always play that one first.
            if region.cells[player] and (stage == SECOND or not region.is_sealed_for(player)):
                moves += region.moves[player] or self._regions.moves(region, player)
        if stage == SECOND and not moves:
            return -test(live, None, key, their_hope, my_hope, other, FIRST, 1 - target)
        moves.sort(key=_promise, reverse=True)
        if killer:
            moves.insert(0, killer)

        found = 0 if stage == AFTER_PASS else -UNBOUNDED
        for move in moves:
            gain, after, mine = move.gain, key + move.key, my_hope + move.my_hope
            theirs = their_hope + move.their_hope
            if stage == SECOND:
                value = gain - test(
                    live, move, after, theirs, mine, other, FIRST, 1 + gain - target
                )
            else:
                value = gain + test(live, move, after, mine, theirs, player, SECOND, target - gain)
            if value >= target:
                self._bounds[slot] = value, ceiling, move
                if move is not moves[0]:
                    move.promise += _PROMISE_STEP
                    moves[0].promise -= _PROMISE_STEP
                return value
            if value > found:
                found = value
        if stage == FIRST:
            passing = -test(live, None, key, their_hope, my_hope, other, AFTER_PASS, 1 - target)
            found = max(found, passing)
        self._bounds[slot] = (found, ceiling, None) if found >= target else (floor, found, killer)
        return found

    def best_action(self, position: Position, actions: list[Action]) -> tuple[Action, float]:
        """The best of `actions` and its lead. Among equals a pass comes first, then the order."""
        ordered = sorted(actions, key=lambda action: action != PASS)
        best, lead = ordered[0], self.margin_after(position, ordered[0], -UNBOUNDED, UNBOUNDED)
        for action in ordered[1:]:
            if (value := self.margin_after(position, action, lead, UNBOUNDED)) > lead:
                best, lead = action, value
        return best, lead + head_start_of(position)
