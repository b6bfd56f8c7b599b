"""Lessons done, puzzles solved, the daily streak and the ladder."""

from dataclasses import dataclass, field, replace
from datetime import date

from game.levels import LEVELS
from game.rules.cells import board_cells
from game.storage.document import Contents

MAX_STARS = 3


def stars_for(level: int, margin: int) -> int:
    """By version 1.0's rule: a win, and one more for each tenth of the board it was by."""
    return (
        0
        if margin <= 0
        else min(MAX_STARS, 1 + 10 * margin // len(board_cells(LEVELS[level].side)))
    )


@dataclass(frozen=True)
class Progress(Contents):
    lessons: list[str] = field(default_factory=list)
    puzzles: list[str] = field(default_factory=list)
    daily_day: int = 0  # the date, as an ordinal, of the last daily puzzle solved
    streak: int = 0
    broken_streak: tuple[int, int] = (0, 0)  # the one before: its last day, and its length
    ladder: dict[str, int] = field(default_factory=dict)  # a level's best winning margin
    stars: dict[str, int] = field(default_factory=dict)  # by level, once it has been won by goals

    def is_valid(self) -> bool:
        return all(0 <= count <= MAX_STARS for count in self.stars.values())

    def streak_on(self, day: date) -> int:
        """A streak lasts until a whole day is missed. A wrongly set date does not end it."""
        today = day.toordinal()
        if today == self.daily_day + 1 or self.is_daily_solved(day):
            return self.streak
        last_day, length = self.broken_streak
        return length + self.streak if 0 <= today - last_day <= self.streak + 1 else 0

    def is_daily_solved(self, day: date) -> bool:
        """A streak may run a day ahead, as after a journey west; any further is a wrong date."""
        return 0 <= self.daily_day - day.toordinal() < min(self.streak, 2)

    def with_daily_solved(self, day: date) -> "Progress":
        """`day` is the puzzle's own, which may be over by the time that it is solved."""
        if self.is_daily_solved(day):
            return self
        streak = self.streak_on(day)
        broken = self.broken_streak if streak == self.streak else (0, 0)
        return replace(
            self,
            daily_day=day.toordinal(),
            streak=streak + 1,
            broken_streak=broken if streak else (self.daily_day, self.streak),
        )

    def best_margin(self, level: int) -> int:
        return self.ladder.get(str(level), 0)

    def is_unlocked(self, level: int) -> bool:
        return level == 1 or self.best_margin(level - 1) > 0

    def stars_at(self, level: int) -> int:
        return self.stars.get(str(level), stars_for(level, self.best_margin(level)))

    def with_ladder_win(self, level: int, margin: float, stars: int) -> "Progress":
        best = max(1, int(margin), self.best_margin(level))
        return replace(
            self,
            ladder={**self.ladder, str(level): best},
            stars={**self.stars, str(level): max(stars, self.stars_at(level))},
        )
