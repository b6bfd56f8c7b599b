"""A line of play, shown a stone at a time."""

import math

from game.rules import Position
from game.rules.history import Line, after_line

STONE_SECONDS = 0.6
PAUSE_SECONDS = 1.1  # to take in a turn that matters


class Playback:
    """Plays a line out by the clock, until it is skipped or stepped through by hand."""

    def __init__(self, start: Position, pace: float = 1.0) -> None:
        self._stone_seconds = pace * STONE_SECONDS
        self.start = start
        self.line: Line = ()
        self._count = 0  # of the actions on show
        self._next_at = math.inf
        self._pause_at = 0

    @property
    def shown(self) -> Line:
        return self.line[: self._count]

    @property
    def position(self) -> Position:
        return after_line(self.start, self.shown)

    @property
    def last_turn(self) -> Line:
        """The latest turn, or as much of it as has been shown."""
        return self.shown[self._stop_before(self._count) :]

    @property
    def is_at_end(self) -> bool:
        return self._count == len(self.line)

    @property
    def is_playing(self) -> bool:
        return not self.is_at_end and self._next_at < math.inf

    def play_on(self, line: Line, at: float) -> None:
        """Add to the line, and show it from the time `at`, with a pause after its first turn."""
        known = len(self.line)
        self.line += line
        self._next_at = at
        self._pause_at = self._stop_after(known)

    def place(self, line: Line) -> None:
        """Add to the line, and show it at once."""
        self.line += line
        self.skip()

    def poll(self, now: float) -> None:
        while self.is_playing and now >= self._next_at:
            self._count += 1
            self._next_at += PAUSE_SECONDS if self._count == self._pause_at else self._stone_seconds

    def skip(self) -> None:
        self._count = len(self.line)

    def step(self, *, is_forward: bool) -> None:
        """Moves by one turn, and stops playing."""
        self._count = (self._stop_after if is_forward else self._stop_before)(self._count)
        self._next_at = math.inf

    def _stop_after(self, count: int) -> int:
        return min((stop for stop in self._stops() if stop > count), default=len(self.line))

    def _stop_before(self, count: int) -> int:
        return max((stop for stop in self._stops() if stop < count), default=0)

    def _stops(self) -> list[int]:
        """The count of actions at the end of each turn."""
        stops, position = [], self.start
        for count, action in enumerate(self.line, 1):
            position = position.after_legal(action)
            if not position.is_mid_turn:
                stops.append(count)
        return stops
