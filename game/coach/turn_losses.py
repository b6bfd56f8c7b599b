"""Sets each turn of a game beside the best one. `game.coach.report` makes grades of that."""

from collections.abc import Iterator
from typing import NamedTuple

from game.ai.brain import Brain
from game.ai.budget import Budget, KeepGoing, always
from game.ai.graph import utility
from game.coach.analysis import best_turn, evaluation_of, first_thought_turn
from game.coach.endings import find_cost
from game.coach.findings import Candidate, Cost, Evaluation, Judgement
from game.coach.hints import explain
from game.rules import PASS, Game, Position
from game.rules.history import Line, after_line

WHOLE_GAME_SECONDS = 12.0
TURN_SECONDS = 0.5


class _Plan(NamedTuple):
    """A turn for the mover of a position, and how the game then stands."""

    actions: Line
    evaluation: Evaluation


def judge_game(
    brain: Brain, game: Game, budget: Budget | None = None, keep_going: KeepGoing = always
) -> Iterator[Judgement]:
    """From the last turn to the first, so that each is judged knowing what came of it."""
    turns = game.turns()
    if not turns:
        return
    budget = budget or Budget(seconds=min(TURN_SECONDS, WHOLE_GAME_SECONDS / len(turns)))
    brain.prepare(game.side, afresh=budget.seconds is None)  # by visits, it can be repeated
    following = _plan(brain, game.position, budget, keep_going)
    for turn in reversed(turns):
        best = _plan(brain, turn.before, budget, keep_going)
        judgement, following = _judge(brain, turn.before, turn.actions, best, following)
        yield judgement


def judge_turn(
    brain: Brain, before: Position, actions: Line, budget: Budget, keep_going: KeepGoing = always
) -> Judgement:
    following = _plan(brain, after_line(before, actions), budget, keep_going)
    best = _plan(brain, before, budget, keep_going)
    return _judge(brain, before, actions, best, following)[0]


def cost_of(brain: Brain, slip: Judgement, keep_going: KeepGoing = always) -> Cost:
    worse = slip.played + slip.reply
    cells = max(1, slip.cells_lost)  # even a narrow loss of the game costs a cell
    return find_cost(brain, slip.position, worse, slip.best, cells, keep_going)


def _plan(brain: Brain, position: Position, budget: Budget, keep_going: KeepGoing) -> _Plan:
    turn = best_turn(brain, position, budget, keep_going)
    return _Plan(turn.actions, evaluation_of(brain, position, turn))


def _judge(
    brain: Brain, position: Position, actions: Line, found: _Plan, following: _Plan
) -> tuple[Judgement, _Plan]:
    """Also gives the better of the two turns, for judging the turn before."""
    end = after_line(position, actions)
    after = following.evaluation if end.is_mid_turn else following.evaluation.for_other()
    reason = explain(brain, position, actions)
    as_played = evaluation_of(brain, position, Candidate(actions, after.win, after.lead))
    played = _Plan(actions, as_played)
    if set(actions) <= set(found.actions) or _merit(played) >= _merit(found):
        found = played
    wins_outright = actions == (PASS,) and (position.final_pass_lead or 0) > 0
    best = played if wins_outright else found
    win, lead = max(best.evaluation.win, after.win), max(best.evaluation.lead, after.lead)
    reply = following.actions
    if end.is_mid_turn:
        reply += first_thought_turn(brain, after_line(end, reply))
    judgement = Judgement(
        position=position,
        played=actions,
        best=best.actions,
        before=best.evaluation._replace(win=win, lead=lead),
        after=after,
        played_reason=reason,
        best_reason=reason if best is played else explain(brain, position, best.actions),
        reply=reply,
        cost=None,
    )
    if end.is_mid_turn and found is played:  # as a reply, the turn must be whole
        found = played._replace(actions=actions + following.actions)
    return judgement, found


def _merit(plan: _Plan) -> float:
    return utility(plan.evaluation.win, plan.evaluation.lead)
