"""A seat in a club: each game opens by itself, above whichever screen holds the seat."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.club.state import BEGIN_SECONDS, COUNT_SECONDS, REST_SECONDS
from game.club.view import ClubPhase, ClubView
from game.club.wording import next_text, place_text
from game.play.match import Notice
from game.play.remote import LinkPhase, RemoteMatch
from game.play.session import MatchSession
from game.rules import Colour
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.layout import Space, inset, take_bottom, take_top
from game.ui.screens.friend.online_game import Chatting, LinkNews, RemoteOffers
from game.ui.screens.game.part import Banner, GamePart, GameView
from game.ui.screens.game.screen import GameScreen
from game.ui.screens.result import Sequel
from game.ui.screens.screen import Screen
from game.ui.widgets.buttons import HEIGHT, Choice, Tone, button_row
from game.ui.widgets.status import Remark
from game.words.i18n import _


def between_games(match: RemoteMatch) -> list[Choice]:
    """What a player can choose while they have no game, the most useful first."""
    club = match.club
    you = club.you if club else None
    if not (club and you) or club.phase in (ClubPhase.FINISHING, ClubPhase.OVER):
        return []
    if you.on_break:
        return [Choice("break", _("Play again"), partial(match.take_break, on=False), Tone.PRIMARY)]
    rest = Choice("break", _("Take a break"), partial(match.take_break, on=True))
    if you.may_practise:
        return [Choice("practise", _("Play the computer"), match.practise, Tone.PRIMARY), rest]
    return [rest]


class _ClubSession(MatchSession):
    """The match outlasts each game's screen."""

    is_closed = False

    def close(self, now: float) -> None:
        self._estimate.drop()
        self.is_closed = True


class ClubSeat:
    """Its holder calls `update` at each step, and `close` when it leaves."""

    def __init__(
        self, holder: Screen, match: RemoteMatch, menu: Sequence[Choice] | None = None
    ) -> None:
        """`menu` replaces the game menu's links, so a projector never shows the private one."""
        self.match = match
        self._holder = holder
        self._menu = menu
        self._shown: tuple[GameScreen, _ClubSession] | None = None
        self._latest = 0  # the game that was last opened
        self._over_at: float | None = None

    @property
    def is_playing(self) -> bool:
        you = self.match.club.you if self.match.club else None
        return bool(you and you.playing and you.game) and self.match.phase is not LinkPhase.FAILED

    def update(self, now: float) -> None:
        services, match = self._holder.services, self.match
        if self._shown and self._shown[1].is_closed:
            self._shown = None
        for event in () if self._shown else match.poll(now):
            if isinstance(event, Notice):
                services.notify(event.text)
        club = match.club
        if club is None:
            return
        game = club.you.game if club.you else 0
        is_over = club.phase is ClubPhase.OVER
        self._over_at = (self._over_at or now) if is_over else None
        is_time_for_podium = (
            self._over_at and now > self._over_at + COUNT_SECONDS + REST_SECONDS / 2
        )
        if self._shown and (game != self._latest or match.phase is LinkPhase.FAILED):
            self._holder.nav.remove(self._shown[0])
            self._shown = None
        elif self._shown and is_time_for_podium:
            self._holder.nav.remove(self._shown[0])
        if game and game != self._latest and not is_over:
            self._latest = game
            self.show_game()
            services.audio.play(Sound.CORRECT)
            services.window.wants_attention = True

    def show_game(self) -> None:
        holder, match = self._holder, self.match
        holder.nav.remove_above(holder)
        session = _ClubSession(match, holder.services.worker)
        screen = GameScreen(holder.services, holder.nav, session)
        screen.parts += [RemoteOffers(screen, match), LinkNews(screen, match)]
        screen.parts += [Chatting(screen, match), ClubGame(screen, match, self._menu)]
        self._shown = screen, session
        holder.nav.push(screen)

    def close(self, now: float) -> None:
        self.match.close(now)


class ClubGame(GamePart):
    """In place of a takeback and a rematch: what the game counts for, and what comes next."""

    def __init__(
        self, screen: GameScreen, match: RemoteMatch, menu: Sequence[Choice] | None
    ) -> None:
        self._screen = screen
        self._match = match
        self._menu = menu

    def amend(self, view: GameView) -> None:
        match, club = self._match, self._match.club
        if not (club and club.you):
            return
        view.rows = [[each for each in row if each.key != "takeback"] for row in view.rows]
        view.rows = [row for row in view.rows if row]
        view.menu = view.menu if self._menu is None else list(self._menu)
        if match.game.result:
            self._amend_result(view, club)
            return
        view.leave_warning = _("Your clock keeps running.")
        if club.you.practice:
            text = _("This game is for no points. It stops when an opponent is free.")
            view.banner = view.banner or Banner(text)
        elif match.is_my_turn and len(match.game.actions) < len(Colour):
            text = _("Place your first stone within {seconds} s.").format(seconds=BEGIN_SECONDS)
            view.banner = view.banner or Banner(text)
        if not club.you.practice:
            label = (
                _("Play on after this game") if club.you.on_break else _("Break after this game")
            )
            press = partial(match.take_break, on=not club.you.on_break)
            view.menu.append(Choice("break", label, press))

    def _amend_result(self, view: GameView, club: ClubView) -> None:
        """There is no rematch to press: the next game comes by itself."""
        view.rows.append([Choice("standings", _("Standings"), self._screen.close)])
        view.sequel = Sequel(draw_card=partial(self._draw_place, club))
        view.banner = Banner(next_text(club), between_games(self._match)[:1])
        view.remark = Remark(_own_place(club))

    def _draw_place(self, club: ClubView, frame: Frame, rect: FRect) -> None:
        frame.panel(rect)
        rect = inset(rect, Space.MEDIUM)
        frame.text(
            _own_place(club),
            take_top(rect, 30, Space.TIGHT),
            Style.HEADING,
            frame.theme.gold,
            CENTRE,
        )
        if choices := between_games(self._match):
            button_row(frame, take_bottom(rect, HEIGHT, Space.TIGHT), choices)
        frame.text(next_text(club), rect, Style.SMALL, align=CENTRE)


def _own_place(club: ClubView) -> str:
    return place_text(club.you.row, club.players) if club.you and club.you.row.games else ""
