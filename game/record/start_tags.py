"""The tags that say how a game starts: `Komi`, `BlackStones`, `WhiteStones` and `ToMove`."""

import re
from collections.abc import Mapping

from game.rules import PASS, Colour, parse_action
from game.rules.cells import Cells, action_names, cells_in
from game.rules.start import SetUp, Start, parse_komi
from game.words.i18n import _

KOMI_TAG = "Komi"
SET_UP_TAGS = ("BlackStones", "WhiteStones", "ToMove")
START_TAGS = (KOMI_TAG, *SET_UP_TAGS)
_MOVERS = {"": Colour.BLACK, "b": Colour.BLACK, "w": Colour.WHITE} | {c.value: c for c in Colour}


def start_tags(start: Start) -> dict[str, str]:
    tags = {KOMI_TAG: f"{start.komi:g}"} if start.komi else {}
    if set_up := start.set_up:
        tags["BlackStones"] = " ".join(action_names(cells_in(set_up.black)))
        tags["WhiteStones"] = " ".join(action_names(cells_in(set_up.white)))
        tags["ToMove"] = set_up.mover.value.title()
    return tags


def read_komi(text: str) -> float:
    """Raises `ValueError`, with a sentence for the player."""
    try:
        return parse_komi(text)
    except ValueError as error:
        reason = _("Komi must be in halves of a cell, from -30 to 30, not “{value}”.")
        raise ValueError(reason.format(value=text[:20])) from error


def read_set_up(values: Mapping[str, str], side: int) -> SetUp:
    """From the tags' values by lower-case name. Raises `ValueError`, as `read_komi` does."""
    black = _read_cells(values.get("blackstones", ""), side)
    white = _read_cells(values.get("whitestones", ""), side)
    mover = values.get("tomove", "").strip()
    if mover.lower() not in _MOVERS:
        raise ValueError(
            _("ToMove must be Black or White, not “{value}”.").format(value=mover[:20])
        )
    return SetUp(black, white, _MOVERS[mover.lower()])


def _read_cells(text: str, side: int) -> Cells:
    cells = 0
    for word in re.findall(r"[^\s,;+]+", text):
        cell = parse_action(word, side)
        if cell is None or cell == PASS:
            raise ValueError(f"{word[:20]}: {_('That cell is not on this board.')}")
        cells |= 1 << cell
    return cells
