"""All that a guest's browser keeps for them, as one document."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated, NamedTuple

from msgspec import Meta

from game.learn.practice import Practice
from game.storage.document import Contents, DamagedError, parse_document
from game.storage.progress import Progress
from game.storage.results import Results

MAX_BYTES = 64_000
MOST_GAMES = 12
LONGEST_TRAIL = 8
MOST_TAPS = 16
MOST_RECORD = 2000  # letters

Key = Annotated[str, Meta(pattern=r"^[\w-]{0,40}\Z")]
RecordText = Annotated[str, Meta(max_length=MOST_RECORD)]


class Stop(NamedTuple):
    """Enough to open an activity again where it was."""

    kind: Key
    key: Key = ""
    step: Annotated[int, Meta(ge=0, le=99)] = 0
    taps: Annotated[tuple[Key, ...], Meta(max_length=MOST_TAPS)] = ()  # made since, in an exercise


Trail = Annotated[tuple[Stop, ...], Meta(max_length=LONGEST_TRAIL)]


@dataclass(frozen=True)
class GuestFile(Contents):
    """Its version must rise with that of any document inside it."""

    progress: Progress = field(default_factory=Progress)
    practice: Practice = field(default_factory=Practice)
    results: Results = field(default_factory=Results)
    shows_everything: bool = False
    games: Annotated[dict[Key, RecordText], Meta(max_length=MOST_GAMES)] = field(
        default_factory=dict
    )  # the latest last
    trails: dict[Key, Trail] = field(default_factory=dict)  # by the door that each began at

    def is_valid(self) -> bool:
        rating = self.results.rating
        is_sound = not rating or (rating.volatility < 1 and 0 <= rating.day <= date.max.toordinal())
        return is_sound and self.progress.is_valid()

    def merged(self, other: "GuestFile") -> "GuestFile":
        """With whatever the other has gained. Of two ratings, the one that rests on more holds."""
        mine, theirs = self.progress, other.progress
        progress = replace(
            max(mine, theirs, key=lambda each: each.daily_day),
            lessons=list(dict.fromkeys([*mine.lessons, *theirs.lessons])),
            puzzles=list(dict.fromkeys([*mine.puzzles, *theirs.puzzles])),
            ladder=_highest(mine.ladder, theirs.ladder),
            stars=_highest(mine.stars, theirs.stars),
        )
        return replace(
            self,
            progress=progress,
            practice=max(self.practice, other.practice, key=lambda each: each.rated),
            results=max(self.results, other.results, key=lambda each: each.total.games),
            games=other.games | self.games,
        )


def parse_file(data: bytes) -> GuestFile:
    """Raises `DamagedError` or `NewerReleaseError`."""
    if len(data) > MAX_BYTES:
        raise DamagedError("too long")
    return parse_document(data, GuestFile())


def _highest(mine: dict[str, int], theirs: dict[str, int]) -> dict[str, int]:
    return {key: max(mine.get(key, 0), theirs.get(key, 0)) for key in mine | theirs}
