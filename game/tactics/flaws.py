"""What was wrong with a stone that is known to be at fault, from the rules alone."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from game.rules import PASS, Position
from game.rules.bitboard import spread
from game.rules.cells import Cell, Cells, mask_of
from game.rules.history import Line, after_line, first_turn
from game.tactics.effects import claim_on, is_planting_cell, ring_of
from game.tactics.ideas import CURE_FOR, Idea, sightings
from game.tactics.opening import Habit, habit_to_blame, habits_in

_CORNER_NEIGHBOURS = 3


class Flaw(Enum):
    PASSED_THE_END = auto()  # it ends the game, or lets the other player end it
    PASSED_EARLY = auto()
    MISSED_WIN = auto()  # by a pass
    NEEDLESS = auto()  # a pass was better
    FILLS = auto()
    IN_CORNER = auto()  # these four are of the setup
    PLANTED_ON_EDGE = auto()
    IN_MIDDLE = auto()
    CROWDED = auto()
    TOO_SLOW = auto()  # the stone is far away, and the answer takes the better turn's cell
    LEFT_FREE = auto()  # the same, with the stone nearby
    MISSED = auto()  # the better turn has an idea that this one lacks
    ON_EDGE = auto()
    AT_HOME = auto()
    SCATTERED = auto()
    ELSEWHERE = auto()  # the better turn is at the ground that is lost, and this stone is not
    LETS_THROUGH = auto()  # an answering stone gets to that ground
    UNCLEAR = auto()


class Harm(Enum):
    """What becomes of the ground."""

    CHANGES_HANDS = auto()
    SPOILT = auto()  # the player scores less of it
    GIVEN = auto()  # the other scores more of it
    UNFOUGHT = auto()  # it is counted as it stands


class Fault(NamedTuple):
    kind: Flaw
    idea: Idea | None = None  # the lesson that cures it
    cell: Cell | None = None  # of the other player's stone that shows it


class Slip(NamedTuple):
    position: Position
    played: Line
    at_fault: Line
    better: Line
    line: Line  # what follows the played turn
    ground: Cells


_HABITS = {Habit.EDGE: Flaw.ON_EDGE, Habit.HOME: Flaw.AT_HOME, Habit.SCATTER: Flaw.SCATTERED}


def flaw_of(slip: Slip) -> Fault:
    """The first that fits: the plainer a flaw is to see, the sooner it is tried."""
    finders = (_in_setup, _far_away) if slip.position.is_setup else _IN_PLAY
    return next((fault for find in finders for fault in find(slip)), Fault(Flaw.UNCLEAR))


def _near(position: Position, cells: Cells, steps: int) -> Cells:
    for _step in range(steps):
        cells |= spread(cells) & position.board
    return cells


def _wanted(slip: Slip) -> Line:
    return tuple(action for action in slip.better if action not in slip.played)


def _answers(slip: Slip) -> Iterator[Cell]:
    """The other player's stones in the line."""
    position = after_line(slip.position, slip.played)
    for action in slip.line:
        if action != PASS and position.mover is not slip.position.mover:
            yield action
        position = position.after_legal(action)


def _in_setup(slip: Slip) -> Iterator[Fault]:
    position, side = slip.position, slip.position.side
    kept = position.stones(position.mover) | mask_of(slip.played) & ~mask_of(slip.at_fault)

    def flaw(cell: Cell) -> Flaw | None:
        if ring_of(side, cell) == 0:
            is_corner = (_near(position, 1 << cell, 1)).bit_count() <= 1 + _CORNER_NEIGHBOURS
            return Flaw.IN_CORNER if is_corner else Flaw.PLANTED_ON_EDGE
        if _near(position, kept, 1) >> cell & 1:
            return Flaw.CROWDED
        return None if is_planting_cell(side, cell) else Flaw.IN_MIDDLE

    flaws = {flaw(cell) for cell in slip.at_fault}
    if flaws == {Flaw.IN_CORNER, Flaw.PLANTED_ON_EDGE}:
        flaws = {Flaw.PLANTED_ON_EDGE}
    if len(flaws) == 1 and (kind := flaws.pop()) and kind not in map(flaw, _wanted(slip)):
        yield Fault(kind, Idea.PLANT)


def _of_passing(slip: Slip) -> Iterator[Fault]:
    position = slip.position
    if slip.played == (PASS,):
        ends = slip.line in ((), (PASS,))
        yield Fault(Flaw.PASSED_THE_END if ends else Flaw.PASSED_EARLY, Idea.PASS)
    elif slip.better == (PASS,) and (position.final_pass_lead or 0) > 0:
        yield Fault(Flaw.MISSED_WIN, Idea.PASS)
    elif not mask_of(slip.at_fault) & ~position.safe_cells(position.mover):
        yield Fault(Flaw.FILLS, Idea.PASS if slip.better == (PASS,) else Idea.FRONT)
    elif slip.better == (PASS,):
        yield Fault(Flaw.NEEDLESS, Idea.PASS)


def _beaten_to_it(slip: Slip) -> Iterator[Fault]:
    after = after_line(slip.position, slip.played)
    reply = first_turn(after, slip.line) if slip.line and not after.is_mid_turn else ()
    for cell in reply:
        if cell != PASS and cell in _wanted(slip):
            is_near = _near(slip.position, 1 << cell, 2) & mask_of(slip.at_fault)
            yield Fault(Flaw.LEFT_FREE if is_near else Flaw.TOO_SLOW, Idea.BLOCK, cell)


def _missed_idea(slip: Slip) -> Iterator[Fault]:
    had = {each.idea: each.stake for each in sightings(slip.position, slip.played)}
    for each in sightings(slip.position, slip.better):
        if each.stake > had.get(each.idea, 0) and each.cells & slip.ground:
            yield Fault(Flaw.MISSED, each.idea)


def _bad_habit(slip: Slip) -> Iterator[Fault]:
    habit = habit_to_blame(slip.position, slip.played, slip.better)
    shown = (habit in habits_in(slip.position, (cell,)) for cell in slip.at_fault)
    if habit and (habit is Habit.SCATTER or all(shown)):
        yield Fault(_HABITS[habit], CURE_FOR[habit])


def _far_away(slip: Slip) -> Iterator[Fault]:
    position, ground = slip.position, slip.ground
    is_away = not _near(position, ground, 1) & mask_of(slip.at_fault)
    if is_away and _near(position, ground, 2) & mask_of(_wanted(slip)):
        yield Fault(Flaw.ELSEWHERE, Idea.PLANT if position.is_setup else Idea.FRONT)


def _let_through(slip: Slip) -> Iterator[Fault]:
    """Only if the line shows the other player gaining there."""
    position, other = slip.position, slip.position.mover.other
    start = after_line(position, slip.played)
    end = after_line(start, slip.line)
    if claim_on(end, other, slip.ground) > claim_on(start, other, slip.ground):
        for cell in _answers(slip):
            if _near(position, slip.ground, 1) >> cell & 1:
                yield Fault(Flaw.LETS_THROUGH, Idea.BLOCK, cell)


_IN_PLAY = (_of_passing, _beaten_to_it, _missed_idea, _bad_habit, _far_away, _let_through)
