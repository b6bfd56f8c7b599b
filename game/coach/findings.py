"""What the coach finds, as plain types. Importing them loads no engine."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from game.coach.outlook import Outlook
from game.rules import Colour, Position
from game.rules.cells import DEFAULT_SIDE, Cell, Cells
from game.rules.history import Line, after_line, first_turn
from game.tactics.effects import Effect
from game.tactics.flaws import Fault, Harm
from game.tactics.ideas import IDEA_OF, Idea


@dataclass(frozen=True)
class Hint(Effect):
    """The effect that best says why a turn is played."""

    side: int = DEFAULT_SIDE  # of the board

    @property
    def idea(self) -> Idea | None:
        return IDEA_OF.get(self.purpose)


class Cost(NamedTuple):
    """A turn beside a better one."""

    position: Position
    played: Line
    better: Line
    cells: float  # lost
    saved: float  # by the better turn, which may keep a stone of the played one
    at_fault: Line  # of the played actions
    fault: Fault
    harm: Harm  # to the first patch
    patches: tuple[Cells, ...]  # one or two, of the ground whose likely owner changes most
    line: Line  # what follows the played turn, until its point is made
    sequel: Line  # the same for the better one

    @property
    def ground(self) -> Cells:
        return sum(self.patches)

    @property
    def reply(self) -> Line:
        """To the played turn."""
        return first_turn(after_line(self.position, self.played), self.line) if self.line else ()


class Candidate(NamedTuple):
    """A turn, or the rest of one, and how best play then goes for its player."""

    actions: Line
    win: float  # a draw counts a half
    lead: float  # in cells, with the head start
    line: Line = ()  # the turn itself, then the expected answers


class Evaluation(NamedTuple):
    """How a position stands for one player, if both play their best."""

    win: float
    lead: float
    stake: float  # the cells that it is worth to have the turn
    cells_in_play: int
    is_final: bool  # the game is over, or its winner need only pass

    @property
    def is_won(self) -> bool:
        """By proof."""
        return self.win == 1

    def for_other(self) -> "Evaluation":
        return self._replace(win=1 - self.win, lead=-self.lead)


class Analysis(NamedTuple):
    """All that the engine makes of one position."""

    evaluation: Evaluation  # the mover's
    turns: tuple[Candidate, ...]  # best first; none once the game is over
    outlook: Outlook
    owners: dict[Cell, float]  # for each empty cell, from 1 (Black's) to -1 (White's)
    is_exact: bool  # more thought would change nothing


class Grade(Enum):
    """From best to worst."""

    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_grave(self) -> bool:
        """The coach stops such a turn, and it comes back as a puzzle."""
        return self in (Grade.MISTAKE, Grade.BLUNDER)


# For each side of board, the fewest cells that make an inaccuracy, a mistake and a blunder.
GRADE_SCALES = {3: (1, 3, 8), 4: (2, 4, 10), 5: (2, 5, 11), 6: (3, 6, 16)}


@dataclass(frozen=True)
class Judgement:
    """A turn beside the best one. Both evaluations are those of the turn's player."""

    position: Position  # at the start of the turn
    played: Line
    best: Line
    before: Evaluation
    after: Evaluation
    cells_lost: float
    praise: Hint | None = None  # unless it is a slip
    cost: Cost | None = None  # of a slip, once its cause has been looked for

    @property
    def turn(self) -> int:
        return self.position.turn

    @property
    def player(self) -> Colour:
        return self.position.mover

    @property
    def better(self) -> Line:
        """The best turn, or one nearly as good that keeps a stone of the played one."""
        return self.cost.better if self.cost else self.best

    @property
    def throws_win(self) -> bool:
        return self.before.is_won and self.after.win <= 0.5 and self.best != self.played

    @property
    def is_slip(self) -> bool:
        """It lost something, if only too little to lower its grade."""
        return self.throws_win or whole_cells(self.cells_lost) > 0

    @property
    def grade(self) -> Grade:
        shown = whole_cells(self.cells_lost)
        earned = sum(shown >= least for least in GRADE_SCALES[self.position.side])
        grades = list(Grade)
        return grades[max(earned, grades.index(Grade.MISTAKE) if self.throws_win else 0)]


@dataclass(frozen=True, kw_only=True)
class TurnReview(Judgement):
    """With the chances that players of this game's strength really have."""

    win_before: float
    win_after: float


def whole_cells(cells: float) -> int:
    """As a loss is shown, and graded."""
    return int(cells + 0.5)
