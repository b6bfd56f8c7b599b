"""How to play: the designer's rules in four pictures, the board's signs, and our rulings."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.present.primer import Figure, rules, signs_of_advice, signs_of_ground, signs_of_play
from game.present.tone import Tone
from game.ui.board.marks import draw_board
from game.ui.board.view import BoardView, Look
from game.ui.kit.frame import CENTRE, TOP, Frame, Style
from game.ui.kit.layout import (
    Space,
    cells,
    centred,
    pad,
    rows,
    take_bottom,
    take_left,
    take_top,
)
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button_row
from game.ui.widgets.page import page
from game.words.i18n import _

_PICTURE_SHARE = 0.54  # of the height of a sign's card


class RulePictures:
    def __init__(self, figures: Sequence[Figure]) -> None:
        self.figures = figures
        self._views = [BoardView(each.board.position, each.board.areas) for each in figures]

    def draw(self, frame: Frame, rect: FRect, index: int) -> None:
        figure = self.figures[index]
        frame.panel(rect)
        pad(rect, Space.LARGE)
        self._draw_board(frame, take_left(rect, min(232, rect.h), Space.MEDIUM), index)
        frame.text(figure.title, take_top(rect, 32, Space.TIGHT), Style.HEADING, frame.theme.gold)
        frame.text(figure.text, rect, Style.HEADING, align=TOP)

    def draw_as_signs(self, frame: Frame, rect: FRect) -> None:
        for index, place in enumerate(cells(rect, 5, 2, Space.SMALL)):
            figure = self.figures[index]
            frame.panel(place)
            pad(place, Space.SMALL)
            self._draw_board(frame, take_top(place, _PICTURE_SHARE * place.h, Space.HAIR), index)
            frame.text(figure.title, take_top(place, 26, 0), Style.BUTTON, frame.theme.gold, CENTRE)
            frame.text(figure.text, place, Style.SMALL, align=(0.5, 0))

    def _draw_board(self, frame: Frame, rect: FRect, index: int) -> None:
        board = self.figures[index].board
        look = Look(labels=False, tallies=board.shows_tallies)
        draw_board(frame, rect, self._views[index], board.marks, look)


class RulesScreen(Screen):
    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self._page = "rules"
        self._signs = RulePictures([*signs_of_play(), *signs_of_ground(), *signs_of_advice()])
        self._pictures = RulePictures(rules())

    def _turn_to(self, key: str) -> None:
        self._page = key

    def draw(self, frame: Frame) -> None:
        pages = {
            "rules": (_("The rules"), self._draw_rules),
            "signs": (_("The board's signs"), self._signs.draw_as_signs),
            "page": (_("The fine print"), _draw_rulings),
        }
        rect = page(frame, _("How to play"), self.close)
        footer = take_bottom(rect, HEIGHT, Space.MEDIUM)
        choices = [
            Button(
                key,
                title,
                partial(self._turn_to, key),
                Tone.ON if key == self._page else Tone.PLAIN,
            )
            for key, (title, _draw) in pages.items()
        ]
        pages[self._page][1](frame, rect)
        button_row(frame, centred(footer, 240 * len(choices), HEIGHT), choices)

    def _draw_rules(self, frame: Frame, rect: FRect) -> None:
        for index, place in enumerate(cells(rect, 2, 2, Space.MEDIUM)):
            self._pictures.draw(frame, place, index)


def _draw_rulings(frame: Frame, rect: FRect) -> None:
    rulings = (
        _(
            "A setup stone need not touch a friend, but may not "
            "make a triangle. Nobody passes in setup."
        ),
        _(
            "The second stone of a turn may grow from any of your stones, "
            "even the first, which also counts towards triangles."
        ),
        _("A turn ends after one stone only when no cell is legal for a second."),
        _(
            "You may pass in place of a whole turn, and play again "
            "later. With no legal cell, you must pass."
        ),
        _("Two passes in a row end the game."),
        _(
            "An area that touches only one colour belongs to that"
            " colour. The edge counts for nobody."
        ),
        _("A stone counts once for each area that it touches. Stones themselves score nothing."),
        _("An area with a tied border belongs to nobody. Equal scores are a draw."),
    )
    frame.panel(rect)
    pad(rect, Space.HUGE, Space.MEDIUM)
    _draw_additions(frame, take_bottom(rect, 150, Space.TIGHT))
    intro = _("Where the designer's text is silent or unclear, this is how we play:")
    _draw_list(frame, rect, intro, rulings)


def _draw_additions(frame: Frame, rect: FRect) -> None:
    additions = (
        _(
            "An area is safe once the other colour can never place in it. "
            "That only changes how it looks, not the score."
        ),
        _(
            "A head start, if you choose one, is a number of cells "
            "added to one player's score at the count."
        ),
    )
    _draw_list(frame, rect, _("Our additions, which are not the designer's:"), additions)


def _draw_list(frame: Frame, rect: FRect, heading: str, items: tuple[str, ...]) -> None:
    frame.text(heading, take_top(rect, 38, Space.HAIR), Style.HEADING, frame.theme.gold)
    for place, item in zip(rows(rect, len(items), Space.HAIR), items, strict=True):
        frame.box(centred(take_left(place, 20), 9, 9), frame.theme.soft)
        frame.text(item, place)
