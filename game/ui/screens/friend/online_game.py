"""The game screen across the network: the link's state, offers and chat."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.play.match import Acted, Ended, Event, Rewound
from game.play.prompts import offer_text
from game.play.reach import Reach
from game.play.remote import MAX_CHAT, LinkPhase, RemoteMatch
from game.play.session import MatchSession
from game.rules import Colour
from game.rules.offer import OfferKind
from game.ui.board import pane
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import Space, take_bottom
from game.ui.screens.dialog import confirm
from game.ui.screens.friend.chat import FIELD_KEY, Chat
from game.ui.screens.friend.invite import InviteDialog, InvitePanel, SeatLinkDialog
from game.ui.screens.friend.next_game import NextGame
from game.ui.screens.game.draft import Drafting
from game.ui.screens.game.part import Banner, GamePart, GameView
from game.ui.screens.game.screen import GameScreen
from game.ui.screens.keyboard import text_field
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Choice, Tone
from game.ui.widgets.status import Remark
from game.words.durations import duration_text
from game.words.i18n import _, ngettext

_LOG_HEIGHT = 132  # beside the list of turns
_LEAST_MOVES_HEIGHT = 72


def online_game(services: Services, nav: Navigator, match: RemoteMatch) -> GameScreen:
    screen = GameScreen(services, nav, MatchSession(match, services.worker))
    screen.parts += [RemoteOffers(screen, match), LinkNews(screen, match), Chatting(screen, match)]
    if match.is_by_days and match.seats:
        screen.parts.append(Drafting(screen))
        screen.parts.append(NextGame(screen, lambda: match.is_settled and not match.is_my_turn))
    return screen


def _is_alone(match: RemoteMatch) -> bool:
    return len(match.present) < len(Colour)


class RemoteOffers(GamePart):
    """Taking back and the rematch, which need the other's consent, and calls for attention."""

    def __init__(self, screen: GameScreen, match: RemoteMatch) -> None:
        self._screen = screen
        self._match = match
        self._was_over = bool(match.game.result)
        self._offer = match.offer

    def update(self, now: float, events: Sequence[Event]) -> None:
        screen, services, match = self._screen, self._screen.services, self._match
        if match.offer and match.offer != self._offer:
            services.audio.play(Sound.NOTICE)
            if match.offer.by not in match.seats and not screen.is_on_top:
                services.notify(offer_text(match.offer, match.names[match.offer.by]))
        for event in events:
            if isinstance(event, Rewound) and self._was_over:
                screen.nav.remove_above(screen)  # a rematch, so the engine's review must close
            is_theirs = isinstance(event, Acted) and event.colour not in match.seats
            if (is_theirs and match.is_my_turn) or isinstance(event, Ended):
                services.window.wants_attention = True
        self._offer, self._was_over = match.offer, bool(match.game.result)

    def shortcut(self, given: Input) -> bool:
        is_help = given.key in (Key.HINT, Key.FORECAST)
        if is_help:
            self._screen.services.notify(_("Hints and analysis are off until an online game ends."))
        return is_help

    def amend(self, view: GameView) -> None:
        match = self._match
        if not match.seats:
            return
        is_linked = match.phase is LinkPhase.PLAYING
        can_meet = is_linked and (match.is_by_days or not _is_alone(match))
        label, news = _("Play again"), ""
        if not can_meet:
            news = self._absence_text()
        elif match.offer and match.offer.by in match.seats:
            news, can_meet = _("Your offer waits for your friend's answer."), False
        elif match.offer:
            label = _("Accept the rematch")
            news = offer_text(match.offer, match.names[match.offer.by])
        again = Choice("again", label, self._rematch if can_meet else None)
        view.sequel = view.sequel._replace(again=again, news=news)
        if match.game.result:
            view.remark = Remark(news) if news and not match.offer else view.remark
        elif match.can_call_off:
            view.rows.append([Choice("call-off", _("Call off"), self._ask_to_call_off)])
        else:
            can_ask = match.can_undo and is_linked and not match.offer
            ask = partial(self._screen.propose, OfferKind.TAKEBACK) if can_ask else None
            view.rows.append([Choice("takeback", _("Take back"), ask)])

    def _absence_text(self) -> str:
        match = self._match
        if match.phase is LinkPhase.PLAYING:
            return _("{name} has left.").format(name=match.names[match.seats[0].other])
        return match.problem

    def _ask_to_call_off(self) -> None:
        screen, text = self._screen, _("No stone has been placed, so nobody wins or loses.")
        title, label = _("Call off the game?"), _("Call off")
        confirm(screen.services, screen.nav, title, text, label, self._match.call_off)

    def _rematch(self) -> None:
        match = self._match
        if not match.offer:
            self._screen.propose(OfferKind.REMATCH)
        elif match.offer.by not in match.seats:
            match.answer(self._screen.services.now, accept=True)


class LinkNews(GamePart):
    """How the link stands, who is away, and the invite."""

    def __init__(self, screen: GameScreen, match: RemoteMatch) -> None:
        self._services = screen.services
        self._nav = screen.nav
        self._match = match

    @property
    def _has_invite_to_send(self) -> bool:
        match = self._match
        return _is_alone(match) and match.has_new_invite and bool(match.invite)

    def shortcut(self, given: Input) -> bool:
        is_copy = given.key is Key.COPY and self._has_invite_to_send
        if is_copy:
            InvitePanel(self._services, self._match).copy()
        return is_copy

    def _show_invite(self) -> None:
        self._nav.push(InviteDialog(self._services, self._nav, self._match))

    def _show_seat_link(self) -> None:
        self._nav.push(SeatLinkDialog(self._services, self._nav, self._match))

    def amend(self, view: GameView) -> None:
        match = self._match
        view.sections.append(self._draw_facts)
        if match.invite and match.phase is not LinkPhase.FAILED:
            view.menu.append(Choice("invite", _("Show the invite"), self._show_invite))
        if match.seat_link and match.phase is LinkPhase.PLAYING:
            view.menu.append(Choice("device", _("Move to another device"), self._show_seat_link))
        if match.phase is LinkPhase.FAILED:
            view.is_waiting = False
            if not match.game.result:
                view.headline = _("Called off") if match.is_called_off else _("Not connected")
        if match.is_host and match.is_replaced and not match.game.result:
            view.leave_warning = _("The match runs on this computer, and stops if you leave.")
        if match.is_by_days:
            view.is_waiting = False
        elif match.phase is LinkPhase.PLAYING:
            view.notes |= {c: _("not connected") for c in Colour if c not in match.present}
        if match.is_live_and_timed:
            view.leave_warning = (
                _("Your friend cannot play on until you come back with Continue.")
                if match.is_host
                else _("Your clock keeps running, and your opponent may soon claim the win.")
            )
        if not match.game.result:
            view.remark = self._remark() or view.remark
            view.banner = self._banner(self._services.now) or view.banner

    def _remark(self) -> Remark | None:
        match = self._match
        if match.phase is not LinkPhase.PLAYING:
            return Remark(match.problem, True)
        if not match.seats:
            return Remark(_("You are watching."))
        if match.is_by_days and not match.is_my_turn:
            return Remark(_("You can leave. The main menu will say when it is your move."))
        return None

    def _banner(self, now: float) -> Banner | None:
        match = self._match
        if match.phase is LinkPhase.FAILED:
            leave = Choice("leave", _("Main menu"), self._nav.return_to_title)
            if match.is_replaced:
                back = Choice("here", _("Carry on here"), partial(match.retake_seat, now))
                stay = _("Leave this window open: the match runs here.")
                return Banner(stay if match.is_host else match.problem, [back])
            text = _("Called off") if match.is_called_off else _("The match cannot go on here.")
            return Banner(text, [leave])
        if match.phase is LinkPhase.RECONNECTING:
            return Banner(_("Reconnecting… The game is saved, and resumes by itself."))
        if _is_alone(match) and match.reach is Reach.CLOSED:
            why = Choice("why", _("Why?"), self._show_invite)
            return Banner(_("Your friend cannot get in from outside"), [why])
        if self._has_invite_to_send:
            show = Choice("new-invite", _("Show the invite"), self._show_invite, Tone.PRIMARY)
            return Banner(_("Your address has changed. Send your friend this new invite."), [show])
        if match.claim_at is None or not match.seats:
            return None
        if match.claim_at <= now:
            claim = Choice("claim", _("Claim the win"), match.claim, Tone.PRIMARY)
            return Banner(_("Your opponent is away. You can also keep waiting."), [claim])
        return None if match.offer else Banner(_away_text(match.claim_at - now))

    def _draw_facts(self, frame: Frame, rect: FRect) -> None:
        match, facts = self._match, []
        if match.ping is not None:
            facts.append(_("Ping {milliseconds} ms").format(milliseconds=round(1000 * match.ping)))
        if count := match.spectators:
            watching = ngettext("{count} spectator", "{count} spectators", count)
            facts.append(watching.format(count=count))
        place = take_bottom(rect, 20, Space.TIGHT)
        frame.text("  ·  ".join(facts), place, Style.SMALL, frame.theme.soft, CENTRE)


class Chatting(GamePart):
    """The chat's button, its log, and the line to write in."""

    def __init__(self, screen: GameScreen, match: RemoteMatch) -> None:
        self._screen = screen
        self._match = match
        self._chat = Chat(text_field(screen.services, screen.nav, FIELD_KEY, MAX_CHAT), match)
        self._heard = match.chat
        self._was_writing = False

    def update(self, now: float, events: Sequence[Event]) -> None:
        screen, match = self._screen, self._match
        if match.chat != self._heard and match.seats and not self._chat.is_muted:
            screen.services.audio.play(Sound.NOTICE)
        self._heard = match.chat
        if events and self._was_writing and self._chat.is_open:
            screen.focus = FIELD_KEY
        self._was_writing = screen.focus == FIELD_KEY

    def intercept(self, given: Input) -> bool:
        if self._chat.is_open and given.key is Key.BACK:
            self._toggle()
            return True
        return False

    def shortcut(self, given: Input) -> bool:
        return self._chat.is_open and self._chat.scroller.handle(given)

    def _toggle(self) -> None:
        self._chat.is_open = not self._chat.is_open
        self._screen.focus = self._chat.first_key if self._chat.is_open else pane.KEY

    def amend(self, view: GameView) -> None:
        match, chat = self._match, self._chat
        if not match.seats:
            return
        label = _("chat muted").capitalize() if chat.is_muted else _("Chat")
        button = Choice("chat", label, self._toggle, Tone.ON if chat.is_open else Tone.PLAIN)
        view.rows = [[*(view.rows[0] if view.rows else ()), button]]
        view.is_writing = self._screen.focus == FIELD_KEY
        if chat.is_open:
            view.sections = [chat.draw_writing, self._draw_log]
        elif match.chat and not chat.is_muted:
            view.sections.append(self._draw_log)
        if match.chat and not chat.is_muted:
            view.sequel = view.sequel._replace(draw_card=self._draw_card)

    def _draw_card(self, frame: Frame, rect: FRect) -> None:
        self._chat.draw_writing(frame, rect)
        self._chat.draw_log(frame, rect)

    def _draw_log(self, frame: Frame, rect: FRect) -> None:
        shares = not self._chat.is_open and rect.h >= _LOG_HEIGHT + _LEAST_MOVES_HEIGHT
        place = take_bottom(rect, _LOG_HEIGHT if shares else rect.h)
        self._chat.draw_log(frame, place)


def _away_text(seconds: float) -> str:
    text = _("Your opponent is away. You may claim the win in {time}.")
    return text.format(time=duration_text(seconds))
