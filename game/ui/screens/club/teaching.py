"""The projector's screens for teaching a class, whose scenes go to every phone too."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.learn.course import course_from
from game.learn.exercises import CourseExercises
from game.play.remote import RunningClub
from game.present.activity import Activity
from game.present.broadcast import Broadcast
from game.present.chorus import Chorus
from game.present.drill import Drilling
from game.present.lesson import Lessons
from game.present.lesson_list import LessonList, rule_lessons
from game.present.riddles import GameRiddles, PuzzleRiddles
from game.present.room import Bar, Riddles, RoomQuestion, RoomScene
from game.present.scene import Face, TaskScene
from game.present.tone import Tone
from game.storage.profiles import Identity, passing_profile
from game.tactics.ideas import Idea
from game.ui.kit.frame import RIGHT, Frame, Style
from game.ui.kit.layout import Space, inset, take_right, take_top
from game.ui.screens.dialog import Dialog, nothing
from game.ui.screens.learning.lessons import LessonsScreen
from game.ui.screens.learning.tutoring import TutorScreen
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Button
from game.words.i18n import _

_BAR = 36


class TeachingList(LessonsScreen):
    """Nothing that is shown counts as the organiser's own progress."""

    def __init__(self, services: Services, nav: Navigator, running: RunningClub) -> None:
        self._room = passing_profile(Identity())
        self._running = running
        super().__init__(services, nav, LessonList(self._room, has_game=False))

    def begin(self, number: int) -> None:
        self._teach(lambda: Lessons(rule_lessons(has_game=False)[number:], self._room))

    def begin_chapter(self, idea: Idea) -> None:
        worker = self.services.worker
        self._teach(
            lambda: Drilling(CourseExercises(self._room, course_from(idea)), worker, Face())
        )

    def _teach(self, make: Callable[[], Activity[TaskScene]]) -> None:
        self.nav.push(TeachScreen(self.services, self.nav, Chorus(make), self._running))


class TeachScreen(TutorScreen[Chorus[TaskScene]]):
    def __init__(
        self, services: Services, nav: Navigator, chorus: Chorus[TaskScene], running: RunningClub
    ) -> None:
        super().__init__(services, nav, chorus)
        self._broadcast = Broadcast(running.send)

    def update(self, now: float) -> None:
        super().update(now)
        self._broadcast.scenes(self.activity.voices, now)

    def leave(self) -> None:
        super().leave()
        self._broadcast.end()


class AskScreen(TutorScreen[RoomQuestion]):
    def __init__(
        self, services: Services, nav: Navigator, riddles: Riddles, running: RunningClub
    ) -> None:
        super().__init__(services, nav, RoomQuestion(riddles))
        self.focus = "next"
        self._running = running
        self._broadcast = Broadcast(running.send)

    def update(self, now: float) -> None:
        question = self.activity
        if overview := self._running.overview:
            question.votes, question.pupils = overview.class_news.votes, overview.class_news.pupils
        super().update(now)
        self._broadcast.question(question, now)

    def leave(self) -> None:
        super().leave()
        self._broadcast.end()

    def draw_teacher(self, frame: Frame, rect: FRect, scene: TaskScene) -> None:
        if isinstance(scene, RoomScene) and scene.bars and scene.voice:
            _draw_bars(frame, rect, scene.bars)
            self.troupe.say(frame, rect, scene.voice, None)
        else:
            super().draw_teacher(frame, rect, scene)


def _draw_bars(frame: Frame, rect: FRect, bars: Sequence[Bar]) -> None:
    theme, most = frame.theme, max(1, *(bar.count for bar in bars))
    for bar in bars:
        row = take_top(rect, _BAR, Space.TIGHT)
        frame.box(row, theme.panel, theme.accent if bar.is_answer else theme.line, 10)
        filled = FRect(row.topleft, (row.w * bar.count / most, row.h))
        if bar.count:
            frame.box(filled, theme.accent if bar.is_answer else theme.gold, None, 10, opacity=0.3)
        row = inset(row, Space.MEDIUM, 0)
        frame.text(str(bar.count), take_right(row, 50), Style.HEADING, align=RIGHT)
        frame.text(bar.label, row, Style.HEADING)


def teaching_choices(screen: Screen, running: RunningClub) -> list[Button]:
    services, nav = screen.services, screen.nav

    def ask(riddles: Callable[[], Riddles]) -> None:
        nav.push(AskScreen(services, nav, riddles(), running))

    def choose_question() -> None:
        club = running.overview.club if running.overview else None
        games = [each.replayed(club.terms.start) for each in club.finished] if club else []
        from_games = partial(ask, partial(GameRiddles, games, services.worker)) if games else None
        choices = [
            Button("cancel", _("Cancel"), nothing),
            Button("game", _("A finished game"), from_games),
            Button("puzzle", _("A puzzle"), partial(ask, PuzzleRiddles), Tone.PRIMARY),
        ]
        text = _("Every phone that is not in a game gets the position. Nobody is paired meanwhile.")
        nav.push(Dialog(services, nav, _("Ask the room"), text, choices))

    return [
        Button("teach", _("Teach"), lambda: nav.push(TeachingList(services, nav, running))),
        Button("ask", _("Ask the room"), choose_question),
    ]
