"""The strategy course, from `assets/course.json`: a few exercises for each idea."""

import json
from dataclasses import dataclass
from functools import cache

import msgspec

from game import ASSETS
from game.coach.answer_checks import ListedAnswers
from game.coach.attempt import Problem
from game.rules import Colour, Game, Position, Start
from game.rules.cells import Cells, board_cells, mask_of, parse_line
from game.rules.diagram import parse_diagram
from game.rules.history import after_line
from game.rules.start import SetUp
from game.tactics.effects import is_planting_cell
from game.tactics.ideas import Idea, sightings

COURSE_FILE = ASSETS / "course.json"


@dataclass(frozen=True)
class WrittenExercise:
    """Black is to play: on a `board`, or early in a game, on a board of `side` after `setup`."""

    say: str
    answers: tuple[str, ...]  # every right turn, as `tools.make.course` finds them
    board: tuple[str, ...] = ()  # + marks the ground to play for
    side: int = 0
    setup: str = ""
    choices: str = ""  # early in a game, the only cells on offer

    @property
    def game(self) -> Game:
        if not self.board:
            return Game.from_actions(self.side, parse_line(self.setup.split(), self.side))
        position = parse_diagram(" ".join(self.board))[0]
        set_up = SetUp(position.stones(Colour.BLACK), position.stones(Colour.WHITE))
        return Game.from_start(Start(position.side, set_up=set_up))

    @property
    def problem(self) -> Problem:
        position = self.game.position
        answers = tuple(parse_line(turn.split(), position.side) for turn in self.answers)
        return Problem(position, answers, ListedAnswers(is_exact=bool(self.board)))

    @property
    def target(self) -> Cells:
        return parse_diagram(" ".join(self.board))[1].get("+", 0) if self.board else 0

    @property
    def offered(self) -> Cells:
        return mask_of(parse_line(self.choices.split(), self.side))


@dataclass(frozen=True)
class Chapter:
    idea: Idea
    wrong: str  # a nudge, after any wrong answer
    done: str  # the moral, after the last exercise
    exercises: tuple[WrittenExercise, ...]

    @property
    def id(self) -> str:
        """Its name among the lessons that a player has done."""
        return f"idea-{self.idea.value}"

    def illustration(self) -> tuple[Position, Cells]:
        """The first exercise once it is answered, and the cells that show the idea."""
        problem = self.exercises[0].problem
        answer = problem.answers[0]
        seen = sightings(problem.position, answer)
        cells = next((each.cells for each in seen if each.idea is self.idea), mask_of(answer))
        if self.idea is Idea.PLANT:
            side = problem.position.side
            cells = mask_of(cell for cell in board_cells(side) if is_planting_cell(side, cell))
        return after_line(problem.position, answer), cells


@cache
def load_course() -> tuple[Chapter, ...]:
    return msgspec.convert(json.loads(COURSE_FILE.read_bytes()), tuple[Chapter, ...])


def chapter_on(idea: Idea) -> Chapter:
    return next(chapter for chapter in load_course() if chapter.idea is idea)


def course_from(idea: Idea) -> tuple[Chapter, ...]:
    course = load_course()
    return course[course.index(chapter_on(idea)) :]


def course_texts() -> list[str]:
    """All that needs translating."""
    return [
        text
        for chapter in load_course()
        for text in (chapter.wrong, chapter.done, *(each.say for each in chapter.exercises))
    ]
