"""The title screen, with the fungus growing behind its menu."""

import threading
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from game.record import Record
from game.record.players import players_of, shown_names
from game.rules import Colour
from game.ui.art.shapes import glow
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input
from game.ui.kit.layout import cells, centred, take_bottom, take_left, take_top
from game.ui.screens.dialog import Dialog, nothing
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Choice, Tone, button, button_row
from game.words.i18n import _

if TYPE_CHECKING:
    from game.ui.board.fungus import Fungus

DEMO_AFTER_SECONDS = 40


def offer_lessons(services: Services, nav: Navigator) -> None:
    services.change_settings(welcomed=True)
    text = _("New here? A few short lessons will have you playing in five minutes.")
    learn = Choice("learn", _("Teach me"), partial(nav.lessons, begin=True), Tone.PRIMARY)
    dialog = Dialog(
        services,
        nav,
        _("Welcome to Mycelium"),
        text,
        [Choice("skip", _("Not now"), nothing), learn],
    )
    dialog.focus = learn.key
    nav.push(dialog)


class TitleScreen(Screen):
    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self._shown_at = services.now
        self._fungus: Fungus | None = None
        self._loader = threading.Thread(target=import_module, args=("game.ui.board.fungus",))

    @cached_property
    def _unfinished(self) -> tuple[Path, Record] | None:
        return self.services.games.latest_unfinished()

    def resume(self) -> None:
        self.__dict__.pop("_unfinished", None)
        self._shown_at = self.services.now

    def shortcut(self, given: Input) -> None:
        """There is nothing to go back to."""

    def update(self, now: float) -> None:
        is_idle = now - max(self.services.window.last_input_at, self._shown_at) > DEMO_AFTER_SECONDS
        if (
            is_idle
            and self.is_on_top
            and not (self.services.window.is_hidden or self.services.settings.reduced_motion)
        ):
            self.nav.demo()

    def draw(self, frame: Frame) -> None:
        rect = centred(frame.bounds, min(frame.bounds.w, 1380) - 90, 660)
        menu = take_left(rect, 400, -10)
        self._draw_fungus(frame, FRect(rect.x, rect.y - 14, rect.w + 40, rect.h + 28))
        logo = take_top(menu, 110, 0)
        if frame.theme.is_lush:
            for step in (-1, 0, 1):
                frame.image(
                    glow(frame.pixels(130), frame.theme.accent, 0.16),
                    (logo.centerx + 120 * step, logo.centery),
                )
        frame.text("Mycelium", logo, Style.LOGO, frame.theme.ink, CENTRE)
        frame.text(
            _("A game by Rey Alicea"),
            take_top(menu, 30, 30),
            Style.HEADING,
            frame.theme.gold,
            CENTRE,
        )
        self._draw_menu(frame, menu.inflate(-44, 0))

    def _draw_fungus(self, frame: Frame, rect: FRect) -> None:
        """Its art needs NumPy, so it loads behind a menu that already works."""
        if not self._loader.ident and self.services.window.has_painted:
            self._loader.start()
        elif self._loader.ident and not self._loader.is_alive():
            from game.ui.board.fungus import Fungus

            self._fungus = self._fungus or Fungus(frame.now)
            return self._fungus.draw(frame, rect, is_growing=self.is_on_top)
        return frame.animate()

    def _draw_menu(self, frame: Frame, rect: FRect) -> None:
        routes, unfinished = self.nav, self._unfinished
        footer = take_bottom(rect, 88, 20)
        if unfinished:
            path, record = unfinished
            button(
                frame,
                take_top(rect, 54, 2),
                Choice("continue", _("Continue"), partial(routes.open_file, path), Tone.PRIMARY),
                Style.HEADING,
            )
            names = shown_names(players_of(record))
            about = _("{black} against {white}, turn {turn}").format(
                black=names[Colour.BLACK], white=names[Colour.WHITE], turn=record.game.position.turn
            )
            frame.text(
                about, take_top(rect, 24, 8), Style.SMALL, frame.theme.soft, CENTRE, may_cut=True
            )
        else:
            take_top(rect, 20)
        for choice in (
            Choice(
                "new", _("New game"), routes.new_game, Tone.PLAIN if unfinished else Tone.PRIMARY
            ),
            Choice("ladder", _("Climb the ladder"), routes.ladder),
            Choice("online", _("Play online"), routes.online),
        ):
            button(frame, take_top(rect, 52), choice, Style.HEADING)
        learning = [
            Choice("lessons", _("Lessons"), routes.lessons),
            Choice("puzzles", _("Puzzles"), routes.puzzles),
        ]
        button_row(frame, take_top(rect, 46), learning)
        reading = [
            Choice("rules", _("How to play"), partial(routes.rules, offers_lessons=True)),
            Choice("games", _("Your games"), routes.library),
        ]
        button_row(frame, take_top(rect, 46), reading)
        small = (
            Choice("settings", _("Settings"), routes.settings),
            Choice("controls", _("Controls"), routes.toggle_controls),
            Choice("credits", _("Credits"), routes.credits),
            Choice("quit", _("Quit"), self.nav.quit),
        )
        for place, choice in zip(cells(footer, 2, 2, 8), small, strict=True):
            button(frame, place, choice, Style.SMALL)
