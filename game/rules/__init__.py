"""The rules of Mycelium: immutable, and on the standard library alone."""

from game.rules.cells import PASS, action_name, parse_action
from game.rules.history import Ending, Game, Result
from game.rules.position import Area, Colour, IllegalActionError, Position, Refusal, Why
from game.rules.start import Start

__all__ = [
    "PASS",
    "Area",
    "Colour",
    "Ending",
    "Game",
    "IllegalActionError",
    "Position",
    "Refusal",
    "Result",
    "Start",
    "Why",
    "action_name",
    "parse_action",
]
