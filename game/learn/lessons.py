"""The lessons, from `assets/lessons.json`, and a learner's way through one."""

import json
from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import cache
from typing import Any

from game import ASSETS
from game.rules import PASS, Area, Colour, Position, Refusal
from game.rules.bitboard import spread
from game.rules.cells import Action, Cells, cells_in
from game.rules.diagram import parse_diagram
from game.words.i18n import N_, _

LESSONS_FILE = ASSETS / "lessons.json"
TEXT_FIELDS = ("title", "say", "wrong", "done")


class Task(Enum):
    PLACE = "place"  # any turn of stones
    REACH = "reach"  # a stone on the star, drawn *
    ENCLOSE = "enclose"  # the cells drawn + become Black's area
    SECURE = "secure"  # a turn after which all of Black's areas are safe
    LEAD = "lead"  # a turn after which Black leads by `lead`
    POINT = "point"  # choose one of the cells drawn ?, which are not shown
    PASS = "pass"
    GAME = "game"  # go on to a guided game


class Signs(IntEnum):
    """How many of the signs on areas have been taught. Each includes those before it."""

    NONE = 0
    SAFE = 1
    TALLIES = 2
    ALL = 3


@dataclass(frozen=True)
class Step:
    task: Task
    say: str
    done: str
    signs: Signs
    wrong: str = ""
    position: Position | None = None  # None goes on from the step before
    star: Cells = 0
    target: Cells = 0
    answers: Cells = 0
    subject: Cells = 0  # drawn @: the area there is singled out, whatever becomes of it
    lead: int = 0
    reply: int = 0  # how many stones White then places
    offers_pass: bool = False
    counted: bool = False  # the score is shown
    is_basic: bool = False  # one of the few that a guest needs before a first game


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    steps: tuple[Step, ...]
    covers: tuple[str, ...] = ()  # other lessons that are done with it

    def fresh_step(self, index: int) -> int:
        """That step, or the last one before it that has a board of its own."""
        earlier = enumerate(self.steps[: index + 1])
        return max((number for number, step in earlier if step.position), default=0)

    @property
    def is_game(self) -> bool:
        return self.steps[-1].task is Task.GAME


def _step(fields: dict[str, Any], signs: Signs) -> Step:
    position = Position(fields.pop("side")) if "side" in fields else None
    if "board" in fields:
        position, marked = parse_diagram(" ".join(fields.pop("board")))
        fields |= {
            "star": marked.get("*", 0),
            "target": marked.get("+", 0),
            "answers": marked.get("?", 0),
            "subject": marked.get("@", 0),
        }
        if fields.pop("passed", False):
            position = position.with_pass_before()
    return Step(Task(fields.pop("task")), position=position, signs=signs, **fields)


@cache
def load_lessons() -> tuple[Lesson, ...]:
    lessons = json.loads(LESSONS_FILE.read_text(encoding="utf-8"))
    return tuple(
        Lesson(
            each["id"],
            each["title"],
            tuple(_step(step, Signs[each["signs"]]) for step in each["steps"]),
        )
        for each in lessons
    )


@cache
def basics() -> Lesson:
    """The short way through the rules."""
    lessons = load_lessons()
    steps = tuple(step for each in lessons for step in each.steps if step.is_basic)
    whole = tuple(each.id for each in lessons if all(step.is_basic for step in each.steps))
    return Lesson("basics", N_("Learn to play"), steps, whole)


class LessonRun:
    def __init__(self, lesson: Lesson, index: int = 0) -> None:
        self.lesson = lesson
        self.index = lesson.fresh_step(index)
        self.position = Position()
        self._begin()

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_last(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    @property
    def subject(self) -> Area | None:
        """The area that the step is about: Black's part, if it has been cut."""
        step = self.step
        if step.task is Task.POINT and not self.is_solved:
            return None
        cells = step.subject | (step.target | step.answers if step.counted else 0)
        parts = (area for area in self.position.areas() if area.cells & cells)
        return max(parts, key=lambda area: (area.owner is Colour.BLACK, area.size), default=None)

    def _begin(self) -> None:
        self._start = self.step.position or self.position
        self.is_solved = False
        self.feedback = ""
        self.shown_refusal: Refusal | None = None
        self.retry()

    def advance(self) -> None:
        self.index += 1
        self._begin()

    def retry(self) -> None:
        self.position = self._start
        self.is_spoilt = False

    def choose(self, action: Action) -> None:
        """The learner's cell or pass. Raises `IllegalActionError` where the task is to play."""
        step = self.step
        if self.is_solved or step.task is Task.GAME:
            return None
        if step.task is Task.POINT:
            return self._point(action)
        if self.is_spoilt:
            self.retry()
        self.feedback = ""
        self.position = self.position.play(action)
        if not self.position.is_mid_turn:
            self._judge(action)
        return None

    def _point(self, cell: Action) -> None:
        step = self.step
        self.is_solved = bool(step.answers >> cell & 1)
        self.feedback = _(step.done if self.is_solved else step.wrong)
        refusal = self.position.refusal(cell)
        if self.is_solved and refusal and refusal.stones and not step.counted:
            self.shown_refusal = refusal

    def _judge(self, last: Action) -> None:
        step, position = self.step, self.position
        self.is_solved = _is_done(step, position, last)
        self.is_spoilt = not self.is_solved
        if self.is_solved:
            self.feedback = _(step.done)
            for _stone in range(step.reply):
                self.position = self.position.play(_roomiest(self.position))
        else:
            if step.task is Task.SECURE:
                self._let_white_in()
            self.feedback = _(step.wrong) if step.wrong else _("Place two stones.")
            if step.task is Task.ENCLOSE and position.stones(Colour.BLACK) & step.target:
                self.feedback = _("Your stone covers a flag. Fence the flags in from outside.")

    def _let_white_in(self) -> None:
        ground = _held_by_black(self.position)
        for _stone in range(2):
            if ways := self.position.legal_cells & ground:
                self.position = self.position.play(next(cells_in(ways)))


def _held_by_black(position: Position) -> Cells:
    black = sum(area.cells for area in position.areas() if area.owner is Colour.BLACK)
    return black & ~position.safe_cells(Colour.BLACK)


def _is_done(step: Step, position: Position, last: Action) -> bool:
    match step.task:
        case Task.REACH:
            return bool(position.stones(Colour.BLACK) & step.star)
        case Task.ENCLOSE:
            mine = (area.cells for area in position.areas() if area.owner is Colour.BLACK)
            return sum(cells for cells in mine if not cells & ~step.target) == step.target
        case Task.SECURE:
            return not _held_by_black(position)
        case Task.LEAD:
            return position.lead(Colour.BLACK) >= step.lead
        case Task.PASS:
            return last == PASS
        case _:
            return last != PASS


def _roomiest(position: Position) -> Action:
    free = position.board & ~spread(position.occupied)
    return max(
        cells_in(position.legal_cells), key=lambda cell: (spread(1 << cell) & free).bit_count()
    )
