"""The best turns of a position, each with its margin and the line that is expected to follow."""

from itertools import accumulate

from game.ai.brain import Brain, Decision, RankedAction
from game.ai.budget import Budget, KeepGoing, always
from game.ai.graph import outcome, utility
from game.ai.solver import UnsolvedError
from game.coach.findings import Analysis, Candidate, Evaluation
from game.coach.forecast import likely_owners, outlook_of
from game.rules import PASS, Colour, Position
from game.rules.cells import Cells, cells_in, images_of, mask_of
from game.rules.history import Line, after_line
from game.tactics.flaws import near
from game.tactics.ground import cells_in_play

_FIRST_THOUGHT = Budget(visits=1)
_FIRST_STONE_SHARE = 0.8  # of a turn's time; the second stone starts from what the first learnt
_EXACT_CELLS = 24  # with no more than this contested, the exact margin is worth a try
_EXACT_SHARE = 0.4
_NODES_PER_VISIT = 50
_LINE_NODES = 400  # enough to follow a line that is already proved
_LINES_SHARE = 0.5  # of the budget, on top of it, to follow the lines exactly
_LINE_TURNS = 4
_SHOWN_TURNS = 4
_RIVAL_TURNS = 5  # weighed against the search's favourite
_FAVOURITE_SHARE = 0.5


def best_turn(
    brain: Brain, position: Position, budget: Budget, keep_going: KeepGoing = always
) -> Candidate:
    """Once the game is over there is none, and the values are the result."""
    if position.is_over:
        lead = position.lead(position.mover)
        return Candidate((), outcome(lead), lead)
    first = _best_action(brain, position, budget.scaled(_FIRST_STONE_SHARE), keep_going)
    after = position.play(first.action)
    if not after.is_mid_turn:
        return Candidate((first.action,), first.win, first.lead)
    share = _FIRST_STONE_SHARE if budget.visits else 1 - _FIRST_STONE_SHARE
    second = _best_action(brain, after, budget.scaled(share), keep_going)
    values = first if first.is_proved and not second.is_proved else second
    return Candidate((first.action, second.action), values.win, values.lead)


def first_thought_turn(brain: Brain, position: Position) -> Line:
    """With no new search. It follows earlier searches where there were any."""
    action = brain.options(position, _FIRST_THOUGHT)[0].action
    after = position.play(action)
    return (action, *first_thought_turn(brain, after)) if after.is_mid_turn else (action,)


def turn_elsewhere(brain: Brain, position: Position, avoided: Line) -> Line:
    """The turn that comes to mind first, out of reach of these stones if any is."""
    far = position.legal_cells & ~near(position, mask_of(avoided) & position.board, 2)
    others = [action for action in position.legal_actions if action not in avoided]
    among = [*cells_in(far)] or others or position.legal_actions
    options = (each for each in brain.options(position, _FIRST_THOUGHT) if each.action in among)
    action = max(options, key=lambda each: each.prior).action
    after = position.play(action)
    return (action, *turn_elsewhere(brain, after, avoided)) if after.is_mid_turn else (action,)


def expected_line(
    brain: Brain, position: Position, actions: Line, in_time: KeepGoing = always
) -> Line:
    """The turn, and the next few as the thought already spent has them."""
    line, position = actions, after_line(position, actions)
    last_turn = position.turn + _LINE_TURNS - 1
    while not position.is_over and position.turn < last_turn:
        exact = exact_action(brain, position, _LINE_NODES, in_time)
        action = (exact or brain.options(position, _FIRST_THOUGHT)[0]).action
        line += (action,)
        position = position.play(action)
    return line


def evaluation_of(brain: Brain, position: Position, best: Candidate) -> Evaluation:
    """For the mover, whose best turn is known."""
    is_final = position.is_over or (position.is_after_pass and position.lead(position.mover) > 0)
    stake = 0.0
    if not (is_final or position.is_setup):
        stake = max(0.0, best.lead + brain.glance(position.with_turn_given_away()).lead)
    return Evaluation(
        win=best.win,
        lead=best.lead,
        stake=stake,
        cells_in_play=cells_in_play(position).bit_count(),
        is_final=is_final,
    )


def analyse(
    brain: Brain, position: Position, budget: Budget, keep_going: KeepGoing = always
) -> Analysis:
    """A second call for the same position goes on from where the first stopped."""
    outlook, owners = outlook_of(brain, position), likely_owners(brain, position)
    if position.is_over:
        ending = evaluation_of(brain, position, best_turn(brain, position, budget))
        return Analysis(ending, (), outlook, owners, is_exact=True)
    favourite = best_turn(brain, position, budget.scaled(_FAVOURITE_SHARE), keep_going)
    rivals = _rivals(brain, position, favourite.actions)
    each = budget.scaled((1 - _FAVOURITE_SHARE) / _RIVAL_TURNS)
    others = [_weighed(brain, position, actions, each, keep_going) for actions in rivals]
    ranked = sorted([favourite, *others], key=_merit, reverse=True)
    shown = accumulate(map(_rounded, ranked[:_SHOWN_TURNS]), _no_better_than)
    in_time = budget.scaled(_LINES_SHARE).timer(keep_going)
    turns = tuple(
        turn._replace(line=expected_line(brain, position, turn.actions, in_time)) for turn in shown
    )
    judged = [*(after_line(position, turn.actions) for turn in turns), position]
    is_exact = all(_is_proved(brain, each, in_time) for each in judged)
    return Analysis(evaluation_of(brain, position, turns[0]), turns, outlook, owners, is_exact)


def _rounded(turn: Candidate) -> Candidate:
    return turn._replace(win=round(turn.win, 2), lead=round(turn.lead, 1) or 0.0)


def _merit(turn: Candidate) -> float:
    return utility(turn.win, turn.lead)


def _no_better_than(above: Candidate, turn: Candidate) -> Candidate:
    """Its two estimates can disagree, and neither may make it look better than a better turn."""
    return turn._replace(win=min(turn.win, above.win), lead=min(turn.lead, above.lead))


def _rivals(brain: Brain, position: Position, favourite: Line) -> list[Line]:
    """Other turns: those that the search tried most, then those that the network likes."""
    interest: dict[Line, tuple[int, float]] = {}
    for first in _openings(brain, position):
        after = position.play(first.action)
        if not after.is_mid_turn:
            interest[first.action,] = first.visits, first.prior
            continue
        for second in _openings(brain, after):
            interest[first.action, second.action] = second.visits, first.prior * second.prior
    distinct = {_shape(position, favourite): favourite}
    for actions in sorted(interest, key=interest.__getitem__, reverse=True):
        is_idle_pass = actions == (PASS,) and not interest[actions][0]
        if not is_idle_pass:
            distinct.setdefault(_shape(position, actions), actions)
    return list(distinct.values())[1 : 1 + _RIVAL_TURNS]


def _shape(position: Position, turn: Line) -> tuple[Cells, ...]:
    """The same for turns that leave the same board, turned or mirrored."""
    after = after_line(position, turn)
    return min(images_of(position.side, *map(after.stones, Colour)))


def _openings(brain: Brain, position: Position) -> list[RankedAction]:
    """The search's first few actions, without those that only repeat one."""
    distinct: dict[tuple[Cells, ...], RankedAction] = {}
    for option in brain.options(position, _FIRST_THOUGHT):
        distinct.setdefault(_shape(position, (option.action,)), option)
        if len(distinct) > _RIVAL_TURNS:
            break
    return list(distinct.values())


def _weighed(
    brain: Brain, position: Position, actions: Line, budget: Budget, keep_going: KeepGoing
) -> Candidate:
    after = after_line(position, actions)
    answer = best_turn(brain, after, budget, keep_going)
    return Candidate(actions, 1 - answer.win, -answer.lead)


def _best_action(
    brain: Brain, position: Position, budget: Budget, keep_going: KeepGoing
) -> Decision:
    """As `Brain.decide`, but with a harder look for the exact margin, which play does not need."""
    in_time, trial = budget.timer(keep_going), budget.scaled(_EXACT_SHARE)
    nodes = None if trial.visits is None else trial.visits * _NODES_PER_VISIT
    if exact := exact_action(brain, position, nodes, trial.timer(keep_going)):
        return exact
    was_tried = _is_small(brain, position) and budget.visits is None
    return brain.decide(position, budget.scaled(1 - _EXACT_SHARE) if was_tried else budget, in_time)


def exact_action(
    brain: Brain, position: Position, nodes: int | None, in_time: KeepGoing
) -> Decision | None:
    """None unless the position is small enough to be solved within `nodes`."""
    if not (in_time() and _is_small(brain, position)):
        return None
    brain.limit_solver(nodes, in_time)
    try:
        action, lead = brain.solver.best_action(position, position.legal_actions)
    except UnsolvedError:
        return None
    return Decision(action, outcome(lead), lead, is_proved=True)


def _is_small(brain: Brain, position: Position) -> bool:
    brain.prepare(position.side)
    return not position.is_setup and brain.solver.contested_cells(position) <= _EXACT_CELLS


def _is_proved(brain: Brain, position: Position, in_time: KeepGoing) -> bool:
    return position.is_over or bool(exact_action(brain, position, _LINE_NODES, in_time))
