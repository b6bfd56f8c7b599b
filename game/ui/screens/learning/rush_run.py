"""A run of Spore Rush."""

import math
from datetime import date

from pygame import FRect

from game.learn.rush import COMBO, LIVES, SECONDS, Rush, RushPhase
from game.present.marks import Marks
from game.present.scene import Remark
from game.present.tone import Tone
from game.rules.cells import Action, mask_of
from game.tactics.ideas import main_idea
from game.ui.art.pieces import cap
from game.ui.art.portraits import portrait
from game.ui.art.shapes import Icon, star
from game.ui.board import pane
from game.ui.kit.audio import Sound, combo_sound
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import (
    Space,
    centred,
    columns,
    inset,
    pad,
    stage,
    take_bottom,
    take_left,
    take_top,
)
from game.ui.kit.surroundings import visiting
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button, button_row
from game.ui.widgets.status import draw_status
from game.words.ground import progress_text
from game.words.i18n import _
from game.words.ideas import idea_name
from game.words.mood import Mood
from game.words.phrases import actions_text, colour_name

MASCOT = 1  # Spore's level
_MOODS = {RushPhase.RIGHT: Mood.GLOATING, RushPhase.WRONG: Mood.STARTLED}
_HURRY_SECONDS = 10
_TENSE_SECONDS = 60
_SHOUT_SECONDS = 0.5
_SHOUT_RISE = 90
_TIME_UP_SECONDS = 1.2  # so that a late press does not land on the next screen


class RushRunScreen(Screen):
    surroundings = visiting(MASCOT)

    def __init__(self, services: Services, nav: Navigator, rush: Rush) -> None:
        super().__init__(services, nav)
        self.rush = rush
        self.pane = pane.BoardPane(rush.position, self._play, services.clock, services.audio.play)
        self.focus = pane.KEY
        self._profile = services.profiles.current
        self._shown = rush.puzzle
        self._second = SECONDS
        self._shout = ""
        self._shouted_at = -math.inf
        self._ends_at = math.inf

    def leave(self) -> None:
        self.rush.finish(self._profile, date.today())

    def intercept(self, given: Input) -> bool:
        is_press = given.kind is Kind.CLICK or given.key is Key.ACCEPT
        is_showing_answer = self.rush.phase in (RushPhase.RIGHT, RushPhase.WRONG)
        if is_press and is_showing_answer and not self.rush.is_paused:
            self.rush.go_on()
            return True
        return not self.rush.is_paused and self.pane.intercept(given)

    def shortcut(self, given: Input) -> None:
        if given.key is Key.BACK and self.rush.is_paused:
            self.close()
        elif given.key in (Key.BACK, Key.MENU):
            self._set_paused(not self.rush.is_paused)
        elif given.key in (Key.UNDO, Key.PAGE_UP):
            self._take_back()

    def update(self, now: float) -> None:
        rush = self.rush
        if not rush.is_paused and (self.services.window.is_hidden or not self.is_on_top):
            self._set_paused(True)
        rush.poll(now)
        if rush.puzzle is not self._shown:
            self._shown = rush.puzzle
            self.pane.jump_to(rush.position)
        self.pane.show(rush.position)
        self.services.audio.tension = max(0, 1 - rush.seconds_left / _TENSE_SECONDS)
        second = math.ceil(rush.seconds_left)
        if second < self._second and second <= _HURRY_SECONDS:
            self.services.audio.play(Sound.TICK)
        self._second = second
        if rush.phase is RushPhase.OVER and self._ends_at == math.inf:
            self._ends_at = now + _TIME_UP_SECONDS
            self._say(_("Time is up!") if rush.lives else _("No lives left!"))
        elif now >= self._ends_at:
            self.close()

    def _set_paused(self, is_paused: bool) -> None:
        self.rush.is_paused = is_paused
        self.focus = "resume" if is_paused else pane.KEY

    def _take_back(self) -> None:
        self.rush.take_back()
        self.focus = pane.KEY

    def _play(self, action: Action) -> None:
        rush = self.rush
        if rush.phase is not RushPhase.SOLVING:
            return
        rush.play(action)
        if not rush.position.is_mid_turn:
            self._greet_answer()

    def _greet_answer(self) -> None:
        rush = self.rush
        if rush.phase is RushPhase.WRONG:
            self.services.audio.play(Sound.LIFE_LOST)
            return
        self.services.audio.play(combo_sound(rush.combo))
        seen = main_idea(rush.puzzle.game.position, rush.attempt.turn)
        self.pane.cheer(mask_of(rush.attempt.turn) | (seen.cells if seen else 0))
        if rush.bonus:
            shout = _("{count} in a row! +{seconds} s")
            self._say(shout.format(count=rush.combo, seconds=rush.bonus))

    def _say(self, shout: str) -> None:
        self._shout = shout
        self._shouted_at = self.services.now

    def draw(self, frame: Frame) -> None:
        rush = self.rush
        if rush.is_paused:
            self._draw_pause(frame)
            return
        board, status, sidebar = stage(frame.bounds)
        advice = rush.puzzle.solution if rush.phase is RushPhase.WRONG else ()
        marks = Marks(last=rush.attempt.turn or rush.attempt.problem.last, advice=advice)
        self.pane.draw(frame, board, marks, is_active=rush.phase is RushPhase.SOLVING)
        self._draw_status(frame, status)
        take_back = self._take_back if rush.position.is_mid_turn else None
        choices = [
            Button("undo", _("Undo"), take_back),
            Button("pause", _("Pause"), lambda: self._set_paused(True)),
        ]
        button_row(frame, take_bottom(sidebar, HEIGHT), choices)
        share = sidebar.h / 100
        self._draw_clock(frame, take_top(sidebar, 24 * share))
        self._draw_side(frame, take_top(sidebar, 14 * share))
        self._draw_lives(frame, take_bottom(sidebar, 16 * share))
        self._draw_score(frame, sidebar)
        self._draw_shout(frame, board)
        if rush.phase is RushPhase.SOLVING:
            frame.count_down(rush.seconds_left)
        else:
            frame.animate(0.05)

    def _draw_pause(self, frame: Frame) -> None:
        """The board is hidden, so that a pause is no time to think."""
        rect = centred(frame.bounds, 420, 400)
        frame.panel(rect)
        pad(rect, Space.WIDE)
        button(frame, take_bottom(rect, HEIGHT), Button("end", _("End the run"), self.close))
        resume = Button("resume", _("Continue"), lambda: self._set_paused(False), Tone.PRIMARY)
        button(frame, take_bottom(rect, 56), resume, Style.HEADING)
        frame.text(_("Paused"), take_bottom(rect, 50), Style.TITLE, align=CENTRE)
        frame.image(portrait(MASCOT, frame.pixels(rect.h)), rect.center)

    def _draw_status(self, frame: Frame, rect: FRect) -> None:
        rush = self.rush
        puzzle = rush.puzzle
        start = puzzle.game.position
        headline = _("Find the one turn that wins.")
        remark = progress_text(rush.position)
        if start.is_after_pass:
            remark = f"{remark} {_('Your opponent has just passed.')}".strip()
        if rush.phase is RushPhase.RIGHT:
            headline = idea_name(puzzle.ideas[0]) if puzzle.ideas else _("Well done!")
        elif rush.phase is RushPhase.WRONG:
            headline = _("Not that one.")
            remark = _("The answer is {turn}.").format(turn=actions_text(puzzle.solution, " + "))
        pointed = self.pane.remark if rush.phase is RushPhase.SOLVING else None
        draw_status(frame, rect, start.mover, headline, pointed or Remark(remark))

    def _draw_clock(self, frame: Frame, rect: FRect) -> None:
        theme = frame.theme
        seconds = math.ceil(self.rush.seconds_left)
        is_hurried = seconds <= _HURRY_SECONDS
        colour = theme.warning if is_hurried else theme.accent
        frame.box(rect, theme.panel, colour if is_hurried else theme.line, thickness=2)
        pad(rect, Space.LARGE)
        bar = take_bottom(rect, 14, Space.TIGHT)
        frame.box(bar, theme.line, radius=7)
        bar.w = max(bar.h, bar.w * min(1, seconds / SECONDS))
        frame.box(bar, colour, radius=7)
        ink = colour if is_hurried else theme.ink
        frame.text(f"{seconds // 60}:{seconds % 60:02}", rect, Style.LOGO, ink, CENTRE)

    def _draw_side(self, frame: Frame, rect: FRect) -> None:
        """The colour changes from puzzle to puzzle, and there is no time to look for it."""
        colour = self.rush.puzzle.game.position.mover
        frame.box(rect, frame.theme.panel, frame.theme.palette(colour).ink, thickness=2)
        pad(rect, Space.LARGE, Space.SMALL)
        frame.image(cap(frame.pixels(28), frame.theme, colour), take_left(rect, 60).center)
        text = _("You are {colour}").format(colour=colour_name(colour))
        frame.text(text, rect, Style.HEADING, align=CENTRE)

    def _draw_score(self, frame: Frame, rect: FRect) -> None:
        theme = frame.theme
        rush = self.rush
        frame.panel(rect)
        pad(rect, Space.LARGE, Space.MEDIUM)
        bought = rush.bonus if rush.phase is RushPhase.RIGHT else 0
        promise = _("Three stars buy {seconds} s").format(seconds=bought or rush.next_bonus)
        frame.text(promise, take_bottom(rect, 26, Space.HAIR), Style.BODY, theme.soft, CENTRE)
        lit = COMBO if bought else rush.combo % COMBO
        for index, place in enumerate(columns(inset(take_bottom(rect, 56), Space.HUGE, 0), COMBO)):
            colour = theme.gold if index < lit else theme.soft
            frame.image(star(frame.pixels(50), colour, filled=index < lit), place.center)
        frame.text(_("Solved"), take_top(rect, 28, 0), Style.HEADING, theme.soft, CENTRE)
        frame.text(str(rush.solved), rect, Style.LOGO, theme.gold, CENTRE)

    def _draw_lives(self, frame: Frame, rect: FRect) -> None:
        frame.panel(rect)
        mood = _MOODS.get(self.rush.phase, Mood.CALM)
        for index, place in enumerate(columns(inset(rect, Space.MEDIUM, Space.SMALL), LIVES)):
            is_left = index < self.rush.lives
            face = portrait(
                MASCOT, frame.pixels(min(place.size)), mood if is_left else Mood.WILTING
            )
            frame.image(face, place.center, 1 if is_left else 0.2)
            if not is_left:
                frame.icon(Icon.CROSS, place.center, frame.theme.warning, 48)

    def _draw_shout(self, frame: Frame, board: FRect) -> None:
        """Only while the clock stands still, since it covers the board."""
        phase = self.rush.phase
        if phase is not RushPhase.OVER and not (phase is RushPhase.RIGHT and self.rush.bonus):
            return
        rect = centred(board, 460, 84)
        age = (frame.now - self._shouted_at) / _SHOUT_SECONDS
        if age < 1 and not frame.is_calm:
            rect.y += _SHOUT_RISE * (1 - age) ** 3
            frame.animate()
        frame.box(rect, frame.theme.panel, frame.theme.gold, rect.h / 2, 3)
        frame.text(
            self._shout,
            inset(rect, Space.LARGE, Space.TIGHT),
            Style.NUMBER,
            frame.theme.gold,
            CENTRE,
        )
