"""Writes a record in its clean form: tags, then a turn a line."""

import re
from collections.abc import Iterator

from game.record.model import FORMAT, Record
from game.rules import Game, action_name
from game.rules.history import Line

_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


def format_record(record: Record) -> str:
    game = record.game
    tags = {"Game": "Mycelium", "Format": str(FORMAT), "Size": str(game.side)}
    decided = {name.lower() for name in tags} | ({"result"} if game.result else set())
    tags |= {name: value for name, value in record.tags.items() if name.lower() not in decided}
    if game.result:
        tags["Result"] = str(game.result)
    lines = [f'[{name} "{_escape(value)}"]' for name, value in tags.items()]
    writer = _MoveWriter(record)
    others = sorted(record.variations | {line for line in record.comments if line})
    moves = [*writer.comment(()), *writer.turns(game.actions, 0, others)]
    return _UNWRITABLE.sub("", "\n".join([*lines, "", *moves]) + "\n")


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
        game = (
            self._game if line is self._game.actions else Game.from_actions(self._game.side, line)
        )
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
