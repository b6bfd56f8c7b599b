"""Grades the turns of a game."""

from collections.abc import Iterator

from game.ai.analysis import Candidate, best_turn
from game.ai.brain import Brain
from game.ai.budget import Budget, KeepGoing, always
from game.ai.graph import outcome
from game.ai.verdicts import TurnReview
from game.rules import Game, Position
from game.rules.history import Line, Turn

WHOLE_GAME_SECONDS = 14.0
TURN_SECONDS = 0.5


def review_game(
    brain: Brain, game: Game, budget: Budget | None = None, keep_going: KeepGoing = always
) -> Iterator[TurnReview]:
    """From the last turn to the first, so that each is judged knowing what came of it."""
    turns = game.turns()
    if not turns:
        return
    budget = budget or Budget(seconds=min(TURN_SECONDS, WHOLE_GAME_SECONDS / len(turns)))
    after = game.position
    standing = _standing(brain, after, budget, keep_going)
    for turn in reversed(turns):
        best = best_turn(brain, turn.before, budget, keep_going)
        review = _judge(turn, best, _for_player(turn, after, standing))
        yield review
        after, standing = turn.before, Candidate((), review.win_before, review.lead_before)


def review_turn(
    brain: Brain, before: Position, actions: Line, budget: Budget, keep_going: KeepGoing = always
) -> TurnReview:
    turn, after = Turn(0, before, actions), before
    for action in actions:
        after = after.play(action)
    standing = _standing(brain, after, budget.scaled(0.5), keep_going)
    best = best_turn(brain, before, budget.scaled(0.5), keep_going)
    return _judge(turn, best, _for_player(turn, after, standing))


def _standing(brain: Brain, position: Position, budget: Budget, keep_going: KeepGoing) -> Candidate:
    if position.is_over:
        lead = position.lead(position.mover)
        return Candidate((), outcome(lead), lead)
    return best_turn(brain, position, budget, keep_going)


def _for_player(turn: Turn, after: Position, standing: Candidate) -> Candidate:
    """The turn as played, valued by how the game stands after it."""
    if after.mover is turn.before.mover:
        return Candidate(turn.actions, standing.win, standing.lead)
    return Candidate(turn.actions, 1 - standing.win, -standing.lead)


def _judge(turn: Turn, best: Candidate, played: Candidate) -> TurnReview:
    is_same = set(played.actions) <= set(best.actions)
    gain = best.win - played.win + (best.lead - played.lead) / 200
    if is_same or gain <= 0:
        best = played
    return TurnReview(
        turn.before.turn,
        turn.before.mover,
        turn.actions,
        best.actions,
        max(best.win, played.win),
        played.win,
        max(best.lead, played.lead),
        played.lead,
    )
