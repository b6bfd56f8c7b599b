"""Starting or finding a match: on the local network, or in a relay's lobby."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from pygame import FRect

from game.play.joining import only_match
from game.play.remote import Listing, Lobby, NetworkError, Terms
from game.rules import Colour
from game.ui.kit.display import pasted_text
from game.ui.kit.frame import CENTRE, RIGHT, Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import rows, take_bottom, take_left, take_right, take_top
from game.ui.screens.dialog import ask_text, tell
from game.ui.screens.keyboard import text_field
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import (
    HEIGHT,
    Choice,
    Tone,
    button,
    button_row,
    card,
    chooser,
    spinner,
    switch,
)
from game.ui.widgets.page import Scroller, page
from game.ui.widgets.terms import clock_text, draw_terms, size_text
from game.words.cleaning import MAX_NAME, clean_text
from game.words.i18n import _
from game.words.phrases import colour_name

_INVITE_LENGTH = 300


class OnlineScreen(Screen):
    """With no `relay`, this machine hosts, and the list is of the local network."""

    def __init__(
        self,
        services: Services,
        nav: Navigator,
        relay: str | None = None,
        name: str = "",
        *,
        is_watching: bool = False,
    ) -> None:
        super().__init__(services, nav)
        self._relay, self.focus = relay, "invite"
        self._lobby: Lobby | None = None
        self._name = text_field(
            services,
            nav,
            "name",
            MAX_NAME,
            name or services.settings.online_name or services.settings.black_name,
        )
        self._invite = text_field(services, nav, "invite", _INVITE_LENGTH, submit=self._join_typed)
        self._colour, self._is_listed = Colour.BLACK, True
        self._scroller, self._is_watching = Scroller("matches"), is_watching
        self.takes_only_match: bool | None = None  # at the first listing: to watch it, or to play

    def leave(self) -> None:
        if self._lobby:
            self._lobby.close()

    def update(self, now: float) -> None:
        if not self._lobby and not self.is_on_top:
            return  # someone who came with an invite has not asked to look round the network
        self._lobby = self._lobby or self.services.network.lobby(self._relay)
        self._lobby.poll(now)
        if (watch := self.takes_only_match) is not None and self._lobby.has_answered:
            self.takes_only_match = None
            if listing := only_match(self._lobby.listings, watch=watch):
                self.join(listing.invite, watch=watch)

    def shortcut(self, given: Input) -> None:
        if given.key is Key.PASTE:
            self._paste()
        elif not self._scroller.handle(given):
            super().shortcut(given)

    def _player_name(self) -> str:
        name = clean_text(self._name.text, MAX_NAME)
        if name != self.services.settings.online_name:
            self.services.change_settings(online_name=name)
        return name

    @contextmanager
    def _telling_failures(self) -> Iterator[None]:
        try:
            yield
        except NetworkError as error:
            tell(self.services, self.nav, _("That did not work"), str(error))

    def _create(self, *, quick: bool = False) -> None:
        network, name, settings = self.services.network, self._player_name(), self.services.settings
        terms = Terms(settings.side, settings.control, self._colour, self._is_listed)
        with self._telling_failures():
            if self._relay is None:
                match = network.host(name, terms)
            else:
                match = (network.quick_pair if quick else network.create)(self._relay, name, terms)
            self.nav.enter_remote(match)

    def join(self, invite: str, *, watch: bool) -> None:
        """An invite with no code leads to its relay's only open match, or else to its lobby."""
        with self._telling_failures():
            if self.services.network.has_code(invite):
                match = self.services.network.join(invite, self._player_name(), watch=watch)
                self.nav.enter_remote(match)
            else:
                self._open_lobby(invite).takes_only_match = watch

    def _join_typed(self, *, watch: bool = False) -> None:
        text = self._invite.text.strip()
        is_bare_code = self._relay and text.replace(" ", "").isalnum()
        if text:
            self.join(f"{self._relay}/{text}" if is_bare_code else text, watch=watch)

    def _paste(self) -> None:
        self._invite.set(pasted_text().strip())
        self.focus = "join"

    def _open_lobby(self, relay: str) -> "OnlineScreen":
        relay = "".join(relay.split()).rstrip("/")
        lobby = OnlineScreen(
            self.services, self.nav, relay, self._player_name(), is_watching=self._is_watching
        )
        self.services.change_settings(relay=relay)
        self.nav.push(lobby)
        return lobby

    def _ask_relay(self) -> None:
        def open_lobby(relay: str) -> None:
            with self._telling_failures():
                if self.services.network.has_code(relay):
                    self.join(relay, watch=False)
                else:
                    self._open_lobby(relay)

        text = _(
            "A relay is a server that you both reach, so that "
            "neither opens a port. Type its address."
        )
        ask_text(
            self.services,
            self.nav,
            _("Play through a relay"),
            text,
            self.services.settings.relay,
            _INVITE_LENGTH,
            open_lobby,
        )

    def draw(self, frame: Frame) -> None:
        rect = page(frame, _("Lobby") if self._relay else _("Play online"), self.close)
        top = take_top(rect, HEIGHT, 14)
        name = take_left(top, 430, 16)
        frame.text(_("Your name"), take_left(name, 120), Style.BODY, frame.theme.soft)
        self._name.draw(frame, name, _("Name"))
        if self._relay:
            frame.text(self._relay, top, Style.HEADING, frame.theme.gold, RIGHT, may_cut=True)
        else:
            button(
                frame,
                take_right(top, 400),
                Choice("relay", _("Far apart? Use a relay"), self._ask_relay),
            )
        self._draw_hosting(frame, take_left(rect, 430, 16))
        self._draw_joining(frame, rect)

    def _draw_hosting(self, frame: Frame, rect: FRect) -> None:
        frame.panel(rect)
        rect.inflate_ip(-44, -36)
        frame.text(_("Start a match"), take_top(rect, 34, 14), Style.HEADING)
        colours = [(colour, colour_name(colour)) for colour in Colour]
        chooser(
            frame,
            take_top(rect, HEIGHT, 14),
            "colour",
            _("You play"),
            colours,
            self._colour,
            partial(setattr, self, "_colour"),
            0.26,
        )
        draw_terms(
            frame,
            take_top(rect, HEIGHT, 14),
            take_top(rect, HEIGHT, 14),
            self.services.change_settings,
        )
        switch(
            frame,
            take_top(rect, HEIGHT),
            "listed",
            _("Let others see it"),
            partial(setattr, self, "_is_listed"),
            is_on=self._is_listed,
        )
        if self._relay:
            button(
                frame,
                take_bottom(rect, 52),
                Choice("quick", _("Quick pairing"), partial(self._create, quick=True)),
                Style.HEADING,
            )
        label = _("Create") if self._relay else _("Host")
        button(
            frame,
            take_bottom(rect, 52),
            Choice("host", label, self._create, Tone.PRIMARY),
            Style.HEADING,
        )
        note = (
            _("It shows in the list, and anyone there can join or watch.")
            if self._is_listed
            else _("Only those with the invite can join or watch.")
        )
        frame.text(note, rect, Style.SMALL, frame.theme.soft, (0, 0))

    def _draw_joining(self, frame: Frame, rect: FRect) -> None:
        theme, lobby = frame.theme, self._lobby
        frame.panel(rect)
        rect.inflate_ip(-44, -36)
        frame.text(_("Join a match"), take_top(rect, 34, 14), Style.HEADING)
        self._invite.draw(
            frame,
            take_top(rect, HEIGHT),
            _("Code or invite") if self._relay else _("Type or paste an invite"),
        )
        has_text = bool(self._invite.text.strip())
        choices = [
            Choice("paste", _("Paste"), self._paste),
            Choice(
                "watch", _("Watch"), partial(self._join_typed, watch=True) if has_text else None
            ),
            Choice("join", _("Join"), self._join_typed if has_text else None, Tone.PRIMARY),
        ]
        button_row(frame, take_top(rect, HEIGHT, 18), choices)
        frame.text(
            _("On this relay") if self._relay else _("On your network"),
            take_top(rect, 26, 8),
            Style.BODY,
            theme.soft,
        )
        listings = lobby.listings if lobby else []
        for index, row in self._scroller.rows(frame, rect, len(listings), 64):
            self._draw_listing(frame, row, listings[index])
        if lobby and lobby.problem:
            frame.text(
                lobby.problem, rect.inflate(-40, 0), Style.BODY, theme.warning, CENTRE, may_cut=True
            )
        elif not listings:
            spinner(frame, (rect.centerx, rect.centery - 46))
            frame.text(
                _("No matches yet. They appear here by themselves."),
                rect.inflate(-40, 0),
                Style.BODY,
                theme.soft,
                CENTRE,
            )

    def _draw_listing(self, frame: Frame, rect: FRect, listing: Listing) -> None:
        is_open = len(listing.names) == 1 and not self._is_watching
        card(
            frame,
            rect,
            f"match-{listing.invite}",
            partial(self.join, listing.invite, watch=not is_open),
        )
        rect = rect.inflate(-28, -12)
        frame.text(
            _("Join") if is_open else _("Watch"),
            take_right(rect, 100),
            Style.BUTTON,
            frame.theme.accent if is_open else frame.theme.soft,
            RIGHT,
        )
        upper, lower = rows(rect, 2, 0)
        frame.text(
            " – ".join(name or _("Somebody") for name in listing.names),
            upper,
            Style.BUTTON,
            may_cut=True,
        )
        frame.text(
            f"{size_text(listing.side)}  ·  {clock_text(listing.control)}",
            lower,
            Style.SMALL,
            frame.theme.soft,
        )
