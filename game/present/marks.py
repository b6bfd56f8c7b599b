"""What is pointed out on a board."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from game.rules import PASS, Area, Colour, Position, Refusal
from game.rules.cells import Action, Cell, Cells
from game.rules.history import Line


class Ghost(NamedTuple):
    cell: Cell
    colour: Colour


class TurnMark(NamedTuple):
    """A turn that the engine likes, and a few characters about it."""

    actions: Line
    label: str


@dataclass(frozen=True)
class Marks:
    last: Line = ()  # the latest turn
    imagined: Cells = 0  # any stone here is only how the game might go
    numbers: tuple[tuple[Cell, int], ...] = ()  # written on stones
    fault: Cells = 0  # the stones that are blamed
    advice: Line = ()  # a suggested turn
    threat: Line = ()  # a turn that the other side might play
    candidates: tuple[TurnMark, ...] = ()  # best first; hidden while there is a `line`
    line: tuple[Ghost, ...] = ()  # stones that might follow, in order
    reason: Cells = 0  # what a hint or an idea is about
    danger: Cells = 0  # what a threat would take
    ways_in: Cells = 0  # for the colour that is not to move
    target: Cells = 0  # to be won, in a lesson
    goal: Cells = 0  # to be reached
    sketch: tuple[Line, ...] = ()  # by hand: a ring on one cell, or an arrow between two
    forecast: Mapping[Cell, float] | None = None
    area: Area | None = None  # outlined, with its border stones, their tally and its ways in
    legal: Cells = 0
    ghost: Cell | None = None  # the stone that a press would place
    refusal: Refusal | None = None
    pointed: Cell | None = None  # named, with its row and line lit
    cursor: Cell | None = None


def ghosts_of(position: Position, actions: Iterable[Action]) -> tuple[Ghost, ...]:
    """The stones of a line of play, up to its first action that is not legal."""
    ghosts = []
    for action in actions:
        if position.refusal(action):
            break
        if action != PASS:
            ghosts.append(Ghost(action, position.mover))
        position = position.after_legal(action)
    return tuple(ghosts)


def numbered(actions: Iterable[Action]) -> tuple[tuple[Cell, int], ...]:
    """The stones of a line, counted from 1."""
    stones = (action for action in actions if action != PASS)
    return tuple((cell, number) for number, cell in enumerate(stones, 1))
