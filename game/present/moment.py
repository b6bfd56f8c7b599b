"""One turn of a review on the big board: what it led to, another try, and the better line."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.coach.explanations import cost_text, turn_name
from game.coach.findings import Grade, TurnReview
from game.present.activity import BOARD, Activity, Cheer, Focus, Signal
from game.present.board import Board
from game.present.marks import Marks
from game.present.scene import Choice, Remark, Scene, Status
from game.present.tone import Tone
from game.record.players import shown_names
from game.rules import PASS
from game.rules.cells import Action, mask_of
from game.study.moment import Stage
from game.study.study import Study
from game.words.i18n import _
from game.words.ideas import idea_name, idea_text
from game.words.phrases import turn_text


class MomentScene(Scene, kw_only=True):
    title: str
    grade: Grade
    grade_text: str
    text: str
    passing: Choice | None = None
    lesson_text: str = ""  # about the idea that `links` leads to


class Moments(Activity[MomentScene]):
    """From one moment of a review onwards."""

    def __init__(self, study: Study, review: TurnReview, now: float) -> None:
        super().__init__()
        self._study = study
        self.moment = study.moment(review, now)
        self._stage: Stage | None = None  # as of the last poll

    def close(self, now: float) -> None:
        self.moment.close()

    def _poll(self) -> None:
        moment = self.moment
        moment.review = self._study.reviews.get(moment.review.turn, moment.review)
        moment.poll(self.now)
        if moment.stage is self._stage:
            return
        self._stage = moment.stage
        self.emit(Focus(BOARD if moment.stage is Stage.TRYING else self._choices()[0].key))
        if moment.stage is Stage.SOLVED:
            self.emit(Signal.CORRECT, Cheer(mask_of(moment.tried) & moment.review.position.board))

    def _place(self, action: Action, *, is_typed: bool = False) -> None:
        self.moment.play(action, self.now)

    def _show(self, stage: Callable[[float], None]) -> None:
        stage(self.now)
        self.go("jump")

    def _go_on_to(self, review: TurnReview) -> None:
        self.moment.close()
        self.moment = self._study.moment(review, self.now)
        self.go("jump")

    def _scene(self) -> MomentScene:
        moment, review = self.moment, self.moment.review
        position, is_trying = moment.playback.position, moment.stage is Stage.TRYING
        is_busy = moment.is_slip and not (moment.cost or is_trying)
        caption = Remark("" if is_trying else self._caption())
        self.offer("skip", "", moment.playback.skip)
        scene = MomentScene(
            Board(position, self._marks(), is_open=is_trying, shows_tallies=is_trying),
            Status(review.player, self._headline(), caption, is_busy),
            [[choice] for choice in self._choices()],
            is_moving=moment.playback.is_playing,
            title=_("Turn {number}").format(number=review.turn),
            grade=review.grade,
            grade_text=cost_text(review) if moment.is_slip else _("Best turn"),
            text=moment.text,
        )
        if is_trying and not position.is_setup:
            passing = partial(self._place, PASS) if position.may_pass else None
            scene.passing = self.offer("pass", _("Pass"), passing)
        elif idea := review.lesson if moment.is_slip else review.played_reason.idea:
            label = _("Lesson: {idea}").format(idea=idea_name(idea))
            scene.links = [self.way("idea", label, idea, tone=Tone.ON)]
            scene.lesson_text = idea_text(idea)
        return scene

    def _marks(self) -> Marks:
        moment = self.moment
        turn = moment.review.best if moment.stage is Stage.BETTER else moment.real_turn
        shown = tuple(action for action in turn if action in moment.playback.shown)
        marks = Marks(last=shown, imagined=moment.imagined)
        if moment.playback.is_playing:
            return marks
        if moment.shows_answer or not moment.is_slip:
            return replace(marks, reason=moment.ground)
        return replace(marks, danger=moment.ground)

    def _headline(self) -> str:
        moment, review = self.moment, self.moment.review
        name = shown_names(self._study.players)[review.player]
        if moment.stage is Stage.TRYING:
            return turn_text(moment.playback.position, name)
        if moment.stage is Stage.PLAYED and review.played == (PASS,):
            return _("{name} passed").format(name=name)
        if moment.stage is Stage.PLAYED:
            return _("{name} played {turn}").format(name=name, turn=turn_name(review.played))
        if moment.stage is Stage.BETTER:
            return _("What if {name} plays {turn}?").format(name=name, turn=turn_name(review.best))
        return _("Your try: {turn}").format(turn=turn_name(moment.tried))

    def _caption(self) -> str:
        moment = self.moment
        reply = moment.playback.line[len(moment.real_turn) :]
        if moment.stage is Stage.BETTER or not set(reply) - {PASS}:
            return ""
        return _("The small stones are imagined: the best answer is {turn}.").format(
            turn=turn_name(reply)
        )

    def _choices(self) -> list[Choice]:
        """The first is what a player would do next."""
        moment, offer = self.moment, self.offer
        back = self.way("back", _("Back"))
        onward = []
        if following := self._study.next_moment(moment.review):
            onward.append(offer("next", _("Next moment"), partial(self._go_on_to, following)))
        choices = [*onward, back]
        if moment.is_slip:
            retry = offer("retry", _("Try it again"), partial(self._show, moment.retry))
            show = partial(self._show, moment.show_better)
            answer = offer("better", _("Show the better turn"), show)
            if moment.stage is Stage.TRYING:
                return [answer, back]
            label = _("Compare the endings") if moment.shows_answer else _("See how it ends")
            compare = partial(
                self.go, "endings", moment.cost, "" if moment.shows_answer else "better"
            )
            endings = offer("endings", label, compare if moment.cost else None)
            choices = [endings, *choices] if moment.shows_answer else [retry, endings, answer, back]
        choices[0].tone = Tone.PRIMARY
        return choices
