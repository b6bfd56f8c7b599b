"""Where on the board something is, as a person would point at it."""

from math import atan2, hypot, pi, sqrt
from statistics import fmean

from game.rules.cells import STRIDE, Cells, cells_in
from game.words.i18n import N_, _

_MIDDLE = 0.35  # of the way from the centre to a corner
_PLACES = (  # clockwise
    N_("in the right corner"),
    N_("on the lower right side"),
    N_("in the bottom right corner"),
    N_("along the bottom"),
    N_("in the bottom left corner"),
    N_("on the lower left side"),
    N_("in the left corner"),
    N_("on the upper left side"),
    N_("in the top left corner"),
    N_("along the top"),
    N_("in the top right corner"),
    N_("on the upper right side"),
)


def place_text(side: int, cells: Cells) -> str:
    """Where the middle of these cells lies, with its preposition."""
    rows, numbers = zip(*(divmod(cell, STRIDE) for cell in cells_in(cells)), strict=True)
    row, number = fmean(rows) - side + 1, fmean(numbers) - side + 1
    across, down = number - row / 2, row * sqrt(3) / 2
    if hypot(across, down) < _MIDDLE * (side - 1):
        return _("in the middle")
    return _(_PLACES[round(atan2(down, across) / (2 * pi) * len(_PLACES)) % len(_PLACES)])
