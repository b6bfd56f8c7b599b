"""The top of the result screen: the headline, both faces and the score."""

from pygame import FRect

from game.present.result import Finisher, ResultScene
from game.rules import Colour
from game.ui.art.portraits import crown
from game.ui.art.theme import rgb
from game.ui.art.trophies import rays, turn_picture
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Point
from game.ui.kit.layout import Space, take_top
from game.ui.widgets.cards import character
from game.ui.widgets.speech import bubble
from game.words.mood import Mood
from game.words.phrases import number_text

_LAMPLIGHT = rgb(0xD09A52)
_SUNLIGHT = rgb(0xFFC93C)
_FACE = 168
_HALF_WIDTH = 30
_SIDES = (-1, 1)
_APART = 232  # from the middle to each face
_DROP_SECONDS = 0.35  # of the headline and the crown
_REACTS_AT = 0.25
_SPEAKS_AT = 0.6


class Podium:
    def __init__(self, scene: ResultScene) -> None:
        self._scene = scene
        self._characters = {each.colour: character(each.face) for each in scene.finishers}

    def draw(self, frame: Frame, rect: FRect, age: float) -> Point | None:
        """Returns where the winner is, if this screen has a win to celebrate."""
        theme, outcome, finishers = frame.theme, self._scene.outcome, self._scene.finishers
        fallen = min(1, age / _DROP_SECONDS)
        headline = take_top(rect, 96, Space.SMALL).move(0, -40 * (1 - fallen) ** 2 - 6)
        verdict = take_top(rect, 32, 0)
        level = rect.y + 40 + _FACE / 2
        places = {
            each.colour: (rect.centerx + way * _APART, level)
            for each, way in zip(finishers, _SIDES, strict=True)
        }
        happy_at = places[outcome.winner] if outcome.winner and not outcome.is_loss else None
        if happy_at and frame.settings.theme != "contrast":
            light = _SUNLIGHT if theme.is_sunlit else _LAMPLIGHT
            frame.image(rays(frame.pixels(210), light), happy_at, fallen)
        joy = theme.accent if theme.is_sunlit else theme.gold
        ink = joy if happy_at else theme.ink
        frame.text(
            outcome.headline, headline, Style.LOGO, ink, CENTRE, opacity=fallen, may_cut=True
        )
        frame.text(outcome.verdict, verdict, Style.HEADING, theme.soft, CENTRE, may_cut=True)
        for each in finishers:
            self._draw_player(frame, each, places[each.colour], age)
        self._draw_score(frame, (rect.centerx, level))
        for each in finishers:
            if each.says and age >= _SPEAKS_AT:
                x, y = at = places[each.colour]
                bubble(frame, FRect(x + _FACE / 2 + 20, y - 66, 156, 132), each.says, at)
        return happy_at

    def _draw_player(self, frame: Frame, player: Finisher, at: Point, age: float) -> None:
        rim = FRect(0, 0, _FACE + 10, _FACE + 10).move_to(center=at)
        frame.box(rim, frame.theme.palette(player.colour).ink, radius=rim.h / 2)
        mood = player.mood if age >= _REACTS_AT else Mood.CALM
        self._characters[player.colour].draw(frame, at, _FACE, mood)
        if player.colour is self._scene.outcome.winner:
            fallen = min(1, age / (_REACTS_AT + 2 * _DROP_SECONDS))
            top = (at[0], rim.top - 14 - 50 * (1 - fallen) ** 2)
            frame.image(crown(frame.pixels(62)), top, fallen)
        label = FRect(0, 0, 300, 32).move_to(midtop=(at[0], rim.bottom + 4))
        frame.text(player.name, label, Style.HEADING, align=CENTRE, may_cut=True)

    def _draw_score(self, frame: Frame, centre: Point) -> None:
        theme, scene = frame.theme, self._scene
        if scene.finishers[0].total is None:
            frame.image(turn_picture(scene.board.position, (), frame.pixels(_FACE), theme), centre)
            return
        middle = FRect(0, 0, 30, 90).move_to(center=centre)
        frame.text("–", middle, Style.HEADING, theme.soft, CENTRE)
        for each, way in zip(scene.finishers, _SIDES, strict=True):
            place = FRect(0, 0, 128, 190).move_to(midtop=(centre[0] + 78 * way, centre[1] - 52))
            _draw_total(frame, take_top(place, 90, Space.TIGHT), each.total or 0, each.colour)
            frame.text(each.colour_name, take_top(place, 22, 0), Style.SMALL, theme.soft, CENTRE)
            frame.text(each.note, take_top(place, 44), Style.SMALL, theme.soft, (0.5, 0))


def _draw_total(frame: Frame, rect: FRect, total: float, colour: Colour) -> None:
    """A half is set smaller, so that both scores have figures of one size."""
    ink, has_both = frame.theme.palette(colour).ink, total > 1 and total % 1
    if not has_both:
        frame.text(number_text(total), rect, Style.LOGO, ink, CENTRE)
        return
    whole = FRect(rect.topleft, (rect.w - _HALF_WIDTH, rect.h))
    used = frame.text(str(int(total)), whole, Style.LOGO, ink, CENTRE)
    half = FRect(used.right - 6, rect.y, _HALF_WIDTH + 14, rect.h)
    frame.text("½", half, Style.TITLE, ink, CENTRE)
