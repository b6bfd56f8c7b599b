"""A game's board, clock and head start in words."""

from game.rules.cells import SIDES, board_cells
from game.rules.clock import TimeControl
from game.rules.start import Start
from game.words.i18n import _, ngettext
from game.words.phrases import cells_text, head_start_text


def size_text(side: int) -> str:
    names = _("Tiny"), _("Small"), _("Medium"), _("Full size")
    return _("{size}: {cells}").format(
        size=names[SIDES.index(side)], cells=cells_text(len(board_cells(side)))
    )


def clock_text(control: TimeControl | None) -> str:
    if not control:
        return _("No clock")
    if control.days:
        sentence = ngettext("{count} day a turn", "{count} days a turn", control.days)
        return sentence.format(count=control.days)
    return _("{minutes} min + {seconds} s").format(
        minutes=f"{control.seconds / 60:g}", seconds=control.increment
    )


def terms_texts(start: Start, control: TimeControl | None) -> list[str]:
    texts = [size_text(start.side), clock_text(control)]
    return [*texts, head_start_text(start.komi)] if start.komi else texts


def terms_text(start: Start, control: TimeControl | None) -> str:
    return "  ·  ".join(terms_texts(start, control))
