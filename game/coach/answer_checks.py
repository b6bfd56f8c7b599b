"""The ways to check a player's answer to a problem. The engine is imported only where it runs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.ai.budget import KeepGoing
from game.ai.process.jobs import PerfectLine
from game.coach.attempt import Problem, Verdict
from game.coach.findings import Grade
from game.coach.jobs import looks_of
from game.rules.history import Line, after_line

if TYPE_CHECKING:
    from game.ai.brain import Brain
    from game.coach.looks import Looks


@dataclass(frozen=True)
class ListedAnswers:
    """Only the problem's answers are right."""

    is_exact: bool  # then best play is shown to the end; if not, the reply to a wrong turn

    def at_once(self, problem: Problem, turn: Line) -> bool:
        return problem.is_answer(turn)

    def in_full(
        self, problem: Problem, turn: Line, brain: "Brain", keep_going: KeepGoing
    ) -> Verdict:
        is_right, after = problem.is_answer(turn), after_line(problem.position, turn)
        if self.is_exact:
            return Verdict(is_right, next(PerfectLine(after).run(brain, keep_going)))
        return Verdict(True) if is_right else _miss(looks_of(brain, keep_going), problem, turn)


@dataclass(frozen=True)
class BetterThan:
    """Right is a proved win where `played` had none, or a good turn that halves its loss."""

    played: Line

    def at_once(self, problem: Problem, turn: Line) -> bool | None:
        if set(turn) == set(self.played):
            return False
        return problem.is_answer(turn) or None

    def in_full(
        self, problem: Problem, turn: Line, brain: "Brain", keep_going: KeepGoing
    ) -> Verdict:
        from game.coach.turn_losses import judge_against, judge_turn

        looks, position = looks_of(brain, keep_going), problem.position
        is_right = self.at_once(problem, turn)
        if is_right is None:
            new, old = (judge_turn(looks, position, each) for each in (turn, self.played))
            saves_win = new.after.is_won and old.after.win <= 0.5
            halves_loss = new.cells_lost <= old.cells_lost / 2
            is_right = saves_win or (halves_loss and new.grade is Grade.GOOD)
        if not is_right:
            return _miss(looks, problem, turn)
        return Verdict(True, cost=judge_against(looks, position, self.played, turn).cost)


def _miss(looks: "Looks", problem: Problem, turn: Line) -> Verdict:
    from game.coach.turn_losses import judge_against

    cost = judge_against(looks, problem.position, turn, problem.answers[0]).cost
    return Verdict(False, cost.line if cost else (), cost)
