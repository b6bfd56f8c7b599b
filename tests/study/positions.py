"""A small ending with one winning turn, for the tests of hints and reviews."""

from game.rules import Colour, Ending, parse_action
from tests.helpers import game_of

BEFORE = "b4 c6 e7 c2 e3 c3 e4 b1 f7 f6 c4 d5 b3 c5 e6 a1 a3 d3 a4 f5 e5 d2 e2 a2"
WINNING = "g6 g5"  # White wins by 2
DRAWING = "d1 g6"
LOSING = "c1 d7"  # by 4
ENDING = game_of(BEFORE, 4)
THROWN = game_of(f"{BEFORE} {LOSING}", 4).ended(Colour.BLACK, Ending.RESIGN)


def actions_of(names):
    return tuple(parse_action(name, 4) for name in names.split())
