"""Rate the puzzles of `assets/puzzles.jsonl` again, and mine more until there are `--count`.

No puzzle is ever dropped, since players' progress names them. Mining needs a C compiler.
"""

import argparse
import json
from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random

from tqdm import tqdm

from game.ai.brain import Brain
from game.learn.puzzles import PUZZLES_FILE, Puzzle, load_puzzles
from game.rules import Game
from game.rules.cells import action_names
from game.rules.history import Line
from game.rules.ideas import Idea
from tools.bench.games import canonical
from tools.make.puzzles.mining import candidates
from tools.make.puzzles.proof import is_quick_puzzle, puzzle_ideas, telling_ideas
from tools.make.puzzles.rating import counter_share, difficulty

FEW_STONES = 20
PLAIN_SHARE = 0.2  # for beginners
SAVE_EVERY = 50

Kind = tuple[Idea, bool]  # the main idea, and whether counting alone finds the solution


def rated(brain: Brain, puzzle: Puzzle) -> Puzzle:
    position, solution = puzzle.game.position, puzzle.solution
    ideas = tuple(puzzle_ideas(brain, position, solution))
    return replace(puzzle, difficulty=difficulty(brain, position, solution), ideas=ideas)


def kind_of(game: Game, solution: Line) -> Kind | None:
    """None for a puzzle that would teach nothing: it has no idea, or is both plain and crowded."""
    ideas = telling_ideas(game.position, solution)
    is_plain = counter_share(game.position, solution) == 1
    if not ideas or (is_plain and game.position.occupied.bit_count() > FEW_STONES):
        return None
    return ideas[0], is_plain


def mine(brain: Brain, puzzles: list[Puzzle], total: int, first_seed: int) -> None:
    """At most one from a game, so that no two look alike: the one of the scarcest kind."""
    known = {canonical(puzzle.game.position) for puzzle in puzzles}
    kinds = Counter(kind_of(puzzle.game, puzzle.solution) for puzzle in puzzles)
    seeds = count(first_seed)
    with tqdm(total=total, initial=len(puzzles), mininterval=5) as progress:
        while len(puzzles) < total:
            found = candidates(brain, Random(next(seeds)))
            fresh = [(g, turn) for g, turn in found if canonical(g.position) not in known]
            offers = [(kind, g, turn) for g, turn in fresh if (kind := kind_of(g, turn))]
            plain = sum(number for kind, number in kinds.items() if kind and kind[1])
            if plain < PLAIN_SHARE * len(puzzles):
                offers = [offer for offer in offers if offer[0][1]]
            for kind, game, solution in sorted(offers, key=lambda offer: kinds[offer[0]]):
                if is_quick_puzzle(brain, game.position, solution):
                    names = tuple(action_names(game.actions)), tuple(action_names(solution))
                    puzzles.append(rated(brain, Puzzle(game.side, *names)))
                    known.add(canonical(game.position))
                    kinds[kind] += 1
                    progress.update()
                    if len(puzzles) % SAVE_EVERY == 0:
                        save(puzzles)
                    break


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
