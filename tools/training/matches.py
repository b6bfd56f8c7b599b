"""Seeded games within one process. At fixed visits no clock affects them."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from game.ai.brain import WEIGHTS, Brain
from game.ai.network import Network
from game.ai.player import choose_action
from game.levels import TOP_LEVEL_VISITS, Level, level_at
from game.rules import Colour, Position
from tools.training.kernel import QuickNetwork


class Contestant(NamedTuple):
    brain: Brain
    level: Level


def quick_network(path: Path = WEIGHTS) -> Network:
    """The training kernel's, which is several times quicker, where there is a C compiler."""
    if not shutil.which("cc"):
        return Network.from_file(path)
    with np.load(path, allow_pickle=False) as weights:
        return QuickNetwork(dict(weights))


def counted_level(level: float) -> Level:
    """With visits in place of the top level's time."""
    found = level_at(level)
    return found._replace(visits=found.visits or TOP_LEVEL_VISITS)


def play_out(black: Contestant, white: Contestant, position: Position, random: Random) -> Position:
    players = {Colour.BLACK: black, Colour.WHITE: white}
    for player in players.values():
        player.brain.prepare(position.side, afresh=True)
    while not position.is_over:
        brain, level = players[position.mover]
        position = position.play(choose_action(brain, position, level, random).action)
    return position


def paired_leads(
    first: Contestant, second: Contestant, opening: Position, random: Random
) -> Iterator[float]:
    """The first contestant's final lead as Black, and then as White."""
    yield play_out(first, second, opening, random).lead(Colour.BLACK)
    yield play_out(second, first, opening, random).lead(Colour.WHITE)
