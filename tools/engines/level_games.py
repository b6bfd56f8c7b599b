"""Seeded games between two of the levels, for the tools that fit and measure the analysis."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from game.ai.brain import Brain
from game.ai.budget import Budget
from game.ai.player import choose_action
from game.coach.findings import Judgement
from game.coach.looks import Looks
from game.coach.turn_losses import judge_turn
from game.levels import LEVELS
from game.record import parse_record
from game.rules import Colour, Game

Pairing = dict[Colour, int]

SIDES = (6, 4, 6, 5)  # half of the games are on the usual board
OUTLOOK_LEVELS = (2, 3, 4, 5)  # whose games the outlook is fitted to, and measured on
_VERSION_1_0_GAMES = Path(__file__).with_name("version_1_0_games.txt")


def level_games(
    brain: Brain, levels: tuple[int, int], sides: Sequence[int], count: int, seed: int
) -> Iterator[tuple[Game, Pairing]]:
    """The two levels take Black in turn, and every second game moves to the next board."""
    random = Random(f"{seed} {levels}")
    for index in range(count):
        black, white = reversed(levels) if index % 2 else levels
        pairing = {Colour.BLACK: black, Colour.WHITE: white}
        game = Game.from_actions(sides[index // 2 % len(sides)])
        brain.prepare(game.side, afresh=True)
        while not game.result:
            level = LEVELS[pairing[game.position.mover]]
            game = game.play(choose_action(brain, game.position, level, random).action)
        yield game, pairing


def version_1_0_games(*, for_fitting: bool) -> list[Game]:
    """Half of 400 games between equal levels 2 to 5 of version 1.0, on side 6.

    Like people, and unlike today's levels, those players do not see what today's network sees.
    """
    lines = _VERSION_1_0_GAMES.read_bytes().splitlines()
    half = len(lines) // 2
    return [parse_record(line).game for line in (lines[:half] if for_fitting else lines[half:])]


def quickly_judged(brain: Brain, game: Game) -> list[Judgement]:
    """With a quarter of the review's visits, so that there can be many games."""
    looks = Looks(brain.network, Budget(visits=48))
    return [judge_turn(looks, turn.before, turn.actions) for turn in game.turns()]
