"""Finds puzzles in engine games, with the prover in C as a quick first sieve."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from game.ai.brain import Brain
from game.ai.solver import UnsolvedError
from game.levels import LEVELS
from game.rules import PASS, Game, Position
from game.rules.history import Line
from tools.bench.arena import random_opening
from tools.bench.games import engine_game, turns_from
from tools.make.prover import can_lead_by
from tools.make.puzzles.proof import FEWEST_TURNS

SIDES = (3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 6)  # small boards give puzzles with few stones
NOTICE = (0.5, 0.7, 0.85)
MOST_CONTESTED = 22
SIEVE_NODES = 2000
SLIPS = 10  # other turns tried in place of each one that was played


def _only_winning_turn(position: Position) -> Line | None:
    def wins(after: Position) -> bool:
        return can_lead_by(after, position.mover, 1, SIEVE_NODES)

    if not wins(position):
        return None
    winners: dict[frozenset[int], Line] = {}
    for first in position.legal_actions:
        after = position.after_legal(first)
        if wins(after):
            turns: list[Line] = [(first,)]
            if after.is_mid_turn:
                turns = [(first, cell) for cell in after.legal_actions if wins(after.play(cell))]
            winners |= {frozenset(turn): turn for turn in turns}
            if len(winners) > 1:
                return None
    return next(iter(winners.values()))


def _late_games(brain: Brain, game: Game, random: Random) -> Iterator[Game]:
    """The game after each late turn, and after some of the turns that it might have been."""
    for turn in game.turns():
        before = turn.before
        if before.is_setup or brain.solver.contested_cells(before) > MOST_CONTESTED:
            continue
        so_far = game.up_to(turn.start)
        yield so_far
        others = [actions for actions, _before in turns_from(before) if PASS not in actions]
        for actions in random.sample(others, min(SLIPS, len(others))):
            slipped = so_far
            for action in actions:
                slipped = slipped.play(action)
            yield slipped


def candidates(brain: Brain, random: Random) -> Iterator[tuple[Game, Line]]:
    """From one game: positions with a single winning turn, which is not a pass, and that turn."""
    level = LEVELS[5]._replace(notice=random.choice(NOTICE), visits=1)
    opening = random_opening(random.choice(SIDES), 2, random)
    game, _chances = engine_game(brain, level, opening, random)
    for late in _late_games(brain, game, random):
        with suppress(UnsolvedError):
            solution = _only_winning_turn(late.position)
            has_stones = solution is not None and PASS not in solution
            if solution and has_stones and len(list(turns_from(late.position))) >= FEWEST_TURNS:
                yield late, solution
