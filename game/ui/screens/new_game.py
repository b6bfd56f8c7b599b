"""Choosing who plays, on which board and with what clock."""

from functools import partial

from pygame import FRect

from game.levels import LEVELS
from game.record.players import Player, new_record
from game.rules import Colour, Game
from game.ui.art.pieces import cap
from game.ui.art.portraits import portrait
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.layout import centred, columns, take_bottom, take_top
from game.ui.screens.keyboard import text_field
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Choice, Tone, button, chooser
from game.ui.widgets.page import page
from game.ui.widgets.terms import draw_terms
from game.words.cleaning import MAX_NAME, clean_text
from game.words.i18n import _
from game.words.phrases import colour_name


def level_title(level: int) -> str:
    return _("Level {level}: {name}").format(level=level, name=_(LEVELS[level].name))


class NewGameScreen(Screen):
    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        settings, self.focus = services.settings, "start"
        self._levels = {Colour.BLACK: settings.black_level, Colour.WHITE: settings.white_level}
        names = {Colour.BLACK: settings.black_name, Colour.WHITE: settings.white_name}
        self._names = {
            c: text_field(services, nav, f"{c.value}-name", MAX_NAME, name, self._start)
            for c, name in names.items()
        }

    def _swap(self) -> None:
        self._levels = {colour: self._levels[colour.other] for colour in Colour}
        black, white = (self._names[colour].text for colour in Colour)
        self._names[Colour.BLACK].set(white)
        self._names[Colour.WHITE].set(black)

    def _start(self) -> None:
        players = {
            c: Player(clean_text(self._names[c].text, MAX_NAME), self._levels[c]) for c in Colour
        }
        black, white = players[Colour.BLACK], players[Colour.WHITE]
        self.services.change_settings(
            black_name=black.name,
            white_name=white.name,
            black_level=black.level,
            white_level=white.level,
        )
        self.nav.start_local(
            new_record(
                Game.from_actions(self.services.settings.side),
                players,
                self.services.settings.control,
            )
        )

    def draw(self, frame: Frame) -> None:
        rect = centred(page(frame, _("New game"), self.close), 880, 600)
        for colour, place in zip(Colour, columns(take_top(rect, 380, 16), 2, 24), strict=True):
            self._draw_player(frame, place, colour)
        terms = take_top(rect, 84)
        frame.panel(terms)
        size, clock = columns(terms.inflate(-48, HEIGHT - terms.h), 2, 72)
        draw_terms(frame, size, clock, self.services.change_settings)
        swap, start = columns(centred(take_bottom(rect, 84), 620, 56), 2, 24)
        button(frame, swap, Choice("swap", _("Swap colours"), self._swap), Style.HEADING)
        button(frame, start, Choice("start", _("Start"), self._start, Tone.PRIMARY), Style.HEADING)

    def _draw_player(self, frame: Frame, rect: FRect, colour: Colour) -> None:
        theme, level = frame.theme, self._levels[colour]
        frame.box(rect, theme.panel, theme.army(colour).ink, thickness=2)
        rect.inflate_ip(-48, -36)
        heading = _("Black, who starts") if colour is Colour.BLACK else colour_name(colour)
        frame.text(heading, take_top(rect, 34), Style.HEADING, theme.army(colour).ink, CENTRE)
        face = portrait(level, frame.pixels(160)) if level else cap(frame.pixels(66), theme, colour)
        frame.image(face, take_top(rect, 170).center)
        options = [(0, _("A person")), *((number, level_title(number)) for number in LEVELS)]
        change = partial(self._levels.__setitem__, colour)
        chooser(
            frame, take_top(rect, HEIGHT, 16), f"{colour.value}-player", "", options, level, change
        )
        if level:
            frame.text(f"“{_(LEVELS[level].motto)}”", rect, Style.BODY, theme.soft, CENTRE)
        else:
            self._names[colour].draw(frame, take_top(rect, HEIGHT), _("Name"))
