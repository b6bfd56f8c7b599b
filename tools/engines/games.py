"""Engine games for the other tools to study."""

from collections.abc import Iterator
from random import Random

from game.ai.brain import Brain
from game.ai.player import choose_action
from game.levels import Level
from game.rules import Game, Position, Start
from game.rules.cells import Cells, images_of


def engine_game(
    brain: Brain, level: Level, opening: Game, random: Random
) -> tuple[Game, list[float]]:
    """The game, and the mover's win chance as the engine saw it at each action that it chose."""
    game, chances = opening, []
    brain.prepare(game.side, afresh=True)
    while not game.result:
        decision = choose_action(brain, game.position, level, random)
        game = game.play(decision.action)
        chances.append(decision.win)
    return game, chances


def turns_from(position: Position) -> Iterator[tuple[tuple[int, ...], Position]]:
    """Each distinct whole turn, and the position before its last action."""
    seen = set()
    for first in position.legal_actions:
        after = position.play(first)
        turns = (
            [((first, second), after) for second in after.legal_actions]
            if after.is_mid_turn
            else [((first,), position)]
        )
        for actions, before in turns:
            if frozenset(actions) not in seen:
                seen.add(frozenset(actions))
                yield actions, before


def canonical(position: Position) -> tuple[Cells, ...]:
    """The same for positions that differ only by a symmetry, or by swapping the colours."""
    mover = position.mover
    return min(images_of(position.side, position.stones(mover), position.stones(mover.other)))


def random_opening(side: int, stones: int, random: Random, komi: float = 0) -> Game:
    game = Game.from_start(Start(side, komi))
    for _stone in range(stones):
        game = game.play(random.choice(game.position.legal_actions))
    return game
