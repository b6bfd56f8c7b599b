"""One turn looked at closely: what it leads to, what a better one does, and another try."""

from collections.abc import Callable
from enum import Enum, auto

from game.ai.process.question import Question
from game.ai.process.tickets import Engine
from game.coach.answer_checks import BetterThan
from game.coach.attempt import Attempt, Problem
from game.coach.explanations import praise_text, turn_name
from game.coach.findings import Cost, Judgement
from game.coach.jobs import PlayOut
from game.coach.playback import STONE_SECONDS, Playback
from game.coach.reasons import better_text, harm_text, saving_text
from game.rules.cells import Action, Cells
from game.rules.history import Line, after_line
from game.words.i18n import _

_PLAYING_OUT_PACE = 0.3  # of the usual time for a stone: a whole game is long


class Stage(Enum):
    PLAYED = auto()  # the turn, then what follows
    BETTER = auto()
    TRYING = auto()
    JUDGING = auto()
    MISSED = auto()  # the try, then what follows
    SOLVED = auto()


class Moment:
    """`keep` is given a good try."""

    def __init__(
        self, review: Judgement, worker: Engine, keep: Callable[[Line], object], now: float
    ) -> None:
        self.review = review
        self._worker = worker
        self._keep = keep
        self._ending: Question[Line] = Question(worker)
        self._attempt = self._new_attempt()
        self.show_played(now)

    @property
    def turn(self) -> Line:
        """The one on show."""
        if self.stage is Stage.BETTER:
            return self.review.better
        return self.review.played if self.stage is Stage.PLAYED else self._attempt.turn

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
    def is_working(self) -> bool:
        is_uncosted = self.review.is_slip and not self.review.cost
        return is_uncosted or self._ending.is_waiting or self._attempt.is_working

    def take(self, review: Judgement, now: float) -> None:
        """The same turn, perhaps with its cost at last."""
        is_news = review.cost and not self.review.cost
        self.review = review
        if is_news and self.stage is Stage.PLAYED:
            self.show_played(now)
        elif is_news and self.stage is Stage.BETTER:
            self.show_better(now)

    def show_played(self, now: float) -> None:
        cost = self.review.cost
        self._show(Stage.PLAYED, cost.line if cost else (), now)

    def show_better(self, now: float) -> None:
        cost = self.review.cost
        self._show(Stage.BETTER, cost.sequel if cost else (), now)

    def play_out(self, now: float) -> None:
        """The turn on show, and one way for the game to end after it."""
        self._ending.ask(PlayOut(after_line(self.review.position, self.turn)))
        self.playback = Playback(self.review.position, _PLAYING_OUT_PACE)
        self.playback.place(self.turn)
        self.is_played_out = True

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
        if ending := self._ending.take():
            self.playback.play_on(ending, now)
        if self.is_played_out or self.stage in (Stage.PLAYED, Stage.BETTER):
            self.playback.poll(now)
        else:
            self._follow_attempt(now)

    def close(self) -> None:
        self._attempt.close()
        self._ending.drop()
        self.is_played_out = False

    @property
    def ground(self) -> Cells:
        """To be shaded."""
        if praise := self.review.praise:
            return praise.cells
        return self.cost.ground if self.cost and not self.is_played_out else 0

    @property
    def text(self) -> str:
        review, cost = self.review, self.cost
        if self.stage is Stage.TRYING:
            return _("Find something better than “{turn}”.").format(turn=turn_name(review.played))
        if not review.is_slip:
            return praise_text(review) or _("Nothing would have been better.")
        if self.stage is Stage.SOLVED:
            return _("Well found! {effect}").format(effect=saving_text(cost) if cost else "")
        if self.stage is Stage.MISSED and not self._attempt.is_working:
            is_same = set(self.turn) == set(review.played)
            is_nearer = not is_same and (not cost or cost.cells <= review.cells_lost / 2)
            sentence = _("Better, but there is more. {harm}") if is_nearer else _("Not yet. {harm}")
            return sentence.format(harm=harm_text(cost) if cost else "")
        if not cost:
            return _("Let us see…")
        return f"{better_text(cost)} {saving_text(cost)}" if self.shows_answer else harm_text(cost)

    def _new_attempt(self) -> Attempt:
        review = self.review
        answers = review.better, review.best
        return Attempt(Problem(review.position, answers, BetterThan(review.played)), self._worker)

    def _show(self, stage: Stage, sequel: Line, now: float) -> None:
        self.close()
        self.stage = stage
        self.playback = Playback(self.review.position)
        self.playback.play_on(self.turn + sequel, now + STONE_SECONDS)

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
