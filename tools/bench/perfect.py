"""The top level against perfect play on side 3, where it should never lose."""

import argparse
from random import Random

from game.ai import book
from game.ai.brain import Brain
from game.ai.graph import outcome
from game.ai.player import choose_action
from game.levels import LEVELS, Level
from game.rules import Colour, Game, Position
from game.rules.cells import Action, action_names
from tools.engines.prover import exact_margin

_ENOUGH_NODES = 10**9


def perfect_action(position: Position, random: Random) -> Action:
    """Any of the best, so that the games go everywhere."""
    if position.is_setup:
        margins = book.margins(position)
    else:
        margins = {action: _margin_after(position, action) for action in position.legal_actions}
    best = max(margins.values())
    return random.choice([action for action, margin in margins.items() if margin == best])


def _margin_after(position: Position, action: Action) -> int:
    after = position.play(action)
    margin = exact_margin(after, 0, _ENOUGH_NODES)
    return margin if after.mover is position.mover else -margin


def play(brain: Brain, level: Level, seconds: float | None, colour: Colour, seed: int) -> Game:
    game, random = Game.from_actions(book.BOOK_SIDE), Random(seed)
    brain.prepare(game.side, afresh=True)
    while not game.result:
        if game.position.mover is colour:
            game = game.play(choose_action(brain, game.position, level, random, seconds).action)
        else:
            game = game.play(perfect_action(game.position, random))
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.3)
    parser.add_argument("--visits", type=int, help="instead of seconds, for a repeatable count")
    args = parser.parse_args()
    brain, level = Brain(), LEVELS[8]._replace(visits=args.visits)
    points = []
    for seed in range(args.games):
        colour = list(Colour)[seed % 2]
        game = play(brain, level, None if args.visits else args.seconds, colour, seed)
        points.append(outcome(game.position.lead(colour)))
        if not points[-1]:
            print(f"lost as {colour.value}:", *action_names(game.actions))
    print(f"won {points.count(1)}, drew {points.count(0.5)}, lost {points.count(0)}")


if __name__ == "__main__":
    main()
