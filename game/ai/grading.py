"""Sets each turn of a game beside the best one. `game.ai.report` makes grades of that."""

from collections.abc import Iterator
from typing import NamedTuple

from game.ai.analysis import best_turn, expected_line, value_for_mover
from game.ai.brain import Brain
from game.ai.budget import Budget, KeepGoing, always
from game.ai.effects import after_line
from game.ai.graph import utility
from game.ai.hints import explain
from game.ai.outlook import cells_in_play
from game.ai.verdicts import Candidate, Hint, Judgement
from game.rules import PASS, Game, Position
from game.rules.history import Line

WHOLE_GAME_SECONDS = 12.0
TURN_SECONDS = 0.5


class _Plan(NamedTuple):
    """The best that is known for the mover of a position."""

    turn: Candidate
    reason: Hint | None  # None once the game is over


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
    following = _plan(brain, after_line(before, actions), budget.scaled(0.5), keep_going)
    best = _plan(brain, before, budget.scaled(0.5), keep_going)
    return _judge(brain, before, actions, best, following)[0]


def _plan(brain: Brain, position: Position, budget: Budget, keep_going: KeepGoing) -> _Plan:
    turn = best_turn(brain, position, budget, keep_going)
    if position.is_over:
        return _Plan(turn, None)
    line = expected_line(brain, position, turn.actions)
    return _Plan(turn._replace(line=line), explain(brain, position, turn.actions))


def _judge(
    brain: Brain, before: Position, actions: Line, found: _Plan, following: _Plan
) -> tuple[Judgement, _Plan]:
    """Also gives the better of the two turns, for judging the turn before."""
    after = after_line(before, actions)
    win, lead = value_for_mover(before, after, following.turn)
    played = Candidate(actions, win, lead, actions + following.turn.line)
    is_same = set(actions) <= set(found.turn.actions)
    played_reason = explain(brain, before, actions)
    if is_same or utility(win, lead) >= utility(found.turn.win, found.turn.lead):
        found = _Plan(played, played_reason)
    wins_outright = actions == (PASS,) and (before.final_pass_lead or 0) > 0
    best = _Plan(played, played_reason) if wins_outright else found
    judgement = Judgement(
        position=before,
        played=actions,
        best=best.turn.actions,
        lead_before=max(best.turn.lead, lead),
        lead_after=lead,
        best_play_win_before=max(best.turn.win, win),
        best_play_win_after=win,
        cells_in_play=cells_in_play(before if after.is_over else after).bit_count(),
        ends_game=after.is_over,
        worth=_worth(brain, before, lead),
        played_reason=played_reason,
        best_reason=best.reason or played_reason,
        reply_reason=None if after.is_mid_turn else following.reason,
        better_line=best.turn.line,
        reply=_up_to_reply(before, after, following.turn.line),
        punishment=following.turn.line,
    )
    if after.is_mid_turn and found.turn is played:  # as a reply, the turn must be whole
        whole = actions + following.turn.actions
        found = _Plan(played._replace(actions=whole), explain(brain, before, whole))
    return judgement, found


def _worth(brain: Brain, before: Position, lead: float) -> float:
    if before.is_setup:
        return 0.0
    return lead + brain.glance(before.with_turn_given_away()).lead


def _up_to_reply(before: Position, after: Position, line: Line) -> Line:
    """The start of `line`, until the player who moved from `before` is to move again."""
    for count, action in enumerate(line, 1):
        after = after.play(action)
        if after.turn > before.turn + 1:
            return line[:count]
    return line
