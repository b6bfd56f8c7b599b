"""What only the organiser can do: to the evening, and to each player."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.club import orders
from game.club.orders import Overview
from game.club.state import MAX_COMPUTERS, Club, Entrant
from game.club.view import ClubPhase
from game.club.wording import full_disk_text, players_text
from game.levels import LEVELS
from game.play.remote import RunningClub
from game.present.prompts import seat_request_text
from game.present.tone import Tone
from game.ui.kit.frame import CENTRE, RIGHT, Frame, Style
from game.ui.kit.inputs import Input
from game.ui.kit.layout import Space, inset, pad, take_bottom, take_left, take_right, take_top
from game.ui.screens.club.boards import ClubGamesScreen
from game.ui.screens.club.scores import draw_time_left
from game.ui.screens.club.teaching import teaching_choices
from game.ui.screens.dialog import Dialog, ask_text, nothing
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button, button_row, card, chooser, switch
from game.ui.widgets.page import Scroller, page
from game.words.cleaning import MAX_NAME
from game.words.i18n import _
from game.words.learners import progress_text

_MORE_MINUTES = 5


def ask_about_player(screen: Screen, running: RunningClub, entrant: Entrant) -> None:
    services, nav = screen.services, screen.nav

    def rename(name: str) -> None:
        running.send(orders.RenamePlayer(entrant.number, name))

    def ask_to_remove() -> None:
        text = _("They leave the standings, and lose any game that they are playing.")
        remove = partial(running.send, orders.RemovePlayer(entrant.number))
        _confirm(screen, _("Remove this player?"), text, Button("confirm", _("Remove"), remove))

    if entrant.is_removed:
        restore = partial(running.send, orders.RestorePlayer(entrant.number))
        choices = [
            Button("cancel", _("Cancel"), nothing),
            Button("restore", _("Bring back"), restore, Tone.PRIMARY),
        ]
        nav.push(Dialog(services, nav, _("Player"), entrant.removed_name or entrant.name, choices))
        return
    ask_name = partial(ask_text, services, nav, _("Rename"), "", entrant.name, MAX_NAME, rename)
    choices = [
        Button("cancel", _("Cancel"), nothing),
        Button("rename", _("Rename"), ask_name),
        Button("remove", _("Remove"), ask_to_remove, Tone.DANGER),
    ]
    nav.push(Dialog(services, nav, _("Player"), entrant.name, choices))


def ask_about_request(screen: Screen, running: RunningClub, overview: Overview) -> None:
    number, entrant, name = overview.requests[0]
    give, decline = (
        partial(running.send, orders.AnswerRequest(number, yes)) for yes in (True, False)
    )
    if entrant is None:
        title = _("A second seat")
        text = _(
            "{name} is at an address that has had a seat already, "
            "such as a shared tablet or a second tab. Their screen shows request {number}."
        ).format(name=name or _("Somebody"), number=number)
        let_all_in = partial(running.send, orders.LetAllIn(on=True))
        yes = [
            Button("approve", _("Let them in"), give, Tone.PRIMARY),
            Button("all", _("Let all in, from now on"), let_all_in),
        ]
    else:
        title = _("A lost seat")
        text = seat_request_text(overview.club.name_of(entrant), number)
        if overview.is_present(entrant):
            text += " " + _("That seat is in use on another device, which would lose it.")
        yes = [Button("approve", _("Give the seat back"), give, Tone.PRIMARY)]
    choices = [
        Button("cancel", _("Not now"), nothing),
        *yes,
        Button("decline", _("Decline"), decline),
    ]
    screen.nav.push(Dialog(screen.services, screen.nav, title, text, choices))


def request_choices(screen: Screen, running: RunningClub) -> list[Button]:
    overview = running.overview
    if not (overview and overview.requests):
        return []
    ask = partial(ask_about_request, screen, running, overview)
    return [Button("request", _("Seat request"), ask, Tone.PRIMARY)]


def draw_trouble(frame: Frame, rect: FRect, running: RunningClub) -> None:
    """Takes its room from the top of `rect`, if anything cannot be saved."""
    text = running.save_problem
    if running.overview and running.overview.is_disk_failing:
        text = full_disk_text(running.waiting_orders)
    if text:
        place = take_top(rect, 56)
        frame.text(text, place, Style.HEADING, frame.theme.warning, CENTRE, may_cut=True)


def _confirm(screen: Screen, title: str, text: str, action: Button) -> None:
    choices = [Button("cancel", _("Cancel"), nothing), action._replace(tone=Tone.DANGER)]
    screen.nav.push(Dialog(screen.services, screen.nav, title, text, choices))


class ClubControlsScreen(Screen):
    def __init__(self, services: Services, nav: Navigator, running: RunningClub) -> None:
        super().__init__(services, nav)
        self._running = running
        self._level = 2
        self._scroller = Scroller("players")

    def shortcut(self, given: Input) -> None:
        if not self._scroller.handle(given):
            super().shortcut(given)

    def _ask_to_end(self, phase: ClubPhase) -> None:
        is_finishing = phase is ClubPhase.FINISHING

        def end() -> None:
            self._running.send(orders.EndEarly(calls_off_games=is_finishing))
            self.close()

        text = _("Nobody more is paired. The games that have begun are finished, and count.")
        if is_finishing:
            text = _("The games that are still going are called off, and do not count.")
        _confirm(self, _("End now?"), text, Button("confirm", _("End now"), end))

    def draw(self, frame: Frame) -> None:
        rect = page(frame, _("Controls"), self.close)
        if overview := self._running.overview:
            now = self._running.relay_time(frame.now)
            phase = overview.club.phase(now)
            corner = FRect(rect.right - 156, rect.top - 68, 156, 52)
            draw_time_left(frame, corner, phase, overview.club.seconds_left(now))
            draw_trouble(frame, rect, self._running)
            self._draw_evening(frame, take_left(rect, 470, Space.MEDIUM), overview.club, phase)
            self._draw_players(frame, rect, overview)

    def _draw_evening(self, frame: Frame, rect: FRect, club: Club, phase: ClubPhase) -> None:
        send = self._running.send
        frame.panel(rect)
        pad(rect, Space.WIDE, Space.MEDIUM)
        for key, label, order, is_on in (
            ("pause", _("Pause the pairing"), orders.PausePairing, club.is_paused),
            ("door", _("Let newcomers in"), orders.OpenDoor, club.is_open),
            ("second", _("Second seats need no approval"), orders.LetAllIn, club.lets_all_in),
            ("chat", _("Typing in the chat"), orders.AllowChat, club.has_chat),
        ):
            row = take_top(rect, HEIGHT)
            switch(frame, row, key, label, partial(self._switch, order), is_on=is_on)
        is_running = phase not in (ClubPhase.GATHERING, ClubPhase.OVER)
        more = partial(send, orders.AddTime(60 * _MORE_MINUTES)) if is_running else None
        end = None if club.is_over else partial(self._ask_to_end, phase)
        times = [
            Button("more", _("Add {count} minutes").format(count=_MORE_MINUTES), more),
            Button("end", _("End now"), end, Tone.DANGER),
        ]
        button_row(frame, take_top(rect, HEIGHT), times)
        frame.text(_("Computer players"), take_top(rect, 30), Style.HEADING, frame.theme.gold)
        levels = [(level, f"{level}. {_(each.name)}") for level, each in LEVELS.items()]
        change = partial(setattr, self, "_level")
        chooser(
            frame, take_top(rect, HEIGHT), "level", _("Level"), levels, self._level, change, 0.25
        )
        seat = partial(send, orders.SeatPlayer(_(LEVELS[self._level].name), level=self._level))
        has_room = club.has_room and sum(bool(each.level) for each in club.players) < MAX_COMPUTERS
        computer = Button("computer", _("Seat this computer"), seat if has_room else None)
        button(frame, take_top(rect, HEIGHT), computer)
        button_row(frame, take_bottom(rect, HEIGHT), teaching_choices(self, self._running))
        games = partial(self.nav.push, ClubGamesScreen(self.services, self.nav, self._running))
        last = [Button("games", _("Finished games"), games), *request_choices(self, self._running)]
        button_row(frame, take_bottom(rect, HEIGHT), last)

    def _switch(self, order: Callable[[bool], orders.Order], on: bool) -> None:
        self._running.send(order(on))

    def _draw_players(self, frame: Frame, rect: FRect, overview: Overview) -> None:
        theme, club = frame.theme, overview.club
        players = sorted(club.players, key=lambda each: each.name.casefold())
        heading = take_top(rect, 30)
        frame.text(players_text(len(players)), take_left(heading, 170), Style.HEADING, theme.gold)
        hint = _("Choose one to rename or remove.") if players else ""
        frame.text(hint, heading, Style.SMALL, theme.soft, RIGHT)
        players += [
            each for each in club.entrants if each.is_removed and (each.token_hash or each.level)
        ]
        learners = dict(overview.class_news.learners)
        playing = {number for game in club.live for number in game.players}
        for index, row in self._scroller.rows(frame, rect, len(players), HEIGHT, Space.TIGHT):
            entrant = players[index]
            press = partial(ask_about_player, self, self._running, entrant)
            card(frame, row, f"player-{entrant.number}", press)
            learner = learners.get(entrant.number)
            state = progress_text(learner) if learner else ""
            state = _("playing") if entrant.number in playing else state
            if entrant.is_removed:
                state = _("removed")
            elif not overview.is_present(entrant.number):
                state = _("not connected")
            elif entrant.is_on_break:
                state = state or _("on a break")
            row = inset(row, Space.LARGE, Space.HAIR)
            frame.text(state, take_right(row, 190), Style.SMALL, theme.soft, RIGHT)
            frame.text(entrant.name, row, Style.BUTTON, may_cut=True)
        if not players:
            frame.text(_("Nobody has joined yet."), rect, Style.BODY, theme.soft, CENTRE)
