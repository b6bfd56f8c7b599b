"""The ladder of eight opponents."""

from functools import partial

from pygame import FRect

from game.levels import LEVELS
from game.record.occasion import Occasion, with_occasion
from game.record.players import Player, new_record
from game.rules import Colour, Game
from game.storage.progress import stars_for
from game.ui.art.portraits import portrait
from game.ui.art.shapes import Icon, star
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Point
from game.ui.kit.layout import cells, take_bottom, take_top
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import card
from game.ui.widgets.page import page
from game.ui.widgets.terms import size_text
from game.words.i18n import _
from game.words.phrases import cells_text


def start_rung(services: Services, nav: Navigator, level: int) -> None:
    name = services.settings.black_name or services.settings.white_name
    players = {Colour.BLACK: Player(name), Colour.WHITE: Player(level=level)}
    record = new_record(Game.from_actions(LEVELS[level].side), players)
    nav.start_local(with_occasion(record, Occasion(ladder=level)))


def draw_stars(frame: Frame, centre: Point, size: float, earned: int) -> None:
    for index in range(3):
        colour = frame.theme.gold if index < earned else frame.theme.line
        image = star(frame.pixels(size), colour, filled=index < earned)
        frame.image(image, (centre[0] + 1.15 * size * (index - 1), centre[1]))


class LadderScreen(Screen):
    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self.focus = f"level-{max(filter(services.progress.value.is_unlocked, LEVELS))}"

    def _choose(self, level: int) -> None:
        if self.services.progress.value.is_unlocked(level):
            start_rung(self.services, self.nav, level)
        else:
            self.services.notify(_("Beat {name} first.").format(name=_(LEVELS[level - 1].name)))

    def draw(self, frame: Frame) -> None:
        rect = page(frame, _("The ladder"), self.close)
        note = _(
            "Win to meet the next opponent; a bigger win earns more "
            "stars. In New game you can play any of them."
        )
        frame.text(note, take_bottom(rect, 26, 8), Style.SMALL, frame.theme.soft, CENTRE)
        for level, place in zip(LEVELS, cells(rect, 4, 2, 12), strict=True):
            self._draw_rung(frame, place, level)

    def _draw_rung(self, frame: Frame, rect: FRect, level: int) -> None:
        theme, progress = frame.theme, self.services.progress.value
        is_open, best = progress.is_unlocked(level), progress.best_margin(level)
        card(
            frame,
            rect.copy(),
            f"level-{level}",
            partial(self._choose, level),
        )
        if is_open and not best:
            frame.box(rect, None, theme.accent, thickness=2.5)
        rect = rect.inflate(-24, -22)
        frame.text(str(level), FRect(rect.topleft, (30, 30)), Style.HEADING, theme.soft, CENTRE)
        frame.image(
            portrait(level, frame.pixels(116)), take_top(rect, 116, 4).center, 1 if is_open else 0.4
        )
        frame.text(_(LEVELS[level].name), take_top(rect, 30, 0), Style.HEADING, align=CENTRE)
        about = (
            _("Best win: {cells}").format(cells=cells_text(best))
            if best
            else size_text(LEVELS[level].side)
        )
        frame.text(
            about, take_bottom(rect, 22, 2), Style.SMALL, theme.gold if best else theme.soft, CENTRE
        )
        middle = take_bottom(rect, 30, 2).center
        if is_open:
            draw_stars(frame, middle, 28, stars_for(level, best))
        else:
            frame.icon(Icon.LOCK, middle, theme.soft, 26)
        frame.text(f"“{_(LEVELS[level].motto)}”", rect, Style.SMALL, theme.soft, CENTRE)
