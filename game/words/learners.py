"""What a guest is doing on their own, as their host or teacher is told."""

from enum import Enum, auto
from typing import NamedTuple

from game.words.i18n import N_, _


class Pastime(Enum):
    NONE = auto()
    BASICS = auto()
    LESSON = auto()
    COURSE = auto()
    PUZZLES = auto()
    GAME = auto()
    REVIEW = auto()


class Learner(NamedTuple):
    name: str
    pastime: Pastime
    step: int = 0  # of the basics, or the lesson's or the chapter's number
    knows_basics: bool = False
    is_stuck: bool = False

    def at_rest(self) -> "Learner":
        step = self.step if self.pastime in (Pastime.BASICS, Pastime.NONE) else 0
        return Learner(self.name, Pastime.NONE, step, self.knows_basics)


_PASTIMES = {
    Pastime.BASICS: N_("learning, step {number}"),
    Pastime.LESSON: N_("lesson {number}"),
    Pastime.COURSE: N_("how to win, part {number}"),
    Pastime.PUZZLES: N_("solving puzzles"),
    Pastime.GAME: N_("playing the computer"),
    Pastime.REVIEW: N_("reviewing a game"),
}


def progress_text(learner: Learner) -> str:
    """A few words to stand beside the name."""
    if learner.pastime is Pastime.NONE and learner.knows_basics:
        return _("knows the rules")
    if learner.pastime is Pastime.NONE:
        return _("stopped at step {number}").format(number=learner.step) if learner.step else ""
    text = _(_PASTIMES[learner.pastime]).format(number=learner.step)
    return _("stuck: {doing}").format(doing=text) if learner.is_stuck else text


def friend_text(name: str, step: int) -> str:
    """For a host who waits. Step 0 is anything but the basics."""
    text = _("{name} is learning, step {number}") if step else _("{name} is practising")
    return text.format(name=name or _("Your friend"), number=step)
