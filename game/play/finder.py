"""Finding saved games by what is typed."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from game.words.cleaning import searchable

_READING_SECONDS = 0.02  # at a time, so that a long list never holds a frame up


class Finder:
    """`describe` gives all the words that a game can be found by."""

    def __init__(self, paths: Sequence[Path], describe: Callable[[Path], str]) -> None:
        self._paths = paths
        self._describe = describe
        self._words: dict[Path, str] = {}
        self.is_reading = False

    def find(self, typed: str) -> list[Path]:
        """Those with every typed word. While it `is_reading`, a later call may find more."""
        terms, until = searchable(typed).split(), time.monotonic() + _READING_SECONDS
        while terms and len(self._words) < len(self._paths) and time.monotonic() < until:
            path = self._paths[len(self._words)]
            self._words[path] = searchable(self._describe(path))
        self.is_reading = bool(terms) and len(self._words) < len(self._paths)
        return [p for p in self._paths if all(term in self._words.get(p, "") for term in terms)]
