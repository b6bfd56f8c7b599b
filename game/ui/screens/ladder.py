"""The ladder, as a journey: a map of the forest, and the place of the opponent who is chosen."""

import math
from functools import partial

from pygame import FRect, Vector2

from game.learn import ladder, unlocks
from game.learn.ratings import even_record
from game.levels import LEVELS
from game.present.tone import Tone
from game.rules import Colour
from game.storage.progress import MAX_STARS, Progress
from game.ui.art import places
from game.ui.art.portraits import silhouette
from game.ui.art.shapes import Icon
from game.ui.art.theme import rgb
from game.ui.kit.frame import CENTRE, Control, Frame, Style
from game.ui.kit.inputs import Input, Kind, Point
from game.ui.kit.layout import (
    Space,
    centred,
    inset,
    pad,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from game.ui.screens.ending import EndingScreen
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button, button_row, focus_ring
from game.ui.widgets.character import Character
from game.ui.widgets.page import PAGE_SIZE, page
from game.ui.widgets.stars import draw_goals, draw_star, draw_stars
from game.words.i18n import _
from game.words.mood import Mood
from game.words.phrases import cells_text
from game.words.terms import size_text

_STOP = 72  # across
_WALKER = 54
_HOP = 9
_WALK_SECONDS = 1.4
_STEPS_SHORT = 5  # of the trail, where the player waits before an opponent
_SHADOW = rgb(0x141020)
_LIGHT = rgb(0xFFE27A)
_MIST = rgb(0x4A5568)


class LadderScreen(Screen):
    def __init__(self, services: Services, nav: Navigator, *, has_advanced: bool = False) -> None:
        """With `has_advanced`, the player is seen to walk to the newest opponent."""
        super().__init__(services, nav)
        self._level = ladder.furthest(self._progress)
        self._set_out_at = services.now if has_advanced else None
        self.focus = ladder.colour_for_next_star(self._progress, self._level).value

    @property
    def _progress(self) -> Progress:
        return self.services.progress.value

    def intercept(self, given: Input) -> bool:
        if given.kind is not Kind.POINT:
            self._set_out_at = None
        return False

    def _choose(self, level: int) -> None:
        self._level = level
        self.focus = f"level-{level}"
        if self._progress.is_unlocked(level):
            self.focus = ladder.colour_for_next_star(self._progress, level).value

    def _play(self, colour: Colour) -> None:
        self.nav.start_local(
            ladder.rung_record(self.services.profiles.current, self._level, colour)
        )

    def _play_even_match(self) -> None:
        settings, profile = self.services.settings, self.services.profiles.current
        self.nav.start_local(even_record(profile, settings.side, settings.control))

    def draw(self, frame: Frame) -> None:
        if self.focus.startswith("level-"):
            self._level = int(self.focus.removeprefix("level-"))
        rect = page(frame, _("The ladder"), self.close)
        others = [
            Button("even", _("Even match"), self._play_even_match),
            Button("new", _("Other games"), self.nav.new_game),
        ]
        button_row(frame, FRect(rect.right - 330, rect.top - 64, 330, HEIGHT), others)
        rect = centred(rect, PAGE_SIZE[0], rect.h)
        forest = take_left(rect, rect.h, Space.LARGE)
        self._draw_map(frame, forest)
        self._draw_total(frame, FRect(forest.x + 8, forest.y + 8, 410, HEIGHT))
        self._draw_place(frame, rect)

    def _draw_total(self, frame: Frame, rect: FRect) -> None:
        frame.box(rect, frame.theme.panel, frame.theme.line, rect.h / 2)
        draw_star(frame, take_left(rect, 46, -4).center, 30)
        total = f"{ladder.total_stars(self._progress)} / {ladder.ALL_STARS}"
        frame.text(total, take_left(rect, 80, 0), Style.HEADING, align=CENTRE)
        mushroom, hat = self.services.profiles.current.mushroom, unlocks.next_hat(self._progress)
        Character.player(mushroom, hat).draw(frame, take_right(rect, 56, 0).move(8, 4).center, 64)
        frame.text(unlocks.next_text(self._progress), rect, Style.SMALL, align=CENTRE)

    def _draw_map(self, frame: Frame, rect: FRect) -> None:
        def on_map(at: Point) -> Point:
            return rect.x + at[0] * rect.w / 100, rect.y + at[1] * rect.w / 100

        theme, is_plain = frame.theme, frame.settings.theme == "contrast"
        if not is_plain:
            frame.image(places.forest_map(frame.pixels(rect.w), frame.pixels(16)), rect.center)
        frame.box(rect, None, theme.line)
        trail = list(map(on_map, places.trail()))
        walked = self._steps_walked(frame)
        for step, at in enumerate(trail):
            if step <= walked or is_plain:
                dot = FRect(0, 0, 9, 9).move_to(center=at)
                frame.box(dot, _LIGHT if step <= walked else None, theme.line, 4.5)
        for level, at in places.STOPS.items():
            self._draw_stop(frame, on_map(at), level)
        self._draw_walker(frame, trail, walked)

    def _steps_walked(self, frame: Frame) -> float:
        goal = places.TRAIL_STEPS * (ladder.furthest(self._progress) - 1) - _STEPS_SHORT
        if self._set_out_at is None or frame.is_calm:
            return goal
        left = 1 - (frame.now - self._set_out_at) / _WALK_SECONDS
        if left > 0:
            frame.animate()
        return goal - places.TRAIL_STEPS * max(0, left)

    def _draw_walker(self, frame: Frame, trail: list[Point], walked: float) -> None:
        if walked < 0:
            x, y = trail[0][0] - _STOP, trail[0][1]
        else:
            start, end = trail[int(walked) : int(walked) + 2]
            x, y = Vector2(start).lerp(end, walked % 1)
        is_walking = walked % 1 > 0
        hop = _HOP * abs(math.sin(math.pi * walked / 2)) if is_walking else 0
        walker = Character.own(self.services.profiles.current, is_framed=False)
        mood = Mood.GLOATING if is_walking else Mood.CALM
        walker.draw(frame, (x, y - _WALKER / 5 - hop), _WALKER, mood)

    def _draw_stop(self, frame: Frame, at: Point, level: int) -> None:
        theme, key = frame.theme, f"level-{level}"
        disc = FRect(0, 0, _STOP, _STOP).move_to(center=at)
        is_lit = level == self._level or frame.is_hovered(disc)
        rim = disc.inflate(12, 12) if is_lit else disc.inflate(6, 6)
        frame.box(rim, _LIGHT if is_lit else _SHADOW, radius=rim.h / 2)
        plate = FRect(0, 0, 70, 24).move_to(center=(disc.centerx, disc.bottom + 5))
        if self._progress.is_unlocked(level):
            Character.opponent(level).draw(frame, at, _STOP)
            frame.box(plate, theme.panel, theme.line, plate.h / 2)
            draw_stars(frame, plate.center, 19, self._progress.stars_at(level))
        else:
            frame.box(disc, _MIST, radius=_STOP / 2)
            frame.image(silhouette(level, frame.pixels(_STOP), _SHADOW), at)
            frame.box(centred(plate, 28, 28), theme.panel, theme.line, 14)
            frame.icon(Icon.LOCK, plate.move(0, -1).center, theme.soft, 18)
        focus_ring(frame, key, rim, rim.h / 2)
        frame.controls.append(Control(key, rim, partial(self._choose, level)))

    def _draw_place(self, frame: Frame, rect: FRect) -> None:
        theme, level = frame.theme, self._level
        is_open, stars = self._progress.is_unlocked(level), self._progress.stars_at(level)
        frame.panel(rect)
        rect = inset(rect, Space.MEDIUM)
        self._draw_scene(
            frame, centred(take_top(rect, 200, Space.TIGHT), 200 * 100 / places.SCENE_DEPTH, 200)
        )
        pad(rect, Space.TIGHT, 0)
        frame.text(
            _(LEVELS[level].name), take_top(rect, 42, Space.SMALL), Style.TITLE, align=CENTRE
        )
        frame.text(
            _(ladder.PLACES[level]),
            take_top(rect, 24, Space.HAIR),
            Style.BUTTON,
            theme.gold,
            CENTRE,
        )
        motto = f"“{_(LEVELS[level].motto)}”"
        frame.text(motto, take_top(rect, 40, 0), Style.SMALL, theme.soft, CENTRE)
        goals = take_top(rect, 112, Space.MEDIUM)
        draw_goals(
            frame, centred(goals, min(goals.w, 340), goals.h), [n < stars for n in range(MAX_STARS)]
        )
        if is_open:
            self._draw_buttons(frame, rect)
        else:
            note = _("Beat {name} first.").format(name=_(LEVELS[level - 1].name))
            frame.text(note, take_top(rect, 64, 0), Style.HEADING, align=CENTRE)
            note = _("In Other games you can play any of them.")
            frame.text(note, rect, Style.SMALL, theme.soft, CENTRE)

    def _draw_scene(self, frame: Frame, rect: FRect) -> None:
        level, size = self._level, 0.8 * rect.h
        frame.image(places.scene(level, frame.pixels(rect.w), frame.pixels(12)), rect.center)
        at = (rect.centerx, rect.y + 0.6 * rect.h)
        if self._progress.is_unlocked(level):
            Character.opponent(level, is_framed=False).draw(frame, at, size)
        else:
            frame.image(silhouette(level, frame.pixels(size), _SHADOW), at)
        if level == ladder.TOP and ladder.is_finished(self._progress):
            ending = partial(self.nav.push, EndingScreen(self.services, self.nav))
            place = FRect(rect.x + 6, rect.y + 6, 112, 34)
            button(frame, place, Button("ending", _("The ending"), ending), Style.SMALL)

    def _draw_buttons(self, frame: Frame, rect: FRect) -> None:
        level = self._level
        wanted = ladder.colour_for_next_star(self._progress, level)
        labels = {Colour.BLACK: _("Play Black"), Colour.WHITE: _("Play White")}
        choices = [
            Button(
                colour.value,
                label,
                partial(self._play, colour),
                Tone.PRIMARY if colour is wanted else Tone.PLAIN,
            )
            for colour, label in labels.items()
        ]
        button_row(frame, take_bottom(rect, 54, Space.TIGHT), choices)
        soft, size = frame.theme.soft, size_text(LEVELS[level].side)
        frame.text(size, take_top(rect, 24, 0), Style.SMALL, soft, CENTRE)
        if komi := ladder.rung_start(level, Colour.WHITE).komi:
            note = _("As White you get a head start of {cells}.").format(cells=cells_text(komi))
            frame.text(note, rect, Style.SMALL, soft, (0.5, 0))
