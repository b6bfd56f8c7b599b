"""The eight computer opponents: who they are, how hard they look, and how long they take."""

import math
import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from game.rules import Colour
from game.rules.clock import Clock
from game.words.i18n import N_


class Level(NamedTuple):
    name: str
    motto: str
    notice: float  # the chance that it so much as looks at each legal cell
    visits: int | None  # of search for a stone; 1 is the network's first thought, None is by time
    side: int  # of its board on the ladder


TOP_LEVEL_SECONDS = 1.0
TOP_LEVEL_VISITS = 3000  # about what a modest computer searches in that time
ACCEPTS_DRAW_BELOW = 0.4  # the computer's win chance
LEVELS = {
    1: Level(N_("Spore"), N_("I only landed today. Which way is up?"), 0.09, 1, 4),
    2: Level(N_("Button"), N_("Small, round and very keen."), 0.18, 1, 4),
    3: Level(N_("Puffball"), N_("I go wherever the wind blows. Poof!"), 0.27, 1, 4),
    4: Level(N_("Inkcap"), N_("I draw neat lines. Sometimes they drip."), 0.39, 1, 5),
    5: Level(N_("Chanterelle"), N_("Golden manners, sharp elbows."), 0.58, 1, 5),
    6: Level(N_("Morel"), N_("Every wrinkle of mine hides a plan."), 0.9, 4, 6),
    7: Level(N_("Fly Agaric"), N_("Lovely to look at. Unwise to touch."), 1.0, 64, 6),
    8: Level(N_("Armillaria"), N_("I am the forest. I have always been here."), 1.0, None, 6),
}
RATINGS = {1: 400, 2: 685, 3: 951, 4: 1151, 5: 1474, 6: 1786, 7: 1968, 8: 2144}
EVEN_KOMI: dict[int, float] = {3: 0, 4: 1.5, 5: 1.5, 6: 1.5}
PROBED_LEVELS = (1, 3, 5, 7)
CELL_WORTH = {
    3: (140, 180, 250, 500),
    4: (70, 90, 140, 350),
    5: (40, 55, 90, 260),
    6: (25, 35, 60, 220),
}
FIRST_MOVE_WORTH = {
    3: (0, 0, 0, 0),
    4: (10, 30, 100, 520),
    5: (10, 25, 80, 400),
    6: (10, 20, 60, 360),
}


def parse_level(text: str) -> float:
    """From `3` or `3.5`. A whole number comes back as an int."""
    number = text.strip().replace(",", ".")
    if not re.fullmatch(r"[0-9](\.[0-9]{1,3})?", number) or not 1 <= float(number) <= max(LEVELS):
        raise ValueError(f"a level is from 1 to 8, such as 3 or 3.5, not {text[:20]!r}")
    level = float(number)
    return int(level) if level.is_integer() else level


def nearest_level(level: float) -> int:
    """The opponent whose name and face a strength between two levels wears."""
    return math.ceil(level - 0.5)


def level_at(level: float) -> Level:
    """Strength goes with the logarithm of the cells noticed and of the visits."""
    if level in LEVELS:
        return LEVELS[int(level)]
    below, above = LEVELS[math.floor(level)], LEVELS[math.ceil(level)]
    way = level % 1
    notice = below.notice * (above.notice / below.notice) ** way
    fewest, most = (end.visits or TOP_LEVEL_VISITS for end in (below, above))
    visits = round(fewest * (most / fewest) ** way)
    return LEVELS[nearest_level(level)]._replace(notice=notice, visits=visits)


def rating_of(level: float) -> float:
    """The level's Elo rating, from engine games."""
    return _interpolate(level, list(RATINGS), list(RATINGS.values()))


def level_for(rating: float) -> float:
    """The level that plays at a rating, to two decimals; 1 or 8 beyond their ratings."""
    level = round(_interpolate(rating, list(RATINGS.values()), list(RATINGS)), 2)
    return int(level) if float(level).is_integer() else level


def cell_worth(side: int, rating: float) -> float:
    """What one cell of a small head start is worth in Elo, between players of about this rating."""
    return _interpolate(rating, [rating_of(level) for level in PROBED_LEVELS], CELL_WORTH[side])


def first_move_worth(side: int, rating: float) -> float:
    """What playing Black is worth in Elo with no head start, between players of this rating."""
    ratings = [rating_of(level) for level in PROBED_LEVELS]
    return _interpolate(rating, ratings, FIRST_MOVE_WORTH[side])


def black_advantage(side: int, komi: float, rating: float) -> float:
    """The Elo that colour and head start together add to Black, between players of this rating."""
    return first_move_worth(side, rating) - komi * cell_worth(side, rating)


def _interpolate(x: float, xs: Sequence[float], ys: Sequence[float]) -> float:
    """Along straight lines between the points, and level beyond them."""
    x = min(max(x, xs[0]), xs[-1])
    right = max(1, bisect_left(xs, x))
    way = (x - xs[right - 1]) / (xs[right] - xs[right - 1])
    return ys[right - 1] + way * (ys[right] - ys[right - 1])


def thinking_seconds(clock: Clock | None, colour: Colour, now: float) -> float | None:
    """The computer's time for one stone: it keeps some in hand, and never runs out."""
    if not clock:
        return None
    spare = max(0.0, clock.remaining(colour, now) - 1.5)
    return max(0.002, min(spare / 4, spare / 30 + clock.control.increment / 3))
