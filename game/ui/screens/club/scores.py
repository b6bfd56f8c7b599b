"""A club's standings, its time and its podium, large enough to read across a room."""

import math
from collections.abc import Callable, Mapping, Sequence

from pygame import FRect

from game.club.view import ClubPhase, StandingsRow
from game.club.wording import points_text
from game.present.cards import guest_face
from game.present.scene import Face
from game.present.sheet import Standing
from game.ui.art.portraits import crown
from game.ui.art.theme import mix, rgb
from game.ui.art.trophies import rays
from game.ui.board.particles import Spores
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, RIGHT, Frame, Style
from game.ui.kit.layout import Space, centred, columns, inset, take_left, take_right, take_top
from game.ui.widgets.cards import character
from game.words.durations import time_text
from game.words.i18n import _
from game.words.mood import Mood

_MEDALS = (rgb(0xFFCB3D), rgb(0xC9D1D6), rgb(0xD9975B))
_MEDAL_INK = rgb(0x2A1D0A)
_STEPS = (0.36, 0.27, 0.2)  # of the podium's height
_FACES = (168, 132, 132)
_ARRIVALS = (2.2, 1.2, 0.4)  # seconds: third place first
_DROP_SECONDS = 0.4
_STILL_AT = 3.2
_SOUNDS = (Sound.WIN, Sound.STAR_2, Sound.STAR_1)


def draw_standings_row(
    frame: Frame, rect: FRect, row: Standing, style: Style, *, is_away: bool = False
) -> None:
    theme, is_own = frame.theme, row.is_own
    frame.box(rect, theme.panel, theme.accent if is_own else theme.line, 12, 2.5 if is_own else 1.3)
    rect = inset(rect, Space.SMALL, Space.HAIR)
    place = centred(take_left(rect, rect.h + Space.SMALL), rect.h + Space.SMALL, rect.h)
    if row.has_medal:
        disc = centred(place, place.h - 4, place.h - 4)
        frame.box(disc, _MEDALS[row.place - 1], radius=disc.h / 2)
    if row.place:
        ink = _MEDAL_INK if row.has_medal else theme.soft
        frame.text(str(row.place), place, Style.HEADING, ink, CENTRE)
    points = take_right(rect, 2 * style.size)
    frame.text(str(row.points), points, style, theme.gold, RIGHT, may_cut=True)
    frame.text(row.name, rect, style, theme.soft if is_away else theme.ink, may_cut=True)


def draw_time_left(frame: Frame, rect: FRect, phase: ClubPhase, seconds: float) -> None:
    if phase is ClubPhase.FINISHING:
        frame.text(_("Last games"), rect, Style.TITLE, frame.theme.gold, RIGHT)
    elif phase is not ClubPhase.OVER:
        ink = frame.theme.soft if phase is ClubPhase.GATHERING else frame.theme.gold
        frame.text(time_text(seconds), rect, Style.NUMBER, ink, RIGHT)
        if phase is not ClubPhase.GATHERING:
            frame.count_down(seconds)


class ClubPodium:
    """The first three step up one by one, and the winner is crowned."""

    def __init__(
        self,
        rows: Sequence[StandingsRow],
        play: Callable[[Sound], object],
        now: float,
        computers: Mapping[str, Face] | None = None,
    ) -> None:
        self._rows = [row for row in rows[: len(_MEDALS)] if row.has_medal]
        self._play = play
        self._opened_at = now
        self._arrived: set[int] = set()
        self._spores = Spores()
        self._faces = [
            character((computers or {}).get(r.name) or guest_face(r.name)) for r in self._rows
        ]

    def skip(self) -> None:
        self._opened_at = -math.inf
        self._arrived = set(range(len(_MEDALS)))
        self._spores.clear()

    def draw(self, frame: Frame, rect: FRect) -> None:
        theme = frame.theme
        age = _STILL_AT if frame.is_calm else min(_STILL_AT, frame.now - self._opened_at)
        if age < _STILL_AT:
            frame.animate()
        rect = rect.copy()
        headline = take_top(rect, 92, 0)
        if not self._rows:
            frame.text(_("No game was finished."), rect, Style.TITLE, theme.soft, CENTRE)
            return
        second, first, third = columns(centred(rect, min(rect.w, 780), rect.h), 3, Space.SMALL)
        for index, place in enumerate((first, second, third)[: len(self._rows)]):
            self._draw_step(frame, place, index, (age - _ARRIVALS[index]) / _DROP_SECONDS)
        shown = min(1, (age - _ARRIVALS[0]) / _DROP_SECONDS)
        if shown > 0:
            text = _("{name} wins!").format(name=self._rows[0].name)
            if sum(row.rank == 1 for row in self._rows) > 1:
                text = _("A shared win!")
            joy = theme.accent if theme.is_sunlit else theme.gold
            frame.text(text, headline, Style.LOGO, joy, CENTRE, opacity=shown, may_cut=True)
        self._spores.draw(frame)

    def _draw_step(self, frame: Frame, rect: FRect, index: int, landing: float) -> None:
        theme, row = frame.theme, self._rows[index]
        medal, size, is_first = _MEDALS[row.rank - 1], _FACES[row.rank - 1], row.rank == 1
        height = max(96, _STEPS[row.rank - 1] * rect.h)
        step = FRect(rect.x, rect.bottom - height, rect.w, height)
        name = FRect(rect.x, step.top - 48, rect.w, 44)
        landed = min(1, landing)
        at = (rect.centerx, name.top - size / 2 - Space.SMALL - 60 * (1 - landed) ** 2)
        if is_first and landing > 0 and frame.settings.theme != "contrast":
            frame.image(rays(frame.pixels(210), mix(medal, theme.gold, 0.5)), at, landed)
        frame.box(step, medal, radius=14)
        inner = centred(step, step.w - 2 * Space.SMALL, 84)
        frame.text(str(row.rank), take_top(inner, 50, 0), Style.NUMBER, _MEDAL_INK, CENTRE)
        if landing <= 0:
            return
        frame.text(points_text(row.points), inner, Style.HEADING, _MEDAL_INK, CENTRE)
        frame.text(row.name, name, Style.TITLE, align=CENTRE, opacity=landed, may_cut=True)
        rim = FRect(0, 0, size + 10, size + 10).move_to(center=at)
        frame.box(rim, medal, radius=rim.h / 2)
        self._faces[index].draw(frame, at, size, Mood.GLOATING if landing >= 1 else Mood.CALM)
        if is_first:
            frame.image(crown(frame.pixels(62)), (at[0], rim.top - 14), landed)
        if index not in self._arrived:
            self._arrived.add(index)
            self._play(_SOUNDS[index])
            tints = (medal, theme.accent, theme.black.spots) if index == 0 else (medal,)
            for number, tint in enumerate(() if frame.is_calm else tints, 1):
                reach = 130 if index else 340
                self._spores.burst(
                    at, tint, frame.now + number / 4, count=50, reach=reach, life=1.6, fall=90
                )
