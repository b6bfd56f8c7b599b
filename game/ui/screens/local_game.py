"""The game screen on the couch and against the computer: undo, pause, hints and the coach."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.learn.rewards import record_result
from game.levels import LEVELS
from game.play.assist import Assistant, blunder_text, hint_text
from game.play.local import Hold, LocalMatch
from game.play.match import Ended, Event, OfferKind
from game.rules import Colour
from game.storage.progress import stars_for
from game.ui.board import pane
from game.ui.board.marks import Marks
from game.ui.kit.audio import Sound
from game.ui.kit.frame import Frame
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import take_top
from game.ui.screens.game import GameScreen, draw_notice
from game.ui.screens.ladder import draw_stars, start_rung
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Choice, Tone
from game.ui.widgets.status import Remark
from game.words.i18n import _


class LocalGameScreen(GameScreen):
    match: LocalMatch

    def __init__(self, services: Services, nav: Navigator, match: LocalMatch) -> None:
        super().__init__(services, nav, match)
        self.assistant = Assistant(match, services.worker)

    def leave(self) -> None:
        self.assistant.close()
        super().leave()

    def update(self, now: float) -> None:
        assistant, blunder = self.assistant, self.assistant.blunder
        self.match.hold(Hold.MENU, now, held=not self.is_on_top)
        assistant.poll(now, coach=self.services.settings.coach)
        super().update(now)
        assistant.poll(now, coach=self.services.settings.coach)
        if assistant.blunder and not blunder:
            self.focus = "retry"
            self.services.audio.play(Sound.NOTICE)

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        if isinstance(event, Ended):
            record_result(self.services.progress, self.match.record)
            if self.assistant.is_guiding:
                self.services.notify(_("That was the last lesson. You know the whole game now!"))

    def open_menu(self, title: str = "") -> None:
        super().open_menu("" if self.match.game.result else _("Paused"))

    def intercept(self, given: Input) -> bool:
        is_on_board = self.focus == pane.KEY and (
            given.kind is Kind.MOVE or given.key is Key.ACCEPT
        )
        is_play = is_on_board or (self.focus == "pass" and given.key is Key.ACCEPT)
        holder = self._pad_of(self.match.game.position.mover)
        if is_play and given.pad is not None and holder is not None and given.pad != holder:
            self.pane.complain(_("It is pad {number}'s turn.").format(number=holder + 1))
            return True
        return super().intercept(given)

    def _pad_of(self, colour: Colour) -> int | None:
        """With a pad each, a pad stays with its player when a rematch swaps the colours."""
        match = self.match
        if (
            len(match.seats) == 2
            and self.services.window.has_pad_pair
            and self.services.settings.pad_each
            and not match.game.result
        ):
            return (match.series.games + (colour is Colour.WHITE)) % 2
        return None

    def shortcut(self, given: Input) -> None:
        if given.key in (Key.REDO, Key.PAGE_DOWN):
            self.match.redo(self.services.now)
        elif given.key is Key.HINT:
            self.assistant.toggle_hint(self.services.now)
        elif given.key is Key.FORECAST:
            self.assistant.toggle_forecast()
        else:
            super().shortcut(given)

    def _undo_row(self) -> list[Choice]:
        match = self.match
        return [
            Choice(
                "undo",
                _("Undo"),
                partial(self.propose, OfferKind.TAKEBACK) if match.can_undo else None,
            ),
            Choice(
                "redo",
                _("Redo"),
                (lambda: match.redo(self.services.now)) if match.can_redo else None,
            ),
        ]

    def button_rows(self) -> list[list[Choice]]:
        assistant = self.assistant
        has_hint = assistant.hint or assistant.is_finding_hint
        hint = (lambda: assistant.toggle_hint(self.services.now)) if self.match.is_my_turn else None
        forecast = Tone.ON if assistant.shows_forecast else Tone.PLAIN
        helps = [
            Choice("hint", _("Hint"), hint, Tone.ON if has_hint else Tone.PLAIN),
            Choice("forecast", _("Forecast"), assistant.toggle_forecast, forecast),
        ]
        return [helps, self._undo_row()]

    def ending_rows(self) -> list[list[Choice]]:
        level, progress = self.match.occasion.ladder, self.services.progress.value
        rematch = Choice("rematch", _("Rematch"), partial(self.propose, OfferKind.REMATCH))
        review = Choice("review", _("Review"), self.review)
        if level and level + 1 in LEVELS and progress.is_unlocked(level + 1):
            onward = Choice(
                "next",
                _("Next opponent"),
                partial(start_rung, self.services, self.nav, level + 1),
                Tone.PRIMARY,
            )
        elif self.assistant.is_guiding:
            onward = Choice("next", _("Climb the ladder"), self.nav.ladder, Tone.PRIMARY)
        else:
            return [
                [rematch._replace(key="next", tone=Tone.PRIMARY)],
                [review],
                self._undo_row()[:1],
            ]
        return [[onward], [rematch, review], self._undo_row()[:1]]

    def marks(self) -> Marks:
        marks, hint = super().marks(), self.assistant.hint
        if self.assistant.shows_forecast and not self.match.game.result:
            marks = replace(marks, forecast=self.assistant.owners)
        if hint:
            marks = replace(marks, advice=hint.actions, reason=hint.cells)
        return marks

    def remark(self) -> Remark:
        assistant = self.assistant
        if assistant.hint:
            return Remark(hint_text(assistant.hint))
        if assistant.is_finding_hint:
            return Remark(_("Looking for a good turn…"))
        if assistant.is_judging:
            return Remark(_("The coach is looking at your turn…"))
        if assistant.shows_forecast and not self.match.game.result:
            return Remark(_("Forecast: the larger a cell's shading, the surer its owner."))
        return super().remark()

    def is_waiting(self) -> bool:
        return self.match.is_thinking or self.assistant.is_finding_hint or self.assistant.is_judging

    def card_note(self, colour: Colour) -> str:
        pad = self._pad_of(colour)
        return "" if pad is None else _("Pad {number}").format(number=pad + 1)

    def _settle(self, *, retry: bool) -> None:
        self.assistant.settle_blunder(self.services.now, retry=retry)
        self.focus = pane.KEY

    def draw_banner(self, frame: Frame, rect: FRect) -> None:
        match, result, level = self.match, self.match.game.result, self.match.occasion.ladder
        if blunder := self.assistant.blunder:
            choices = [
                Choice("retry", _("Try again"), partial(self._settle, retry=True), Tone.PRIMARY),
                Choice("keep", _("Keep it"), partial(self._settle, retry=False)),
            ]
            draw_notice(frame, rect, blunder_text(blunder), choices)
        elif level and result and result.winner in match.seats and not self.count:
            frame.panel(box := take_top(rect, 76, 8))
            draw_stars(frame, box.center, 54, stars_for(level, max(1, int(result.margin))))
        elif Hold.ENGINE in match.holds and not result:
            retry = Choice(
                "wake",
                _("Try again"),
                lambda: match.hold(Hold.ENGINE, self.services.now, held=False),
                Tone.PRIMARY,
            )
            draw_notice(frame, rect, _("Paused"), [retry])
        else:
            super().draw_banner(frame, rect)
