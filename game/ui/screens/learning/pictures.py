"""Each idea's emblem: its first exercise, solved."""

from functools import cache

from pygame import Surface

from game.learn.course import chapter_on
from game.present.marks import Marks
from game.rules import Position
from game.rules.cells import Cells
from game.tactics.ideas import Idea
from game.ui.board.picture import thumbnail
from game.ui.kit.frame import Frame


@cache
def _emblem(idea: Idea) -> tuple[Position, Cells]:
    return chapter_on(idea).illustration()


def idea_picture(idea: Idea, frame: Frame, width: float) -> Surface:
    position, cells = _emblem(idea)
    return thumbnail(position, frame.pixels(width), frame.settings.theme, Marks(reason=cells))
