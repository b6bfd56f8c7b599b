"""Settings. Each change takes effect, and is saved, at once."""

from collections.abc import Callable
from typing import Any

from pygame import FRect

from game.storage.settings import MAX_VOLUME
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.layout import cells, take_bottom, take_top
from game.ui.screens.screen import Screen
from game.ui.widgets.buttons import HEIGHT, chooser, slider, switch
from game.ui.widgets.page import page
from game.words.i18n import LANGUAGES, _


def _section(frame: Frame, rect: FRect, title: str) -> Callable[[], FRect]:
    """Draws a panel, and returns a function that gives its rows one by one."""
    frame.panel(rect)
    rect.inflate_ip(-48, -32)
    frame.text(title, take_top(rect, 34), Style.HEADING, frame.theme.gold)
    return lambda: take_top(rect, HEIGHT + 4, 18)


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

    def draw(self, frame: Frame) -> None:
        settings, rect = self.services.settings, page(frame, _("Settings"), self.close)
        frame.text(
            _("French and Spanish are model-translated."),
            take_bottom(rect, 24, 8),
            Style.SMALL,
            frame.theme.soft,
            CENTRE,
        )
        sound, look, play, comfort = cells(rect, 2, 2, 14)

        row = _section(frame, sound, _("Sound"))
        slider(
            frame,
            row(),
            "volume",
            _("Effects"),
            settings.volume,
            MAX_VOLUME,
            self._setter("volume"),
        )
        slider(
            frame,
            row(),
            "music_volume",
            _("Music"),
            settings.music_volume,
            MAX_VOLUME,
            self._setter("music_volume"),
        )
        self._switch(frame, row(), "muted", _("Mute everything"))

        row = _section(frame, look, _("Look"))
        themes = [
            ("forest", _("Forest")),
            ("daylight", _("Daylight")),
            ("contrast", _("High contrast")),
        ]
        chooser(frame, row(), "theme", _("Theme"), themes, settings.theme, self._setter("theme"))
        languages = [("", _("As the system")), *LANGUAGES.items()]
        chooser(
            frame,
            row(),
            "language",
            _("Language"),
            languages,
            settings.language,
            self._setter("language"),
        )
        self._switch(frame, row(), "fullscreen", _("Full screen"))

        row = _section(frame, play, _("Playing"))
        self._switch(frame, row(), "coach", _("Coach: stop me after a blunder"))
        self._switch(frame, row(), "confirm_taps", _("Touch: tap twice to place a stone"))
        self._switch(frame, row(), "pad_each", _("Two pads: each holds one colour"))

        row = _section(frame, comfort, _("Comfort"))
        self._switch(frame, row(), "large_text", _("Larger text"))
        self._switch(frame, row(), "reduced_motion", _("Reduced motion"))
