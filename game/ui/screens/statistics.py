"""The current player's page: the rating as a graph, results, and the trend in accuracy."""

from datetime import date
from functools import partial

from pygame import FRect

from game.learn import ladder, statistics
from game.learn.exercises import OwnMistakes
from game.learn.mistakes import KINDS_SHOWN, Mistake, Mistakes, mistakes_of
from game.learn.practice import puzzle_rating
from game.learn.ratings import is_provisional, shown_rating
from game.learn.rush import best_score
from game.levels import LEVELS, rating_of
from game.storage.results import Results, results_of
from game.ui.art.portraits import portrait
from game.ui.kit.frame import CENTRE, RIGHT, Frame, Style
from game.ui.kit.layout import (
    Space,
    centred,
    columns,
    inset,
    pad,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from game.ui.kit.surroundings import Surroundings
from game.ui.screens.learning.tutoring import DrillScreen
from game.ui.screens.players import PlayerEditor, PlayersScreen
from game.ui.screens.screen import Screen
from game.ui.widgets.buttons import Button, button_row
from game.ui.widgets.character import Character
from game.ui.widgets.page import page
from game.ui.widgets.rating import draw_curve, draw_rule, draw_tally, height_of
from game.words.i18n import _
from game.words.ideas import idea_name

_GRAPH_GAMES = 100
_RATING_ROOM = 170  # points shown above and below the curve, which takes in at least one level
_ROW = 30


def _section(frame: Frame, rect: FRect, title: str, note: str) -> FRect:
    frame.panel(rect)
    rect = inset(rect, Space.LARGE, Space.MEDIUM)
    heading = take_top(rect, 30, Space.SMALL)
    used = frame.text(title, heading, Style.HEADING, frame.theme.gold)
    take_left(heading, used.w, Space.LARGE)
    frame.text(note, heading, Style.SMALL, frame.theme.soft, RIGHT)
    return rect


class StatisticsScreen(Screen):
    def update(self, now: float) -> None:
        self.surroundings = Surroundings(ladder.furthest(self.services.progress.value), haze=0.45)

    def draw(self, frame: Frame) -> None:
        profile = self.services.profiles.current
        results = results_of(profile).value
        rect = page(frame, _("Your page"), self.close)
        self._draw_player(frame, take_top(rect, 124, Space.MEDIUM), results)
        if (mistakes := mistakes_of(profile).value).recent:
            self._draw_habits(frame, take_bottom(rect, 96, Space.MEDIUM), mistakes)
        self._draw_results(frame, take_right(rect, 372, Space.MEDIUM), results)
        if statistics.shown_accuracies(results):
            self._draw_accuracy(frame, take_bottom(rect, 0.36 * rect.h, Space.MEDIUM), results)
        self._draw_rating(frame, rect, results)

    def _draw_player(self, frame: Frame, rect: FRect, results: Results) -> None:
        services, nav, theme = self.services, self.nav, frame.theme
        profile = services.profiles.current
        frame.panel(rect)
        pad(rect, Space.LARGE, Space.SMALL)
        Character.own(profile).draw(frame, take_left(rect, 100, Space.LARGE).center, 100)
        left = take_left(rect, 350, Space.LARGE)
        frame.text(profile.shown_name, take_top(left, 54, Space.TIGHT), Style.TITLE, may_cut=True)
        if len(services.profiles.all) > 1:
            other = Button(
                "players", _("Change player"), lambda: nav.push(PlayersScreen(services, nav))
            )
        else:
            other = Button(
                "players", _("Add a player"), lambda: nav.push(PlayerEditor(services, nav))
            )
        edit = Button(
            "edit", _("Name and mushroom"), lambda: nav.push(PlayerEditor(services, nav, profile))
        )
        button_row(frame, take_top(left, 38), [edit, other], Style.SMALL)
        figures = (
            (_("Rating"), str(shown_rating(results.rating) or "–")),
            (_("Stars"), f"{ladder.total_stars(profile.progress.value)}/{ladder.ALL_STARS}"),
            (_("Puzzle rating"), str(puzzle_rating(profile) or "–")),
            (_("Spore Rush"), str(best_score(profile) or "–")),
        )
        for place, (label, figure) in zip(
            columns(rect, len(figures), Space.TIGHT), figures, strict=True
        ):
            frame.text(figure, take_top(place, 58, 0), Style.TITLE, theme.gold, (0.5, 1))
            frame.text(label, place, Style.SMALL, theme.soft, (0.5, 0))

    def _draw_habits(self, frame: Frame, rect: FRect, mistakes: Mistakes) -> None:
        frame.panel(rect)
        pad(rect, Space.LARGE, Space.SMALL)
        heading = take_left(rect, 130, Space.MEDIUM)
        frame.text(_("To work on"), heading, Style.HEADING, frame.theme.gold)
        places = columns(rect, KINDS_SHOWN, Space.LARGE)
        for (idea, count), place in zip(mistakes.commonest(), places, strict=False):
            own = mistakes.positions_on(idea)
            practise = partial(self._practise, own) if own else None
            choices = [
                Button(f"lesson-{idea.value}", _("Lesson"), partial(self.nav.lesson_on, idea)),
                Button(f"own-{idea.value}", _("Your turns"), practise),
            ]
            button_row(frame, take_bottom(place, 38, Space.HAIR), choices, Style.SMALL)
            frame.text(f"{idea_name(idea)} ×{count}", place, Style.BUTTON, align=CENTRE)

    def _practise(self, own: list[Mistake]) -> None:
        source = OwnMistakes(self.services.profiles.current, date.today, own)
        self.nav.push(DrillScreen(self.services, self.nav, source))

    def _draw_rating(self, frame: Frame, rect: FRect, results: Results) -> None:
        theme, state, ratings = frame.theme, results.rating, results.ratings[-_GRAPH_GAMES:]
        note = ""
        if state and is_provisional(state):
            note = _("Still finding your level")
        elif state and state.best and shown_rating(state):
            note = _("Your best: {rating}").format(rating=round(state.best))
        rect = _section(frame, rect, _("Rating"), note)
        if not (ratings and shown_rating(state)):
            self._invite(frame, rect)
            return
        span = (min(ratings) - _RATING_ROOM, max(ratings) + _RATING_ROOM)
        pad(rect, 0, Space.SMALL)
        legend = take_left(rect, 76, Space.SMALL)
        rect.w -= 8
        for level in LEVELS:
            if span[0] <= rating_of(level) <= span[1]:
                y = height_of(rating_of(level), rect, span)
                draw_rule(frame, rect, y)
                row = FRect(legend.x, y - 10, legend.w, 20)
                frame.image(
                    portrait(level, frame.pixels(26)), take_left(row, 26, Space.TIGHT).center
                )
                frame.text(f"{rating_of(level):.0f}", row, Style.SMALL, theme.soft, RIGHT)
        draw_curve(frame, rect, ratings, span, theme.accent)

    def _invite(self, frame: Frame, rect: FRect) -> None:
        text = _("Play the computer with no help or undo, and watch your rating grow here.")
        frame.text(text, centred(rect, 440, rect.h), Style.BODY, frame.theme.soft, CENTRE)

    def _draw_accuracy(self, frame: Frame, rect: FRect, results: Results) -> None:
        theme, accuracies = frame.theme, results.accuracies[-_GRAPH_GAMES:]
        rect = _section(frame, rect, _("Accuracy"), statistics.accuracy_text(results))
        span = (50 if min(accuracies) >= 50 else 0, 100)
        pad(rect, 0, Space.SMALL)
        legend = take_left(rect, 76, Space.SMALL)
        rect.w -= 8
        for mark in (span[0], sum(span) // 2, span[1]):
            y = height_of(mark, rect, span)
            draw_rule(frame, rect, y)
            row = FRect(legend.x, y - 10, legend.w, 20)
            frame.text(f"{mark}%", row, Style.SMALL, theme.soft, RIGHT)
        draw_curve(frame, rect, accuracies, span, theme.gold)

    def _draw_results(self, frame: Frame, rect: FRect, results: Results) -> None:
        rect = _section(frame, rect, _("Results"), _("won – drawn – lost"))
        colours, opponents = statistics.by_colour(results), statistics.by_opponent(results)
        for label, tally in colours:
            draw_tally(frame, take_top(rect, _ROW, 0), label, tally)
        draw_rule(frame, rect, take_top(rect, 14, 0).centery)
        height = min(1.3 * _ROW, rect.h / len(opponents))
        for index, (label, tally) in enumerate(opponents):
            row = take_top(rect, height, 0)
            if (level := index + 1) in LEVELS:
                face = portrait(level, frame.pixels(height - 4))
                frame.image(face, (row.x + 16, row.centery), 1 if tally.games else 0.45)
            draw_tally(frame, row, label, tally, indent=40)
