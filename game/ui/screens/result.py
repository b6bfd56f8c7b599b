"""Draws the end of a game: the winner on a podium, cards for what it earned, and the ways on."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from pygame import FRect

from game.learn.rewards import Stars
from game.present.result import GameResult, ResultScene
from game.present.scene import Panel
from game.rules import Position
from game.storage.progress import MAX_STARS
from game.ui.art.shapes import Icon
from game.ui.art.trophies import turn_picture
from game.ui.board.particles import Spores
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key, Kind, Point
from game.ui.kit.layout import Space, centred, inset, take_bottom, take_left, take_right, take_top
from game.ui.screens.activity import ActivityScreen
from game.ui.screens.ending import EndingScreen
from game.ui.screens.ladder import LadderScreen
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets import prizes
from game.ui.widgets.buttons import HEIGHT, button_row, card
from game.ui.widgets.podium import Podium
from game.ui.widgets.stars import draw_goals
from game.ui.widgets.troupe import draw_aside

CardDrawer = Callable[[Frame, FRect], None]

# Seconds from the screen's opening.
_DEAF_UNTIL = 0.6  # to Enter, which may still be meant for skipping the count
_CHEER_EVERY = 0.25
_FIRST_STAR_AT = 0.7
_STAR_EVERY = 0.5
_STAR_FALL = 0.3
_RATING_AT = 0.9
_RATING_ROLL = 0.9
_ALL_STILL_AT = 2.4

_STAR_SOUNDS = (Sound.STAR_1, Sound.STAR_2, Sound.STAR_3)
_STARS_WIDTH = 320
_RATING_WIDTH = 236
_SEQUEL_WIDTH = 420
_THUMBNAIL = 76
_NARROWEST_TURN = 240
_WIDEST_TURN = 460


class ResultScreen(ActivityScreen[GameResult]):
    SHORTCUTS: ClassVar = {Key.PASTE: ("paste",)}

    def __init__(
        self,
        services: Services,
        nav: Navigator,
        result: GameResult,
        review: Callable[[int | None], object],
        own_card: Callable[[], CardDrawer | None],
    ) -> None:
        """`own_card` may give something to draw where the scene has no panel."""
        super().__init__(services, nav, result)
        self.ways |= {
            "review": review,
            "menu": nav.return_to_title,
            "paste": nav.paste_message,
            "ladder": partial(self._go_on, is_the_end=False),
            "forest": partial(self._go_on, is_the_end=True),
        }
        scene = result.scene(services.now)
        self.focus = scene.choices[0].key
        self._own_card = own_card
        self._opened_at = services.now
        self._is_skipped = False
        self._stars_landed = scene.stars.before if scene.stars else 0
        self._spores = Spores()
        self._has_cheered = False
        self._podium = Podium(scene)

    def intercept(self, given: Input) -> bool:
        if given.kind in (Kind.POINT, Kind.DRAG):
            return False
        is_early = not self._is_skipped and self.services.now - self._opened_at < _DEAF_UNTIL
        self._is_skipped = True
        self._spores.clear()
        return is_early and (given.key is Key.ACCEPT or given.text == " ")

    def _go_on(self, *, is_the_end: bool) -> None:
        self.nav.show(LadderScreen(self.services, self.nav, has_advanced=not is_the_end))
        if is_the_end:
            self.nav.push(EndingScreen(self.services, self.nav))

    def draw(self, frame: Frame) -> None:
        is_still = self._is_skipped or frame.is_calm
        age = _ALL_STILL_AT if is_still else frame.now - self._opened_at
        if age < _ALL_STILL_AT:
            frame.animate()
        rect = centred(frame.bounds, 976, 682)
        scene = self.activity.scene(frame.now)
        choices = self.buttons(scene.choices)
        row = centred(take_bottom(rect, 56, Space.LARGE), 320 * len(choices), 56)
        button_row(frame, row, choices, Style.HEADING)
        if scene.news:
            place = take_bottom(rect, 26)
            frame.text(scene.news, place, colour=frame.theme.gold, align=CENTRE, may_cut=True)
        cards = take_bottom(rect, 160, Space.SMALL)
        winner_at = self._podium.draw(frame, inset(rect, _THUMBNAIL + Space.HUGE, 0), age)
        corner = FRect(rect.topleft, (_THUMBNAIL + Space.WIDE, _THUMBNAIL))
        self._draw_way_back(frame, corner, scene.board.position)
        if winner_at and not (is_still or self._has_cheered):
            self._cheer(frame, winner_at)
        self._draw_cards(frame, cards, scene, age)
        self._spores.draw(frame)

    def _draw_way_back(self, frame: Frame, rect: FRect, position: Position) -> None:
        """The final board in small, which leads back to it."""
        card(frame, rect, "board", self.close)
        place = inset(take_right(rect.copy(), _THUMBNAIL), Space.TIGHT)
        picture = turn_picture(position, (), frame.pixels(place.w), frame.theme)
        frame.image(picture, place.center)
        frame.icon(Icon.LEFT, (rect.x + Space.LARGE, rect.centery), frame.theme.soft)

    def _cheer(self, frame: Frame, at: Point) -> None:
        self._has_cheered = True
        theme = frame.theme
        for number, tint in enumerate((theme.gold, theme.accent, theme.black.spots), 1):
            born = frame.now + _CHEER_EVERY * number
            self._spores.burst(at, tint, born, count=50, reach=300, life=1.6, fall=90)

    def _draw_cards(self, frame: Frame, rect: FRect, scene: ResultScene, age: float) -> None:
        cards: list[tuple[float, CardDrawer]] = []
        if scene.stars:
            cards.append((_STARS_WIDTH, partial(self._draw_stars, stars=scene.stars, age=age)))
        if scene.rating:
            rolled = min(max((age - _RATING_AT) / _RATING_ROLL, 0), 1)
            rating = partial(prizes.draw_rating, rating=scene.rating, rolled=rolled)
            cards.append((_RATING_WIDTH, rating))
        cards += [(_RATING_WIDTH, partial(self._draw_note, note=note)) for note in scene.notes]
        if (
            draw := partial(self._draw_panel, panel=scene.panel)
            if scene.panel
            else self._own_card()
        ):
            cards.append((_SEQUEL_WIDTH, draw))
        room = rect.w - sum(width + Space.MEDIUM for width, _draw in cards)
        for each in scene.highlights if room >= _NARROWEST_TURN else ():
            width = min(_WIDEST_TURN, (room + Space.MEDIUM) / len(scene.highlights) - Space.MEDIUM)
            press = self.button(each.choice).press
            cards.append((width, partial(prizes.draw_turn, highlight=each, press=press)))
        whole = sum(width + Space.MEDIUM for width, _draw in cards) - Space.MEDIUM
        rect = centred(rect, whole, rect.h)
        for width, draw_card in cards:
            draw_card(frame, take_left(rect, width, Space.MEDIUM))

    def _draw_stars(self, frame: Frame, rect: FRect, stars: Stars, age: float) -> None:
        frame.panel(rect)
        landed = []
        for index in range(MAX_STARS):
            falling = (age - _FIRST_STAR_AT - _STAR_EVERY * (index - stars.before)) / _STAR_FALL
            is_new = stars.before <= index < stars.after
            landed.append(min(max(falling, 0), 1) if is_new else index < stars.before)
        places = draw_goals(frame, inset(rect, Space.MEDIUM), landed)
        if (count := landed.count(1)) > self._stars_landed:
            self._stars_landed = count
            self.services.audio.play(_STAR_SOUNDS[count - 1])
            if not self._is_skipped:
                at, gold = places[count - 1], frame.theme.gold
                self._spores.burst(at, gold, frame.now, count=22, reach=70, life=0.8, fall=16)

    def _draw_note(self, frame: Frame, rect: FRect, note: Panel) -> None:
        """The whole card presses its choice, if it has one."""
        theme, choice = frame.theme, next(iter(note.choices), None)
        if choice:
            card(frame, rect, choice.key, self.button(choice).press)
        else:
            frame.panel(rect)
        rect = prizes.titled(frame, rect, note.title)
        if choice:
            frame.text(choice.label, take_bottom(rect, 28), Style.BUTTON, theme.accent, CENTRE)
        ink = theme.ink if choice else theme.soft
        frame.text(note.text, rect, Style.SMALL, ink, CENTRE, may_cut=True)

    def _draw_panel(self, frame: Frame, rect: FRect, panel: Panel) -> None:
        buttons = self.buttons(panel.choices)
        if panel.face:
            draw_aside(frame, rect, panel.face)
            button_row(frame, take_bottom(rect, 40), buttons, Style.BODY)
            frame.text(panel.text, rect)
            return
        frame.panel(rect)
        rect = inset(rect, Space.MEDIUM)
        title = take_top(rect, 30, Space.TIGHT)
        frame.text(panel.title, title, Style.HEADING, frame.theme.gold, CENTRE)
        if buttons:
            button_row(frame, take_bottom(rect, HEIGHT, Space.TIGHT), buttons)
        frame.text(panel.text, rect, Style.SMALL, align=CENTRE)
