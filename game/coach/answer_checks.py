"""The ways to check a player's answer to a problem. The engine is imported only where it runs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.ai.budget import Budget, KeepGoing
from game.ai.process.jobs import PerfectLine
from game.coach.attempt import Problem, Verdict
from game.coach.findings import Cost, Grade
from game.coach.jobs import REVIEW
from game.coach.report import reviewed
from game.rules.history import Line, after_line

if TYPE_CHECKING:
    from game.ai.brain import Brain

_ORIGINAL_TURN = Budget(visits=64)


@dataclass(frozen=True)
class ListedAnswers:
    """Only the problem's answers are right."""

    is_exact: bool  # then best play is shown to the end; if not, the reply to a wrong turn

    def at_once(self, problem: Problem, turn: Line) -> bool:
        return problem.is_answer(turn)

    def in_full(
        self, problem: Problem, turn: Line, brain: "Brain", keep_going: KeepGoing
    ) -> Verdict:
        from game.coach.endings import compare_turns

        is_right, after = problem.is_answer(turn), after_line(problem.position, turn)
        if self.is_exact:
            return Verdict(is_right, next(PerfectLine(after).run(brain, keep_going)))
        if is_right or after.is_over:
            return Verdict(is_right)
        cost = compare_turns(brain, problem.position, turn, problem.answers[0], keep_going)
        return Verdict(False, cost.reply, cost)


@dataclass(frozen=True)
class BetterThan:
    """Right is a proved win where `played` had none, or a good turn that halves its loss."""

    played: Line
    cost: Cost | None = None  # of that turn against the answer, if it is known already

    def at_once(self, problem: Problem, turn: Line) -> bool | None:
        if set(turn) == set(self.played):
            return False
        return problem.is_answer(turn) or None

    def in_full(
        self, problem: Problem, turn: Line, brain: "Brain", keep_going: KeepGoing
    ) -> Verdict:
        from game.coach.endings import compare_turns

        is_right = self.at_once(problem, turn)
        cost = None if is_right is None else self.cost
        if is_right is None:
            is_right = self._is_good(problem, turn, brain, keep_going)
        worse, better = (self.played, turn) if is_right else (turn, problem.answers[0])
        cost = cost or compare_turns(brain, problem.position, worse, better, keep_going)
        return Verdict(is_right, () if is_right else cost.reply, cost)

    def _is_good(self, problem: Problem, turn: Line, brain: "Brain", keep_going: KeepGoing) -> bool:
        from game.coach.analysis import best_turn
        from game.coach.turn_losses import judge_turn

        review = reviewed(judge_turn(brain, problem.position, turn, REVIEW, keep_going))
        original = after_line(problem.position, self.played)
        reply = best_turn(brain, original, _ORIGINAL_TURN, keep_going)
        saves_win = review.after.win == 1 and reply.win >= 0.5
        halves_loss = review.cells_lost <= (review.before.lead + reply.lead) / 2
        return saves_win or (halves_loss and review.grade is Grade.GOOD)
