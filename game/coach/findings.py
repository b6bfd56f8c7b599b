"""What the coach finds, as plain types. Importing them loads no engine."""

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from game.coach.outlook import Outlook
from game.rules import Colour, Position
from game.rules.cells import DEFAULT_SIDE, Cell, Cells
from game.rules.history import Line, after_line, first_turn
from game.tactics.effects import Effect
from game.tactics.ideas import IDEA_OF, Idea, missed_idea
from game.tactics.stories import Story


@dataclass(frozen=True)
class Hint(Effect):
    """The effect that best says why a turn is played."""

    side: int = DEFAULT_SIDE  # of the board

    @property
    def idea(self) -> Idea | None:
        return IDEA_OF.get(self.purpose)


_LEAST_COST = 0.5  # cells


class Cost(NamedTuple):
    """Two ways for a game to end, after a worse turn and after a better one."""

    position: Position
    worse: Line  # both go from the position to the end of the game
    better: Line
    cells: float  # the loss to be expected; these two endings are only examples
    patches: tuple[Cells, ...]  # one or two, of the ground that changes hands; the main one first
    made_up: int  # how much of the patches' loss is won back elsewhere
    story: Story  # of the main patch

    @property
    def ground(self) -> Cells:
        return sum(self.patches)

    @property
    def worse_turn(self) -> Line:
        return first_turn(self.position, self.worse)

    @property
    def better_turn(self) -> Line:
        return first_turn(self.position, self.better)

    @property
    def reply(self) -> Line:
        """To the worse turn."""
        turn = self.worse_turn
        return first_turn(after_line(self.position, turn), self.worse[len(turn) :])

    @property
    def is_real(self) -> bool:
        """A smaller loss is within the engine's own doubt."""
        return self.cells >= _LEAST_COST


@lru_cache(maxsize=16)  # it is asked for at every frame
def lesson_for(position: Position, worse: Line, better: Line) -> Idea | None:
    missed = missed_idea(position, worse, better)
    return missed.idea if missed else None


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


# The least loss for a grade, in points of win chance or else in cells, worst grade first.
_POINTS_LOST = {Grade.BLUNDER: 15, Grade.MISTAKE: 10, Grade.INACCURACY: 5}
_CELLS_LOST = {Grade.MISTAKE: 8, Grade.INACCURACY: 4}


@dataclass(frozen=True)
class Judgement:
    """A turn beside the best one. Both evaluations are those of the turn's player."""

    position: Position  # at the start of the turn
    played: Line
    best: Line
    before: Evaluation
    after: Evaluation
    played_reason: Hint
    best_reason: Hint
    reply: Line  # the other player's best answer, after the rest of an unfinished turn
    cost: Cost | None  # of a slip, once its endings have been played out

    @property
    def turn(self) -> int:
        return self.position.turn

    @property
    def player(self) -> Colour:
        return self.position.mover

    @property
    def cells_lost(self) -> float:
        return round(self.before.lead - self.after.lead, 1)

    @property
    def throws_win(self) -> bool:
        """A win was proved, and now there is none."""
        return self.before.win == 1 and self.after.win <= 0.5


@dataclass(frozen=True)
class TurnReview(Judgement):
    """With the chances that players of this game's strength really have."""

    win_before: float
    win_after: float

    @property
    def lesson(self) -> Idea | None:
        return lesson_for(self.position, self.played, self.best)

    @property
    def points_lost(self) -> float:
        return 100 * (self.win_before - self.win_after)

    @property
    def grade_by_chance(self) -> Grade:
        earned = (grade for grade, least in _POINTS_LOST.items() if self.points_lost >= least)
        return next(earned, Grade.GOOD)

    @property
    def grade_by_cells(self) -> Grade:
        shown = round(self.cells_lost)
        earned = (grade for grade, least in _CELLS_LOST.items() if shown >= least)
        return next(earned, Grade.GOOD)

    @property
    def grade(self) -> Grade:
        least = Grade.MISTAKE if self.throws_win else Grade.GOOD
        return max(least, self.grade_by_chance, self.grade_by_cells, key=list(Grade).index)
