"""What engine games show: who wins, how long they last, and whether the win chance is honest."""

import argparse
from collections import Counter
from random import Random
from statistics import mean

from game.ai.brain import Brain
from game.ai.budget import Budget
from game.levels import LEVELS
from game.rules import PASS, Colour, Game, Position, action_name
from game.rules.cells import symmetries
from tools.bench.arena import random_opening
from tools.bench.games import engine_game


def first_stones(brain: Brain, visits: int) -> list[tuple[float, str]]:
    """Black's win chance after each first stone that is not a mirror or turn of another."""
    chances = []
    for cell in sorted(
        {min(image[c] for image in symmetries(6)) for c in Position().legal_actions}
    ):
        brain.prepare(6, afresh=True)
        chances.append(
            (1 - brain.decide(Position().play(cell), Budget(visits)).win, action_name(cell))
        )
    return sorted(chances, reverse=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--visits", type=int, default=100)
    parser.add_argument("--opening", type=int, default=0, help="random stones to begin with")
    args = parser.parse_args()
    brain, random, level = Brain(), Random(1), LEVELS[8]._replace(visits=args.visits)
    games: list[Game] = []
    bands: dict[int, list[tuple[float, float]]] = {}
    for _game in range(args.games):
        game, chances = engine_game(brain, level, random_opening(6, args.opening, random), random)
        games.append(game)
        for turn in game.turns():
            if turn.start >= args.opening:
                lead, chance = (
                    game.position.lead(turn.before.mover),
                    chances[turn.start - args.opening],
                )
                points = 0.5 if lead == 0 else float(lead > 0)
                shown = (chance, points) if chance >= 0.5 else (1 - chance, 1 - points)
                bands.setdefault(round(shown[0] * 10), []).append(shown)
    winners = Counter(game.result.winner for game in games if game.result)
    print(f"{len(games)} games, {len({game.actions for game in games})} distinct")
    print(f"Black {winners[Colour.BLACK]}, White {winners[Colour.WHITE]}, drawn {winners[None]}")
    print(f"{mean(sum(a != PASS for a in game.actions) for game in games):.1f} stones on average")
    for band, pairs in sorted(bands.items()):
        shown_mean, won = (mean(column) for column in zip(*pairs, strict=True))
        print(
            f"about {10 * band}%: shown {shown_mean:.1%}, won {won:.1%} of {len(pairs)} positions"
        )
    print(
        "first stones:", ", ".join(f"{name} {win:.0%}" for win, name in first_stones(brain, 3000))
    )


if __name__ == "__main__":
    main()
