"""The two lists of lessons: the rules, and how to win."""

from collections.abc import Sequence
from functools import cache, partial

from game.learn.course import Chapter, chapter_on, load_course
from game.learn.lessons import Lesson, load_lessons
from game.learn.teacher import TEACHER
from game.present.activity import Activity
from game.present.board import Board
from game.present.lesson import FIRST_OPPONENT
from game.present.marks import Marks
from game.present.menu import MenuScene, Section, Tile
from game.present.scene import Face
from game.rules import Game
from game.storage.profiles import Profile
from game.tactics.ideas import Idea
from game.words.i18n import _
from game.words.ideas import idea_name

_PLANTED = (12, 14, 34, 38, 59, 61)


class LessonList(Activity[MenuScene]):
    """It goes to "lesson" with a number, or to "chapter" with an idea."""

    def __init__(self, pupil: Profile, *, has_game: bool = True, has_course: bool = True) -> None:
        super().__init__()
        self._pupil = pupil
        self._lessons = rule_lessons(has_game=has_game)
        self._course = load_course() if has_course else ()

    def _scene(self) -> MenuScene:
        sections = [
            _section(_("First steps"), [self._lesson(*each) for each in enumerate(self._lessons)]),
            _section(_("How to win"), [self._chapter(each) for each in self._course]),
        ]
        return MenuScene(_("Lessons"), [each for each in sections if each.tiles], TEACHER)

    def _lesson(self, number: int, lesson: Lesson) -> Tile:
        choice = self.offer(lesson.id, _(lesson.title), partial(self.go, "lesson", number))
        is_done = lesson.id in self._pupil.progress.value.lessons
        if lesson.is_game:
            return Tile(choice, face=Face(FIRST_OPPONENT), is_done=is_done)
        return Tile(choice, lesson_emblem(number), is_done=is_done)

    def _chapter(self, chapter: Chapter) -> Tile:
        idea, is_done = chapter.idea, chapter.id in self._pupil.progress.value.lessons
        choice = self.offer(chapter.id, idea_name(idea), partial(self.go, "chapter", idea))
        return Tile(choice, idea_emblem(idea), is_done=is_done)


def rule_lessons(*, has_game: bool) -> list[Lesson]:
    return [lesson for lesson in load_lessons() if has_game or not lesson.is_game]


@cache
def lesson_emblem(number: int) -> Board:
    position = load_lessons()[number].steps[-1].position
    return Board(position or Game.from_actions(4, _PLANTED).position, shows_tallies=False)


@cache
def idea_emblem(idea: Idea) -> Board:
    """Its first exercise, solved."""
    position, cells = chapter_on(idea).illustration()
    return Board(position, Marks(reason=cells), shows_tallies=False)


def _section(title: str, tiles: Sequence[Tile]) -> Section:
    return Section(tiles, title, f"{sum(tile.is_done for tile in tiles)}/{len(tiles)}")
