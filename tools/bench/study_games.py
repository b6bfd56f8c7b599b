"""What engine games show: how long they last, whether the search's win chance is honest, and
which first stones are best."""

import argparse
from collections import defaultdict
from random import Random
from statistics import mean

from game.ai.brain import Brain
from game.ai.budget import Budget
from game.ai.graph import outcome
from game.levels import EVEN_KOMI, LEVELS
from game.rules import Game, Position, action_name
from game.rules.cells import symmetries
from game.rules.start import Start
from tools.engines.games import engine_game
from tools.training.matches import quick_network

KOMI_SHIFTS = (0, -1, 1, -2, 2)  # from the even head start, so that the chances vary
FIRST_STONE_VISITS = 2000


def first_stones(brain: Brain) -> list[tuple[float, str]]:
    """Black's expected margin after each first stone that is not a mirror or turn of another."""
    empty, margins = Position(komi=EVEN_KOMI[6]), []
    for cell in sorted({min(image[c] for image in symmetries(6)) for c in empty.legal_actions}):
        brain.prepare(6, afresh=True)
        reply = brain.decide(empty.play(cell), Budget(FIRST_STONE_VISITS))
        margins.append((empty.komi - reply.lead, action_name(cell)))
    return sorted(margins, reverse=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--visits", type=int, default=64)
    args = parser.parse_args()
    brain, level = Brain(quick_network()), LEVELS[8]._replace(visits=args.visits)
    random, stones = Random(1), []
    bands: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for index in range(args.games):
        start = Start(komi=EVEN_KOMI[6] + KOMI_SHIFTS[index % len(KOMI_SHIFTS)])
        game, chances = engine_game(brain, level, Game.from_start(start), random)
        stones.append(game.position.occupied.bit_count())
        for turn in game.turns():
            chance, points = chances[turn.start], outcome(game.position.lead(turn.before.mover))
            if chance < 0.5:
                chance, points = 1 - chance, 1 - points
            bands[round(10 * chance)].append((chance, points))
    print(f"{mean(stones):.1f} stones on average")
    for _band, pairs in sorted(bands.items()):
        expected, won = (mean(column) for column in zip(*pairs, strict=True))
        print(f"expected {expected:.1%}, won {won:.1%} of {len(pairs)} positions")
    print("first stones:", ", ".join(f"{name} {lead:+.1f}" for lead, name in first_stones(brain)))


if __name__ == "__main__":
    main()
