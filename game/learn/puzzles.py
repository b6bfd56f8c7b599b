"""The puzzles, from `assets/puzzles.jsonl`, and a try at one."""

import hashlib
import json
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property

from game import ASSETS
from game.ai.process.jobs import PerfectLine
from game.ai.process.worker import Ticket, Worker
from game.rules import PASS, Game, parse_action
from game.rules.cells import Action
from game.rules.history import Line
from game.rules.ideas import Idea
from game.storage.document import Document
from game.storage.progress import Progress
from game.words.i18n import _
from game.words.phrases import actions_text, colour_name, result_text

PUZZLES_FILE = ASSETS / "puzzles.jsonl"
_DAILY_STRIDE = 7919  # a prime, so the days visit every puzzle before any comes round again
_REFUTATION_SECONDS = 0.55  # for each stone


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
        return hashlib.sha256(f"{self.side} {' '.join(self.action_names)}".encode()).hexdigest()[
            :10
        ]

    @cached_property
    def game(self) -> Game:
        return Game.from_actions(self.side, self._parsed(self.action_names))

    @property
    def solution(self) -> Line:
        return self._parsed(self.solution_names)

    def _parsed(self, names: tuple[str, ...]) -> Line:
        actions = (parse_action(name, self.side) for name in names)
        return tuple(-1 if action is None else action for action in actions)


@cache
def load_puzzles() -> tuple[Puzzle, ...]:
    """From obvious to hard."""
    rows = map(json.loads, PUZZLES_FILE.read_text(encoding="utf-8").splitlines())
    return tuple(
        Puzzle(
            row["size"],
            tuple(row["actions"]),
            tuple(row["solution"]),
            row["difficulty"],
            tuple(map(Idea, row.get("ideas", ()))),
        )
        for row in rows
    )


def daily_number(day: date) -> int:
    return day.toordinal() * _DAILY_STRIDE % len(load_puzzles())


def record_solved(progress: Document[Progress], number: int, today: date) -> None:
    known = progress.latest()
    solved = list(dict.fromkeys([*known.puzzles, load_puzzles()[number].id]))
    if number == daily_number(today) and known.daily_day < today.toordinal():
        known = replace(known, daily_day=today.toordinal(), streak=known.streak_on(today) + 1)
    progress.update(puzzles=solved, daily_day=known.daily_day, streak=known.streak)


class Attempt:
    """After a whole turn, right or wrong, best play goes on to the end to show why."""

    def __init__(self, puzzle: Puzzle, worker: Worker) -> None:
        self.puzzle, self._worker, self.game = puzzle, worker, puzzle.game
        self.is_right: bool | None = None
        self._line: Ticket[Line] | None = None
        self._turn_end, self._moved_at = 0, 0.0

    def play(self, action: Action, now: float) -> None:
        """Raises `IllegalActionError`."""
        self.game = self.game.play(action)
        if not self.game.position.is_mid_turn:
            self.is_right = set(self.game.actions[len(self.puzzle.game.actions) :]) == set(
                self.puzzle.solution
            )
            self._turn_end, self._moved_at = len(self.game.actions), now + _REFUTATION_SECONDS
            self._line = self._worker.submit(PerfectLine(self.game.position))

    @property
    def is_working(self) -> bool:
        return bool(self._line and self._line.answer is None and not self._line.has_failed)

    def poll(self, now: float) -> None:
        line = self._line.answer if self._line else None
        if line and not self.game.result and now - self._moved_at >= _REFUTATION_SECONDS:
            self.game, self._moved_at = (
                self.game.play(line[len(self.game.actions) - self._turn_end]),
                now,
            )

    def close(self) -> None:
        if self._line:
            self._line.cancel()

    def verdict(self) -> str:
        if self.is_right is None:
            return ""
        opening = (
            _("Yes! That is the only turn that wins.") if self.is_right else _("Not that one.")
        )
        if not self._line or self._line.answer is None:
            return opening
        ending = self.game.along(self.game.actions[: self._turn_end] + self._line.answer)
        replies = [turn for turn in ending.turns() if turn.start >= self._turn_end]
        sentences = [opening]
        if replies and not self.is_right:
            name, turn = (
                colour_name(replies[0].before.mover),
                actions_text(replies[0].actions, " + "),
            )
            is_pass = replies[0].actions == (PASS,)
            answer = _("{name} passes.") if is_pass else _("{name} answers {turn}.")
            sentences.append(answer.format(name=name, turn=turn))
        if ending.result:
            sentences.append(
                _("With best play: {result}.").format(result=result_text(ending.result))
            )
        return " ".join(sentences)
