"""Who plays whom next, and who would wait long enough to be offered the computer."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import pairwise

from game.club.state import Club, Entrant
from game.club.view import ClubPhase
from game.rules import Game
from game.rules.cells import board_mask

LONG_WAIT_SECONDS = 60
_REPEAT_SECONDS = 30  # two who have just met wait this long for others, whatever the outlook
_SOON_SECONDS = 120  # and this long, for each time that they have met, if a game should end by then
_ACTIONS_PER_CELL = 2 / 3  # in a typical game
# What a pair costs, in places apart in the standings.
_REPEAT_COST = 1_000_000
_RECENT_COST = 100  # one of the two has played nobody else since they met
_MET_COST = 3
_COLOUR_COST = 2

Pair = tuple[int, int]


def share_played(game: Game) -> float:
    return len(game.actions) / (_ACTIONS_PER_CELL * board_mask(game.side).bit_count())


def next_free(club: Club, progress: Mapping[int, float], now: float) -> float:
    """About how long until a game for points ends, from the share of each that is played."""
    estimates = [
        (now - game.began) * max(0.0, 1 - share) / share
        for game in club.live
        if not game.is_practice and (share := progress.get(game.number))
    ]
    return min(estimates, default=math.inf)


def waiting(club: Club, present: Collection[int]) -> list[Entrant]:
    """Whoever was let down comes first, then the longest wait. Practice is still a wait."""
    busy = {number for game in club.live if not game.is_practice for number in game.players}
    free = [
        each
        for each in club.players
        if each.number in present and each.number not in busy and not each.is_on_break
    ]
    return sorted(free, key=lambda each: (not each.was_let_down, each.waiting_since))


def long_waits(
    club: Club, present: Collection[int], now: float, free_in: float, known: Collection[int] = ()
) -> set[int]:
    """Who would wait over a minute, if a game ends in `free_in` seconds.

    Those who were `known` to stay so for as long as they wait, or the offer would come and go.
    """
    phase = club.phase(now)
    if phase not in (ClubPhase.PLAYING, ClubPhase.PAUSED):
        return set()
    queue = waiting(club, present)
    is_stuck = len(queue) == 1 or (
        len(queue) == 2 and _History(club).can_do_better(queue, now, free_in)
    )
    return {
        each.number
        for each in queue
        if phase is ClubPhase.PAUSED
        or each.number in known
        or (is_stuck and now - each.waiting_since + free_in > LONG_WAIT_SECONDS)
    }


def due_pairs(club: Club, present: Collection[int], now: float, free_in: float) -> list[Pair]:
    """The games to begin now, each with Black first."""
    queue = waiting(club, present)
    ready = [each for each in queue if now >= each.rests_until]
    owed = sum(each.was_let_down and now < each.rests_until for each in queue)
    del ready[: owed * (len(ready) % 2 == 0)]  # an opponent is kept for whoever was let down
    if club.phase(now) is not ClubPhase.PLAYING or len(ready) < 2:
        return []
    history = _History(club)
    if len(ready) == 2 and history.is_repeat(ready):
        has_others = any(not game.is_practice for game in club.live)
        is_early = has_others and now - ready[-1].waiting_since < _REPEAT_SECONDS
        is_early |= has_others and any(each.was_too_early for each in ready)
        if len(queue) > 2 or is_early or history.can_do_better(ready, now, free_in):
            return []
    return [history.by_colour(pair) for pair in _best_pairs(ready, history)]


class _History:
    """What the games so far say about a possible pair."""

    def __init__(self, club: Club) -> None:
        self.ranks = {number: place for place, number in enumerate(club.standings)}
        self._meetings: Counter[frozenset[int]] = Counter()
        self._last_opponent: dict[int, int] = {}
        self._blacks: Counter[int] = Counter()  # games as Black, less those as White
        self._was_black: dict[int, bool] = {}
        for game in sorted((*(each.pairing for each in club.finished), *club.voided)):
            black, white = game.players
            self._meetings[frozenset((black, white))] += 1
            self._last_opponent |= {black: white, white: black}
            self._blacks.update({black: 1, white: -1})
            self._was_black |= {black: True, white: False}

    def is_repeat(self, two: list[Entrant]) -> bool:
        return self._just_met(two[0].number, two[1].number) == len(two)

    def can_do_better(self, two: list[Entrant], now: float, free_in: float) -> bool:
        """They have just met, and somebody else is to be had soon."""
        patience = _SOON_SECONDS * self._meetings[frozenset(each.number for each in two)]
        return self.is_repeat(two) and now - two[-1].waiting_since + free_in < patience

    def _just_met(self, one: int, other: int) -> int:
        return (self._last_opponent.get(one) == other) + (self._last_opponent.get(other) == one)

    def cost(self, *pairs: Pair) -> int:
        return sum(
            abs(self.ranks[one] - self.ranks[other])
            + (0, _RECENT_COST, _REPEAT_COST)[self._just_met(one, other)]
            + _MET_COST * self._meetings[frozenset((one, other))]
            + _COLOUR_COST * max(0, self._blacks[one] * self._blacks[other])
            for one, other in pairs
        )

    def by_colour(self, pair: Pair) -> Pair:
        black, white = sorted(pair, key=lambda n: (self._blacks[n], self._was_black.get(n, False)))
        return black, white


def _best_pairs(ready: list[Entrant], history: _History) -> list[Pair]:
    """Of an odd number, one of those who came last sits out, unless that forces a repeat."""
    numbers = [each.number for each in ready]
    if len(numbers) % 2 == 0:
        return _neighbours(numbers, history)
    choices = []
    for left_out in reversed(ready[-3:]):
        pairs = _neighbours([number for number in numbers if number != left_out.number], history)
        cost = history.cost(*pairs)
        harm = cost >= _REPEAT_COST, left_out.was_let_down, -left_out.waiting_since, cost
        choices.append((harm, pairs))
    return min(choices, key=lambda choice: choice[0])[1]


def _neighbours(numbers: list[int], history: _History) -> list[Pair]:
    """Down the standings two by two; then pairs next to each other swap while that is better."""
    order = sorted(numbers, key=history.ranks.__getitem__)
    pairs = list(zip(order[::2], order[1::2], strict=True))
    has_improved = True
    while has_improved:
        has_improved = False
        for upper, lower in pairwise(range(len(pairs))):
            (a, b), (c, d) = pairs[upper], pairs[lower]
            ways = [((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c))]
            best = min(ways, key=lambda way: history.cost(*way))
            has_improved |= best != ways[0]
            pairs[upper], pairs[lower] = best
    return pairs
