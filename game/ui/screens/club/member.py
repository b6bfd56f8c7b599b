"""A player between games: what comes next, the standings, the rules, and at last the podium."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.club.terms import club_title
from game.club.view import ClubPhase, ClubView
from game.club.wording import place_text, players_text
from game.play.remote import ClubSeat, LinkPhase
from game.present.club import ClubLounge
from game.present.link import LINK_WORDS
from game.present.primer import brief_rules
from game.present.sheet import Picker, Sheet, Standing
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Kind
from game.ui.kit.layout import Space, centred, columns, pad, rows, take_bottom, take_left, take_top
from game.ui.screens.activity import ActivityScreen
from game.ui.screens.club.scores import ClubPodium, draw_standings_row, draw_time_left
from game.ui.screens.club.seat import GameOpener
from game.ui.screens.dialog import confirm
from game.ui.screens.rules import RulePictures
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button, button_row
from game.ui.widgets.page import Scroller, page
from game.words.i18n import _

_ROW = 36


class MemberScreen(ActivityScreen[ClubLounge]):
    """It holds the seat for the whole evening, and each game opens above it."""

    is_home = True

    def __init__(self, services: Services, nav: Navigator, seat: ClubSeat) -> None:
        super().__init__(services, nav, ClubLounge(seat))
        self.seat = seat
        self._games = GameOpener(self, seat)
        self.ways["game"] = self._games.show_game
        self._rules = RulePictures(brief_rules())
        self._podium: ClubPodium | None = None

    def update(self, now: float) -> None:
        self.seat.poll(now)
        self._games.update(now)

    def leave(self) -> None:
        self.seat.close(self.services.now)

    def leave_warning(self) -> str:
        you = self.seat.view.you
        is_playing = you and you.playing and self.seat.phase is not LinkPhase.FAILED
        if self.seat.has_unsent and not is_playing:
            return _(LINK_WORDS["lost"])
        return _("Your clock keeps running.") if is_playing else ""

    def close(self) -> None:
        if warning := self.leave_warning():
            confirm(
                self.services, self.nav, _("Leave the game?"), warning, _("Leave"), super().close
            )
        else:
            super().close()

    def intercept(self, given: Input) -> bool:
        if self._podium and given.kind in (Kind.CLICK, Kind.KEY):
            self._podium.skip()
        return False

    def draw(self, frame: Frame) -> None:
        club, sheet = self.seat.view, self.activity.scene(frame.now)
        rect = page(frame, club_title(club.name), self.close)
        if club.phase is ClubPhase.OVER:
            self._draw_podium(frame, rect, club)
            return
        if sheet.time_left and self.seat.phase is LinkPhase.PLAYING:
            corner = FRect(rect.right - 156, rect.top - 68, 156, 52)
            draw_time_left(frame, corner, club.phase, sheet.time_left.left(frame.now))
        left = take_left(rect, 440, Space.MEDIUM)
        self._draw_status(frame, take_top(left, 320, Space.MEDIUM), sheet)
        _draw_standings(
            frame, left, players_text(club.players), sheet.standings.rows if sheet.standings else ()
        )
        for index, place in enumerate(rows(rect, 3, Space.MEDIUM)):
            self._rules.draw(frame, place, index)

    def _draw_status(self, frame: Frame, rect: FRect, sheet: Sheet) -> None:
        theme, seat = frame.theme, self.seat
        frame.panel(rect)
        pad(rect, Space.WIDE, Space.LARGE)
        frame.text(sheet.title, take_top(rect, 42, 0), Style.TITLE, align=CENTRE, may_cut=True)
        if sheet.lead:
            frame.text(sheet.lead, take_top(rect, 30, 0), Style.HEADING, theme.gold, CENTRE)
        if seat.phase is not LinkPhase.PLAYING:
            unsent = _(LINK_WORDS["sending"]) if seat.has_unsent else ""
            frame.text(
                f"{seat.problem} {unsent}", rect, Style.BODY, theme.warning, CENTRE, may_cut=True
            )
            return
        links = self.buttons(sheet.links)
        if (picker := sheet.lost_seats) and seat.holder:
            ask = partial(self.nav.push, LostSeatScreen(self.services, self.nav, seat, picker))
            links.append(Button("lost", picker.label, ask))
        for place, link in zip(
            columns(take_bottom(rect, 36), len(links) or 1), links, strict=False
        ):
            button(frame, place, link, Style.SMALL)
        if sheet.choices:
            button_row(frame, take_bottom(rect, HEIGHT), self.buttons(sheet.choices))
        frame.text(f"{sheet.alert} {sheet.sentence}".strip(), rect, Style.BODY, align=CENTRE)

    def _draw_podium(self, frame: Frame, rect: FRect, club: ClubView) -> None:
        if not self._podium:
            self._podium = ClubPodium(club.top, self.services.audio.play, frame.now)
        footer = take_bottom(rect, 44, Space.SMALL)
        if club.you and club.you.row.games:
            text = f"{club.you.row.name}: {place_text(club.you.row, club.players)}"
            frame.text(text, footer, Style.HEADING, align=CENTRE, may_cut=True)
        self._podium.draw(frame, rect)


def _draw_standings(frame: Frame, rect: FRect, title: str, table: Sequence[Standing]) -> None:
    """As many of the first as fit, with this player's own row last if it is further down."""
    frame.panel(rect)
    pad(rect, Space.MEDIUM)
    frame.text(title, take_top(rect, 26), Style.BODY, frame.theme.soft)
    room = int((rect.h + Space.TIGHT) // (_ROW + Space.TIGHT))
    below = [row for row in table[room:] if row.is_own]
    for row in [*table[: room - len(below)], *below]:
        draw_standings_row(frame, take_top(rect, _ROW, Space.TIGHT), row, Style.HEADING)


class LostSeatScreen(Screen):
    """The names of those who are away, to ask for one's own seat back."""

    def __init__(self, services: Services, nav: Navigator, seat: ClubSeat, picker: Picker) -> None:
        super().__init__(services, nav)
        self._seat = seat
        self._picker = picker
        self._scroller = Scroller("away")

    def _ask(self, name: str) -> None:
        self._seat.ask_for_seat(name)
        self.close()

    def draw(self, frame: Frame) -> None:
        rect = page(frame, self._picker.title, self.close)
        rect, names = centred(rect, 520, rect.h), self._picker.names
        frame.text(self._picker.text, take_top(rect, 60), Style.BODY, frame.theme.soft, CENTRE)
        for index, row in self._scroller.rows(frame, rect, len(names), HEIGHT):
            name = names[index]
            button(frame, row, Button(f"seat-{index}", name, partial(self._ask, name)))
