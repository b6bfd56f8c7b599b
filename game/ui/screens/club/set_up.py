"""Before a club opens: its name, the board, the clock and how long it lasts."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from game.club.terms import ClubTerms
from game.club.wording import minutes_text, scoring_text
from game.present.tone import Tone
from game.rules.cells import SIDES
from game.rules.clock import TimeControl
from game.storage.clubs import saved_clubs
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.layout import Space, centred, pad, take_bottom, take_left, take_top
from game.ui.kit.surroundings import visiting
from game.ui.screens.club.past import PastClubsScreen, open_club
from game.ui.screens.keyboard import text_field
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button, chooser
from game.ui.widgets.character import Character
from game.ui.widgets.page import page
from game.ui.widgets.terms import CLOCKS, LABEL_WIDTH
from game.words.cleaning import MAX_NAME, clean_text
from game.words.i18n import _
from game.words.terms import clock_text, size_text

_CROWD = ((-420, 330), (410, 310), (-440, 190), (440, 180), (-400, 60), (400, 50))
_LENGTHS = (10, 15, 20, 30, 45, 60, 90, 120)  # minutes


class ClubSetUpScreen(Screen):
    surroundings = visiting(5, haze=0.3)

    """It begins with the last club's terms."""

    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self.focus = "open"
        self._last = next(iter(saved_clubs(services.home)), None)
        self._terms = replace(self._last.terms, start_at=0) if self._last else ClubTerms()
        self._name = text_field(services, nav, "name", MAX_NAME, self._terms.name)

    def _change(self, field: str) -> Callable[[Any], None]:
        def change(value: Any) -> None:
            self._terms = replace(self._terms, **{field: value})

        return change

    def _open(self) -> None:
        terms = replace(self._terms, name=clean_text(self._name.text, MAX_NAME))
        open_club(self.services, self.nav, lambda: self.services.network.open_club(terms))

    def _show_past(self) -> None:
        self.nav.push(PastClubsScreen(self.services, self.nav))

    def draw(self, frame: Frame) -> None:
        theme, terms = frame.theme, self._terms
        room = page(frame, _("A whole group"), self.close)
        rect = centred(room, 680, 600 if self._last else 548).move_to(top=room.top)
        for mushroom, (across, down) in enumerate(_CROWD):
            at = room.centerx + across, room.bottom - down
            Character.player(mushroom, is_framed=False).draw(frame, at, 130)
        frame.panel(rect)
        pad(rect, Space.WIDE)
        note = _(
            "Put this window on a projector. Everyone on the same Wi-Fi joins in a browser, "
            "with nothing to install, and is paired again after each game."
        )
        frame.text(note, take_top(rect, 84, Space.LARGE), Style.BODY, theme.soft, CENTRE)
        name = take_top(rect, HEIGHT, Space.MEDIUM)
        frame.text(_("Name"), take_left(name, LABEL_WIDTH), Style.BODY, theme.soft)
        self._name.draw(frame, name, _("Such as Class 5, or Friday club"))
        controls = dict.fromkeys([*map(TimeControl.parse, filter(None, CLOCKS)), terms.control])
        lengths = dict.fromkeys([*(60 * minutes for minutes in _LENGTHS), terms.seconds])
        rows: list[tuple[str, str, list[tuple[Any, str]]]] = [
            ("side", _("Board"), [(side, size_text(side)) for side in SIDES]),
            ("control", _("Clock"), [(each, clock_text(each)) for each in controls]),
            ("seconds", _("It lasts"), [(s, minutes_text(max(1, round(s / 60)))) for s in lengths]),
        ]
        for key, label, options in rows:
            row, value = take_top(rect, HEIGHT, Space.MEDIUM), getattr(terms, key)
            chooser(frame, row, key, label, options, value, self._change(key), LABEL_WIDTH / row.w)
        if self._last:
            past = Button("past", _("Past clubs"), self._show_past)
            button(frame, take_bottom(rect, HEIGHT), past)
        start = Button("open", _("Let them in"), self._open, Tone.PRIMARY)
        button(frame, take_bottom(rect, 56), start, Style.HEADING)
        frame.text(scoring_text(), rect, Style.SMALL, theme.soft, CENTRE)
