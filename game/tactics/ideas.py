"""The ideas of good play. Each is the lesson behind a fact of `effects` or a habit of `opening`."""

from enum import Enum
from typing import NamedTuple

from game.rules import Position
from game.rules.cells import Cells
from game.rules.history import Line
from game.tactics.effects import Purpose, effects_of
from game.tactics.opening import Habit


class Idea(Enum):
    """In the order that they are taught."""

    PLANT = "plant"
    OFF_EDGE = "off-edge"
    FRONT = "front"
    RUN = "run"
    SEAL = "seal"
    TIP = "tip"
    SPLIT = "split"
    INVADE = "invade"
    TWO_BORDERS = "two-borders"
    TRIANGLE = "triangle"
    BLOCK = "block"
    LAST_MOVE = "last-move"
    PASS = "pass"


IDEA_OF = {
    Purpose.PLANT: Idea.PLANT,
    Purpose.SEAL: Idea.SEAL,
    Purpose.TIP: Idea.TIP,
    Purpose.SPLIT: Idea.SPLIT,
    Purpose.INVADE: Idea.INVADE,
    Purpose.TWO_BORDERS: Idea.TWO_BORDERS,
    Purpose.TRIANGLE: Idea.TRIANGLE,
    Purpose.BLOCK: Idea.BLOCK,
    Purpose.LAST_MOVE: Idea.LAST_MOVE,
    Purpose.PASS: Idea.PASS,
    Purpose.PASS_TO_WIN: Idea.PASS,
}
CURE_FOR = {Habit.EDGE: Idea.OFF_EDGE, Habit.HOME: Idea.FRONT, Habit.SCATTER: Idea.RUN}


class Sighting(NamedTuple):
    """All of a turn's effects that are cases of one idea."""

    idea: Idea
    cells: Cells
    stake: float


def sightings(before: Position, actions: Line) -> list[Sighting]:
    """The ideas in a legal turn, the most telling first. A forced pass has none."""
    if before.must_pass:
        return []
    found: dict[Idea, Sighting] = {}
    for effect in effects_of(before, actions):
        if idea := IDEA_OF.get(effect.purpose):
            _idea, cells, stake = found.get(idea, Sighting(idea, 0, 0))
            found[idea] = Sighting(idea, cells | effect.cells, stake + effect.stake)
    return sorted(found.values(), key=lambda each: -each.stake)


def main_idea(before: Position, actions: Line) -> Sighting | None:
    return next(iter(sightings(before, actions)), None)
