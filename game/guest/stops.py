"""Opens the activity that a stop names, and says which stop an activity has got to."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from game.guest.activities import GuestGame, GuestReview, Puzzles
from game.guest.file import Stop
from game.guest.home import GuestHome, is_own
from game.guest.menus import GameList, GuestLadder, HomeMenu, Sizes
from game.guest.setting import Setting
from game.learn.course import chapter_on, course_from
from game.learn.exercises import CourseExercises
from game.learn.lessons import Lesson, basics
from game.play.local import LocalMatch
from game.present.activity import Activity
from game.present.cards import face_of
from game.present.drill import Drilling
from game.present.lesson import Lessons
from game.present.lesson_list import LessonList, rule_lessons
from game.tactics.ideas import Idea

_IDEAS = {idea.value: idea for idea in Idea}


class Opened(NamedTuple):
    activity: Activity[Any]
    bookmark: Callable[[], Stop] | None = None  # None if it is not worth coming back to


def open_stop(stop: Stop, home: GuestHome, setting: Setting) -> Opened | None:
    """None for one that cannot be had here. A stop may have come from anywhere."""
    has_engine = setting.doors.has_engine
    match stop.kind:
        case "home":
            menu = HomeMenu(home, setting, has_just_learnt=bool(stop.step))
            return Opened(menu, lambda: Stop("home"))
        case "basics":
            return _lessons(stop, [basics()], home, "learnt")
        case "lesson":
            lessons = rule_lessons(has_game=has_engine)
            numbers = [n for n, lesson in enumerate(lessons) if lesson.id == stop.key]
            return _lessons(stop, lessons[numbers[0] :], home) if numbers else None
        case "lessons":
            listing = LessonList(home.player, has_game=has_engine, has_course=has_engine)
            return Opened(listing, lambda: stop)
    return _with_engine(stop, home, setting) if has_engine else None


def _with_engine(stop: Stop, home: GuestHome, setting: Setting) -> Opened | None:
    record = home.games.read(stop.key)
    match stop.kind:
        case "course" | "idea" if stop.key in _IDEAS:
            return _course(stop, home)
        case "puzzle":
            puzzles = Puzzles(home, stop.key)
            return Opened(
                puzzles,
                lambda: Stop(
                    "puzzle", "" if puzzles.attempt.is_right else puzzles.source.puzzle.id
                ),
            )
        case "ladder":
            return Opened(GuestLadder(home, setting.top_level), lambda: stop)
        case "sizes":
            return Opened(Sizes(), lambda: stop)
        case "games":
            return Opened(GameList(home, setting), lambda: stop)
        case "game" if record and is_own(record):
            return _game(LocalMatch(record, home.games, Path(stop.key), home.worker), home)
        case "review" if record and record.game.turns():
            return Opened(GuestReview(record, home), lambda: stop)
    return None


def _lessons(stop: Stop, lessons: list[Lesson], home: GuestHome, *ways: str) -> Opened:
    activity = Lessons(lessons, home.player, ways, stop.step)
    return Opened(activity, lambda: Stop(stop.kind, activity.run.lesson.id, activity.run.index))


def _course(stop: Stop, home: GuestHome) -> Opened:
    idea = _IDEAS[stop.key]
    chapters = course_from(idea) if stop.kind == "course" else [chapter_on(idea)]
    source = CourseExercises(home.player, chapters, stop.step)
    drilling = Drilling(source, home.worker, face_of(home.player))
    return Opened(drilling, lambda: Stop(stop.kind, source.chapter.idea.value, source.index))


def _game(match: LocalMatch, home: GuestHome) -> Opened:
    def bookmark() -> Stop:
        if match.path.stem not in home.games.texts:  # a rematch, before its first stone
            home.games.save(match.path, match.record)
        return Stop("game", match.path.stem)

    return Opened(GuestGame(match, home), bookmark)
