"""Settings. Each change takes effect, and is saved, at once."""

from collections.abc import Callable, Iterator
from typing import Any

from pygame import FRect

from game.storage.settings import MAX_SITE, MAX_VOLUME, parse_site
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, TOP, Frame, Style
from game.ui.kit.layout import (
    Space,
    centred,
    columns,
    inset,
    rows,
    take_bottom,
    take_right,
    take_top,
)
from game.ui.screens.dialog import ask_text
from game.ui.screens.screen import Screen
from game.ui.widgets.buttons import HEIGHT, Button, button_row, chooser, slider, switch
from game.ui.widgets.page import page
from game.words.i18n import LANGUAGES, _

_SHORT_SECTION = 240  # high, with three rows


def _section(frame: Frame, rect: FRect, title: str, count: int) -> Iterator[FRect]:
    """Draws a panel, and gives its rows one by one."""
    frame.panel(rect)
    rect = inset(rect, Space.WIDE, Space.LARGE)
    frame.text(title, take_top(rect, 34, Space.TIGHT), Style.HEADING, frame.theme.gold)
    return (centred(row, row.w, HEIGHT) for row in rows(rect, count, 0))


class SettingsScreen(Screen):
    def _setter(self, name: str) -> Callable[[Any], None]:
        def change(value: Any) -> None:
            self.services.change_settings(**{name: value})
            if name == "volume":
                self.services.audio.play(Sound.WHITE)

        return change

    def _switch(self, frame: Frame, rect: FRect, name: str, label: str) -> None:
        switch(
            frame,
            rect,
            name,
            label,
            self._setter(name),
            is_on=getattr(self.services.settings, name),
        )

    def _slider(self, frame: Frame, rect: FRect, name: str, label: str) -> None:
        value = getattr(self.services.settings, name)
        slider(frame, rect, name, label, value, MAX_VOLUME, self._setter(name))

    def _chooser(
        self, frame: Frame, rect: FRect, name: str, label: str, options: dict[str, str]
    ) -> None:
        value = getattr(self.services.settings, name)
        chooser(frame, rect, name, label, list(options.items()), value, self._setter(name))

    def _ask_site(self) -> None:
        text = _("If you have published Mycelium's site, give its address. Guests are shown it.")
        services = self.services
        ask_text(
            services,
            self.nav,
            _("Your site"),
            text,
            services.settings.site,
            MAX_SITE,
            self._set_site,
        )

    def _set_site(self, text: str) -> None:
        try:
            self.services.change_settings(site=parse_site(text))
        except ValueError as error:
            self.services.notify(str(error))

    def draw(self, frame: Frame) -> None:
        rect = page(frame, _("Settings"), self.close)
        footer = take_bottom(rect, HEIGHT, Space.MEDIUM)
        left, right = columns(rect, 2, Space.MEDIUM)
        self._draw_sound(frame, take_top(left, _SHORT_SECTION, Space.MEDIUM))
        self._draw_look(frame, left)
        self._draw_devices(frame, take_bottom(right, _SHORT_SECTION, Space.MEDIUM))
        self._draw_playing(frame, right)
        pages = [
            Button("site", _("Your site"), self._ask_site),
            Button("controls", _("Controls"), self.nav.toggle_controls),
            Button("credits", _("Credits"), self.nav.credits),
        ]
        button_row(frame, take_right(footer, right.w, Space.MEDIUM), pages)
        note = _("French and Spanish are model-translated.")
        frame.text(note, footer, Style.SMALL, frame.theme.soft, CENTRE)

    def _draw_sound(self, frame: Frame, rect: FRect) -> None:
        row = _section(frame, rect, _("Sound"), 3)
        self._slider(frame, next(row), "volume", _("Effects"))
        self._slider(frame, next(row), "music_volume", _("Music"))
        self._switch(frame, next(row), "muted", _("Mute everything"))

    def _draw_look(self, frame: Frame, rect: FRect) -> None:
        row = _section(frame, rect, _("Look"), 4)
        themes = {"forest": _("Forest"), "daylight": _("Daylight"), "contrast": _("High contrast")}
        self._chooser(frame, next(row), "theme", _("Theme"), themes)
        languages = {"": _("As the system"), **LANGUAGES}
        self._chooser(frame, next(row), "language", _("Language"), languages)
        self._switch(frame, next(row), "large_text", _("Larger text"))
        self._switch(frame, next(row), "reduced_motion", _("Reduced motion"))

    def _draw_playing(self, frame: Frame, rect: FRect) -> None:
        row = _section(frame, rect, _("Playing"), 5)
        self._switch(frame, next(row), "outlook", _("Outlook: show the likely score"))
        self._switch(frame, next(row), "banter", _("Opponents speak"))
        self._switch(
            frame, next(row), "asks_before_pass", _("Ask before a pass leaves ground open")
        )
        self._switch(frame, next(row), "coach", _("Coach: stop me after a costly turn"))
        note = _("A game in which the coach steps in is not rated.")
        frame.text(note, next(row), Style.SMALL, frame.theme.soft, TOP)

    def _draw_devices(self, frame: Frame, rect: FRect) -> None:
        row = _section(frame, rect, _("Screen and controls"), 3)
        self._switch(frame, next(row), "fullscreen", _("Full screen"))
        self._switch(frame, next(row), "confirm_taps", _("Touch: tap twice to place a stone"))
        self._switch(frame, next(row), "pad_each", _("Two pads: each holds one colour"))
