"""The eight computer opponents: who they are, how hard they look, and how strong that is."""

import json
import math
import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from game import ASSETS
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

STRENGTH = ASSETS / "strength.json"  # measured by tools/training/strength.py
_MEASURED = json.loads(STRENGTH.read_bytes())
_RATINGS: dict[float, float] = {float(level): elo for level, elo in _MEASURED["ratings"].items()}
EVEN_KOMI: dict[int, float] = {int(side): komi for side, komi in _MEASURED["even_komi"].items()}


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
    return _interpolate(level, list(_RATINGS), list(_RATINGS.values()))


def level_for(rating: float) -> float:
    """The level that plays at a rating, to two decimals; 1 or 8 beyond their ratings."""
    level = round(_interpolate(rating, list(_RATINGS.values()), list(_RATINGS)), 2)
    return int(level) if float(level).is_integer() else level


def cell_worth(side: int, rating: float) -> float:
    """What one cell of a small head start is worth in Elo, between players of about this rating."""
    return _worth("cell_worth", side, rating)


def first_move_worth(side: int, rating: float) -> float:
    """What playing Black is worth in Elo with no head start, between players of this rating."""
    return _worth("first_move_worth", side, rating)


def black_advantage(side: int, komi: float, rating: float) -> float:
    """The Elo that colour and head start together add to Black, between players of this rating."""
    return first_move_worth(side, rating) - komi * cell_worth(side, rating)


def _worth(table: str, side: int, rating: float) -> float:
    by_level = _MEASURED[table][str(side)]
    ratings = [rating_of(float(level)) for level in by_level]
    return _interpolate(rating, ratings, list(by_level.values()))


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
