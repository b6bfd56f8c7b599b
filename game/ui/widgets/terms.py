"""The choosers for a game's board and clock, which remember their last values."""

from collections.abc import Callable

from pygame import FRect

from game.rules.cells import SIDES, board_cells
from game.rules.clock import TimeControl
from game.ui.kit.frame import Frame
from game.ui.widgets.buttons import chooser
from game.words.i18n import _
from game.words.phrases import cells_text

_CLOCKS = ("", "1+2", "3+2", "5+3", "10+5", "15+10", "30+20")


def size_text(side: int) -> str:
    names = _("Tiny"), _("Small"), _("Medium"), _("Full size")
    return _("{size}: {cells}").format(
        size=names[SIDES.index(side)], cells=cells_text(len(board_cells(side)))
    )


def clock_text(control: TimeControl | None) -> str:
    if not control:
        return _("No clock")
    return _("{minutes} min + {seconds} s").format(
        minutes=f"{control.seconds / 60:g}", seconds=control.increment
    )


def draw_terms(
    frame: Frame, size_rect: FRect, clock_rect: FRect, change: Callable[..., None]
) -> None:
    settings = frame.settings
    sides = [(side, size_text(side)) for side in SIDES]
    texts = dict.fromkeys((*_CLOCKS, settings.clock))
    clocks = [(text, clock_text(TimeControl.parse(text) if text else None)) for text in texts]
    chooser(
        frame,
        size_rect,
        "side",
        _("Board"),
        sides,
        settings.side,
        lambda side: change(side=side),
        0.26,
    )
    chooser(
        frame,
        clock_rect,
        "clock",
        _("Clock"),
        clocks,
        settings.clock,
        lambda text: change(clock=text),
        0.26,
    )
