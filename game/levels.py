"""The eight computer opponents: who they are, how hard they look, and how long they take."""

import math
import re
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
    below, above = LEVELS[math.floor(level)], LEVELS[math.ceil(level)]
    notice = below.notice + level % 1 * (above.notice - below.notice)
    return LEVELS[nearest_level(level)]._replace(notice=notice)


def thinking_seconds(clock: Clock | None, colour: Colour, now: float) -> float | None:
    """The computer's time for one stone: it keeps some in hand, and never runs out."""
    if not clock:
        return None
    spare = max(0.0, clock.remaining(colour, now) - 1.5)
    return max(0.002, min(spare / 4, spare / 30 + clock.control.increment / 3))
