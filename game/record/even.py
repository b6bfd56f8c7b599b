"""The `Even` tag, and where a head start goes in a rematch."""

from dataclasses import replace
from enum import Enum

from game.record.model import Record
from game.record.players import with_tags
from game.rules.start import Start


class Even(Enum):
    GAME = "game"  # the head start makes up for playing second
    MATCH = "match"  # the computer's level was chosen from the player's rating too


def even_of(record: Record) -> Even | None:
    return {kind.value: kind for kind in Even}.get(record.tag("Even").strip().lower())


def with_even(record: Record, kind: Even | None) -> Record:
    return with_tags(record, {"Even": kind.value if kind else ""})


def rematch_start(record: Record) -> Start:
    """The players swap colours. An even game's head start stays; any other follows its player."""
    start = record.game.start
    return start if even_of(record) else replace(start, komi=-start.komi)
