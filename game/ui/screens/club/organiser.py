"""The projector's screen: who has arrived, then the standings and the boards, then the podium."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.club import orders
from game.club.orders import LiveBoard, Overview
from game.club.terms import club_title
from game.club.view import ClubPhase, StandingsRow
from game.club.wording import leaving_text, minutes_text, players_text, scoring_text
from game.play.remote import ClubSeat, LinkPhase, RemoteMatch, RunningClub
from game.present.club import ClubLounge
from game.present.scene import Face
from game.present.sheet import standing_of
from game.present.tone import Tone
from game.ui.art.shapes import Icon
from game.ui.kit.audio import Sound
from game.ui.kit.display import keep_screen_on
from game.ui.kit.frame import CENTRE, RIGHT, Frame, Memo, Style
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import (
    Space,
    centred,
    inset,
    pad,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from game.ui.screens import sharing
from game.ui.screens.club.arrivals import draw_class
from game.ui.screens.club.boards import BoardWall, ClubBoardScreen, ClubGamesScreen, wall_capacity
from game.ui.screens.club.controls import (
    ClubControlsScreen,
    ask_about_player,
    draw_trouble,
    request_choices,
)
from game.ui.screens.club.paging import AutoPages
from game.ui.screens.club.scores import ClubPodium, draw_standings_row, draw_time_left
from game.ui.screens.club.seat import GameOpener
from game.ui.screens.club.teaching import teaching_choices
from game.ui.screens.dialog import Dialog, ask_text, nothing
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button, button_row, card, spinner
from game.ui.widgets.qr_code import draw_qr_code
from game.words.cleaning import MAX_NAME
from game.words.i18n import _
from game.words.terms import clock_text, size_text

_ROW = 46
_LEADERS = 3  # who stay in view while the rest of the standings go by
_BUTTON_WIDTH = 210


def _row_pages() -> AutoPages[tuple[int, StandingsRow]]:
    return AutoPages(lambda row: row)


def _draw_site(frame: Frame, rect: FRect, site: str) -> None:
    frame.text(_("Play at home"), take_top(rect, 36), Style.HEADING, frame.theme.gold, CENTRE)
    address = site.partition("://")[2]
    frame.text(address, take_bottom(rect, 28), Style.BODY, align=CENTRE, may_cut=True)
    draw_qr_code(frame, rect, site)


class OrganiserScreen(Screen):
    """The club runs for as long as this screen is open, whatever is above it."""

    is_home = True

    def __init__(
        self,
        services: Services,
        nav: Navigator,
        running: RunningClub,
        on_ready: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(services, nav)
        self.running = running
        self._on_ready = on_ready
        self._entrance: RemoteMatch | None = None  # to the club, if the organiser plays too
        self._games: GameOpener | None = None
        self._wall = BoardWall(self._open_board)
        self._board_pages: AutoPages[LiveBoard] = AutoPages(lambda board: board.pairing)
        self._row_pages = _row_pages()
        self._rows_memo = Memo()
        self._podium: ClubPodium | None = None
        keep_screen_on(on=True)
        self._seen: Overview | None = None
        self._shows_invite = False  # after the start, for latecomers

    def update(self, now: float) -> None:
        self.running.poll(now)
        overview, seen, services = self.running.overview, self._seen, self.services
        self._seen = overview
        self._shows_invite &= not (overview and overview.club.is_over)
        if overview and not seen:
            self.focus = "start" if overview.club.ends_at is None else "controls"
            if self._on_ready:
                self._on_ready()
            if (own := self.running.own_entrant) and not overview.club.is_over:
                self._play_too(own.name)
        if overview and seen and overview is not seen:
            if self.focus == "start" and overview.club.ends_at is not None:
                self.focus = "controls"
            if overview.club.ends_at is None and overview.club.entrants[len(seen.club.entrants) :]:
                services.audio.play(Sound.PRESS)
            if len(overview.requests) > len(seen.requests):
                services.audio.play(Sound.NOTICE)
                services.notify(_("Someone is asking for a seat."))
        if self._entrance:
            self._follow_own_seat(self._entrance, now)

    def _follow_own_seat(self, entrance: RemoteMatch, now: float) -> None:
        entrance.poll(now)
        if seat := entrance.club:
            self._games = self._games or GameOpener(self, seat, {"controls": self._open_controls})
            self._games.update(now)
        if (seat or entrance).phase is LinkPhase.FAILED:
            entrance.close(now)
            self._entrance = self._games = None

    def leave(self) -> None:
        if self._entrance:
            self._entrance.close(self.services.now)
        self.running.close()
        keep_screen_on(on=False)

    def leave_warning(self) -> str:
        club = self.running.overview.club if self.running.overview else None
        is_idle = not club or club.is_over or not club.players
        if self.running.problem or (is_idle and not self.running.waiting_orders):
            return ""
        return leaving_text(self.running.waiting_orders)

    def intercept(self, given: Input) -> bool:
        if self._podium and given.kind in (Kind.CLICK, Kind.KEY):
            self._podium.skip()
        return False

    def shortcut(self, given: Input) -> None:
        if given.key is Key.BACK and self._shows_invite:
            self._toggle_invite()
        elif given.key is Key.BACK:
            self._ask_to_leave()
        elif given.key is Key.MENU:
            self._open_controls()
        elif given.key is Key.COPY:
            sharing.copy(self.services, self.running.link)
        elif given.key in (Key.PAGE_UP, Key.PAGE_DOWN):
            for pages in (self._board_pages, self._row_pages):
                pages.turn(1 if given.key is Key.PAGE_DOWN else -1)

    # Commands

    def _ask_to_leave(self) -> None:
        if warning := self.leave_warning():
            choices = [
                Button("cancel", _("Cancel"), nothing, Tone.PRIMARY),
                Button("confirm", _("Leave"), self.close, Tone.DANGER),
            ]
            self.nav.push(Dialog(self.services, self.nav, _("Leave for now?"), warning, choices))
            return
        club = self.running.overview.club if self.running.overview else None
        if club and not (club.players or club.finished):
            self.running.discard()
        self.close()

    def _toggle_invite(self) -> None:
        self._shows_invite = not self._shows_invite
        self.focus = "invite"

    def _show_next_address(self) -> None:
        hosts = self.running.hosts
        later = hosts[hosts.index(self.running.host) + 1 :] if self.running.host in hosts else []
        self.running.host = (later or hosts)[0]

    def _open_controls(self) -> None:
        self.nav.push(ClubControlsScreen(self.services, self.nav, self.running))

    def _open_games(self) -> None:
        self.nav.push(ClubGamesScreen(self.services, self.nav, self.running))

    def _open_board(self, number: int) -> None:
        if self.running.overview and (board := self.running.overview.boards.get(number)):
            self.nav.push(ClubBoardScreen(self.services, self.nav, self.running, board))

    def _ask_name(self) -> None:
        text = _("Your games open in this window, in place of the standings.")
        name = self.services.profiles.current.name or self.services.settings.online_name
        ask_text(self.services, self.nav, _("Your name"), text, name, MAX_NAME, self._play_too)

    def _play_too(self, name: str) -> None:
        self._entrance = self.running.play_too(name)
        self.services.claim_seat(self._entrance)

    def _own_choice(self, seat: ClubSeat, games: GameOpener) -> list[Button]:
        """The first of a player's choices, if there is one."""
        lounge = ClubLounge(seat)
        for choice in lounge.scene(self.services.now).choices:
            if choice.key == "game":
                return [Button("game", choice.label, games.show_game, Tone.ON)]
            press = partial(lounge.choose, choice.key, self.services.now)
            return [Button(choice.key, choice.label, press, choice.tone)]
        return []

    def _choices(self, overview: Overview, phase: ClubPhase) -> list[Button]:
        if self._shows_invite:
            return [Button("invite", _("Standings"), self._toggle_invite, Tone.PRIMARY)]
        choices = [Button("leave", _("Leave"), self._ask_to_leave)]
        if phase is ClubPhase.OVER:
            games = Button("games", _("Finished games"), self._open_games, Tone.PRIMARY)
            return [*choices, teaching_choices(self, self.running)[-1], games]
        if self._entrance and self._entrance.club and self._games:
            choices += self._own_choice(self._entrance.club, self._games)
        elif overview.club.has_room and not self._entrance:
            choices.append(Button("play", _("Play too"), self._ask_name))
        choices.append(Button("controls", _("Controls"), self._open_controls))
        if not (overview.boards or overview.requests):
            choices += teaching_choices(self, self.running)
        choices += request_choices(self, self.running)
        if phase is ClubPhase.GATHERING:
            start = partial(self.running.send, orders.StartClub())
            is_ready = len(overview.club.players) > 1
            choices.append(Button("start", _("Start"), start if is_ready else None, Tone.PRIMARY))
        return choices

    # Drawing

    def draw(self, frame: Frame) -> None:
        running, overview = self.running, self.running.overview
        rect = inset(frame.bounds, Space.WIDE, Space.LARGE)
        footer = take_bottom(rect, HEIGHT, Space.MEDIUM)
        if running.problem or not overview:
            if not running.problem:
                spinner(frame, rect.center)
            ink = frame.theme.warning
            frame.text(running.problem, rect, Style.HEADING, ink, CENTRE, may_cut=True)
            button(
                frame,
                centred(footer, _BUTTON_WIDTH, HEIGHT),
                Button("leave", _("Back"), self.close),
            )
            return
        now = running.relay_time(frame.now)
        phase = overview.club.phase(now)
        choices = self._choices(overview, phase)
        width = min(footer.w, _BUTTON_WIDTH * len(choices))
        button_row(frame, take_right(footer, width, Space.LARGE), choices)
        draw_trouble(frame, rect, running)
        if phase is ClubPhase.GATHERING or self._shows_invite:
            self._draw_gathering(frame, rect, overview)
        elif phase is ClubPhase.OVER:
            self._draw_end(frame, rect, overview)
            frame.text(scoring_text(), footer, Style.SMALL, frame.theme.soft)
        else:
            header = take_top(rect, 96, Space.MEDIUM)
            draw_time_left(frame, take_right(header, 160), phase, overview.club.seconds_left(now))
            self._draw_header(frame, header, overview, phase)
            self._draw_standings(frame, take_left(rect, 0.32 * rect.w, Space.MEDIUM), overview)
            self._draw_boards(frame, rect, footer, overview)

    def _draw_gathering(self, frame: Frame, rect: FRect, overview: Overview) -> None:
        theme, terms = frame.theme, overview.club.terms
        left = take_left(rect, max(460, 0.44 * rect.w), Space.WIDE)
        frame.text(
            club_title(terms.name), take_top(left, 54), Style.NUMBER, align=CENTRE, may_cut=True
        )
        length = minutes_text(max(1, round(terms.seconds / 60)))
        facts = "  ·  ".join((size_text(terms.side), clock_text(terms.control), length))
        frame.text(facts, take_bottom(left, 26, Space.TIGHT), Style.BODY, theme.soft, CENTRE)
        address = take_bottom(left, 58, 0)
        if len(self.running.hosts) > 1:
            other = Button("network", Icon.RIGHT, self._show_next_address)
            button(frame, centred(take_right(address, HEIGHT), HEIGHT, HEIGHT), other)
        frame.text(self.running.address, address, Style.NUMBER, theme.gold, CENTRE, may_cut=True)
        how, ink = _("Scan this, or type in a browser:"), theme.ink
        if not overview.club.is_open:
            how, ink = _("The door is closed to newcomers."), theme.warning
        elif self.running.address.startswith("127."):
            how, ink = _("No other device can reach this address."), theme.warning
        frame.text(how, take_bottom(left, 32), Style.HEADING, ink, CENTRE)
        draw_qr_code(frame, left, self.running.link)
        self._draw_arrivals(frame, rect, overview)

    def _draw_arrivals(self, frame: Frame, rect: FRect, overview: Overview) -> None:
        theme, players = frame.theme, overview.club.players
        frame.text(players_text(len(players)), take_top(rect, 54), Style.TITLE, theme.gold, CENTRE)
        if not (players or overview.class_news.learners):
            frame.panel(rect)
            spinner(frame, rect.move(0, -60).center)
            hint = _("Join the same Wi-Fi as this computer. Names appear here as people arrive.")
            frame.text(hint, inset(rect, 2 * Space.HUGE), Style.HEADING, theme.soft, CENTRE)
        draw_class(frame, rect, overview, partial(ask_about_player, self, self.running))

    def _draw_header(self, frame: Frame, rect: FRect, overview: Overview, phase: ClubPhase) -> None:
        theme, club = frame.theme, overview.club
        if club.is_open and phase is not ClubPhase.FINISHING:
            joining = take_left(rect, 0.55 * rect.w)
            card(frame, joining.copy(), "invite", self._toggle_invite)
            draw_qr_code(frame, take_left(joining, rect.h, Space.MEDIUM), self.running.link)
            frame.text(
                _("Join in, or press for a large code:"),
                take_top(joining, 40, 0),
                Style.BODY,
                theme.soft,
                (0, 1),
            )
            frame.text(self.running.address, joining, Style.TITLE, theme.gold, (0, 0), may_cut=True)
        if phase is ClubPhase.PAUSED:
            paused = take_bottom(rect, 34, 0)
            frame.text(_("Pairing is paused"), paused, Style.HEADING, theme.warning, CENTRE)
        frame.text(club_title(club.terms.name), rect, Style.TITLE, align=CENTRE, may_cut=True)

    def _draw_standings(
        self, frame: Frame, rect: FRect, overview: Overview, skipped: int = 0
    ) -> None:
        rows = list(overview.club.standings.items())[skipped:]
        room = int((rect.h + Space.TIGHT) // (_ROW + Space.TIGHT))
        kept = _LEADERS if len(rows) > room and not skipped else 0
        shown = self._row_pages.shown(frame, rows, room, kept)
        away = [
            not overview.is_present(number) and not overview.club.is_over for number, _r in shown
        ]

        def draw() -> None:
            rest = rect.copy()
            for (_number, row), is_away in zip(shown, away, strict=True):
                place = take_top(rest, _ROW, Space.TIGHT)
                draw_standings_row(frame, place, standing_of(row), Style.TITLE, is_away=is_away)

        self._rows_memo.draw(frame, (shown, away, tuple(rect)), draw)

    def _draw_boards(self, frame: Frame, rect: FRect, footer: FRect, overview: Overview) -> None:
        boards, pages, room = self._wall.in_order(overview), self._board_pages, wall_capacity(rect)
        if not boards and overview.class_news.learners:
            draw_class(frame, rect, overview, partial(ask_about_player, self, self.running))
            return
        if not boards:
            frame.panel(rect)
            pad(rect, 2 * Space.HUGE)
            waiting = _("Games appear here as players are paired.")
            frame.text(waiting, take_top(rect, rect.h / 2), Style.TITLE, align=(0.5, 1))
            frame.text(scoring_text(), rect, Style.HEADING, frame.theme.soft, (0.5, 0.1))
            return
        shown = pages.shown(frame, boards, room)
        # With an even number of places, one game's end or beginning seldom resizes them all.
        self._wall.draw(frame, rect, overview, shown, min(room, len(boards) + len(boards) % 2))
        if pages.count > 1 and footer.w > 4 * HEIGHT:
            back = Button("earlier", Icon.LEFT, partial(pages.turn, -1))
            button(frame, take_left(footer, HEIGHT, 0), back)
            number = take_left(footer, 2 * HEIGHT, 0)
            frame.text(f"{pages.number} / {pages.count}", number, Style.BODY, align=CENTRE)
            forth = Button("later", Icon.RIGHT, partial(pages.turn, 1))
            button(frame, take_left(footer, HEIGHT), forth)

    def _draw_end(self, frame: Frame, rect: FRect, overview: Overview) -> None:
        rows: list[StandingsRow] = list(overview.club.standings.values())
        if not self._podium:
            computers = (each for each in overview.club.players if each.level)
            faces = {each.name: Face(each.level) for each in computers}
            self._podium = ClubPodium(rows, self.services.audio.play, frame.now, faces)
            self._row_pages, self.focus = _row_pages(), "games"
        on_podium = sum(row.has_medal for row in rows[:_LEADERS])
        site, has_rest = self.services.settings.site, 0 < on_podium < len(rows)
        if site or has_rest:
            rest = take_right(rect, 0.3 * rect.w, Space.WIDE)
            title = club_title(overview.club.terms.name)
            frame.text(title, take_top(rest, 54), Style.TITLE, align=RIGHT, may_cut=True)
            if site:
                _draw_site(frame, take_bottom(rest, 270), site)
            if has_rest:
                self._draw_standings(frame, rest, overview, on_podium)
        self._podium.draw(frame, rect)
