"""Starting or finding a match: where the friend is, an invite, or a list of matches."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.play.joining import only_match
from game.play.remote import Lobby
from game.present.entrance import names_text
from game.present.tone import Tone
from game.record.message import looks_like_message
from game.rules.listing import ListedMatch
from game.ui.art.emblems import Emblem
from game.ui.kit.display import pasted_text
from game.ui.kit.frame import CENTRE, RIGHT, Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import Space, inset, pad, rows, take_left, take_right, take_top
from game.ui.kit.surroundings import Surroundings
from game.ui.screens.dialog import Dialog, ask_text, nothing
from game.ui.screens.friend.joining import JoinDialog, is_invite, telling_failures
from game.ui.screens.friend.message_game import paste_message
from game.ui.screens.friend.terms import TermsScreen
from game.ui.screens.friend.ways import (
    Way,
    WayCard,
    draw_options,
    message_advice,
    own_game,
    own_name,
    relay_advice,
    with_own_name,
)
from game.ui.screens.keyboard import text_field
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button_row, card, spinner
from game.ui.widgets.page import Scroller, page
from game.words.i18n import _
from game.words.terms import terms_text

_PASTE_LENGTH = 2000  # an invite, with whatever was said around it
_ADDRESS_LENGTH = 300
_COLUMN = 490
_RELAYS_OFFERED = 4


class OnlineScreen(Screen):
    """With no `relay`, this machine hosts, and the list is of the local network."""

    surroundings = Surroundings(7, haze=0.45)

    def __init__(
        self,
        services: Services,
        nav: Navigator,
        relay: str = "",
        name: str = "",
        *,
        is_watching: bool = False,
    ) -> None:
        super().__init__(services, nav)
        self.focus = "invite"
        self._relay = relay
        self._is_watching = is_watching
        self._lobby: Lobby | None = None
        self._name = name  # given in place of the current player's
        self._own_games: dict[str, Path | None] = {}  # by invite
        self._invite = text_field(services, nav, "invite", _PASTE_LENGTH, submit=self._open_typed)
        self._scroller = Scroller("matches")
        self.takes_only_match: bool | None = None  # at the first listing: to watch it, or to play

    def leave(self) -> None:
        if self._lobby:
            self._lobby.close()

    def resume(self) -> None:
        self._own_games.clear()

    def update(self, now: float) -> None:
        if not self._lobby and not self.is_on_top:
            return  # someone who came with an invite has not asked to look round the network
        self._lobby = self._lobby or self.services.network.lobby(self._relay or None)
        self._lobby.poll(now)
        if (watch := self.takes_only_match) is not None and self._lobby.has_answered:
            self.takes_only_match = None
            if listing := only_match(self._lobby.listings, watch=watch):
                self.join(listing.invite, watch=watch)

    def intercept(self, given: Input) -> bool:
        is_paste = given.key is Key.PASTE
        if is_paste:
            self._paste()
        return is_paste

    def shortcut(self, given: Input) -> None:
        if not self._scroller.handle(given):
            super().shortcut(given)

    def choose(self, way: Way) -> None:
        def show_terms(name: str) -> None:
            waiting = (listing for listing in self._listings if listing.is_open)
            own = {path: listing for listing in waiting if (path := self._own_game(listing))}
            self.nav.push(TermsScreen(self.services, self.nav, way, name, self._relay, own))

        with_own_name(self.services, self.nav, self._name, show_terms)

    def join(self, invite: str, *, watch: bool) -> None:
        """Joins without asking. An invite with no code leads to the only match, or to the lobby."""
        network = self.services.network
        with telling_failures(self.services, self.nav):
            if network.has_code(invite):
                name = self._name or own_name(self.services)
                self.nav.enter_remote(network.join(invite, name, watch=watch))
            else:
                self._open_lobby(invite).takes_only_match = watch

    def ask_relay(self) -> None:
        """Asks for a relay's address, and offers those that were found on this network."""
        found = self._lobby.relays[:_RELAYS_OFFERED] if self._lobby else []
        if not found:
            self._ask_address()
            return
        choices = [
            Button("cancel", _("Cancel"), nothing),
            *(
                Button(f"relay-{each}", each, partial(self._open, each), Tone.PRIMARY)
                for each in found
            ),
            Button("other", _("Another address…"), self._ask_address),
        ]
        title, text = (
            _("Play through a relay"),
            _("Choose one that is on your network, or give an address."),
        )
        self.nav.push(dialog := Dialog(self.services, self.nav, title, text, choices))
        dialog.focus = choices[1].key

    def _ask_address(self) -> None:
        title = _("Play through a relay")
        text = _(
            "A relay is a server that you both reach, so that "
            "neither opens a port. Type its address."
        )
        last = self.services.settings.relay
        ask_text(self.services, self.nav, title, text, last, _ADDRESS_LENGTH, self._open)

    def _open(self, text: str) -> None:
        """A message, an invite, or a relay's address."""
        with telling_failures(self.services, self.nav):
            if looks_like_message(text):
                paste_message(self.services, self.nav, text, self._name)
            elif self.services.network.has_code(text):
                self.nav.push(JoinDialog(self.services, self.nav, text, self._name))
            else:
                self._open_lobby(text)

    def _open_typed(self) -> None:
        text = self._invite.text.strip()
        is_bare_code = self._relay and text.replace(" ", "").isalnum()
        if text:
            self._open(f"{self._relay}/{text}" if is_bare_code else text)

    def _paste(self) -> None:
        text = pasted_text().strip()
        if looks_like_message(text) or is_invite(self.services, text):
            self._open(text)
        elif text:
            self._invite.set(text)
            self.focus = "join"

    def _open_lobby(self, relay: str) -> "OnlineScreen":
        relay = relay.strip().rstrip("/")
        lobby = OnlineScreen(
            self.services, self.nav, relay, self._name, is_watching=self._is_watching
        )
        self.services.change_settings(relay=relay)
        self.nav.push(lobby)
        return lobby

    @property
    def _listings(self) -> list[ListedMatch]:
        return self._lobby.listings if self._lobby else []

    def _own_game(self, listing: ListedMatch) -> Path | None:
        if listing.invite not in self._own_games:
            self._own_games[listing.invite] = own_game(self.services, listing.invite, self._name)
        return self._own_games[listing.invite]

    def _offer_of(self, listing: ListedMatch) -> tuple[str, Callable[[], object]]:
        join = partial(self.join, listing.invite)
        if path := self._own_game(listing):
            return _("Yours"), partial(self.nav.open_file, path)
        if self._is_watching or not listing.is_open:
            return _("Watch"), partial(join, watch=True)
        return _("Join"), lambda: with_own_name(
            self.services, self.nav, self._name, lambda _name: join(watch=False)
        )

    def _options(self) -> list[WayCard]:
        def option(way: Way, title: str, text: str, emblem: Emblem) -> WayCard:
            return WayCard(way.value, title, text, partial(self.choose, way), emblem)

        if self._relay:
            create = _("For tonight, or with days for each turn. You get an invite to send.")
            quick = _("You meet the next player here who asks for the same terms.")
            return [
                option(Way.RELAY, _("Start a match"), create, Emblem.CLOCK),
                option(Way.QUICK, _("Quick pairing"), quick, Emblem.BOLT),
            ]
        home = _("On the same Wi-Fi or network as you. A phone is enough.")
        away = _("Play now, over the internet. Your friend needs only a link.")
        return [
            option(Way.HOME, _("In this home"), home, Emblem.HOUSE),
            option(Way.INTERNET, _("Somewhere else"), away, Emblem.GLOBE),
            option(Way.MESSAGE, _("By message"), message_advice(), Emblem.LETTER),
            WayCard("relay", _("On a relay"), relay_advice(), self.ask_relay, Emblem.CLOCK),
        ]

    def draw(self, frame: Frame) -> None:
        rect = page(frame, _("Lobby") if self._relay else _("Play online"), self.close)
        left = take_left(rect, _COLUMN, Space.LARGE)
        heading = self._relay or _("Where is your friend?")
        frame.text(heading, take_top(left, 34), Style.HEADING, frame.theme.gold, may_cut=True)
        draw_options(frame, left, self._options())
        self._draw_joining(frame, rect)

    def _draw_joining(self, frame: Frame, rect: FRect) -> None:
        frame.panel(rect)
        pad(rect, Space.WIDE, Space.LARGE)
        frame.text(_("Were you invited?"), take_top(rect, 34, Space.MEDIUM), Style.HEADING)
        hint = _("Code or link") if self._relay else _("Paste the link or the message")
        self._invite.draw(frame, take_top(rect, HEIGHT), hint)
        has_text = bool(self._invite.text.strip())
        choices = [
            Button("paste", _("Paste"), self._paste),
            Button("join", _("Join"), self._open_typed if has_text else None, Tone.PRIMARY),
        ]
        button_row(frame, take_top(rect, HEIGHT, Space.LARGE), choices)
        where = _("On this relay") if self._relay else _("On your network")
        frame.text(where, take_top(rect, 26, Space.SMALL), Style.BODY, frame.theme.soft)
        self._draw_list(frame, rect)

    def _draw_list(self, frame: Frame, rect: FRect) -> None:
        theme, lobby, middle = frame.theme, self._lobby, inset(rect, Space.LARGE, 0)
        listings = self._listings
        for index, row in self._scroller.rows(frame, rect, len(listings), 64):
            self._draw_listing(frame, row, listings[index])
        if lobby and lobby.problem:
            frame.text(lobby.problem, middle, Style.BODY, theme.warning, CENTRE, may_cut=True)
        elif not listings:
            spinner(frame, (rect.centerx, rect.centery - 46))
            empty = _("No matches yet. They appear here by themselves.")
            frame.text(empty, middle, Style.BODY, theme.soft, CENTRE)

    def _draw_listing(self, frame: Frame, rect: FRect, listing: ListedMatch) -> None:
        theme = frame.theme
        label, enter = self._offer_of(listing)
        card(frame, rect, f"match-{listing.invite}", enter)
        upper, lower = rows(inset(rect, Space.MEDIUM, Space.TIGHT), 2, 0)
        ink = theme.soft if label == _("Watch") else theme.accent
        frame.text(label, take_right(upper, 100), Style.BUTTON, ink, RIGHT)
        frame.text(names_text(listing), upper, Style.BUTTON, may_cut=True)
        terms = terms_text(listing.start, listing.control)
        frame.text(terms, lower, Style.SMALL, theme.soft, may_cut=True)
