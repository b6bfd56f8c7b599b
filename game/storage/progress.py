"""Lessons done, puzzles solved, the daily streak and the ladder."""

from dataclasses import dataclass, field, replace
from datetime import date

from game.levels import LEVELS
from game.rules.cells import board_cells
from game.storage.document import Contents

MAX_STARS = 3


def stars_for(level: int, margin: int) -> int:
    """By the first release's rule: a win, and one more for each tenth of the board it was by."""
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
    ladder: dict[str, int] = field(default_factory=dict)  # a level's best winning margin
    stars: dict[str, int] = field(default_factory=dict)  # by level, once it has been won by goals

    def is_valid(self) -> bool:
        return all(0 <= count <= MAX_STARS for count in self.stars.values())

    def streak_on(self, day: date) -> int:
        """The streak is alive until a whole day is missed."""
        return self.streak if day.toordinal() - self.daily_day <= 1 else 0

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
