"""Help during a local game: hints, the other side's threat, the forecast and the coach."""

from typing import NamedTuple

from game.ai.process.question import Question
from game.ai.process.tickets import Engine
from game.coach.explanations import hint_text, is_threatening, plain_hint_text, threat_text
from game.coach.findings import Cost, Hint, Judgement
from game.coach.jobs import FindThreat, Forecast, JudgeElsewhere, JudgeTurn, Suggest
from game.coach.reasons import plain_harm_text, reason_text
from game.play.local import Hold, LocalMatch
from game.play.match import OfferKind
from game.record.context import Help
from game.rules import Game
from game.rules.cells import Cell, Cells, mask_of
from game.rules.history import Line
from game.tactics.ideas import Idea
from game.words.i18n import _

_GUIDED_STOPS = 2  # more would nag a beginner, who is offered the coach afterwards


class Advice(NamedTuple):
    """A sentence, and what to point at on the board while it is shown."""

    text: str
    plain: str  # the same for a beginner
    actions: Line = ()
    cells: Cells = 0
    is_warning: bool = False  # the turn is the other player's
    idea: Idea | None = None
    fault: Cells = 0


def _warning(slip: Judgement, cost: Cost) -> Advice:
    text = _("Careful! {harm}").format(harm=reason_text(slip))
    marks = cost.reply, cost.ground, True, cost.fault.idea, mask_of(cost.at_fault)
    return Advice(text, plain_harm_text(cost), *marks)


def _threat_advice(threat: Hint) -> Advice:
    if not is_threatening(threat):
        return Advice(threat_text(threat), threat_text(threat))
    plain = _("Watch out! Your opponent wants to play the red numbers.")
    return Advice(threat_text(threat), plain, threat.actions, threat.cells, True, threat.idea)


class Assistant:
    """Whatever it shows is about the current position, and is dropped when that changes."""

    def __init__(self, match: LocalMatch, worker: Engine) -> None:
        self._match = match
        self._path = match.path
        self._game: Game | None = None
        self._hint: Question[Hint] = Question(worker)
        self._threat: Question[Hint] = Question(worker)
        self._forecast: Question[dict[Cell, float]] = Question(worker)
        self._verdict: Question[Judgement] = Question(worker)
        self._elsewhere: Question[Judgement] = Question(worker)
        self._guided_at: Game | None = None
        self._stops = 0
        self.shows_forecast = False
        self.weighs_hints = False  # against a turn elsewhere
        self.hint: Hint | None = None
        self.owners: dict[Cell, float] | None = None
        self.blunder: Judgement | None = None

    @property
    def is_guiding(self) -> bool:
        """In a lesson's game hints come unasked, and a taste of the coach."""
        return bool(self._match.context.lesson)

    @property
    def threat(self) -> Hint | None:
        return self._threat.answer

    @property
    def shown(self) -> Advice | None:
        """The coach's warning, the threat or the hint: one at a time."""
        if self.blunder and self.blunder.cost:
            return _warning(self.blunder, self.blunder.cost)
        if threat := self.threat:
            return _threat_advice(threat)
        if hint := self.hint:
            plain = plain_hint_text(hint.actions)
            return Advice(hint_text(hint), plain, hint.actions, hint.cells, idea=hint.idea)
        return None

    @property
    def elsewhere(self) -> Judgement | None:
        """Of a turn that ignores the hint, if that costs anything."""
        judgement = self._elsewhere.answer
        return judgement if judgement and judgement.cost else None

    @property
    def is_finding_hint(self) -> bool:
        """Or the threat."""
        return any(each.is_waiting and not each.answers for each in (self._hint, self._threat))

    @property
    def is_judging(self) -> bool:
        return self._verdict.is_asked

    @property
    def may_ask_threat(self) -> bool:
        return self._match.is_my_turn and not self._match.game.position.is_setup

    def toggle_hint(self, now: float) -> None:
        """Ask for a hint; asking again cancels or hides it."""
        was_asked = self._hint.is_asked or self.hint
        self._drop_advice()
        if not was_asked and self._match.is_my_turn:
            self._match.note_help(Help.HINTS, now)
            self._hint.ask(Suggest(self._match.game.position))

    def toggle_threat(self, now: float) -> None:
        """As `toggle_hint`, for what the other player would do with the turn."""
        was_asked = self._threat.is_asked
        self._drop_advice()
        if not was_asked and self.may_ask_threat:
            self._match.note_help(Help.HINTS, now)
            self._threat.ask(FindThreat(self._match.game.position))

    def toggle_forecast(self) -> None:
        self.shows_forecast = not self.shows_forecast
        self.owners = None

    def note_answer_seen(self, now: float) -> None:
        """The coach's better turn is a hint."""
        self._match.note_help(Help.HINTS, now)

    def settle_blunder(self, now: float, *, retry: bool) -> None:
        self.blunder = None
        if retry:
            self._match.propose(OfferKind.TAKEBACK, now)

    def poll(self, now: float, *, coach: bool) -> None:
        """Call before the match's own poll, so that the computer waits for the coach."""
        game = self._match.game
        if self._match.path != self._path:  # a rematch, which must not begin as a helped game
            self._path, self.shows_forecast = self._match.path, False
        if game is not self._game:
            self._follow(game, coach=coach or (self.is_guiding and self._stops < _GUIDED_STOPS))
        if self._hint.is_asked:
            self.hint = self._hint.answer
        if self.hint and len(game.position.legal_actions) > 1 and self.weighs_hints:
            left = tuple(
                each for each in self.hint.actions if not game.position.occupied >> each & 1
            )
            self._elsewhere.ask(JudgeElsewhere(game.position, left))
        if self.shows_forecast:
            self._poll_forecast(now)
        self._poll_coach(now)
        if self.is_guiding and self._match.is_my_turn and game is not self._guided_at:
            self._guided_at = game
            if not (self.hint or self._hint.is_asked):
                self.toggle_hint(now)

    def close(self) -> None:
        self._drop_advice()
        self._forecast.drop()
        self._verdict.drop()
        self.blunder = None

    def _drop_advice(self) -> None:
        self._hint.drop()
        self._threat.drop()
        self._elsewhere.drop()
        self.hint = None

    def _poll_forecast(self, now: float) -> None:
        game = self._match.game
        if not game.result:
            self._match.note_help(Help.FORECAST, now)
        self._forecast.ask(Forecast(game.position))
        self.owners = self._forecast.answer or self.owners

    def _poll_coach(self, now: float) -> None:
        if not self._verdict.is_waiting:
            review = self._verdict.answer
            self._verdict.drop()
            if review and review.grade.is_grave:
                self.blunder = review
                self._stops += 1
                self._match.note_help(Help.COACH, now)
        self._match.hold(Hold.COACH, now, held=self.is_judging or bool(self.blunder))

    def _follow(self, game: Game, *, coach: bool) -> None:
        old, hint = self._game, self.hint
        self._game = game
        self.close()
        if not old or not _goes_on_from(game, old):
            return
        if game.position.is_mid_turn:
            if hint and game.actions[-1] in hint.actions:  # the advice holds for the second stone
                self.hint = hint
        elif coach and not game.result and not old.position.is_setup:
            turn = next(turn for turn in game.turns() if turn.end > len(old.actions))
            later = [each for each in game.turns() if each.start >= turn.end]
            is_answered = any(not each.before.must_pass for each in later)  # as after a redo
            if turn.before.mover in self._match.seats and not is_answered:
                self._verdict.ask(JudgeTurn(turn.before, turn.actions))


def _goes_on_from(game: Game, old: Game) -> bool:
    return len(game.actions) > len(old.actions) and game.actions[: len(old.actions)] == old.actions
