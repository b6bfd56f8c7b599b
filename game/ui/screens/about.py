"""The pages that only tell: the controls, the credits, and the word after a crash."""

from game import __version__
from game.levels import LEVELS
from game.present.tone import Tone
from game.ui.art.portraits import portrait
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import (
    Space,
    centred,
    columns,
    inset,
    pad,
    rows,
    take_bottom,
    take_left,
    take_top,
)
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.page import page
from game.words.i18n import _


class ControlsScreen(Screen):
    def draw(self, frame: Frame) -> None:
        table = (
            ("", _("Keyboard"), _("Gamepad")),
            (_("Move about"), _("Arrow keys"), _("Cross or left stick")),
            (_("Place a stone, or press"), _("Enter or Space"), "A"),
            (_("Play by name"), _("Type f6 or pass, then Enter"), ""),
            (_("Next control"), "Tab", "X"),
            (_("Back, or pause"), _("Esc"), "B, Start"),
            (_("Undo and redo"), "Ctrl+Z, Ctrl+Y", "LB, RB"),
            (_("Hint and forecast"), "F2, F3", "Y"),
            (
                _("Look back at earlier turns"),
                _("Home, then Left and Right"),
                _("Start, then Look back"),
            ),
            (_("Step through a review"), _("Left, Right, Home, End"), "LB, RB"),
            (_("Copy and paste"), "Ctrl+C, Ctrl+V", ""),
            (_("Mute, full screen, quit"), "Ctrl+M, F11, Ctrl+Q", ""),
            (_("This page"), "F1", "Back"),
        )
        theme, rect = frame.theme, page(frame, _("Controls"), self.close)
        frame.panel(rect)
        pad(rect, Space.WIDE, Space.MEDIUM)
        note = _(
            "With a mouse or a finger, press whatever you see. "
            "Drop a record on the window to open it."
        )
        frame.text(note, take_bottom(rect, 44), Style.BODY, theme.soft, CENTRE)
        for index, (place, line) in enumerate(
            zip(rows(rect, len(table), Space.HAIR), table, strict=True)
        ):
            if index % 2:
                frame.box(place, theme.raised, radius=10)
            for column, (cell, text) in enumerate(
                zip(columns(inset(place, Space.MEDIUM, 0), 3), line, strict=True)
            ):
                colour = theme.gold if not index else theme.ink if column else theme.soft
                frame.text(text, cell, Style.BODY if index else Style.HEADING, colour)


class CreditsScreen(Screen):
    def draw(self, frame: Frame) -> None:
        theme, rect = frame.theme, page(frame, _("Credits"), self.close)
        frame.panel(rect)
        rect.inflate_ip(-96, -48)
        for level, place in zip(
            LEVELS, columns(take_top(rect, 100, Space.WIDE), len(LEVELS)), strict=True
        ):
            frame.image(portrait(level, frame.pixels(92)), place.center)
        frame.text(
            _("Mycelium is a game by Rey Alicea (2017)"),
            take_top(rect, 50),
            Style.TITLE,
            theme.gold,
            CENTRE,
        )
        frame.text(
            f"Mycelium {__version__}", take_bottom(rect, 24), Style.SMALL, theme.soft, CENTRE
        )
        paragraphs = (
            _(
                "The designer thanks Alain Curato, Christian Freeling, Joel Fox, Pablo Schulman "
                "and Russ Williams for help with the rules."
            ),
            _(
                "This is an unofficial implementation. Its code, art, "
                "sounds and music are under the MIT licence."
            ),
            _(
                "Built with pygame-ce, NumPy, msgpack, zeroconf and others. The "
                "fonts are Fredoka One and Source Sans Pro."
            ),
            _("French and Spanish are model-translated."),
        )
        for index, (place, text) in enumerate(
            zip(rows(rect, len(paragraphs)), paragraphs, strict=True)
        ):
            frame.text(text, place, Style.BODY, theme.soft if index else theme.ink, CENTRE)


class CrashScreen(Screen):
    def __init__(self, services: Services, nav: Navigator, message: str) -> None:
        super().__init__(services, nav)
        self._message = message

    def shortcut(self, given: Input) -> None:
        if given.key is Key.BACK:
            self.nav.quit()

    def draw(self, frame: Frame) -> None:
        frame.panel(rect := centred(frame.bounds, 860, 320))
        pad(rect, Space.HUGE, Space.WIDE)
        button(
            frame,
            centred(take_bottom(rect, 52), 240, 52),
            Button("quit", _("Quit"), self.nav.quit, Tone.PRIMARY),
        )
        frame.image(portrait(4, frame.pixels(130)), take_left(rect, 130, Space.WIDE).center)
        frame.text(self._message, rect, may_cut=True)
