"""What the ideas are called, wherever they are taught, hinted at or missed."""

from game.tactics.ideas import Idea
from game.words.i18n import N_, _

_WORDS = {
    Idea.PLANT: (
        N_("Plant near the edge"),
        N_("One or two steps in from the edge, a short fence closes off a lot of ground."),
    ),
    Idea.OFF_EDGE: (
        N_("Stay off the edge"),
        N_("The edge is a fence already. Go there only to shut your opponent out."),
    ),
    Idea.FRONT: (
        N_("Grow at the front"),
        N_("Ground is won where the two colours meet. The rest can wait."),
    ),
    Idea.RUN: (
        N_("Run with both stones"),
        N_("Two stones in a row reach twice as far as one here and one there."),
    ),
    Idea.SEAL: (
        N_("Seal it"),
        N_("Ground is only safe once your opponent has no way in."),
    ),
    Idea.TIP: (
        N_("Tip the border"),
        N_("A stone or two more on its border changes who owns an area."),
    ),
    Idea.SPLIT: (
        N_("Split the area"),
        N_("Cut an area in two, and each part counts its own border."),
    ),
    Idea.INVADE: (
        N_("Invade"),
        N_("Each stone in your opponent's area covers one of their cells."),
    ),
    Idea.TWO_BORDERS: (
        N_("One stone, two borders"),
        N_("A stone counts for every area that it touches, so it can decide two at once."),
    ),
    Idea.TRIANGLE: (
        N_("The triangle fence"),
        N_("Where your opponent would make a triangle, you need no wall."),
    ),
    Idea.BLOCK: (
        N_("Get there first"),
        N_("Take the cell that your opponent needs most."),
    ),
    Idea.LAST_MOVE: (
        N_("Run them out"),
        N_("When your opponent has no useful cell left, the last moves are all yours."),
    ),
    Idea.PASS: (
        N_("Know when to pass"),
        N_("Pass only when every stone would cost more than it gains."),
    ),
}


def idea_name(idea: Idea) -> str:
    """A heading, with a capital and no full stop."""
    return _(_WORDS[idea][0])


def idea_text(idea: Idea) -> str:
    """One sentence that explains it."""
    return _(_WORDS[idea][1])
