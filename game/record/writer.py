"""Writes a record in its clean form: tags, then a turn a line."""

import re
from collections.abc import Iterator, Mapping
from datetime import date

from game.record.model import Record
from game.record.players import players_of
from game.record.start_tags import START_TAGS, start_tags
from game.rules import action_name
from game.rules.history import Line

_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


def format_record(record: Record) -> str:
    game = record.game
    has_new_level = any(player.level % 1 for player in players_of(record).values())
    is_format_1 = game.start.is_ordinary and not has_new_level
    tags = {"Game": "Mycelium", "Format": "1" if is_format_1 else "2", "Size": str(game.side)}
    tags |= start_tags(game.start)
    others_tags = record.tags if is_format_1 else _with_unread_renamed(record.tags)
    decided = {name.lower() for name in tags} | ({"result"} if game.result else set())
    tags |= {name: value for name, value in others_tags.items() if name.lower() not in decided}
    if game.result:
        tags["Result"] = str(game.result)
    lines = [f'[{name} "{_escape(value)}"]' for name, value in tags.items()]
    writer = _MoveWriter(record)
    others = sorted(record.variations | {line for line in record.comments if line})
    moves = [*writer.comment(()), *writer.turns(game.actions, 0, others)]
    return _UNWRITABLE.sub("", "\n".join([*lines, "", *moves]) + "\n")


def _with_unread_renamed(tags: Mapping[str, str]) -> dict[str, str]:
    """Format 2 refuses a start tag that it cannot read, so one that format 1 kept is renamed."""
    reserved = {name.lower() for name in START_TAGS}
    return {f"Unread{k}" if k.lower() in reserved else k: value for k, value in tags.items()}


def _escape(value: str) -> str:
    return re.sub(r'(["\\])', r"\\\1", re.sub(r"[\r\n]", " ", value))


class _MoveWriter:
    def __init__(self, record: Record) -> None:
        self._game = record.game
        self._unwritten = dict(record.comments)

    def comment(self, line: Line) -> list[str]:
        text = self._unwritten.pop(line, "")
        return ["{" + re.sub(r"([}\\])", r"\\\1", text) + "}"] if text else []

    def turns(self, line: Line, start: int, others: list[Line]) -> Iterator[str]:
        """The turns of `line` from action `start`, each with the other lines that leave it."""
        others = [other for other in others if other != line[: len(other)]]
        game = self._game if line is self._game.actions else self._game.along(line)
        for turn in game.turns():
            if turn.start < start:
                continue
            words = [f"{turn.before.turn}."]
            for count, action in enumerate(turn.actions, turn.start + 1):
                words += [action_name(action), *self.comment(line[:count])]
            is_unfinished = turn.end == len(line) and game.position.is_mid_turn
            shared = () if is_unfinished else line[: turn.end]
            leaving = [other for other in others if other[: turn.end] != shared]
            others = [other for other in others if other[: turn.end] == shared]
            yield " ".join([*words, *self._variations(turn.start, leaving)])
        yield from self._variations(len(line), others)

    def _variations(self, start: int, lines: list[Line]) -> Iterator[str]:
        groups: dict[Line, list[Line]] = {}
        for line in lines:
            groups.setdefault(line[start : start + 2], []).append(line)
        for group in groups.values():
            yield f"({' '.join(self.turns(max(group, key=len), start, group))})"


def as_file(record: Record) -> tuple[str, str]:
    """A name and a text, for a browser to save."""
    return f"mycelium-{date.today()}.myc", format_record(record)
