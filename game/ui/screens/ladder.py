"""The ladder, as a journey: a map of the forest, and the place of the opponent who is chosen."""

import math
from functools import partial

from pygame import FRect, Vector2

from game.learn import ladder, unlocks
from game.learn.ratings import even_record
from game.present.ladder import Ladder, LadderScene, Rung
from game.storage.progress import Progress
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
from game.ui.screens.activity import ActivityScreen
from game.ui.screens.ending import EndingScreen
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button, button_row, focus_ring
from game.ui.widgets.character import Character
from game.ui.widgets.page import PAGE_SIZE, page
from game.ui.widgets.stars import draw_goals, draw_star, draw_stars
from game.words.i18n import _
from game.words.mood import Mood

_STOP = 72  # across
_WALKER = 54
_HOP = 9
_WALK_SECONDS = 1.4
_STEPS_SHORT = 5  # of the trail, where the player waits before an opponent
_SHADOW = rgb(0x141020)
_LIGHT = rgb(0xFFE27A)
_MIST = rgb(0x4A5568)


class LadderScreen(ActivityScreen[Ladder]):
    def __init__(self, services: Services, nav: Navigator, *, has_advanced: bool = False) -> None:
        """With `has_advanced`, the player is seen to walk to the newest opponent."""
        super().__init__(services, nav, Ladder(services.profiles.current))
        self._set_out_at = services.now if has_advanced else None
        self._choose(self.activity.level)

    @property
    def _progress(self) -> Progress:
        return self.services.progress.value

    def intercept(self, given: Input) -> bool:
        if given.kind is not Kind.POINT:
            self._set_out_at = None
        return False

    def _choose(self, level: int) -> None:
        self.activity.level = level
        choices = self.activity.scene(self.services.now).choices
        self.focus = choices[0].key if choices else f"level-{level}"

    def _play_even_match(self) -> None:
        settings, profile = self.services.settings, self.services.profiles.current
        self.nav.start_local(even_record(profile, settings.side, settings.control))

    def draw(self, frame: Frame) -> None:
        if self.focus.startswith("level-"):
            self.activity.level = int(self.focus.removeprefix("level-"))
        scene = self.activity.scene(frame.now)
        rect = page(frame, scene.title, self.close)
        others = [
            Button("even", _("Even match"), self._play_even_match),
            Button("new", _("Other games"), self.nav.new_game),
        ]
        button_row(frame, FRect(rect.right - 330, rect.top - 64, 330, HEIGHT), others)
        rect = centred(rect, PAGE_SIZE[0], rect.h)
        forest = take_left(rect, rect.h, Space.LARGE)
        self._draw_map(frame, forest, scene)
        self._draw_total(frame, FRect(forest.x + 8, forest.y + 8, 410, HEIGHT), scene.caption)
        self._draw_place(frame, rect, scene)

    def _draw_total(self, frame: Frame, rect: FRect, total: str) -> None:
        frame.box(rect, frame.theme.panel, frame.theme.line, rect.h / 2)
        draw_star(frame, take_left(rect, 46, -4).center, 30)
        frame.text(total, take_left(rect, 80, Space.MEDIUM), Style.HEADING, align=CENTRE)
        mushroom, hat = self.services.profiles.current.mushroom, unlocks.next_hat(self._progress)
        Character.player(mushroom, hat).draw(frame, take_right(rect, 56, 0).move(8, 4).center, 64)
        frame.text(unlocks.next_text(self._progress), rect, Style.SMALL, align=CENTRE)

    def _draw_map(self, frame: Frame, rect: FRect, scene: LadderScene) -> None:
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
        for rung in scene.rungs:
            self._draw_stop(frame, on_map(places.STOPS[rung.level]), rung)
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

    def _draw_stop(self, frame: Frame, at: Point, rung: Rung) -> None:
        theme, key, level = frame.theme, rung.choice.key, rung.level
        disc = FRect(0, 0, _STOP, _STOP).move_to(center=at)
        is_lit = level == self.activity.level or frame.is_hovered(disc)
        rim = disc.inflate(12, 12) if is_lit else disc.inflate(6, 6)
        frame.box(rim, _LIGHT if is_lit else _SHADOW, radius=rim.h / 2)
        plate = FRect(0, 0, 70, 24).move_to(center=(disc.centerx, disc.bottom + 5))
        if rung.is_open:
            Character.opponent(level).draw(frame, at, _STOP)
            frame.box(plate, theme.panel, theme.line, plate.h / 2)
            draw_stars(frame, plate.center, 19, rung.stars)
        else:
            frame.box(disc, _MIST, radius=_STOP / 2)
            frame.image(silhouette(level, frame.pixels(_STOP), _SHADOW), at)
            frame.box(centred(plate, 28, 28), theme.panel, theme.line, 14)
            frame.icon(Icon.LOCK, plate.move(0, -1).center, theme.soft, 18)
        focus_ring(frame, key, rim, rim.h / 2)
        frame.controls.append(Control(key, rim, partial(self._choose, level)))

    def _draw_place(self, frame: Frame, rect: FRect, scene: LadderScene) -> None:
        theme = frame.theme
        frame.panel(rect)
        rect = inset(rect, Space.MEDIUM)
        picture = centred(take_top(rect, 200, Space.TIGHT), 200 * 100 / places.SCENE_DEPTH, 200)
        self._draw_scene(frame, picture)
        pad(rect, Space.TIGHT, 0)
        frame.text(scene.name, take_top(rect, 42, Space.SMALL), Style.TITLE, align=CENTRE)
        frame.text(
            scene.place_name, take_top(rect, 24, Space.HAIR), Style.BUTTON, theme.gold, CENTRE
        )
        frame.text(scene.motto, take_top(rect, 40, 0), Style.SMALL, theme.soft, CENTRE)
        goals = take_top(rect, 112, Space.MEDIUM)
        draw_goals(
            frame, centred(goals, min(goals.w, 340), goals.h), [won for _goal, won in scene.goals]
        )
        if scene.lock:
            frame.text(scene.lock, take_top(rect, 64, 0), Style.HEADING, align=CENTRE)
            note = _("In Other games you can play any of them.")
            frame.text(note, rect, Style.SMALL, theme.soft, CENTRE)
        else:
            button_row(frame, take_bottom(rect, 54, Space.TIGHT), self.buttons(scene.choices))
            frame.text(scene.notes[0], take_top(rect, 24, 0), Style.SMALL, theme.soft, CENTRE)
            frame.text(" ".join(scene.notes[1:]), rect, Style.SMALL, theme.soft, (0.5, 0))

    def _draw_scene(self, frame: Frame, rect: FRect) -> None:
        level, size = self.activity.level, 0.8 * rect.h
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
