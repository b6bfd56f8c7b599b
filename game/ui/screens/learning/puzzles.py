"""All the ways into the puzzles: today's, the next one, Spore Rush, old mistakes and each idea."""

import math
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import partial

from pygame import FRect

from game.learn import practice
from game.learn.exercises import OwnMistakes, RatedPuzzles
from game.learn.mistakes import mistakes_of
from game.learn.practice import WEEK
from game.learn.puzzles import Puzzle, grade_text, load_puzzles
from game.learn.rush import best_score
from game.present.lesson_list import idea_emblem
from game.present.tone import Tone
from game.tactics.ideas import Idea
from game.ui.art.portraits import portrait
from game.ui.art.shapes import Icon
from game.ui.board.picture import thumbnail
from game.ui.kit.frame import CENTRE, TOP, Frame, Style
from game.ui.kit.layout import Space, cells, columns, inset, pad, take_bottom, take_left, take_top
from game.ui.kit.surroundings import visiting
from game.ui.screens.learning.rush import RushScreen
from game.ui.screens.learning.rush_run import MASCOT
from game.ui.screens.learning.tutoring import DrillScreen
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Button, button, card
from game.ui.widgets.page import page
from game.words.i18n import _, ngettext
from game.words.ideas import idea_name

_IDEAS_ACROSS = 3
_FEWEST_TO_PRACTISE = 25


def open_daily(services: Services, nav: Navigator) -> None:
    _open_puzzles(services, nav, first=[practice.daily_puzzle(date.today())])


def _open_puzzles(
    services: Services, nav: Navigator, topic: Idea | None = None, first: Iterable[Puzzle] = ()
) -> None:
    source = RatedPuzzles(services.profiles.current, date.today, topic, first)
    nav.push(DrillScreen(services, nav, source))


class PuzzlesScreen(Screen):
    surroundings = visiting(RatedPuzzles.teacher, haze=0.3)

    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self.focus = "next"
        self.resume()

    def resume(self) -> None:
        solved = set(self.services.progress.value.puzzles)
        self._tallies: dict[Idea | None, tuple[int, int]] = {}
        for idea in (None, *Idea):
            puzzles = practice.puzzles_on(idea)
            if len(puzzles) >= _FEWEST_TO_PRACTISE:
                self._tallies[idea] = sum(each.id in solved for each in puzzles), len(puzzles)

    def _open_rush(self) -> None:
        self.nav.push(RushScreen(self.services, self.nav))

    def _open_mistakes(self) -> None:
        profile = self.services.profiles.current
        if due := mistakes_of(profile).value.due_on(date.today()):
            source = OwnMistakes(profile, date.today, due)
            self.nav.push(DrillScreen(self.services, self.nav, source))

    def draw(self, frame: Frame) -> None:
        rect = page(frame, _("Puzzles"), self.close)
        self._draw_daily(frame, take_left(rect, 280, Space.MEDIUM))
        rated, rush, mistakes = columns(take_top(rect, 232), 3, Space.MEDIUM)
        self._draw_next(frame, rated)
        self._draw_rush(frame, rush)
        self._draw_mistakes(frame, mistakes)
        frame.text(_("Practise an idea"), take_top(rect, 36, Space.TIGHT).move(6, 0), Style.HEADING)
        ideas = [idea for idea in self._tallies if idea]
        places = cells(rect, _IDEAS_ACROSS, math.ceil(len(ideas) / _IDEAS_ACROSS), Space.MEDIUM)
        for idea, place in zip(ideas, places, strict=False):
            self._draw_idea(frame, place, idea)

    def _draw_daily(self, frame: Frame, rect: FRect) -> None:
        theme = frame.theme
        today = date.today()
        progress = self.services.progress.value
        puzzle = practice.daily_puzzle(today)
        frame.box(rect, theme.panel, theme.gold, thickness=2)
        pad(rect, Space.LARGE, Space.MEDIUM)
        frame.text(
            _("Daily puzzle"), take_top(rect, 42, Space.TIGHT), Style.TITLE, theme.gold, CENTRE
        )
        frame.text(
            grade_text(puzzle), take_top(rect, 26, Space.HAIR), Style.BODY, theme.soft, CENTRE
        )
        picture = thumbnail(puzzle.game.position, frame.pixels(rect.w), frame.settings.theme)
        frame.image(picture, take_top(rect, 0.9 * rect.w, Space.MEDIUM).center)
        label = _("Solved today") if progress.is_daily_solved(today) else _("Solve it")
        choice = Button("daily", label, partial(open_daily, self.services, self.nav), Tone.ON)
        button(frame, take_bottom(rect, 50, Space.MEDIUM), choice)
        self._draw_week(frame, take_top(rect, 104, Space.TIGHT), today)
        streak = progress.streak_on(today)
        frame.text(str(streak), take_top(rect, 58, 0), Style.NUMBER, theme.accent, (0.5, 1))
        days = ngettext("day in a row", "days in a row", streak)
        frame.text(days, rect, Style.BODY, theme.soft, (0.5, 0))

    def _draw_week(self, frame: Frame, rect: FRect, today: date) -> None:
        """Steps that climb from Monday to Sunday, with a tick on each day of the streak."""
        theme = frame.theme
        progress = self.services.progress.value
        initials = _("Mo Tu We Th Fr Sa Su").split()
        for weekday, place in enumerate(columns(rect, WEEK, Space.TIGHT)):
            day = today + timedelta(weekday - today.weekday())
            is_solved = 0 <= progress.daily_day - day.toordinal() < progress.streak
            ink = theme.gold if day == today else theme.soft
            frame.text(
                initials[weekday], take_bottom(place, 22, Space.HAIR), Style.SMALL, ink, CENTRE
            )
            step = take_bottom(place, place.h * (weekday + 3) / (WEEK + 2))
            fill = theme.accent if is_solved else theme.raised
            line = theme.gold if day == today else theme.line
            frame.box(step, fill, line, 7, 2 if day == today else 1)
            if is_solved:
                frame.icon(Icon.TICK, (step.centerx, step.y + 13), theme.on_accent, 18)

    def _draw_next(self, frame: Frame, rect: FRect) -> None:
        rating = practice.practice_of(self.services.profiles.current).value.rating
        solved = self._tallies[None][0]
        tally = _("{count} of {total} solved").format(count=solved, total=len(load_puzzles()))
        press = partial(_open_puzzles, self.services, self.nav)
        choice = Button("next", _("Next puzzle"), press, Tone.PRIMARY)
        _draw_way_in(frame, rect, RatedPuzzles.teacher, rating, _("your rating"), tally, choice)

    def _draw_rush(self, frame: Frame, rect: FRect) -> None:
        best = best_score(self.services.profiles.current)
        choice = Button("rush", _("Spore Rush"), self._open_rush, Tone.ON)
        note = _("Three minutes, three lives")
        _draw_way_in(frame, rect, MASCOT, best, _("your best"), note, choice)

    def _draw_mistakes(self, frame: Frame, rect: FRect) -> None:
        mistakes = mistakes_of(self.services.profiles.current).value
        due = len(mistakes.due_on(date.today()))
        press: Callable[[], None] | None = None
        if due:
            note = _("From the games that you reviewed")
            press = self._open_mistakes
        elif mistakes.waiting:
            note = _("They come back tomorrow")
        else:
            note = _("Review a game, and its mistakes come here")
        choice = Button("mistakes", _("Your mistakes"), press, Tone.ON)
        _draw_way_in(frame, rect, OwnMistakes.teacher, due, _("for today"), note, choice)

    def _draw_idea(self, frame: Frame, rect: FRect, idea: Idea) -> None:
        solved, total = self._tallies[idea]
        press = partial(_open_puzzles, self.services, self.nav, idea)
        card(frame, rect.copy(), f"idea-{idea.value}", press)
        pad(rect, Space.SMALL)
        emblem = idea_emblem(idea)
        picture = thumbnail(emblem.position, frame.pixels(76), frame.settings.theme, emblem.marks)
        frame.image(picture, take_left(rect, 72, Space.SMALL).center)
        bar = inset(take_bottom(rect, 6, Space.HAIR), Space.HAIR, 0).move(-2, -2)
        frame.box(bar, frame.theme.line, radius=3, opacity=0.3)
        if solved:
            bar.w = max(bar.h, bar.w * solved / total)
            frame.box(bar, frame.theme.accent, radius=3)
        frame.text(f"{solved}/{total}", take_bottom(rect, 20, 0), Style.SMALL, frame.theme.soft)
        frame.text(idea_name(idea), rect, Style.BUTTON)


def _draw_way_in(
    frame: Frame, rect: FRect, face: int, figure: int, caption: str, note: str, choice: Button
) -> None:
    theme = frame.theme
    frame.panel(rect)
    pad(rect, Space.MEDIUM)
    button(frame, take_bottom(rect, 50, Space.TIGHT), choice)
    frame.text(note, take_bottom(rect, 48, Space.HAIR), Style.SMALL, theme.soft, CENTRE)
    frame.image(portrait(face, frame.pixels(80)), take_left(rect, 80, Space.SMALL).center)
    frame.text(str(figure), take_top(rect, 58, 0), Style.NUMBER, theme.gold, (0, 1))
    frame.text(caption, rect, Style.SMALL, theme.soft, TOP)
