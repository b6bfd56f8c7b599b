"""Rings and arrows that are drawn by hand. A comment keeps them: `[%ring f6] [%arrow a1 b2]`."""

import re

from game.rules import PASS, parse_action
from game.rules.cells import action_names
from game.rules.history import Line

_SHAPE = re.compile(r"\s*\[%(?:ring (\w+)|arrow (\w+) (\w+))\]")


def split_comment(comment: str, side: int) -> tuple[str, tuple[Line, ...]]:
    """Its words and its shapes. A shape that names no cell of this board is only words."""
    shapes: list[Line] = []

    def take(found: re.Match[str]) -> str:
        names = [name for name in found.groups() if name]
        actions = (parse_action(name, side) for name in names)
        cells = tuple(each for each in actions if each is not None and each != PASS)
        if len(cells) < len(names):
            return found[0]
        shapes.append(cells)
        return ""

    return _SHAPE.sub(take, comment).strip(), tuple(shapes)


def joined_comment(words: str, shapes: tuple[Line, ...]) -> str:
    kinds = {1: "ring", 2: "arrow"}
    written = (f"[%{kinds[len(cells)]} {' '.join(action_names(cells))}]" for cells in shapes)
    return " ".join([words.strip(), *written]).strip()
