"""Help during a local game: hints, the forecast and the coach."""

from game.ai.process.jobs import Forecast, JudgeTurn, Suggest
from game.ai.process.worker import Ticket, Worker
from game.ai.verdicts import Grade, Hint, Purpose, TurnReview
from game.play.local import Hold, LocalMatch
from game.play.match import OfferKind
from game.record.occasion import Help
from game.rules import PASS, Game
from game.rules.cells import Cell
from game.words.i18n import _
from game.words.phrases import actions_text, cells_text


def hint_text(hint: Hint) -> str:
    sentence = {
        Purpose.PLANT: _("Try {turn}: from there you have room to grow."),
        Purpose.ENCLOSE: _("Try {turn}: it closes off {cells} for you."),
        Purpose.DENY: _("Try {turn}: it takes {cells} away from your opponent."),
        Purpose.SAVE: _("Try {turn}: it saves {cells} that your opponent would get."),
        Purpose.GROW: _("Try {turn}: it strengthens your claim on {cells}."),
        Purpose.FINISH: _("Try {turn}: it gives away the least."),
        Purpose.PASS_TO_WIN: _("Pass: that ends the game while you are ahead."),
        Purpose.PASS: _("Pass: more stones would gain you nothing now."),
    }[hint.purpose]
    return sentence.format(
        turn=actions_text(hint.actions, " + "), cells=cells_text(hint.cells.bit_count())
    )


def blunder_text(review: TurnReview) -> str:
    if review.played == (PASS,):
        return _("Careful! It is too early to pass: there is ground left to fight for.")
    return _("Careful! That gives away about {cells}. Your win chance falls to {chance}.").format(
        cells=cells_text(max(1, round(review.cells_lost))), chance=f"{review.win_after:.0%}"
    )


class Assistant:
    """Whatever it shows is about the current position, and is dropped when that changes."""

    def __init__(self, match: LocalMatch, worker: Worker) -> None:
        self._match, self._worker = match, worker
        self._game: Game | None = None
        self._hint: Ticket[Hint] | None = None
        self._forecast: Ticket[dict[Cell, float]] | None = None
        self._verdict: Ticket[TurnReview] | None = None
        self._guided_at: Game | None = None
        self.shows_forecast = False
        self.hint: Hint | None = None
        self.owners: dict[Cell, float] | None = None
        self.blunder: TurnReview | None = None

    @property
    def is_guiding(self) -> bool:
        """In a lesson's game hints come unasked, with the coach."""
        return bool(self._match.occasion.lesson)

    @property
    def is_finding_hint(self) -> bool:
        return bool(self._hint and not self._hint.answers and not self._hint.has_failed)

    @property
    def is_judging(self) -> bool:
        return bool(self._verdict)

    def toggle_hint(self, now: float) -> None:
        """Ask for a hint; asking again cancels or hides it."""
        if self._hint or self.hint:
            if self._hint:
                self._hint.cancel()
            self._hint = self.hint = None
        elif self._match.is_my_turn:
            self._match.note_help(Help.HINTS, now)
            self._hint = self._worker.submit(Suggest(self._match.game.position))

    def toggle_forecast(self) -> None:
        self.shows_forecast, self.owners = not self.shows_forecast, None

    def settle_blunder(self, now: float, *, retry: bool) -> None:
        self.blunder = None
        if retry:
            self._match.propose(OfferKind.TAKEBACK, now)

    def poll(self, now: float, *, coach: bool) -> None:
        """Call before the match's own poll, so that the computer waits for the coach."""
        match, game = self._match, self._match.game
        if game is not self._game:
            self._follow(game, coach=coach or self.is_guiding)
        if self._hint:
            self.hint = self._hint.answer
        if self.shows_forecast:
            if not game.result:
                match.note_help(Help.FORECAST, now)
            self._forecast = self._forecast or self._worker.submit(Forecast(game.position))
            self.owners = self._forecast.answer or self.owners
        if self._verdict and (self._verdict.is_done or self._verdict.has_failed):
            review, self._verdict = self._verdict.answer, None
            if review and review.grade is Grade.BLUNDER:
                self.blunder = review
                match.note_help(Help.COACH, now)
        match.hold(Hold.COACH, now, held=bool(self._verdict or self.blunder))
        is_new_turn = match.is_my_turn and game is not self._guided_at
        if self.is_guiding and is_new_turn and not (self.hint or self._hint):
            self._guided_at = game
            self.toggle_hint(now)

    def close(self) -> None:
        for ticket in (self._hint, self._forecast, self._verdict):
            if ticket:
                ticket.cancel()
        self._hint = self._forecast = self._verdict = self.blunder = None

    def _follow(self, game: Game, *, coach: bool) -> None:
        old, self._game, hint = self._game, game, self.hint
        self.close()
        self.hint = None
        if (
            not old
            or game.actions[: len(old.actions)] != old.actions
            or game.actions == old.actions
        ):
            return
        if game.position.is_mid_turn:
            if hint and game.actions[-1] in hint.actions:  # the advice holds for the second stone
                self.hint = hint
        elif coach and not game.result and not old.position.is_setup:
            turn = next(turn for turn in game.turns() if turn.end > len(old.actions))
            if turn.before.mover in self._match.seats:
                self._verdict = self._worker.submit(JudgeTurn(turn.before, turn.actions))
