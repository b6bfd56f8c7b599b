"""A game: its actions from the first stone, and how it ended."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from game.rules.cells import DEFAULT_SIDE, PASS, Action, board_cells
from game.rules.position import Colour, IllegalActionError, Position, Refusal, Why, leader

Line = tuple[Action, ...]


class Ending(Enum):
    COUNT = "count"
    RESIGN = "resign"
    TIME = "time"
    AGREEMENT = "agreement"
    FORFEIT = "forfeit"  # the loser left an online match


@dataclass(frozen=True, slots=True)
class Result:
    winner: Colour | None
    ending: Ending
    margin: int = 0

    def __str__(self) -> str:
        if self.winner is None:
            return "Draw"
        how = self.margin if self.ending is Ending.COUNT else self.ending.value.title()
        return f"{self.winner.name[0]}+{how}"


class Turn(NamedTuple):
    start: int  # how many actions came before it
    before: Position
    actions: Line

    @property
    def end(self) -> int:
        return self.start + len(self.actions)


@dataclass(frozen=True, slots=True)
class Game:
    actions: Line
    position: Position
    result: Result | None = None

    @classmethod
    def from_actions(cls, side: int = DEFAULT_SIDE, actions: Iterable[Action] = ()) -> "Game":
        board_cells(side)  # refuses a side that does not exist
        game = cls((), Position(side))
        for action in actions:
            game = game.play(action)
        return game

    @property
    def side(self) -> int:
        return self.position.side

    def play(self, action: Action) -> "Game":
        if self.result:
            raise IllegalActionError(Refusal(Why.GAME_OVER, action))
        position, result = self.position.play(action), None
        if position.is_over:
            lead = position.lead(Colour.BLACK)
            result = Result(leader(lead), Ending.COUNT, abs(lead))
        return Game((*self.actions, action), position, result)

    def with_forced_passes(self) -> "Game":
        game = self
        while not game.result and game.position.must_pass:
            game = game.play(PASS)
        return game

    def ended(self, winner: Colour | None, ending: Ending) -> "Game":
        """The game, stopped before its count. A game that has a result keeps it."""
        return self if self.result else Game(self.actions, self.position, Result(winner, ending))

    def up_to(self, count: int) -> "Game":
        return Game.from_actions(self.side, self.actions[:count])

    def positions(self) -> list[Position]:
        """The position before each action, and the last one."""
        positions = [Position(self.side)]
        for action in self.actions:
            positions.append(positions[-1].after_legal(action))
        return positions

    def turns(self) -> tuple[Turn, ...]:
        """The last may be unfinished."""
        return _turns(self)

    def last_decision(self, colours: Collection[Colour]) -> int | None:
        """Where the latest turn of these colours began, leaving out forced passes."""
        for turn in reversed(self.turns()):
            if turn.before.mover in colours and not turn.before.must_pass:
                return turn.start
        return None


@lru_cache(maxsize=16)
def _turns(game: Game) -> tuple[Turn, ...]:
    turns: list[Turn] = []
    for index, (before, action) in enumerate(zip(game.positions(), game.actions, strict=False)):
        if before.is_mid_turn:
            turns[-1] = turns[-1]._replace(actions=(*turns[-1].actions, action))
        else:
            turns.append(Turn(index, before, (action,)))
    return tuple(turns)
