"""Plays at a level: weak ones overlook cells, as people do, but none of them plays nonsense."""

from contextlib import suppress
from random import Random

from game.ai import book
from game.ai.brain import Brain, Decision, uses_book
from game.ai.budget import Budget, KeepGoing, always
from game.ai.graph import head_start_of
from game.ai.solver import UnsolvedError
from game.levels import TOP_LEVEL_SECONDS, Level
from game.rules import PASS, Position
from game.rules.cells import Action, cells_in

_FIRST_THOUGHT = Budget(visits=1)
_USABLE_TIME = 0.95  # the last batch overruns a little
_NEARLY_OVER_CELLS = 14
_NEARLY_OVER_NODES = 1000
_OPENING_TEMPERATURE = 0.55
# Strong levels choose the game's first few stones from a random share of the cells, so that
# the same opening does not always get the same answer.
_VARIED_STONES = 4
_VARIED_SHARE = 0.7


def choose_action(
    brain: Brain,
    position: Position,
    level: Level,
    random: Random,
    seconds: float | None = None,
    keep_going: KeepGoing = always,
) -> Decision:
    """`seconds` caps the thinking. Below the top level it is the only use of a clock."""
    brain.prepare(position.side)
    if level.visits is None:
        seconds = TOP_LEVEL_SECONDS if seconds is None else min(seconds, TOP_LEVEL_SECONDS)
    budget = Budget(level.visits, seconds and _USABLE_TIME * seconds)
    in_time = budget.timer(keep_going)
    actions = _sensible_actions(brain, position, level, in_time)
    if uses_book(position, budget):
        return brain.decide(position, budget, in_time, [_book_stone(position, random)])
    if position.turn == 1:
        actions = [_opening_stone(brain, position, random, level)]
    elif level.notice < 1:
        actions = _noticed(brain, position, actions, random, level)
    elif position.is_setup and position.occupied.bit_count() < _VARIED_STONES:
        actions = random.sample(actions, round(_VARIED_SHARE * len(actions)))
    return brain.decide(position, budget if len(actions) > 1 else _FIRST_THOUGHT, in_time, actions)


def _sensible_actions(
    brain: Brain, position: Position, level: Level, in_time: KeepGoing
) -> list[Action]:
    """Leaves out filling one's own sealed area, playing on for nothing, and passing to lose."""
    actions = position.legal_actions
    if position.is_setup or len(actions) == 1:
        return actions
    regions = brain.solver.regions(position)
    if not position.may_pass:
        return actions
    if not any(region.is_contested and region.cells[0] for region in regions):
        return [PASS]
    useful = sorted(c for r in regions if not r.is_sealed_for(0) for c in cells_in(r.cells[0]))
    is_behind = position.lead(position.mover) < 0  # the opponent could answer a pass and win
    can_catch_up = sum(region.best[0] for region in regions) + head_start_of(position) >= 0
    must_play_on = is_behind and can_catch_up
    if brain.solver.contested_cells(position) <= _NEARLY_OVER_CELLS:
        brain.limit_solver(_NEARLY_OVER_NODES, in_time)
        with suppress(UnsolvedError):
            passing = brain.solver.margin_after(position, PASS)
            # A level that overlooks nothing goes on setting problems while they cost it no cell.
            enough = passing if must_play_on and level.notice == 1 else passing + 1
            margins = (brain.solver.margin_after(position, c, enough - 1, enough) for c in useful)
            return useful if enough in margins else [PASS]
    return useful if must_play_on else [*useful, PASS]


def _noticed(
    brain: Brain, position: Position, actions: list[Action], random: Random, level: Level
) -> list[Action]:
    """A random few of the cells. A pass is only seen when it is the obvious thing."""
    if PASS in actions and brain.decide(position, _FIRST_THOUGHT, among=actions).action == PASS:
        return [PASS]
    cells = [action for action in actions if action != PASS]
    if not position.is_setup:
        sealed = sum(r.cells[0] for r in brain.solver.regions(position) if r.is_sealed_for(0))
        cells = [cell for cell in cells if not sealed >> cell & 1]
    if not cells:
        return actions  # the stone must go somewhere, and should cost as little as it can
    if position.is_setup:
        cells = random.sample(cells, max(1, round(len(cells) * level.notice)))
    return [cell for cell in cells if random.random() < level.notice] or [random.choice(cells)]


def _opening_stone(brain: Brain, position: Position, random: Random, level: Level) -> Action:
    """Drawn by the network's liking, so that games differ from the start."""
    options = sorted(brain.options(position, _FIRST_THOUGHT))  # an order that no search changes
    weights = [option.prior ** (level.notice / _OPENING_TEMPERATURE) for option in options]
    return random.choices(options, weights)[0].action


def _book_stone(position: Position, random: Random) -> Action:
    """One of the book's best stones, chosen at random so that games differ."""
    margins = book.margins(position)
    best = max(margins.values())
    return random.choice([action for action, margin in margins.items() if margin == best])
