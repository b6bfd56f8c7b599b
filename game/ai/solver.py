"""Exact endgames: alpha-beta on the margin, over the sum of the regions."""

from collections.abc import Callable
from operator import itemgetter

from game.ai.regions import Move, Region, Regions
from game.rules.bitboard import AFTER_PASS, FIRST, OVER, SECOND, State, advance
from game.rules.cells import PASS, Action, board_mask

UNBOUNDED = 100
_MAX_REMEMBERED = 150_000  # positions and regions: some 50 MB
_CHECK_EVERY = 64


class UnsolvedError(Exception):
    """The solver was told to stop. What it has learnt is kept for the next call."""


class Solver:
    """`keep_going` is asked now and then. A solver serves any position after setup."""

    def __init__(self, side: int) -> None:
        self._board = board_mask(side)
        self.nodes = 0
        self.keep_going: Callable[[], bool] = lambda: True
        self.max_remembered = _MAX_REMEMBERED
        self._forget()

    def _forget(self) -> None:
        self._regions = Regions()
        self._bounds: dict[int, tuple[int, int, Move | None]] = {}

    def regions(self, state: State) -> list[Region]:
        """The position's regions, with the mover as player 0."""
        if self._is_full():
            self._forget()
        return self._regions.split(self._board ^ state[0] ^ state[1], state[0], state[1])

    def _is_full(self) -> bool:
        return len(self._bounds) + 8 * len(self._regions) > self.max_remembered

    def contested_cells(self, state: State) -> int:
        """A measure of how hard the position is to solve."""
        return sum(
            (r.reach(0) | r.reach(1)).bit_count() for r in self.regions(state) if r.is_contested
        )

    def margin_after(self, state: State, action: Action, low: int, high: int) -> int:
        """The mover's margin after `action` and best play, clipped to the range."""
        after, changed = advance(self._board, state, action)
        if changed:
            return -self._margin((after[1], after[0], after[2]), 1, -high, -low)
        return self._margin(after, 0, low, high)

    def margin(self, state: State, low: int = -UNBOUNDED, high: int = UNBOUNDED) -> int:
        """The mover's margin with best play, clipped to the range; a narrow one is quicker."""
        return self._margin(state, 0, low, high)

    def _margin(self, state: State, player: int, low: int, high: int) -> int:
        regions = self.regions(state)
        live = self._regions.live(regions)
        guess = score = sum(region.score[player] for region in regions)
        if state[2] == OVER:
            return max(low, min(high, guess))
        floor, ceiling = low, high
        while floor < ceiling:
            target = max(floor + 1, min(ceiling, guess))
            guess = score + self._test(live, player, state[2], target - score)
            if guess >= target:
                floor = guess
            else:
                ceiling = guess
        return max(low, min(high, guess))

    def _test(self, live: tuple[Region, ...], player: int, stage: int, target: int) -> int:
        """A bound on the player's gain in `live`: a floor if at least `target`, else a ceiling."""
        other = 1 - player
        key, floor, ceiling, room = 2 * stage + player, 0, 0, 0
        for region in live:
            key += region.key
            best, score = region.best, region.score[player]
            ceiling += best[player] - score
            floor -= best[other] + score
            room |= region.cells[player]
        if ceiling < target:  # the opponent need only pass from here on
            return ceiling
        if stage == SECOND:
            if not room:
                return -self._test(live, other, FIRST, 1 - target)
            floor = -UNBOUNDED
        elif stage == AFTER_PASS:
            floor = 0
        killer = None
        if known := self._bounds.get(key):
            floor, ceiling, killer = known
        if floor >= target:
            return floor
        if ceiling < target:
            return ceiling

        self.nodes += 1
        if not self.nodes % _CHECK_EVERY and (self._is_full() or not self.keep_going()):
            raise UnsolvedError
        moves = []
        for region in live:
            # A turn that has a useful stone can always play that one first.
            if region.cells[player] and (stage == SECOND or not region.is_sealed_for(player)):
                moves += region.moves[player] or self._regions.moves(region, player)
        moves.sort(key=itemgetter(0), reverse=True)
        if killer:
            moves.insert(0, killer)

        found = 0 if stage == AFTER_PASS else -UNBOUNDED
        for move in moves:
            _promise, whole, parts, gain = move
            index = live.index(whole)
            after = live[:index] + live[index + 1 :] + parts
            if stage == SECOND:
                value = gain - self._test(after, other, FIRST, 1 + gain - target)
            else:
                value = gain + self._test(after, player, SECOND, target - gain)
            if value >= target:
                self._bounds[key] = value, ceiling, move
                return value
            found = max(found, value)
        if stage == FIRST:
            found = max(found, -self._test(live, other, AFTER_PASS, 1 - target))
        self._bounds[key] = (found, ceiling, None) if found >= target else (floor, found, killer)
        return found

    def best_action(self, state: State, actions: list[Action]) -> tuple[Action, int]:
        """The best of `actions` and its margin. Among equals a pass comes first, then the order."""
        ordered = sorted(actions, key=lambda action: action != PASS)
        best, lead = ordered[0], self.margin_after(state, ordered[0], -UNBOUNDED, UNBOUNDED)
        for action in ordered[1:]:
            if (value := self.margin_after(state, action, lead, UNBOUNDED)) > lead:
                best, lead = action, value
        return best, lead
