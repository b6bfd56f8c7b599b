"""Between asking for a match and playing it: connecting, the invite, or what to do instead."""

import logging
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.learn.rewards import credit_match
from game.play.reach import Reach
from game.play.remote import LinkPhase, RemoteMatch
from game.present.entrance import request_text
from game.present.tone import Tone
from game.rules import Colour
from game.ui.art.pieces import cap
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import Space, centred, pad, take_top
from game.ui.screens import sharing
from game.ui.screens.dialog import Dialog, nothing
from game.ui.screens.friend.invite import CARD_WIDTH, InvitePanel, draw_buttons
from game.ui.screens.friend.online import OnlineScreen
from game.ui.screens.friend.online_game import online_game
from game.ui.screens.friend.ways import Way, WayCard, draw_options, message_advice, relay_advice
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Button, spinner
from game.words.i18n import _
from game.words.learners import friend_text
from game.words.terms import terms_text


class WaitingScreen(Screen):
    """It holds the match until both seats are taken, and then hands it to the game screen."""

    def __init__(
        self,
        services: Services,
        nav: Navigator,
        match: RemoteMatch,
        on_invite: Callable[[str], None] | None,
    ) -> None:
        super().__init__(services, nav)
        self.match = match
        self._on_invite = on_invite
        self._has_handed_over = False
        self._is_turned = False  # from the invite to the other ways, or back if the door is closed
        self._panel = InvitePanel(services, match)

    def leave(self) -> None:
        if not self._has_handed_over:
            self.match.close(self.services.now)
            credit_match(self.services.profiles, self.match)

    def update(self, now: float) -> None:
        match, phase = self.match, self.match.phase
        match.poll(now)
        if phase is not match.phase is LinkPhase.FAILED:
            logging.getLogger(__name__).warning("%s", match.problem)  # for scripts
        if self._on_invite and match.invite:
            self._on_invite(match.invite)
            self._on_invite = None
        if match.club:
            self._has_handed_over = True
            self.nav.enter_club(match.club)
        elif match.has_started:
            self._has_handed_over = True
            self.services.audio.play(Sound.CORRECT)
            self.services.window.wants_attention = True
            self.nav.show(online_game(self.services, self.nav, match))

    def shortcut(self, given: Input) -> None:
        if given.key is Key.COPY and self.match.invite:
            self._panel.copy()
        super().shortcut(given)

    def _watch(self) -> None:
        self.close()
        self.nav.enter_remote(self.services.network.join(self.match.full_invite, "", watch=True))

    def _give_up(self) -> None:
        self.match.abandon()
        self.close()

    def _ask_offline(self) -> None:
        def go_offline() -> None:
            self.match.abandon()
            self.nav.open_record(self.match.record, self.match.path)

        text = _("You give up your seat for good, and the game goes on at this screen.")
        choices = [
            Button("cancel", _("Cancel"), nothing),
            Button("confirm", _("Play on offline"), go_offline, Tone.DANGER),
        ]
        self.nav.push(Dialog(self.services, self.nav, _("Leave the relay?"), text, choices))

    def _toggle_other_ways(self) -> None:
        self._is_turned = not self._is_turned

    def _start_again(self) -> OnlineScreen:
        screen = OnlineScreen(self.services, self.nav)
        self.nav.show(screen)
        return screen

    def _go(self, way: Way) -> None:
        self._start_again().choose(way)

    def draw(self, frame: Frame) -> None:
        match = self.match
        is_waiting = match.phase is LinkPhase.WAITING
        if self._is_turned != (is_waiting and match.reach is Reach.CLOSED):
            self._draw_other_ways(frame)
        elif is_waiting and match.invite:
            self._draw_invite(frame)
        else:
            self._draw_progress(frame)

    def _draw_card(
        self, frame: Frame, width: float, height: float, title: str, choices: list[Button]
    ) -> FRect:
        """Returns the room between the title and the buttons."""
        rect = centred(frame.bounds, width, height)
        frame.panel(rect)
        pad(rect, Space.HUGE, Space.WIDE)
        faces = take_top(rect, 76)
        for colour, shift in zip(Colour, (-80, 80), strict=True):
            image = cap(frame.pixels(32), frame.theme, colour)
            opacity = 1 if colour in self.match.seats else 0.35
            frame.image(image, (faces.centerx + shift, faces.centery), opacity)
        if self.match.phase is not LinkPhase.FAILED:
            spinner(frame, faces.center)
        frame.text(title, take_top(rect, 48), Style.TITLE, align=CENTRE, may_cut=True)
        draw_buttons(frame, rect, choices)
        return rect

    def _draw_progress(self, frame: Frame) -> None:
        match = self.match
        title, text, ink = _("Connecting…"), match.problem, frame.theme.warning
        choices = [Button("cancel", _("Cancel"), self.close)]
        if match.phase is LinkPhase.FAILED:
            title, choices = _("That did not work"), [Button("cancel", _("Back"), self.close)]
            if match.full_invite:
                choices.insert(0, Button("watch", _("Watch"), self._watch, Tone.PRIMARY))
            elif match.browser_link:
                copy = partial(sharing.copy, self.services, match.browser_link)
                label = _("Copy my private link") if match.holds_seat else _("Copy the link")
                choices.insert(0, Button("copy-link", label, copy, Tone.PRIMARY))
            elif match.is_called_off:
                title = _("Called off")
            elif not (match.is_host or match.game.actions):
                choices.append(Button("others", _("Other ways to play"), self._toggle_other_ways))
        elif match.phase is LinkPhase.RECONNECTING:
            text += " " + _("The game resumes by itself when the relay is back.")
        elif match.own_request:
            title, text = _("A lost seat"), request_text(match.own_request)
        elif match.reach is Reach.ASKING:
            title, text = _("Asking your router…"), _("This takes ten seconds at most.")
            ink = frame.theme.soft
        if match.game.actions and match.problem:
            choices.append(Button("offline", _("Play on offline"), self._ask_offline))
        elif match.phase is LinkPhase.RECONNECTING and not match.game.actions:
            choices.append(Button("call-off", _("Call off"), self._give_up))
        rect = self._draw_card(frame, 880, 400, title, choices)
        frame.text(text.strip(), rect, Style.HEADING, ink, CENTRE, may_cut=True)

    def _draw_invite(self, frame: Frame) -> None:
        match, theme = self.match, frame.theme
        choices = [Button("copy", _("Copy"), self._panel.copy, Tone.PRIMARY)]
        if match.reach is not Reach.HOME:
            choices.append(Button("others", _("It does not work"), self._toggle_other_ways))
        if match.is_by_days:
            choices.append(Button("later", _("Wait for later"), self.nav.return_to_title))
        choices.append(Button("cancel", _("Cancel"), self._give_up))
        title = friend_text(*match.learning) if match.learning else _("Waiting for your opponent")
        rect = self._draw_card(frame, CARD_WIDTH, 680, title, choices)
        terms = terms_text(match.game.start, match.clock.control if match.clock else None)
        frame.text(terms, take_top(rect, 26, Space.LARGE), Style.BODY, theme.soft, CENTRE)
        self._panel.draw(frame, rect)

    def _draw_other_ways(self, frame: Frame) -> None:
        match, theme = self.match, frame.theme
        is_closed = match.reach is Reach.CLOSED
        rect = centred(frame.bounds, 880, 580)
        title = (
            _("Your friend cannot get in from outside") if is_closed else _("Other ways to play")
        )
        frame.text(title, take_top(rect, 52, Space.TIGHT), Style.TITLE, align=CENTRE)
        firewall = _("A firewall on this computer may be in the way.")
        reason = match.reach_problem or match.problem or firewall
        frame.text(
            reason, take_top(rect, 56, Space.TIGHT), Style.BODY, theme.warning, CENTRE, may_cut=True
        )
        frame.text(_("Try these, in this order:"), take_top(rect, 30), Style.BODY, theme.soft)
        draw_options(frame, take_top(rect, 3 * 102, Space.LARGE), self._other_ways())
        choices = [Button("invite", _("Back"), self._toggle_other_ways)]
        if is_closed:
            home = Button("invite", _("Link for this home"), self._toggle_other_ways)
            choices = [home, Button("cancel", _("Back"), self._give_up)]
        draw_buttons(frame, rect, choices)

    def _other_ways(self) -> list[WayCard]:
        if self.match.is_host:
            how = _("If they have this program, they choose Play online, then Somewhere else.")
            swap = WayCard("swap", _("Let your friend host"), how, self._start_again)
        else:
            how = _("Your router may be more willing than your friend's.")
            swap = WayCard("swap", _("Host it yourself"), how, partial(self._go, Way.INTERNET))
        message, relay = message_advice(), relay_advice()
        return [
            swap,
            WayCard("message", _("Play by message"), message, partial(self._go, Way.MESSAGE)),
            WayCard("relay", _("Use a relay"), relay, lambda: self._start_again().ask_relay()),
        ]
