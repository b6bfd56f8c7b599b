"""Mine `assets/puzzles.jsonl` from engine games. Exact search proves that one turn alone wins.

A puzzle's difficulty is measured as the network's surprise at the solution, in bits, plus half
the logarithm (base 2) of the positions that the proof took and of the stones there are to look at.
"""

import argparse
import json
import math
from random import Random
from typing import Any

from tqdm import tqdm

from game.ai.brain import Brain
from game.ai.budget import Budget, always
from game.ai.solver import UnsolvedError
from game.learn.puzzles import PUZZLES_FILE, load_puzzles
from game.levels import LEVELS
from game.rules import PASS, Position
from game.rules.cells import action_names
from game.rules.history import Line
from tools.bench.arena import random_opening
from tools.bench.games import canonical, engine_game, turns_from

MOST_CONTESTED = 24
MOST_NODES = 15_000  # for all of a puzzle's turns and their margins, so refutations come at once
FEWEST_TURNS = 6


def only_winning_turn(brain: Brain, position: Position) -> Line | None:
    turns, winners = list(turns_from(position)), []
    if len(turns) < FEWEST_TURNS or brain.solver.margin(position.state, 0, 1) < 1:
        return None
    for actions, before in turns:
        if brain.solver.margin_after(before.state, actions[-1], 0, 1) > 0:
            winners.append(actions)
            if len(winners) > 1:
                return None
    return winners[0]


def surprise(brain: Brain, position: Position, turn: Line) -> float:
    chance = 0.0
    for order in {turn, turn[::-1]}:
        share, at = 1.0, position
        for action in order:
            if at.refusal(action) or at.mover is not position.mover:
                share = 0.0
                break
            node, _sign = brain.search.run(at.state, Budget(visits=1), always)
            share *= node.priors[node.actions.index(action)] if node.state == at.state else 1
            at = at.play(action)
        chance += share
    return -math.log2(max(chance, 1e-6))


def puzzle_at(brain: Brain, position: Position, actions: Line) -> dict[str, Any] | None:
    brain.prepare(position.side, afresh=True)
    if brain.solver.contested_cells(position.state) > MOST_CONTESTED:
        return None
    brain.limit_solver(MOST_NODES, always)
    try:
        solution = only_winning_turn(brain, position)
        if not solution or PASS in solution:
            return None
        proof = brain.solver.nodes
        for turn, before in turns_from(position):
            brain.solver.margin_after(before.state, turn[-1], -100, 100)
    except UnsolvedError:
        return None
    return {
        "size": position.side,
        "actions": action_names(actions),
        "solution": action_names(solution),
        "difficulty": round(
            surprise(brain, position, solution) + math.log2((1 + proof) * len(actions)) / 2, 2
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=240)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--regrade", action="store_true", help="keep the puzzles; measure again")
    args = parser.parse_args()
    brain, random, puzzles = Brain(), Random(args.seed), dict[object, dict[str, Any]]()
    for old in load_puzzles() if args.regrade else ():
        if kept := puzzle_at(brain, old.game.position, old.game.actions):
            puzzles[canonical(old.game.position)] = kept
    level = LEVELS[5]._replace(notice=0.85, visits=1)
    with tqdm(total=args.count) as progress:
        while len(puzzles) < args.count:
            opening = random_opening(random.choice((4, 4, 5, 5, 6)), 2, random)
            game, _chances = engine_game(brain, level, opening, random)
            turns = list(game.turns()[4:])
            for turn in random.sample(turns, len(turns)):
                if puzzle := puzzle_at(brain, turn.before, game.actions[: turn.start]):
                    puzzles[canonical(turn.before)] = puzzle
                    progress.update(len(puzzles) - progress.n)
                    break  # one from a game, so that no two look alike
    ordered = sorted(puzzles.values(), key=lambda puzzle: puzzle["difficulty"])
    PUZZLES_FILE.write_text(
        "".join(json.dumps(puzzle) + "\n" for puzzle in ordered), encoding="utf-8"
    )


if __name__ == "__main__":
    main()
