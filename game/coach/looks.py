"""One look at a position, the same whoever asks and whatever was asked before.

That is why the coach and the review agree, and why a position has one value.
"""

from functools import lru_cache
from typing import NamedTuple

from game.ai.brain import Brain
from game.ai.budget import Budget, KeepGoing, always
from game.ai.network import Network
from game.coach.analysis import best_turn, evaluation_of, exact_action
from game.coach.findings import Evaluation, Hint
from game.coach.forecast import searched_shares
from game.coach.hints import praise_for
from game.rules import Colour, Position
from game.rules.cells import Cell
from game.rules.history import Line, after_line

THOROUGH = Budget(visits=192)
_BRIEF = Budget(visits=48)  # for the owners, and for a turn that only carries a line on
_PLAYING_OUT = Budget(visits=16)
_PLAYING_OUT_NODES = 2000


class _Look(NamedTuple):
    best: Line
    evaluation: Evaluation  # the mover's


class Looks(NamedTuple):
    network: Network
    budget: Budget = THOROUGH
    keep_going: KeepGoing = always  # once it fails, the answers are hasty and only to be dropped

    def best(self, position: Position) -> Line:
        return self._at(position, self.budget).best

    def evaluation(self, position: Position, colour: Colour) -> Evaluation:
        evaluation = self._at(position, self.budget).evaluation
        return evaluation if position.mover is colour else evaluation.for_other()

    def lead_after(self, position: Position, turn: Line) -> float:
        """For the turn's player."""
        return self.evaluation(after_line(position, turn), position.mover).lead

    def line(self, position: Position, length: int) -> Line:
        """Best play, for so many actions or to the end."""
        line = self.best(position)
        while len(line) < length and not (later := after_line(position, line)).is_over:
            line += self._at(later, _BRIEF).best
        return line[:length]

    def shares(self, position: Position, colour: Colour) -> dict[Cell, float]:
        """For each empty cell, from 1 (it will score for this colour) to -1."""
        return _shares(self.network, position, colour)

    def praise(self, position: Position, turn: Line) -> Hint | None:
        return _praise(self.network, position, turn)

    def ending(self, position: Position) -> Line:
        """One way for the game to end."""
        brain, line = Brain(self.network), []
        while not position.is_over and self.keep_going():
            exact = exact_action(brain, position, _PLAYING_OUT_NODES, always)
            line.append((exact or brain.decide(position, _PLAYING_OUT)).action)
            position = position.play(line[-1])
        return tuple(line)

    def _at(self, position: Position, budget: Budget) -> _Look:
        return _look(self.network, position, budget if self.keep_going() else Budget(visits=1))


@lru_cache(maxsize=4096)
def _look(network: Network, position: Position, budget: Budget) -> _Look:
    brain = Brain(network)
    turn = best_turn(brain, position, budget)
    return _Look(turn.actions, evaluation_of(brain, position, turn))


@lru_cache(maxsize=256)
def _shares(network: Network, position: Position, colour: Colour) -> dict[Cell, float]:
    return searched_shares(Brain(network), position, colour, _BRIEF)


@lru_cache(maxsize=1024)
def _praise(network: Network, position: Position, turn: Line) -> Hint | None:
    return praise_for(Brain(network), position, turn)
