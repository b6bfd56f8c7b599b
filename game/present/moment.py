"""One turn on the big board: what it led to, another try, and the better line."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from game.ai.process.tickets import Engine
from game.coach.explanations import cost_text, ending_text, turn_name
from game.coach.findings import Grade, Judgement, TurnReview
from game.present.activity import BOARD, Act, Activity, Cheer, Focus, Signal
from game.present.board import Board
from game.present.marks import Marks, numbered
from game.present.scene import Choice, Remark, Scene, Status
from game.present.tone import Tone
from game.record.players import shown_names
from game.rules import PASS, Colour
from game.rules.cells import Action, mask_of
from game.study.moment import Moment, Stage
from game.study.study import Study
from game.words.i18n import _
from game.words.ideas import idea_name, idea_text
from game.words.phrases import turn_text


class MomentScene(Scene, kw_only=True, tag="moment"):
    title: str
    grade: Grade
    grade_text: str
    text: str
    passing: Choice | None = None
    lesson_text: str = ""  # about the idea that `links` leads to


class _OneTurn(Activity[MomentScene]):
    _was_played = True

    def __init__(self, moment: Moment, names: Mapping[Colour, str]) -> None:
        super().__init__()
        self.moment = moment
        self._names = names
        self._stage: Stage | None = None  # as of the last poll

    def close(self, now: float) -> None:
        self.moment.close()

    def _poll(self) -> None:
        moment = self.moment
        moment.poll(self.now)
        if moment.stage is self._stage:
            return
        self._stage = moment.stage
        self.emit(Focus(BOARD if moment.stage is Stage.TRYING else self._choices()[0].key))
        if moment.stage is Stage.SOLVED:
            self.emit(Signal.CORRECT, Cheer(mask_of(moment.turn) & moment.review.position.board))

    def _place(self, action: Action, *, is_typed: bool = False) -> None:
        self.moment.play(action, self.now)

    def _show(self, stage: Callable[[float], None]) -> None:
        stage(self.now)
        self.go("jump")

    def _show_better(self) -> None:
        self._show(self.moment.show_better)

    def _scene(self) -> MomentScene:
        moment, review = self.moment, self.moment.review
        position, is_trying = moment.playback.position, moment.stage is Stage.TRYING
        self.offer("skip", "", moment.playback.skip)
        choices = self._choices()
        if not is_trying:
            choices[0].tone = Tone.PRIMARY
        scene = MomentScene(
            Board(position, self._marks(), is_open=is_trying, shows_tallies=is_trying),
            Status(review.player, self._headline(), Remark(self._caption()), moment.is_working),
            [[choice] for choice in choices],
            is_moving=moment.playback.is_playing,
            title=_("Turn {number}").format(number=review.turn),
            grade=review.grade,
            grade_text=cost_text(review) if review.is_slip else _("Best turn"),
            text=moment.text,
        )
        cost, praise = review.cost, review.praise
        if is_trying and not position.is_setup:
            passing = partial(self._place, PASS) if position.may_pass else None
            scene.passing = self.offer("pass", _("Pass"), passing)
        elif idea := cost.fault.idea if cost else praise and praise.idea:
            label = _("Lesson: {idea}").format(idea=idea_name(idea))
            scene.links = [self.way("idea", label, idea, tone=Tone.ON)]
            scene.lesson_text = idea_text(idea)
        return scene

    def _marks(self) -> Marks:
        moment, shown = self.moment, self.moment.playback.shown
        turn, cost = shown[: len(moment.turn)], moment.cost
        is_real = self._was_played and moment.stage is not Stage.BETTER
        marks = Marks(
            last=turn,
            imagined=moment.review.position.empty & ~(mask_of(turn) if is_real else 0),
            numbers=() if moment.is_played_out else numbered(shown[len(turn) :]),
            fault=mask_of(cost.at_fault) & mask_of(turn) if cost and not moment.shows_answer else 0,
        )
        if moment.playback.is_playing:
            return marks
        if moment.shows_answer or not moment.review.is_slip:
            return replace(marks, reason=moment.ground)
        return replace(marks, danger=moment.ground)

    def _headline(self) -> str:
        moment = self.moment
        name, turn = self._names[moment.review.player], turn_name(moment.turn)
        if moment.stage is Stage.TRYING:
            return turn_text(moment.playback.position, name)
        if moment.stage is Stage.BETTER or not self._was_played:
            return _("What if {name} plays {turn}?").format(name=name, turn=turn)
        if moment.stage is not Stage.PLAYED:
            return _("Your try: {turn}").format(turn=turn)
        sentence = _("{name} passed") if moment.turn == (PASS,) else _("{name} played {turn}")
        return sentence.format(name=name, turn=turn)

    def _caption(self) -> str:
        moment, playback = self.moment, self.moment.playback
        if moment.is_played_out and playback.position.is_over:
            return ending_text(playback.position)
        is_imagined = set(playback.line[len(moment.turn) :]) - {PASS}
        return (
            _("The small stones are imagined: this is how it could go on.") if is_imagined else ""
        )

    def _choices(self) -> list[Choice]:
        """The first is what a player would do next."""
        moment, offer = self.moment, self.offer
        back = self.way("back", _("Back"))
        if not moment.review.is_slip:
            return [*self._onward(), back]
        answer = offer("better", _("Show the better turn"), self._show_better)
        if moment.stage is Stage.TRYING:
            return [answer, back]
        may_play_out = moment.cost and not (
            moment.is_played_out or moment.playback.position.is_over
        )
        play_out = partial(self._show, moment.play_out) if may_play_out else None
        ending = offer("play-out", _("Play it out"), play_out)
        if not moment.shows_answer:
            return [*self._retry(), answer, ending, back]
        again = offer("played", _("Show the other turn"), partial(self._show, moment.show_played))
        return [*self._onward(), again, ending, back]

    def _onward(self) -> list[Choice]:
        return []

    def _retry(self) -> list[Choice]:
        return []


class Why(_OneTurn):
    """In the middle of a game: why the coach has stopped a turn, or why a hint beats another."""

    def __init__(
        self, slip: Judgement, names: Mapping[Colour, str], worker: Engine, reveal: Act | None
    ) -> None:
        """A turn that was played comes with `reveal`, to be told when the better one is seen."""
        super().__init__(Moment(slip, worker, lambda _turn: None, 0), names)
        self._reveal = reveal
        self._was_played = reveal is not None

    def _poll(self) -> None:
        if self._stage is None:
            self.moment.show_played(self.now)
        super()._poll()

    def _show_better(self) -> None:
        super()._show_better()
        if self._reveal:
            self._reveal()


class Moments(_OneTurn):
    """From one moment of a review onwards."""

    def __init__(self, study: Study, review: TurnReview, now: float) -> None:
        super().__init__(study.moment(review, now), shown_names(study.players))
        self._study = study

    def _poll(self) -> None:
        moment = self.moment
        moment.take(self._study.reviews.get(moment.review.turn, moment.review), self.now)
        super()._poll()

    def _go_on_to(self, review: TurnReview) -> None:
        self.moment.close()
        self.moment, self._stage = self._study.moment(review, self.now), None
        self.go("jump")

    def _onward(self) -> list[Choice]:
        following = self._study.next_moment(self.moment.review)
        go_on = partial(self._go_on_to, following) if following else None
        return [self.offer("next", _("Next moment"), go_on)] if go_on else []

    def _retry(self) -> list[Choice]:
        return [self.offer("retry", _("Try it again"), partial(self._show, self.moment.retry))]
