"""Game clocks with an increment. The time is always passed in, in seconds."""

import re
from dataclasses import dataclass

from game.rules.history import Game
from game.rules.position import Colour

MAX_SECONDS = 180 * 60
MAX_INCREMENT = 180


@dataclass(frozen=True, slots=True)
class TimeControl:
    seconds: int
    increment: int

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        """From ``MIN+SEC``, such as ``10+5``; the minutes may have a fraction."""
        found = re.fullmatch(r"\s*(\d{0,4}\.?\d{1,9})\s*(?:\+\s*(\d{1,4})\s*)?", text)
        if found:
            control = cls(round(float(found[1]) * 60), int(found[2] or 0))
            if 0 < control.seconds <= MAX_SECONDS and control.increment <= MAX_INCREMENT:
                return control
        raise ValueError(
            f"a clock is MIN+SEC, such as 10+5, with at most 180 of each, not {text[:20]!r}"
        )

    def __str__(self) -> str:
        return f"{self.seconds / 60:g}+{self.increment}"


@dataclass(frozen=True, slots=True)
class Clock:
    control: TimeControl
    black: float
    white: float
    running: Colour | None = None
    since: float = 0.0

    @classmethod
    def from_control(cls, control: TimeControl) -> "Clock":
        return cls(control, control.seconds, control.seconds)

    def remaining(self, colour: Colour, now: float) -> float:
        banked = self.black if colour is Colour.BLACK else self.white
        return max(0.0, banked - max(0.0, now - self.since)) if colour is self.running else banked

    def flagged(self, now: float) -> Colour | None:
        return self.running if self.running and not self.remaining(self.running, now) else None

    def stopped(self, now: float) -> "Clock":
        return Clock(self.control, *self.times(now))

    def times(self, now: float) -> tuple[float, float]:
        return self.remaining(Colour.BLACK, now), self.remaining(Colour.WHITE, now)

    def following(self, game: Game, now: float) -> "Clock":
        """Running for the game's mover. It starts with the first stone, and stops at the end."""
        running = game.position.mover if game.actions and not game.result else None
        return Clock(self.control, *self.times(now), running, now)

    def after_action(self, mover: Colour, game: Game, now: float) -> "Clock":
        """The clock once `mover` has acted, giving `game`. A finished turn earns the increment."""
        black, white = self.times(now)
        bonus = 0 if game.position.is_mid_turn else self.control.increment
        times = (black + bonus, white) if mover is Colour.BLACK else (black, white + bonus)
        return Clock(self.control, *times).following(game, now)
