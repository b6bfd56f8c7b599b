"""The terms of a match with a friend, for whichever way it is played."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pygame import FRect

from game.learn.fairness import chosen_start
from game.play.remote import RemoteMatch, Terms
from game.present.tone import Tone
from game.rules import Colour
from game.rules.listing import ListedMatch
from game.storage.settings import EVEN_GAME, Settings
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.layout import Space, centred, pad, take_bottom, take_top
from game.ui.screens.friend.joining import telling_failures
from game.ui.screens.friend.message_game import start_by_message
from game.ui.screens.friend.ways import Way
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button, chooser, switch
from game.ui.widgets.page import page
from game.ui.widgets.terms import LABEL_WIDTH, board_chooser, clock_chooser, head_start_chooser
from game.words.i18n import N_, _
from game.words.phrases import colour_name

# The heading, what will happen, and the button.
_WORDS = {
    Way.HOME: (
        N_("In this home"),
        N_("This computer hosts the match. Your friend scans a code, and plays in a browser."),
        N_("Host"),
    ),
    Way.INTERNET: (
        N_("Somewhere else"),
        N_(
            "Mycelium asks your router to open a door to this computer. Only someone with "
            "the invite gets in, to this one match, and the door closes when you leave."
        ),
        N_("Open the door"),
    ),
    Way.MESSAGE: (
        N_("By message"),
        N_("After each turn you copy one line, and send it. You both need this program."),
        N_("Start"),
    ),
    Way.RELAY: (
        N_("Start a match"),
        N_("With days for each turn, you need never be online at the same time."),
        N_("Create"),
    ),
    Way.QUICK: (
        N_("Quick pairing"),
        N_("You meet the next player here who asks for the same terms."),
        N_("Find an opponent"),
    ),
}


class TermsScreen(Screen):
    """`own` are this player's matches on the relay that still wait for an opponent."""

    def __init__(
        self,
        services: Services,
        nav: Navigator,
        way: Way,
        name: str,
        relay: str = "",
        own: Mapping[Path, ListedMatch] | None = None,
    ) -> None:
        super().__init__(services, nav)
        self.focus = "host"
        self._way, self._name, self._relay = way, name, relay
        self._own = own or {}
        # Strangers meet only on equal terms, so quick pairing starts from everyone's defaults.
        self._quick_terms = Settings()
        self._colour = Colour.BLACK
        self._is_listed = True
        self._shows_outlook = True
        self._has_started = False

    def resume(self) -> None:
        if self._has_started:
            self.close()

    @property
    def _settings(self) -> Settings:
        return self._quick_terms if self._way is Way.QUICK else self.services.settings

    def _change(self, **changes: Any) -> None:
        if self._way is Way.QUICK:
            self._quick_terms = replace(self._quick_terms, **changes)
        else:
            self.services.change_settings(**changes)

    def _terms(self) -> Terms:
        settings = self._settings
        start = chosen_start(settings)
        return Terms(
            start=start,
            control=settings.slow_control if self._relay else settings.control,
            colour=self._colour,
            listed=self._is_listed and self._way is not Way.INTERNET,
            is_even=settings.head_start == EVEN_GAME and bool(start.komi),
            outlook=self._shows_outlook,
            internet=self._way is Way.INTERNET,
        )

    def _start(self) -> None:
        services, terms = self.services, self._terms()
        if self._way is Way.MESSAGE:
            start_by_message(
                services, self.nav, terms.start, terms.colour, self._name, is_even=terms.is_even
            )
            return
        with telling_failures(services, self.nav):
            self.nav.enter_remote(self._remote_match(terms))
            self._has_started = True

    def _remote_match(self, terms: Terms) -> RemoteMatch:
        network = self.services.network
        if self._way is Way.QUICK:
            for path, listing in self._own.items():  # or the relay would pair them with themselves
                if (listing.start, listing.control) == (terms.start, terms.control):
                    return network.rejoin(listing.invite, path)
            return network.quick_pair(self._relay, self._name, terms)
        if self._way is Way.RELAY:
            return network.create(self._relay, self._name, terms)
        return network.host(self._name, terms)

    def draw(self, frame: Frame) -> None:
        title, note, label = _WORDS[self._way]
        room = page(frame, _(title), self.close)
        rows = self._rows()
        rect = centred(room, 640, 214 + len(rows) * (HEIGHT + Space.MEDIUM)).move_to(top=room.top)
        frame.panel(rect)
        pad(rect, Space.WIDE)
        frame.text(_(note), take_top(rect, 84, Space.LARGE), Style.BODY, frame.theme.soft, CENTRE)
        for draw_row in rows:
            draw_row(frame, take_top(rect, HEIGHT, Space.MEDIUM))
        start = Button("host", _(label), self._start, Tone.PRIMARY)
        button(frame, take_bottom(rect, 56), start, Style.HEADING)

    def _rows(self) -> list[Callable[[Frame, FRect], None]]:
        way, change, terms = self._way, self._change, self._settings
        rows: list[Callable[[Frame, FRect], None]] = []
        if way is not Way.QUICK:
            rows.append(self._draw_colour)
        rows.append(partial(board_chooser, change=change, terms=terms))
        if way is not Way.MESSAGE:
            rows.append(partial(clock_chooser, change=change, terms=terms, days=bool(self._relay)))
        rows.append(partial(head_start_chooser, change=change, terms=terms))
        if way not in (Way.MESSAGE, Way.QUICK):
            rows.append(self._draw_outlook)
        if way in (Way.HOME, Way.RELAY):
            rows.append(self._draw_listed)
        return rows

    def _draw_colour(self, frame: Frame, rect: FRect) -> None:
        colours = [(colour, colour_name(colour)) for colour in Colour]
        change = partial(setattr, self, "_colour")
        chooser(
            frame,
            rect,
            "colour",
            _("You play"),
            colours,
            self._colour,
            change,
            LABEL_WIDTH / rect.w,
        )

    def _draw_outlook(self, frame: Frame, rect: FRect) -> None:
        change = partial(setattr, self, "_shows_outlook")
        label = _("Show both players the outlook")
        switch(frame, rect, "outlook", label, change, is_on=self._shows_outlook)

    def _draw_listed(self, frame: Frame, rect: FRect) -> None:
        change = partial(setattr, self, "_is_listed")
        label = _("List it, for anyone to join or watch")
        switch(frame, rect, "listed", label, change, is_on=self._is_listed)
