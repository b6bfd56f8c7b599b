"""Where a playroom is."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.learn.ladder import TOP
from game.present.doors import Doors
from game.record import Record


class Setting(NamedTuple):
    doors: Doors
    played_here: Callable[[], Sequence[Record]] = tuple  # with other people; the latest last
    top_level: int = TOP
    is_site: bool = False
