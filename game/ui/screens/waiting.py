"""Between asking for a match and playing it: connecting, the invite, or what went wrong."""

import logging
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.play.remote import Phase, RemoteMatch
from game.rules import Colour
from game.ui.art.pieces import cap
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import centred, take_bottom, take_top
from game.ui.screens import sharing
from game.ui.screens.dialog import Dialog, nothing
from game.ui.screens.online_game import OnlineGameScreen
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Choice, Tone, button_row, spinner
from game.ui.widgets.terms import clock_text, size_text
from game.words.i18n import _


class WaitingScreen(Screen):
    def __init__(
        self,
        services: Services,
        nav: Navigator,
        match: RemoteMatch,
        on_invite: Callable[[str], None] | None,
    ) -> None:
        super().__init__(services, nav)
        self.match, self._on_invite, self._has_handed_over = match, on_invite, False

    def leave(self) -> None:
        if not self._has_handed_over:
            self.match.close(self.services.now)

    def update(self, now: float) -> None:
        phase = self.match.phase
        self.match.poll(now)
        if phase is not self.match.phase is Phase.FAILED:
            logging.getLogger(__name__).warning("%s", self.match.problem)  # for scripts
        if self._on_invite and self.match.invite:
            self._on_invite(self.match.invite)
            self._on_invite = None
        if self.match.has_started:
            self._has_handed_over = True
            self.services.audio.play(Sound.CORRECT)
            self.nav.show(OnlineGameScreen(self.services, self.nav, self.match))

    def shortcut(self, given: Input) -> None:
        if given.key is Key.COPY and self.match.invite:
            sharing.copy(self.services, self.match.invite)
        super().shortcut(given)

    def _ask_offline(self) -> None:
        def go_offline() -> None:
            self.match.abandon()
            self.nav.open_record(self.match.record, self.match.path)

        text = _("You give up your seat for good, and the game goes on at this screen.")
        choices = [
            Choice("cancel", _("Cancel"), nothing),
            Choice("confirm", _("Play on offline"), go_offline, Tone.DANGER),
        ]
        self.nav.push(Dialog(self.services, self.nav, _("Leave the relay?"), text, choices))

    def draw(self, frame: Frame) -> None:
        match, theme = self.match, frame.theme
        rect = centred(frame.bounds, 860, 520 if match.phase is Phase.WAITING else 380)
        frame.panel(rect)
        rect.inflate_ip(-64, -56)
        faces = take_top(rect, 76)
        for colour, shift in zip(Colour, (-80, 80), strict=True):
            image = cap(frame.pixels(32), theme, colour)
            frame.image(
                image, (faces.centerx + shift, faces.centery), 1 if colour in match.seats else 0.35
            )
        if match.phase is not Phase.FAILED:
            spinner(frame, faces.center)
        title = {
            Phase.WAITING: _("Waiting for your opponent"),
            Phase.FAILED: _("That did not work"),
        }
        frame.text(
            title.get(match.phase, _("Connecting…")), take_top(rect, 48), Style.TITLE, align=CENTRE
        )
        choices = [
            Choice("cancel", _("Back") if match.phase is Phase.FAILED else _("Cancel"), self.close)
        ]
        buttons = take_bottom(rect, 52, 16)
        if match.phase is Phase.WAITING:
            self._draw_invite(frame, rect)
            choices.insert(
                0,
                Choice(
                    "copy",
                    _("Copy"),
                    partial(sharing.copy, self.services, match.invite),
                    Tone.PRIMARY,
                ),
            )
            self.focus = self.focus if frame.pointer is None else "copy"
        else:
            note = (
                _("The game resumes by itself when the relay is back.")
                if match.phase is Phase.RECONNECTING
                else ""
            )
            frame.text(
                f"{match.problem} {note}".strip(),
                rect,
                Style.HEADING,
                theme.warning,
                CENTRE,
                may_cut=True,
            )
            if match.game.actions and match.problem:
                choices.append(Choice("offline", _("Play on offline"), self._ask_offline))
        button_row(frame, centred(buttons, 270 * len(choices), 52), choices, Style.HEADING)

    def _draw_invite(self, frame: Frame, rect: FRect) -> None:
        match, theme = self.match, frame.theme
        advice = _("Send this invite to your friend. They choose Play online, and paste it.")
        frame.text(advice, take_top(rect, 50), Style.BODY, theme.soft, CENTRE)
        frame.box(box := take_top(rect, 112), theme.corner, theme.gold, thickness=2)
        frame.text(match.invite, box.inflate(-32, -12), Style.NUMBER, theme.gold, CENTRE)
        control = match.clock.control if match.clock else None
        terms = f"{size_text(match.game.side)}  ·  {clock_text(control)}"
        frame.text(terms, rect, Style.BODY, theme.soft, CENTRE)
