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
    UNSEEN = auto()  # no cell's likely owner changes enough to speak of
    UNFOUGHT = auto()  # it is counted as it stands


class Fault(NamedTuple):
    kind: Flaw
    idea: Idea | None = None  # the lesson that cures it
    cell: Cell | None = None  # of the other player's stone that shows it


class Case(NamedTuple):
    position: Position
    played: Line
    at_fault: Line
    better: Line
    line: Line  # what follows the played turn
    ground: Cells


_HABITS = {Habit.EDGE: Flaw.ON_EDGE, Habit.HOME: Flaw.AT_HOME, Habit.SCATTER: Flaw.SCATTERED}


def flaw_of(case: Case) -> Fault:
    """The first that fits: the plainer a flaw is to see, the sooner it is tried."""
    finders = (_in_setup, _far_away) if case.position.is_setup else _IN_PLAY
    return next((fault for find in finders for fault in find(case)), Fault(Flaw.UNCLEAR))


def near(position: Position, cells: Cells, steps: int) -> Cells:
    for _step in range(steps):
        cells |= spread(cells) & position.board
    return cells


def _wanted(case: Case) -> Line:
    return tuple(action for action in case.better if action not in case.played)


def _answers(case: Case) -> Iterator[Cell]:
    """The other player's stones in the line."""
    position = after_line(case.position, case.played)
    for action in case.line:
        if action != PASS and position.mover is not case.position.mover:
            yield action
        position = position.after_legal(action)


def _in_setup(case: Case) -> Iterator[Fault]:
    position, side = case.position, case.position.side
    kept = position.stones(position.mover) | mask_of(case.played) & ~mask_of(case.at_fault)

    def flaw(cell: Cell) -> Flaw | None:
        if ring_of(side, cell) == 0:
            is_corner = (near(position, 1 << cell, 1)).bit_count() <= 1 + _CORNER_NEIGHBOURS
            return Flaw.IN_CORNER if is_corner else Flaw.PLANTED_ON_EDGE
        if near(position, kept, 1) >> cell & 1:
            return Flaw.CROWDED
        return None if is_planting_cell(side, cell) else Flaw.IN_MIDDLE

    flaws = {flaw(cell) for cell in case.at_fault}
    if flaws == {Flaw.IN_CORNER, Flaw.PLANTED_ON_EDGE}:
        flaws = {Flaw.PLANTED_ON_EDGE}
    if len(flaws) == 1 and (kind := flaws.pop()) and kind not in map(flaw, _wanted(case)):
        yield Fault(kind, Idea.PLANT)


def _of_passing(case: Case) -> Iterator[Fault]:
    position = case.position
    if case.played == (PASS,):
        ends = case.line in ((), (PASS,))
        yield Fault(Flaw.PASSED_THE_END if ends else Flaw.PASSED_EARLY, Idea.PASS)
    elif case.better == (PASS,) and (position.final_pass_lead or 0) > 0:
        yield Fault(Flaw.MISSED_WIN, Idea.PASS)
    elif not mask_of(case.at_fault) & ~position.safe_cells(position.mover):
        yield Fault(Flaw.FILLS, Idea.PASS if case.better == (PASS,) else Idea.FRONT)
    elif case.better == (PASS,):
        yield Fault(Flaw.NEEDLESS, Idea.PASS)


def _beaten_to_it(case: Case) -> Iterator[Fault]:
    after = after_line(case.position, case.played)
    reply = first_turn(after, case.line) if case.line and not after.is_mid_turn else ()
    for cell in reply:
        if cell in _wanted(case) and near(case.position, case.ground, 2) >> cell & 1:
            is_near = near(case.position, 1 << cell, 2) & mask_of(case.at_fault)
            yield Fault(Flaw.LEFT_FREE if is_near else Flaw.TOO_SLOW, Idea.BLOCK, cell)


def _missed_idea(case: Case) -> Iterator[Fault]:
    had = {each.idea: each.stake for each in sightings(case.position, case.played)}
    for each in sightings(case.position, case.better):
        if each.stake > had.get(each.idea, 0) and each.cells & case.ground:
            yield Fault(Flaw.MISSED, each.idea)


def _bad_habit(case: Case) -> Iterator[Fault]:
    habit = habit_to_blame(case.position, case.played, case.better)
    shown = (habit in habits_in(case.position, (cell,)) for cell in case.at_fault)
    if habit and (habit is Habit.SCATTER or all(shown)):
        yield Fault(_HABITS[habit], CURE_FOR[habit])


def _far_away(case: Case) -> Iterator[Fault]:
    position, ground = case.position, case.ground
    matters = near(position, ground, 1) | near(position, mask_of(_wanted(case)), 2)
    is_away = not matters & mask_of(case.at_fault)
    if is_away and near(position, ground, 2) & mask_of(_wanted(case)):
        yield Fault(Flaw.ELSEWHERE, Idea.PLANT if position.is_setup else Idea.FRONT)


def _let_through(case: Case) -> Iterator[Fault]:
    """Only if the line shows the other player gaining there."""
    position, other = case.position, case.position.mover.other
    start = after_line(position, case.played)
    end = after_line(start, case.line)
    if claim_on(end, other, case.ground) > claim_on(start, other, case.ground):
        for cell in _answers(case):
            if near(position, case.ground, 1) >> cell & 1:
                yield Fault(Flaw.LETS_THROUGH, Idea.BLOCK, cell)


_IN_PLAY = (_of_passing, _beaten_to_it, _missed_idea, _bad_habit, _far_away, _let_through)
