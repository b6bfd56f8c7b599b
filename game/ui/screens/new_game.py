"""Choosing who plays, on which board, and with what clock and head start."""

from functools import partial

from pygame import FRect

from game.learn.fairness import chosen_record
from game.learn.ladder import PLACES
from game.learn.unlocks import chosen_place, open_places
from game.levels import LEVELS, rating_of
from game.play.lineup import Guest, Lineup, Seat, typed_name
from game.present.cards import faces_of
from game.present.tone import Tone
from game.record.players import Player
from game.rules import Colour
from game.rules.start import parse_komi
from game.storage.profiles import Profile
from game.storage.settings import EVEN_GAME
from game.ui.art.pieces import cap
from game.ui.kit.frame import CENTRE, Control, Frame, Style
from game.ui.kit.layout import (
    Space,
    centred,
    columns,
    inset,
    pad,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from game.ui.kit.surroundings import Surroundings
from game.ui.screens.keyboard import text_field
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button, chooser, focus_ring
from game.ui.widgets.cards import character
from game.ui.widgets.character import Character
from game.ui.widgets.page import page
from game.ui.widgets.rating import rating_line
from game.ui.widgets.terms import AMOUNT_WIDTH, board_chooser, clock_chooser, head_start_chooser
from game.words.cleaning import MAX_NAME
from game.words.i18n import _
from game.words.phrases import colour_name

_FACE = 140
_SMALL_FACE = 44


def _seat_title(seat: Seat) -> str:
    if isinstance(seat, int):
        return _("Level {level}: {name}").format(level=seat, name=_(LEVELS[seat].name))
    return seat.shown_name if isinstance(seat, Profile) else seat.name or _("A guest")


class NewGameScreen(Screen):
    """A game at this screen: against the computer, or between two people."""

    def __init__(self, services: Services, nav: Navigator, *, for_two: bool) -> None:
        super().__init__(services, nav)
        self.focus = "start"
        self._lineup = Lineup(services.settings, services.profiles)
        self._lineup.set_for_two(for_two)
        self._names = {
            colour: text_field(services, nav, f"{colour.value}-name", MAX_NAME, "", self._start)
            for colour in Colour
        }
        self._names[Colour.BLACK].submit = partial(setattr, self, "focus", "white-name")
        self._show_names()

    def update(self, now: float) -> None:
        for colour, field in self._names.items():
            self._lineup.name(colour, field.text)
        place = chosen_place(self.services.settings, self.services.progress.value)
        self.surroundings = Surroundings(place, haze=0.35)

    def _show_names(self) -> None:
        for colour, field in self._names.items():
            field.set(typed_name(self._lineup.seats[colour]))

    def _choose(self, colour: Colour, seat: Seat) -> None:
        self._lineup.choose(colour, seat)
        self._show_names()

    def _swap(self) -> None:
        self._lineup.swap()
        self._show_names()
        if (choice := self.services.settings.head_start) not in ("", EVEN_GAME):
            self.services.change_settings(head_start=f"{-parse_komi(choice):g}")

    def _start(self) -> None:
        self.services.change_settings(**self._lineup.as_settings())
        players = {colour: self._lineup.player(colour) for colour in Colour}
        self._turn_to_seated()
        self.nav.start_local(chosen_record(self.services.settings, players))

    @property
    def _seated(self) -> list[Profile]:
        return [seat for seat in self._lineup.seats.values() if isinstance(seat, Profile)]

    def _turn_to_seated(self) -> None:
        if self._seated and self.services.profiles.current not in self._seated:
            self.services.profiles.switch(self._seated[0])

    def draw(self, frame: Frame) -> None:
        title = _("Two players") if self._lineup.is_for_two else _("Other games")
        rect = page(frame, title, self.close)
        rect = centred(rect, 940, rect.h)
        seats = take_top(rect, 330, Space.MEDIUM)
        for colour, place in zip(Colour, columns(seats, 2, Space.LARGE), strict=True):
            self._draw_seat(frame, place, colour)
        self._draw_terms(frame, take_top(rect, 190))
        row = take_bottom(rect, 56)
        swap = Button("swap", _("Swap colours"), self._swap)
        button(frame, inset(take_left(row, 240), 0, Space.TIGHT), swap)
        start = Button("start", _("Start"), self._start, Tone.PRIMARY)
        button(frame, take_right(row, 320), start, Style.HEADING)

    def _draw_terms(self, frame: Frame, rect: FRect) -> None:
        change = self.services.change_settings
        frame.panel(rect)
        pad(rect, Space.WIDE, Space.LARGE)
        board, clock = columns(take_top(rect, HEIGHT, Space.MEDIUM), 2, 2 * Space.HUGE)
        board_chooser(frame, board, change)
        clock_chooser(frame, clock, change)
        self._draw_place_chooser(frame, take_bottom(rect, HEIGHT, Space.MEDIUM), board.w)
        names = {colour: self._lineup.shown_name(colour) for colour in Colour}
        is_a_number = frame.settings.head_start not in ("", EVEN_GAME)
        place = take_left(rect, board.w + (AMOUNT_WIDTH if is_a_number else 0), Space.LARGE)
        head_start_chooser(frame, place, change, names)
        note = _("Cells added to one player's score at the end.")
        frame.text(note, rect, Style.SMALL, frame.theme.soft)

    def _draw_place_chooser(self, frame: Frame, rect: FRect, width: float) -> None:
        services, progress = self.services, self.services.progress.value
        options = [(0, _("The forest floor")), *((n, _(PLACES[n])) for n in open_places(progress))]
        chosen = chosen_place(services.settings, progress)
        chooser(
            frame,
            take_left(rect, width, Space.LARGE),
            "place",
            _("Where"),
            options,
            chosen,
            lambda place: services.change_settings(place=place),
            share=0.3,
        )
        if len(options) <= len(PLACES):
            note = _("A star on the ladder wins you its place.")
            frame.text(note, rect, Style.SMALL, frame.theme.soft)

    def _draw_seat(self, frame: Frame, rect: FRect, colour: Colour) -> None:
        theme, seat = frame.theme, self._lineup.seats[colour]
        frame.box(rect, theme.panel, theme.palette(colour).ink, thickness=2)
        pad(rect, Space.WIDE, Space.MEDIUM)
        heading = _("Black, who starts") if colour is Colour.BLACK else colour_name(colour)
        frame.text(
            heading,
            take_top(rect, 34, Space.TIGHT),
            Style.HEADING,
            theme.palette(colour).ink,
            CENTRE,
        )
        self._draw_face(frame, take_top(rect, _FACE, Space.SMALL), colour)
        row = take_top(rect, HEIGHT, Space.TIGHT)
        if self._lineup.is_for_two:
            hint = seat.shown_name if isinstance(seat, Profile) else _("Name")
            self._names[colour].draw(frame, row, hint)
            self._draw_players(frame, rect, colour)
            return
        options = [(each, _seat_title(each)) for each in self._lineup.options(colour)]
        chooser(
            frame, row, f"{colour.value}-player", "", options, seat, partial(self._choose, colour)
        )
        if isinstance(seat, int):
            rating = _("Rating {rating}").format(rating=round(rating_of(seat)))
            frame.text(rating, take_bottom(rect, 22, 0), Style.SMALL, theme.gold, CENTRE)
            frame.text(f"“{_(LEVELS[seat].motto)}”", rect, Style.BODY, theme.soft, CENTRE)
        elif isinstance(seat, Profile):
            frame.text(rating_line(seat), rect, Style.BODY, theme.soft, CENTRE)

    def _draw_players(self, frame: Frame, rect: FRect, colour: Colour) -> None:
        """Under a name: this machine's players, to choose one without typing."""
        players, seat = self.services.profiles.all, self._lineup.seats[colour]
        if isinstance(seat, Guest) and seat.name:
            note = _("Plays as a guest")
            place = take_bottom(rect, 22, 0) if len(players) > 1 else rect
            frame.text(note, place, Style.SMALL, frame.theme.soft, CENTRE)
        if len(players) == 1:
            return
        step = _SMALL_FACE + Space.SMALL
        row = centred(take_top(rect, step), min(rect.w, len(players) * step), step)
        for place, player in zip(columns(row, len(players), 0), players, strict=True):
            key, disc = f"{colour.value}-{player.number}", centred(place, _SMALL_FACE, _SMALL_FACE)
            if player is seat or frame.is_hovered(disc):
                frame.box(disc.inflate(4, 4), None, frame.theme.accent, disc.h, 2)
            Character.own(player).draw(frame, disc.center, _SMALL_FACE - 4)
            focus_ring(frame, key, disc, disc.h / 2)
            choose = partial(self._choose, colour, player)
            frame.controls.append(Control(key, disc, choose, label=player.shown_name))

    def _draw_face(self, frame: Frame, rect: FRect, colour: Colour) -> None:
        seats = self._lineup.seats.items()
        players = {
            c: Player(self._lineup.shown_name(c), s if isinstance(s, int) else 0) for c, s in seats
        }
        own = {c: each for c, each in seats if isinstance(each, Profile)}
        character(faces_of(players, own)[colour]).draw(frame, rect.center, _FACE)
        badge = (rect.centerx + 0.42 * _FACE, rect.centery + 0.34 * _FACE)
        frame.image(cap(frame.pixels(20), frame.theme, colour), badge)
