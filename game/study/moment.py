"""One turn looked at closely: its punishment and the better line played out, and another try."""

from collections.abc import Callable
from enum import Enum, auto

from game.ai.process.worker import Worker
from game.coach.answer_checks import BetterThan
from game.coach.attempt import Attempt, Problem
from game.coach.explanations import better_text, effect_text, harm_text, saving_text, turn_name
from game.coach.findings import Cost, Grade, TurnReview
from game.coach.playback import STONE_SECONDS, Playback
from game.rules.cells import Action, Cells, mask_of
from game.rules.history import Line
from game.words.i18n import _


class Stage(Enum):
    PLAYED = auto()  # the turn, then its punishment
    BETTER = auto()
    TRYING = auto()
    JUDGING = auto()
    MISSED = auto()  # the try, then its punishment
    SOLVED = auto()


class Moment:
    """Nothing tells of the better turn until `show_better`. `keep` is given a good try."""

    def __init__(
        self, review: TurnReview, worker: Worker, keep: Callable[[Line], None], now: float
    ) -> None:
        self.review = review  # to be replaced when its cost is known
        self._worker = worker
        self._keep = keep
        self._attempt = self._new_attempt()
        self.show_played(now)

    @property
    def is_slip(self) -> bool:
        return self.review.grade is not Grade.GOOD

    @property
    def tried(self) -> Line:
        return self._attempt.turn

    def show_played(self, now: float) -> None:
        review = self.review
        self._show(Stage.PLAYED, review.played + (review.reply if self.is_slip else ()), now)

    def show_better(self, now: float) -> None:
        self._show(Stage.BETTER, self.review.best, now)

    def retry(self, now: float) -> None:
        self.close()
        self._attempt = self._new_attempt()
        self.stage = Stage.TRYING
        self.poll(now)

    def play(self, action: Action, now: float) -> None:
        """While trying. Raises `IllegalActionError`."""
        if self.stage is Stage.TRYING:
            self._attempt.play(action, now)
            self.poll(now)

    def poll(self, now: float) -> None:
        if self.stage in (Stage.PLAYED, Stage.BETTER):
            self.playback.poll(now)
        else:
            self._follow_attempt(now)

    def close(self) -> None:
        self._attempt.close()

    @property
    def cost(self) -> Cost | None:
        """What the words are about, once it is known."""
        if self.stage in (Stage.PLAYED, Stage.BETTER):
            return self.review.cost
        return self._attempt.verdict.cost if self._attempt.verdict else None

    @property
    def shows_answer(self) -> bool:
        return self.stage in (Stage.BETTER, Stage.SOLVED)

    @property
    def real_turn(self) -> Line:
        """The stones on show that somebody did play: in the game, or just now."""
        if self.stage is Stage.BETTER:
            return ()
        return self.review.played if self.stage is Stage.PLAYED else self.tried

    @property
    def imagined(self) -> Cells:
        return self.review.position.empty & ~mask_of(self.real_turn)

    @property
    def ground(self) -> Cells:
        """To be shaded."""
        if not self.is_slip:
            return self.review.played_reason.cells
        return self.cost.ground if self.cost and self.cost.is_real else 0

    @property
    def text(self) -> str:
        review, cost = self.review, self.cost
        if self.stage is Stage.TRYING:
            return _("Find something better than “{turn}”.").format(turn=turn_name(review.played))
        if not self.is_slip:
            return effect_text(review.played_reason)
        if self.stage is Stage.SOLVED:
            saving = saving_text(cost) if cost and cost.is_real else ""
            return _("Well found! {effect}").format(effect=saving)
        if not cost:
            return _("Let us see…")
        if self.stage is Stage.BETTER:
            return f"{better_text(review)} {saving_text(cost)}"
        if self.stage is Stage.PLAYED:
            return harm_text(cost)
        is_nearer = cost.cells <= review.cells_lost / 2
        sentence = _("Better, but there is more. {harm}") if is_nearer else _("Not yet. {harm}")
        return sentence.format(harm=harm_text(cost) if cost.is_real else "")

    def _new_attempt(self) -> Attempt:
        review = self.review
        judge = BetterThan(review.played, review.cost)
        return Attempt(Problem(review.position, (review.best,), judge), self._worker)

    def _show(self, stage: Stage, line: Line, now: float) -> None:
        self.close()
        self.stage = stage
        self.playback = Playback(self.review.position)
        self.playback.play_on(line, now + STONE_SECONDS)

    def _follow_attempt(self, now: float) -> None:
        attempt = self._attempt
        attempt.poll(now)
        self.playback = attempt.playback
        if not attempt.verdict:
            self.stage = Stage.TRYING if attempt.is_open else Stage.JUDGING
            return
        if attempt.is_right and self.stage is not Stage.SOLVED:
            self._keep(attempt.turn)
        self.stage = Stage.SOLVED if attempt.is_right else Stage.MISSED
