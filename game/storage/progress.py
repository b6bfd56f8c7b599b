"""Lessons done, puzzles solved, the daily streak and the ladder."""

from dataclasses import dataclass, field
from datetime import date

from game.levels import LEVELS
from game.rules.cells import board_cells
from game.storage.document import Contents


def stars_for(level: int, margin: int) -> int:
    """One star for a win, and one more for each tenth of the board that it was won by."""
    return 0 if margin <= 0 else min(3, 1 + 10 * margin // len(board_cells(LEVELS[level].side)))


@dataclass(frozen=True)
class Progress(Contents):
    lessons: list[str] = field(default_factory=list)
    puzzles: list[str] = field(default_factory=list)
    daily_day: int = 0  # the date, as an ordinal, of the last daily puzzle solved
    streak: int = 0
    ladder: dict[str, int] = field(default_factory=dict)  # a level's best winning margin

    def is_valid(self) -> bool:
        return all(isinstance(name, str) for name in (*self.lessons, *self.puzzles)) and all(
            type(margin) is int for margin in self.ladder.values()
        )

    def streak_on(self, day: date) -> int:
        """The streak is alive until a whole day is missed."""
        return self.streak if day.toordinal() - self.daily_day <= 1 else 0

    def best_margin(self, level: int) -> int:
        return self.ladder.get(str(level), 0)

    def is_unlocked(self, level: int) -> bool:
        return level == 1 or self.best_margin(level - 1) > 0
