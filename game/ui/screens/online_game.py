"""The game screen across the network: the link's state, offers and chat."""

import math
from functools import partial

from pygame import FRect

from game.play.match import Event, OfferKind, Rewound
from game.play.remote import MAX_CHAT, QUICK_PHRASES, Phase, RemoteMatch
from game.rules import Colour
from game.ui.kit.audio import Sound
from game.ui.kit.fonts import text_width
from game.ui.kit.frame import CENTRE, TOP, Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import take_bottom
from game.ui.screens.dialog import Dialog, nothing
from game.ui.screens.game import GameScreen, draw_notice
from game.ui.screens.keyboard import text_field
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Choice, Tone
from game.ui.widgets.status import Remark
from game.words.i18n import _, ngettext


class OnlineGameScreen(GameScreen):
    match: RemoteMatch

    def __init__(self, services: Services, nav: Navigator, match: RemoteMatch) -> None:
        super().__init__(services, nav, match)
        self.is_chat_muted, self._was_over = False, bool(match.game.result)
        self._heard, self._offer = match.chat, match.offer

    def update(self, now: float) -> None:
        super().update(now)
        match = self.match
        has_new_line = match.chat is not self._heard and not self.is_chat_muted
        if has_new_line or (match.offer and match.offer != self._offer):
            self.services.audio.play(Sound.NOTICE)
        self._heard, self._offer = match.chat, match.offer

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        if isinstance(event, Rewound) and self._was_over:
            self.nav.remove_above(self)  # a rematch has begun, so the engine's review must close
        self._was_over = bool(self.match.game.result)

    def shortcut(self, given: Input) -> None:
        if given.key in (Key.HINT, Key.FORECAST):
            self.services.notify(_("Hints and analysis are off until an online game ends."))
        else:
            super().shortcut(given)

    def _open_chat(self) -> None:
        def send() -> None:
            if field.text.strip():
                self.match.say(field.text)

        def toggle_mute() -> None:
            self.is_chat_muted = not self.is_chat_muted

        field = text_field(
            self.services, self.nav, "line", MAX_CHAT, submit=lambda: dialog.choose(choices[1])
        )
        choices = [Choice("close", _("Back to the game"), nothing)]
        if self.match.seats:
            choices.append(Choice("send", _("Send"), send, Tone.PRIMARY))
            choices += [
                Choice(phrase, _(phrase), partial(self.match.say, phrase))
                for phrase in QUICK_PHRASES
            ]
        choices.append(
            Choice("mute", _("Unmute chat") if self.is_chat_muted else _("Mute chat"), toggle_mute)
        )
        dialog = Dialog(
            self.services, self.nav, _("Chat"), "", choices, field if self.match.seats else None
        )
        self.nav.push(dialog)

    def _offer_choice(self, kind: OfferKind, label: str, *, is_possible: bool) -> Choice:
        match = self.match
        can_offer = is_possible and match.seats and match.phase is Phase.PLAYING and not match.offer
        return Choice(kind.value, label, partial(self.propose, kind) if can_offer else None)

    def button_rows(self) -> list[list[Choice]]:
        chat = Choice("chat", _("Chat"), self._open_chat)
        takeback = self._offer_choice(
            OfferKind.TAKEBACK, _("Take back"), is_possible=self.match.can_undo
        )
        return [[takeback, chat] if self.match.seats else [chat]]

    def ending_rows(self) -> list[list[Choice]]:
        rematch = self._offer_choice(
            OfferKind.REMATCH, _("Rematch"), is_possible=len(self.match.present) == 2
        )
        review = Choice("review", _("Review"), self.review)
        first = (
            [rematch._replace(key="next", tone=Tone.PRIMARY), review]
            if self.match.seats
            else [review]
        )
        return [first, [Choice("chat", _("Chat"), self._open_chat)]]

    def card_note(self, colour: Colour) -> str:
        is_away = self.match.phase is Phase.PLAYING and colour not in self.match.present
        return _("not connected") if is_away else ""

    def remark(self) -> Remark:
        match = self.match
        if match.phase is not Phase.PLAYING and not match.game.result:
            return Remark(match.problem, True)
        if not match.seats and not match.game.result:
            return Remark(_("You are watching."))
        return super().remark()

    def draw_banner(self, frame: Frame, rect: FRect) -> None:
        match = self.match
        if match.phase is Phase.FAILED and not match.game.result:
            leave = Choice("leave", _("Main menu"), self.nav.return_to_title)
            draw_notice(frame, rect, _("The match cannot go on here."), [leave])
        elif match.phase is Phase.RECONNECTING and not match.game.result:
            draw_notice(
                frame, rect, _("Reconnecting… The game is saved, and resumes by itself."), []
            )
        elif match.claim_at is not None and match.seats and not match.game.result:
            self._draw_claim(frame, rect, match.claim_at - frame.now)
        else:
            super().draw_banner(frame, rect)

    def _draw_claim(self, frame: Frame, rect: FRect, wait: float) -> None:
        if wait > 0:
            text = _("Your opponent is away. You may claim the win in {seconds} s.")
            draw_notice(frame, rect, text.format(seconds=math.ceil(wait)), [])
        else:
            claim = Choice("claim", _("Claim the win"), self.match.claim, Tone.PRIMARY)
            draw_notice(
                frame, rect, _("Your opponent is away. You can also keep waiting."), [claim]
            )

    def draw_lists(self, frame: Frame, rect: FRect) -> None:
        match, facts = self.match, []
        if match.ping is not None:
            facts.append(_("Ping {milliseconds} ms").format(milliseconds=round(1000 * match.ping)))
        if match.spectators:
            facts.append(
                ngettext("{count} spectator", "{count} spectators", match.spectators).format(
                    count=match.spectators
                )
            )
        if self.is_chat_muted:
            facts.append(_("chat muted"))
        frame.text(
            "  ·  ".join(facts), take_bottom(rect, 20, 4), Style.SMALL, frame.theme.soft, CENTRE
        )
        if match.chat and not self.is_chat_muted:
            self._draw_chat(
                frame,
                take_bottom(rect, rect.h - 80, 8) if rect.h < 240 else take_bottom(rect, 150, 8),
            )
        super().draw_lists(frame, rect)

    def _draw_chat(self, frame: Frame, rect: FRect) -> None:
        """The newest line goes at the bottom, with as many before it as fit."""
        frame.panel(rect)
        rect, pitch = rect.inflate(-24, -14), 20.5 * frame.text_scale
        for colour, said in reversed(self.match.chat):
            text = f"{self.match.names[colour]}: {_(said) if said in QUICK_PHRASES else said}"
            width = text_width(text, Style.SMALL.face, frame.font_size(Style.SMALL)) / frame.scale
            height = pitch * (1 if width <= rect.w else math.ceil(1.1 * width / rect.w))
            if height > rect.h and (colour, said) != self.match.chat[-1]:
                break
            place = take_bottom(rect, min(height, rect.h), 0)
            frame.text(text, place, Style.SMALL, frame.theme.army(colour).ink, TOP, may_cut=True)
            if rect.h < pitch:
                break
