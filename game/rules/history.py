"""A game: its start, its actions, and how it ended."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from game.rules.bitboard import growth_cells
from game.rules.cells import DEFAULT_SIDE, PASS, Action
from game.rules.position import (
    Colour,
    IllegalActionError,
    Position,
    Refusal,
    Why,
    checked_action,
    leader,
)
from game.rules.start import Start

Line = tuple[Action, ...]


def after_line(position: Position, line: Iterable[Action]) -> Position:
    for action in line:
        position = position.play(action)
    return position


def first_turn(position: Position, line: Line) -> Line:
    """The start of a line, as far as the mover's turn goes."""
    return line[: 2 if line and position.play(line[0]).is_mid_turn else 1]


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
    margin: float = 0

    def __str__(self) -> str:
        if self.winner is None:
            return "Draw"
        how = f"{self.margin:g}" if self.ending is Ending.COUNT else self.ending.value.title()
        return f"{self.winner.name[0]}+{how}"


class Turn(NamedTuple):
    start: int  # how many actions came before it
    before: Position
    actions: Line

    @property
    def end(self) -> int:
        return self.start + len(self.actions)


class LastTurn(NamedTuple):
    colour: Colour
    actions: Line  # empty before the first turn
    was_forced: bool = False  # a pass with no legal cell


@dataclass(frozen=True, slots=True)
class Game:
    actions: Line
    position: Position
    result: Result | None = None
    start: Start = field(default_factory=Start)

    def __post_init__(self) -> None:
        if self.start.side != self.position.side:  # built with no start: the empty board is meant
            object.__setattr__(self, "start", Start(self.position.side, self.position.komi))

    @classmethod
    def from_actions(cls, side: int = DEFAULT_SIDE, actions: Iterable[Action] = ()) -> "Game":
        return cls.from_start(Start(side), actions)

    @classmethod
    def from_start(cls, start: Start, actions: Iterable[Action] = ()) -> "Game":
        game = cls((), start.position, None, start)
        for action in actions:
            game = game.play(action)
        return game

    @property
    def side(self) -> int:
        return self.position.side

    def play(self, action: Action | None) -> "Game":
        action = checked_action(action)
        if self.result:
            raise IllegalActionError(Refusal(Why.GAME_OVER, action))
        position, result = self.position.play(action), None
        if position.is_over:
            lead = position.lead(Colour.BLACK)
            result = Result(leader(lead), Ending.COUNT, abs(lead))
        return Game((*self.actions, action), position, result, self.start)

    def with_forced_passes(self) -> "Game":
        game = self
        while not game.result and game.position.must_pass:
            game = game.play(PASS)
        return game

    def ended(self, winner: Colour | None, ending: Ending) -> "Game":
        """The game, stopped before its count. A game that has a result keeps it."""
        result = Result(winner and Colour(winner), Ending(ending))
        return self if self.result else replace(self, result=result)

    def up_to(self, count: int) -> "Game":
        return self.along(self.actions[:count])

    def along(self, line: Iterable[Action]) -> "Game":
        """Another line of play from the same start."""
        return Game.from_start(self.start, line)

    def positions(self) -> list[Position]:
        """The position before each action, and the last one."""
        positions = [self.start.position]
        for action in self.actions:
            positions.append(positions[-1].after_legal(action))
        return positions

    def turns(self) -> tuple[Turn, ...]:
        """The last may be unfinished."""
        return _turns(self)

    def last_turn(self) -> LastTurn:
        """The last whole one. It is read off the board, since `turns` replays the game."""
        position = self.position
        finished = self.actions[:-1] if position.is_mid_turn else self.actions
        colour = position.mover.other
        stones = position.stones(colour)
        if finished and finished[-1] == PASS:
            empty_then = position.empty | position.is_mid_turn << self.actions[-1]
            return LastTurn(colour, (PASS,), not growth_cells(empty_then, stones))
        return LastTurn(colour, tuple(cell for cell in finished[-2:] if stones >> cell & 1))

    def last_decision(self, colours: Collection[Colour]) -> int | None:
        """Where the latest turn of these colours began, leaving out forced passes."""
        colours = set(map(Colour, colours))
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
