"""Spore Rush, before and after a run: its rules or the result, and the high scores."""

from datetime import date
from random import Random

from pygame import FRect

from game.learn.exercises import RushMisses
from game.learn.rush import TABLE_ROWS, HighScore, Rush, best_score, high_scores
from game.present.tone import Tone
from game.ui.art.portraits import avatar, portrait
from game.ui.board.particles import Spores
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, RIGHT, Frame, Style
from game.ui.kit.inputs import Input, Kind
from game.ui.kit.layout import (
    Space,
    columns,
    pad,
    rows,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from game.ui.kit.surroundings import visiting
from game.ui.screens.learning.rush_run import MASCOT, RushRunScreen
from game.ui.screens.learning.tutoring import DrillScreen
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button
from game.ui.widgets.page import page
from game.words.i18n import _, ngettext
from game.words.mood import Mood


class RushScreen(Screen):
    surroundings = visiting(MASCOT, haze=0.2)

    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self.focus = "start"
        self.rush: Rush | None = None
        self._is_running = False
        self._has_cheer_due = False
        self._spores = Spores()

    def begin(self) -> None:
        self.rush = Rush(Random(), self.services.now)
        self._is_running = True
        self.nav.push(RushRunScreen(self.services, self.nav, self.rush))

    def resume(self) -> None:
        if self.rush and self._is_running:
            self._is_running = False
            self.rush.finish(self.services.profiles.current, date.today())
            self._has_cheer_due = self.rush.is_personal_best
            self.services.audio.play(Sound.FANFARE if self._has_cheer_due else Sound.DRAW)
            self.focus = "start"

    def intercept(self, given: Input) -> bool:
        if given.kind in (Kind.CLICK, Kind.KEY):
            self._spores.clear()
        return False

    def _go_over_misses(self) -> None:
        missed = self.rush.missed if self.rush else []
        self.nav.push(DrillScreen(self.services, self.nav, RushMisses(missed)))

    def draw(self, frame: Frame) -> None:
        left, right = columns(page(frame, _("Spore Rush"), self.close), 2, Space.MEDIUM)
        frame.panel(left)
        pad(left, Space.WIDE)
        if self.rush and self.rush.missed:
            misses = Button("misses", _("Go over the misses"), self._go_over_misses)
            button(frame, take_bottom(left, HEIGHT), misses)
        start = Button("start", _("Again!") if self.rush else _("Go!"), self.begin, Tone.PRIMARY)
        button(frame, take_bottom(left, 64, Space.LARGE), start, Style.TITLE)
        face = take_top(left, 170)
        mood = Mood.GLOATING if self.rush and self.rush.is_personal_best else Mood.CALM
        frame.image(portrait(MASCOT, frame.pixels(face.h), mood), face.center)
        if self.rush:
            self._draw_result(frame, left, self.rush)
        else:
            _draw_rules(frame, left)
        self._draw_table(frame, right)
        if self._has_cheer_due:
            self._has_cheer_due = False
            for colour in (frame.theme.black.ground, frame.theme.white.ground):
                self._spores.burst(face.center, colour, frame.now, 70, 330, 2.2, 160)
        self._spores.draw(frame)

    def _draw_result(self, frame: Frame, rect: FRect, rush: Rush) -> None:
        theme = frame.theme
        frame.text(str(rush.solved), take_top(rect, 96, 0), Style.LOGO, theme.gold, CENTRE)
        solved = ngettext("puzzle solved", "puzzles solved", rush.solved)
        frame.text(solved, take_top(rect, 32), Style.HEADING, align=CENTRE)
        combo = _("Longest combo: {count}").format(count=rush.longest_combo)
        frame.text(combo, take_bottom(rect, 28, 0), Style.BODY, theme.soft, CENTRE)
        if rush.is_personal_best:
            frame.text(_("Your best yet!"), rect, Style.TITLE, theme.accent, CENTRE)
        elif best := best_score(self.services.profiles.current):
            text = _("Your best is {count}.").format(count=best)
            frame.text(text, rect, Style.HEADING, theme.soft, CENTRE)
        else:
            frame.text(_("Take your time: a miss costs a life."), rect, align=CENTRE)

    def _draw_table(self, frame: Frame, rect: FRect) -> None:
        theme = frame.theme
        frame.panel(rect)
        pad(rect, Space.LARGE)
        frame.text(_("High scores"), take_top(rect, 46), Style.TITLE, theme.gold, CENTRE)
        entries = high_scores(self.services.profiles)
        latest = self.services.profiles.current, self.rush and self.rush.score
        marked = next((index for index, entry in enumerate(entries) if entry == latest), None)
        for index, place in enumerate(rows(rect, TABLE_ROWS, Space.TIGHT)):
            line = theme.gold if index == marked else None
            frame.box(place, theme.raised, line, 14, 2, opacity=1 if index < len(entries) else 0.35)
            pad(place, Space.MEDIUM, Space.HAIR)
            rank_ink = theme.soft if index else theme.gold
            frame.text(
                str(index + 1), take_left(place, 24, Space.TIGHT), Style.HEADING, rank_ink, CENTRE
            )
            if index < len(entries):
                _draw_entry(frame, place, entries[index])


def _draw_rules(frame: Frame, rect: FRect) -> None:
    lines = (
        _("Solve as many puzzles as you can in three minutes."),
        _("They get harder as you go."),
        _("Every three in a row buy you more time."),
        _("Three misses, and the run is over."),
    )
    for line, place in zip(lines, rows(rect, len(lines), Space.TIGHT), strict=True):
        frame.text(line, place, Style.HEADING, align=CENTRE)


def _draw_entry(frame: Frame, rect: FRect, entry: HighScore) -> None:
    theme = frame.theme
    profile, score = entry
    frame.image(
        avatar(profile.mushroom, frame.pixels(rect.h), hat=profile.hat),
        take_left(rect, rect.h).center,
    )
    frame.text(str(score.solved), take_right(rect, 70), Style.TITLE, theme.gold, RIGHT)
    details = _("{date}  ·  combo {count}").format(date=score.day.isoformat(), count=score.combo)
    frame.text(details, take_bottom(rect, 22, 0), Style.SMALL, theme.soft)
    frame.text(profile.shown_name, rect, Style.BUTTON, may_cut=True)
