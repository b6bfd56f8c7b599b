"""What a turn cost: the game played out after it and after a better one, and where they differ."""

from collections.abc import Mapping
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from game.ai.brain import Brain
from game.ai.budget import Budget, KeepGoing
from game.coach.analysis import best_turn, exact_action
from game.coach.findings import Cost
from game.coach.forecast import likely_shares
from game.rules import Position
from game.rules.bitboard import split_areas, spread
from game.rules.cells import Cell, Cells, cells_in, mask_of
from game.rules.history import Line, after_line
from game.tactics.stories import scored_cells, story_of

_VISITS = (16, 22, 30, 40, 54)  # for each stone of each pair of endings, until one pair will do
_EXACT_NODES = 2000
_WEIGHING = Budget(visits=128)
_FIRST_THOUGHT = Budget(visits=1)
_AT_STAKE = 0.8  # of a cell's change in the endings and in the forecasts, added together
_MAIN_SHARE = 0.75  # of the loss: a patch that carries less is joined by a second
_NEAR_CELLS = 2
_BAD_MISS = 10  # cells: for endings that are the wrong way round


class _Pair(NamedTuple):
    worse: Line
    better: Line
    patches: tuple[Cells, ...]
    miss: float  # how far it is from showing the loss
    spill: int  # how much more the patches carry than the whole board


def compare_turns(
    brain: Brain, position: Position, worse: Line, better: Line, keep_going: KeepGoing
) -> Cost:
    """As `find_cost`, for two turns that have yet to be weighed."""
    bad, good = (
        best_turn(brain, after_line(position, turn), _WEIGHING, keep_going)
        for turn in (worse, better)
    )
    return find_cost(brain, position, worse + bad.actions, better, bad.lead - good.lead, keep_going)


def turn_elsewhere(brain: Brain, position: Position, avoided: Line) -> Line:
    """The turn that comes to mind first, out of reach of these stones if any is."""
    stones = mask_of(avoided) & position.board
    far = position.legal_cells & ~spread(spread(stones) & position.board)
    others = [action for action in position.legal_actions if action not in avoided]
    among = [*cells_in(far)] or others or position.legal_actions
    options = brain.options(position, _FIRST_THOUGHT)
    action = max((each for each in options if each.action in among), key=attrgetter("prior")).action
    after = position.play(action)
    return (action, *turn_elsewhere(brain, after, avoided)) if after.is_mid_turn else (action,)


def find_cost(
    brain: Brain, position: Position, worse: Line, better: Line, cells: float, keep_going: KeepGoing
) -> Cost:
    """Plays on from both lines. Of a few endings each, the pair is kept that best shows `cells`."""
    player = Brain(brain.network)  # with no earlier thoughts, the same turn ends the same way
    expected = _expected_change(player, position, worse, better)
    worse_lines: list[Line] = []
    better_lines: list[Line] = []
    for visits in _VISITS:
        worse_lines.append(_played_out(player, position, worse, visits, keep_going))
        better_lines.append(_played_out(player, position, better, visits, keep_going))
        lines = product(reversed(worse_lines), reversed(better_lines))
        pairs = (_compared(position, *each, expected, cells) for each in lines)
        pair = min(pairs, key=lambda each: (each.miss > _NEAR_CELLS, each.miss + each.spill / 2))
        if pair.miss <= _NEAR_CELLS or not keep_going():
            break
    story = story_of(position, pair.worse, pair.better, pair.patches[0])
    return Cost(position, pair.worse, pair.better, cells, pair.patches, pair.spill, story)


def _played_out(
    brain: Brain, position: Position, line: Line, visits: int, keep_going: KeepGoing
) -> Line:
    position = after_line(position, line)
    while not position.is_over:
        exact = exact_action(brain, position, _EXACT_NODES, keep_going)
        action = (exact or brain.decide(position, Budget(visits=visits), keep_going)).action
        line, position = (*line, action), position.play(action)
    return line


def _expected_change(
    brain: Brain, position: Position, worse: Line, better: Line
) -> dict[Cell, float]:
    """By the forecasts, which know what is likely where one ending may be a fluke."""
    bad, good = (
        likely_shares(brain, after_line(position, line), position.mover) for line in (worse, better)
    )
    return {cell: good.get(cell, 0) - bad.get(cell, 0) for cell in cells_in(position.empty)}


def _compared(
    position: Position, worse: Line, better: Line, expected: Mapping[Cell, float], cells: float
) -> _Pair:
    me = position.mover
    change = dict.fromkeys(expected, 0)
    for sign, line in ((-1, worse), (1, better)):
        end = after_line(position, line)
        for worth, colour in ((sign, me), (-sign, me.other)):
            for cell in cells_in(scored_cells(end, colour)):
                change[cell] += worth

    def carried(patch: Cells) -> int:
        return sum(change[cell] for cell in cells_in(patch))

    def weight(patch: Cells) -> float:
        return carried(patch) + sum(expected[cell] for cell in cells_in(patch))

    stakes = {cell: change[cell] + expected[cell] for cell in change}
    least = min(_AT_STAKE, max(stakes.values()))
    at_stake = mask_of(cell for cell, stake in stakes.items() if stake >= least)
    first, *others = sorted((p for p, _rim in split_areas(at_stake)), key=weight, reverse=True)
    difference = carried(position.empty)
    loss = max(cells, difference)
    patches = [first]
    if carried(first) < _MAIN_SHARE * loss and others and carried(others[0]) > 0:
        patches.append(others[0])
    shown = carried(sum(patches))
    miss = abs(difference - cells) + _BAD_MISS * ((difference <= 0) + (2 * shown < loss) / 2)
    return _Pair(worse, better, tuple(patches), miss, max(0, shown - difference))
