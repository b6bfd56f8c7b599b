"""The puzzles, from `assets/puzzles.jsonl`."""

import hashlib
import json
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, cached_property

from game import ASSETS
from game.coach.answer_checks import ListedAnswers
from game.coach.attempt import Problem
from game.rules import Game
from game.rules.cells import parse_line
from game.rules.history import Line
from game.tactics.ideas import Idea
from game.words.i18n import N_, _

PUZZLES_FILE = ASSETS / "puzzles.jsonl"
_ID_LENGTH = 10
_GRADES = (N_("Gentle"), N_("Easy"), N_("Tricky"), N_("Hard"))


@dataclass(frozen=True)
class Puzzle:
    side: int
    action_names: tuple[str, ...]
    solution_names: tuple[str, ...]
    difficulty: int = 0  # on the scale of the player's puzzle rating
    ideas: tuple[Idea, ...] = ()  # the most telling first

    @cached_property
    def id(self) -> str:
        """From the position alone, so progress outlasts any reordering."""
        text = f"{self.side} {' '.join(self.action_names)}"
        return hashlib.sha256(text.encode()).hexdigest()[:_ID_LENGTH]

    @cached_property
    def game(self) -> Game:
        return Game.from_actions(self.side, parse_line(self.action_names, self.side))

    @property
    def solution(self) -> Line:
        return parse_line(self.solution_names, self.side)

    @property
    def problem(self) -> Problem:
        last = self.game.turns()[-1].actions
        return Problem(self.game.position, (self.solution,), ListedAnswers(is_exact=True), last)


@cache
def load_puzzles() -> tuple[Puzzle, ...]:
    """From obvious to hard. A puzzle's game is only replayed when it is asked for."""
    rows = map(json.loads, PUZZLES_FILE.read_text(encoding="utf-8").splitlines())
    return tuple(
        Puzzle(
            row["size"],
            tuple(row["actions"]),
            tuple(row["solution"]),
            row["difficulty"],
            tuple(map(Idea, row["ideas"])),
        )
        for row in rows
    )


def grade_text(puzzle: Puzzle) -> str:
    """A word for each quarter of the puzzles."""
    puzzles = load_puzzles()
    easier = bisect_left(puzzles, puzzle.difficulty, key=lambda other: other.difficulty)
    return _(_GRADES[len(_GRADES) * easier // len(puzzles)])
