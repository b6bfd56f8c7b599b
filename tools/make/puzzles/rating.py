"""A puzzle's difficulty, from how often the computer's levels find its solution."""

from random import Random

from game.ai.brain import Brain
from game.ai.player import choose_action
from game.levels import LEVELS
from game.rules import Position
from game.rules.history import Line
from tools.engines.games import turns_from

# Level 8 thinks by the clock, so its answers could not be repeated.
TRIES = {1: 32, 2: 32, 3: 32, 4: 32, 5: 32, 6: 8, 7: 1}
POINTS_PER_FAILURE = 250
POINTS_PER_STONE = 12  # a crowded board slows a person, though it slows no level


def level_turn(brain: Brain, position: Position, level: int, random: Random) -> Line:
    first = choose_action(brain, position, LEVELS[level], random).action
    after = position.play(first)
    if not after.is_mid_turn:
        return (first,)
    return first, choose_action(brain, after, LEVELS[level], random).action


def counter_share(position: Position, solution: Line) -> float:
    """For a player who takes any turn that leaves the best count, and looks no further."""
    leads = {
        frozenset(turn): before.after_legal(turn[-1]).lead(position.mover)
        for turn, before in turns_from(position)
    }
    best = [turn for turn, lead in leads.items() if lead == max(leads.values())]
    return best.count(frozenset(solution)) / len(best)


def solving_shares(brain: Brain, position: Position, solution: Line) -> list[float]:
    """For the counter, then for each level."""
    random = Random(0)
    shares = [counter_share(position, solution)]
    brain.prepare(position.side, afresh=True)
    for level, tries in TRIES.items():
        turns = [level_turn(brain, position, level, random) for _try in range(tries)]
        shares.append(sum(set(turn) == set(solution) for turn in turns) / tries)
    return shares


def difficulty(brain: Brain, position: Position, solution: Line) -> int:
    failures = sum(1 - share for share in solving_shares(brain, position, solution))
    return round(POINTS_PER_FAILURE * failures + POINTS_PER_STONE * position.occupied.bit_count())
