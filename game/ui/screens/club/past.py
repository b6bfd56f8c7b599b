"""The clubs that this machine has run: a finished one shows its results, and any other goes on."""

from collections.abc import Callable
from functools import partial

from game.club.terms import club_title
from game.play.remote import NetworkError, RunningClub
from game.storage.clubs import saved_clubs
from game.ui.kit.frame import RIGHT, Frame, Style
from game.ui.kit.inputs import Input
from game.ui.kit.layout import Space, centred, inset, take_right, take_top
from game.ui.screens.dialog import tell
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import card
from game.ui.widgets.page import Scroller, page
from game.words.i18n import _
from game.words.terms import clock_text, size_text


def open_club(services: Services, nav: Navigator, make: Callable[[], RunningClub]) -> None:
    try:
        nav.run_club(make())
    except NetworkError as error:
        tell(services, nav, _("That did not work"), str(error))


class PastClubsScreen(Screen):
    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self._clubs = saved_clubs(services.home)
        self._scroller = Scroller("clubs")
        self.focus = "club-0"

    def shortcut(self, given: Input) -> None:
        if not self._scroller.handle(given):
            super().shortcut(given)

    def draw(self, frame: Frame) -> None:
        theme = frame.theme
        rect = page(frame, _("Past clubs"), self.close)
        rows = self._scroller.rows(frame, centred(rect, 820, rect.h), len(self._clubs), 84)
        for index, row in rows:
            club = self._clubs[index]
            resume = partial(self.services.network.resume_club, club)
            press = partial(open_club, self.services, self.nav, resume)
            card(frame, row.copy(), f"club-{index}", press)
            row = inset(row, Space.WIDE, Space.SMALL)
            label = _("Standings and games") if club.is_over else _("Continue")
            ink = theme.gold if club.is_over else theme.accent
            frame.text(label, take_right(row, 250), Style.BUTTON, ink, RIGHT)
            frame.text(club_title(club.name), take_top(row, 38, 0), Style.HEADING, may_cut=True)
            facts = (club.date, size_text(club.side), clock_text(club.terms.control))
            frame.text("  ·  ".join(filter(None, facts)), row, Style.BODY, theme.soft, may_cut=True)
