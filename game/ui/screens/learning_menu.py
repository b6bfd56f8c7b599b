"""The ways to learn the game, and to get better at it."""

from game.learn.teacher import TEACHER
from game.ui.art.symbols import Symbol
from game.ui.kit.frame import Frame
from game.ui.kit.layout import Space, centred, rows, take_left
from game.ui.kit.surroundings import visiting
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.character import Character
from game.ui.widgets.invitation import Invitation, draw_invitation
from game.ui.widgets.page import page
from game.words.i18n import _


class LearningMenu(Screen):
    surroundings = visiting(TEACHER, haze=0.2)

    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self.focus = "lessons"

    def draw(self, frame: Frame) -> None:
        nav = self.nav
        offers = (
            Invitation(
                "lessons",
                Symbol.SPROUT,
                _("Lessons"),
                _("From your first stone to a master's tricks."),
                nav.lessons,
            ),
            Invitation(
                "puzzles",
                Symbol.PIECE,
                _("Puzzles"),
                _("Find the turn that wins. There is a new one every day."),
                nav.puzzles,
            ),
            Invitation(
                "games",
                Symbol.PLAY,
                _("Your games"),
                _("Go on with one, or see where it was won and lost."),
                nav.library,
            ),
            Invitation(
                "analyse",
                Symbol.LENS,
                _("Analysis board"),
                _("Try any position, and see what the computer thinks."),
                nav.analyse,
            ),
            Invitation(
                "rules", Symbol.BOOK, _("How to play"), _("The rules, with pictures."), nav.rules
            ),
        )
        rect = centred(page(frame, _("Learn and practise"), self.close), 976, 580)
        at = take_left(rect, 340).move(0, 130).center
        Character.opponent(TEACHER, is_framed=False).draw(frame, at, 330)
        for place, offer in zip(rows(rect, len(offers), Space.MEDIUM), offers, strict=True):
            draw_invitation(frame, place, offer)
