"""A guest's `Home`: the stores of the window, held in memory and made from their file."""

import os
import zlib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from game.ai.process.tickets import Engine
from game.guest.file import MOST_GAMES, MOST_RECORD, GuestFile, Trail
from game.learn.practice import practice_of
from game.present.cards import guest_face
from game.record import Record, RecordError, format_record, parse_record
from game.record.context import context_of
from game.record.players import clock_of, players_of
from game.storage.profiles import Household, Identity, passing_profile
from game.storage.results import results_of
from game.storage.settings import Settings

_ID = "browser"
_KEPT_TAGS = ("black", "white", "blacklevel", "whitelevel", "date", "site")


class GuestShelf:
    """Each record is kept as text, under the name that a match takes for its path."""

    def __init__(self, texts: dict[str, str]) -> None:
        self.texts = dict(texts)

    def new_path(self) -> Path:
        return Path(os.urandom(6).hex())

    def save(self, path: Path, record: Record, since: Record | None = None) -> None:
        self.texts.pop(path.stem, None)
        self.texts[path.stem] = format_record(record)

    def flush(self) -> bool:
        return True

    def add(self, record: Record) -> str:
        """A game from elsewhere, without its notes. Returns its key, which is always the same."""
        tags = {name: text[:48] for name, text in record.tags.items() if name.lower() in _KEPT_TAGS}
        self.save(Path(key := key_of(record)), Record(record.game, tags))
        return key

    def read(self, key: str) -> Record | None:
        return _parsed(self.texts.get(key, ""))

    def records(self) -> dict[str, Record]:
        """The latest first, and none that has not begun."""
        found = ((key, self.read(key)) for key in reversed(self.texts))
        return {key: record for key, record in found if record and record.game.actions}

    def trim(self, in_use: Collection[str]) -> None:
        """The oldest go first, and finished games before others."""
        if len(self.texts) > MOST_GAMES:
            unfinished = [key for key, record in self.records().items() if is_playable(record)]
            by_need = sorted(self.texts, key=lambda key: (key in in_use, key in unfinished))
            for key in by_need[:-MOST_GAMES]:
                del self.texts[key]


class GuestHome:
    def __init__(self, file: GuestFile, worker: Engine) -> None:
        self.worker = worker
        self.settings = Settings(shows_everything=file.shows_everything)
        self.games = GuestShelf(file.games)
        self.player = passing_profile(Identity(id=_ID))
        self.player.progress.value = file.progress
        practice_of(self.player).value = file.practice
        results_of(self.player).value = file.results
        self.profiles = Household([self.player])

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)

    def rename(self, name: str) -> None:
        self.player.identity.update(name=name, mushroom=guest_face(name).mushroom)

    def file(self, trails: dict[str, Trail]) -> GuestFile:
        self.games.trim({stop.key for trail in trails.values() for stop in trail})
        results = results_of(self.player).value
        return GuestFile(
            self.player.progress.value,
            practice_of(self.player).value,
            replace(results, recent=results.recent[-MOST_GAMES:]),
            self.settings.shows_everything,
            {key: text for key, text in self.games.texts.items() if len(text) <= MOST_RECORD},
            trails,
        )


def key_of(record: Record) -> str:
    return f"{zlib.crc32(format_record(Record(record.game)).encode()):08x}"


def is_own(record: Record) -> bool:
    """Whether it is of the kind that a playroom begins."""
    has_person = not all(player.level for player in players_of(record).values())
    is_tied = any(player.id for player in players_of(record).values())
    return has_person and is_tied and not (clock_of(record) or context_of(record).site)


def is_playable(record: Record) -> bool:
    return is_own(record) and not record.game.result


@lru_cache(maxsize=512)
def _parsed(text: str) -> Record | None:
    with suppress(RecordError):
        return parse_record(text) if text else None
    return None
