"""What a record holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.rules import Game
from game.rules.history import Line
from game.words.i18n import _

FORMATS = (1, 2)  # a record declares the lowest that can hold it
MAX_TYPED_BYTES = 1 << 20
MAX_BYTES = 8 << 20  # for the clean form, which can be several times the size of what was typed
MAX_MOVES = 400_000  # with the tags: more than can be typed
MAX_DEPTH = 100


class RecordError(ValueError):
    """A record cannot be read. The message gives the line, where there is one, and the cause."""

    def __init__(self, reason: str, line: int = 0) -> None:
        super().__init__(
            _("line {line}: {reason}").format(line=line, reason=reason) if line else reason
        )


@dataclass(frozen=True)
class Record:
    """A variation is a whole line from the first stone, and a comment follows a line's last action.

    The tags Game and Format, those that make its `Start`, and a Result that the game bears out,
    are not in `tags`: they come from the game.
    """

    game: Game
    tags: Mapping[str, str] = field(default_factory=dict)
    variations: frozenset[Line] = frozenset()
    comments: Mapping[Line, str] = field(default_factory=dict)
    warnings: tuple[str, ...] = field(default=(), compare=False)  # the reader's doubts

    @property
    def is_blank(self) -> bool:
        """It says nothing at all, as after a failed export. It still reads as an empty board."""
        return self == Record(Game.from_actions())

    def tag(self, name: str) -> str:
        """A tag's value, whatever the letter case of its name; empty if there is none."""
        return next((v for k, v in self.tags.items() if k.lower() == name.lower()), "")


def distinct_lines(lines: set[Line], main: Line) -> frozenset[Line]:
    """The lines that are not the main one, nor the beginning of any other."""
    ordered = sorted(lines | {main})
    following = [*ordered[1:], ()]
    pairs = zip(ordered, following, strict=True)
    return frozenset(line for line, after in pairs if after[: len(line)] != line) - {main}
