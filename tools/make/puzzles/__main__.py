"""Rate the puzzles of `assets/puzzles.jsonl` again, and mine more until there are `--count`.

No puzzle is ever dropped, since players' progress names them. Mining needs a C compiler.
"""

import argparse
import json
from collections import Counter
from dataclasses import replace
from itertools import count
from operator import itemgetter
from random import Random

from tqdm import tqdm

from game.ai.brain import Brain
from game.learn.puzzles import PUZZLES_FILE, Puzzle, load_puzzles
from game.rules.cells import action_names
from tools.engines.games import canonical
from tools.make.puzzles.mining import FEW_STONES, candidates, engine_lines, gentle_lines
from tools.make.puzzles.proof import is_quick_puzzle, puzzle_ideas, telling_ideas
from tools.make.puzzles.rating import difficulty

GENTLE_SHARE = 0.18  # for beginners
GENTLE_DIFFICULTY = 1100
SAVE_EVERY = 50


def rated(brain: Brain, puzzle: Puzzle) -> Puzzle:
    position, solution = puzzle.game.position, puzzle.solution
    ideas = tuple(puzzle_ideas(brain, position, solution))
    return replace(puzzle, difficulty=difficulty(brain, position, solution), ideas=ideas)


def is_gentle(puzzle: Puzzle) -> bool:
    stones = puzzle.game.position.occupied.bit_count()
    return puzzle.difficulty < GENTLE_DIFFICULTY and stones <= FEW_STONES


def find(brain: Brain, puzzles: list[Puzzle], known: set[object], seed: int) -> Puzzle | None:
    """At most one from a seed, so that no two look alike: the one with the scarcest idea."""
    wants_gentle = sum(map(is_gentle, puzzles)) < GENTLE_SHARE * len(puzzles)
    counts = Counter(puzzle.ideas[0] for puzzle in puzzles if puzzle.ideas)
    lines = gentle_lines(Random(seed)) if wants_gentle else engine_lines(brain, Random(seed))
    offers = [
        (counts[ideas[0]], game, solution)
        for game, solution in candidates(lines)
        if canonical(game.position) not in known
        if (ideas := telling_ideas(game.position, solution))
    ]
    for _count, game, solution in sorted(offers, key=itemgetter(0)):
        if is_quick_puzzle(brain, game.position, solution):
            names = tuple(action_names(game.actions)), tuple(action_names(solution))
            puzzle = rated(brain, Puzzle(game.side, *names))
            if is_gentle(puzzle) or not wants_gentle:
                return puzzle
    return None


def mine(brain: Brain, puzzles: list[Puzzle], total: int, first_seed: int) -> None:
    known: set[object] = {canonical(puzzle.game.position) for puzzle in puzzles}
    seeds = count(first_seed)
    with tqdm(total=total, initial=len(puzzles), mininterval=5) as progress:
        while len(puzzles) < total:
            if puzzle := find(brain, puzzles, known, next(seeds)):
                puzzles.append(puzzle)
                known.add(canonical(puzzle.game.position))
                progress.update()
                if len(puzzles) % SAVE_EVERY == 0:
                    save(puzzles)


def save(puzzles: list[Puzzle]) -> None:
    rows = (
        {
            "size": puzzle.side,
            "actions": puzzle.action_names,
            "solution": puzzle.solution_names,
            "difficulty": puzzle.difficulty,
            "ideas": [idea.value for idea in puzzle.ideas],
        }
        for puzzle in sorted(puzzles, key=lambda p: (p.difficulty, len(p.action_names), p.id))
    )
    PUZZLES_FILE.write_bytes("".join(json.dumps(row) + "\n" for row in rows).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=0)
    parser.add_argument("--seed", type=int, default=10_000, help="of the first game to mine")
    args = parser.parse_args()
    brain = Brain()
    puzzles = [rated(brain, puzzle) for puzzle in tqdm(load_puzzles(), mininterval=5)]
    mine(brain, puzzles, args.count, args.seed)
    save(puzzles)


if __name__ == "__main__":
    main()
