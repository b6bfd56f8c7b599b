"""The choosers for a game's board, clock and head start, which remember their last values."""

from collections.abc import Callable, Mapping

from pygame import FRect

from game.levels import EVEN_KOMI
from game.rules import Colour
from game.rules.cells import SIDES
from game.rules.clock import DAY_CHOICES, TimeControl
from game.rules.start import MAX_KOMI, parse_komi
from game.storage.settings import EVEN_GAME, Settings
from game.ui.kit.frame import Frame, Style
from game.ui.kit.layout import Space, take_left, take_right
from game.ui.widgets.buttons import chooser
from game.words.i18n import _
from game.words.phrases import colour_name, number_text
from game.words.terms import clock_text, size_text

Change = Callable[..., None]  # takes settings as keywords

CLOCKS = ("", "1+2", "3+2", "5+3", "10+5", "15+10", "30+20")
LABEL_WIDTH = 106
_FIRST_OFFER = 2.5  # cells
AMOUNT_WIDTH = 134  # what a head start's number takes from its row
_LONGEST_NAME = 12


def board_chooser(
    frame: Frame, rect: FRect, change: Change, *, terms: Settings | None = None
) -> None:
    """Like the other two, it shows the last values unless it is given `terms`."""

    def choose(side: int) -> None:
        change(side=side)

    sides = [(side, size_text(side)) for side in SIDES]
    side = (terms or frame.settings).side
    chooser(frame, rect, "side", _("Board"), sides, side, choose, LABEL_WIDTH / rect.w)


def clock_chooser(
    frame: Frame, rect: FRect, change: Change, *, days: bool = False, terms: Settings | None = None
) -> None:
    """With `days` it also offers days for each turn, which go in the setting of that name."""

    def choose(control: TimeControl | None) -> None:
        if control and control.days:
            change(days=control.days)
        else:
            change(clock=str(control or ""), days=0)

    settings = terms or frame.settings
    chosen = settings.slow_control if days else settings.control
    controls = [TimeControl.parse(text) if text else None for text in CLOCKS]
    if days:
        controls += map(TimeControl.from_days, DAY_CHOICES)
    options = [(control, clock_text(control)) for control in dict.fromkeys([*controls, chosen])]
    chooser(frame, rect, "clock", _("Clock"), options, chosen, choose, LABEL_WIDTH / rect.w)


def head_start_chooser(
    frame: Frame,
    rect: FRect,
    change: Change,
    names: Mapping[Colour, str] | None = None,
    *,
    terms: Settings | None = None,
) -> None:
    """Who has one, and beside that how many cells."""
    settings = terms or frame.settings
    choice, rect = settings.head_start, rect.copy()
    komi = 0 if choice in ("", EVEN_GAME) else parse_komi(choice)
    cells = abs(komi) or _FIRST_OFFER

    def choose(choice: str) -> None:
        change(head_start=choice)

    frame.text(_("Head start"), take_left(rect, LABEL_WIDTH), Style.BODY, frame.theme.soft)
    amount = take_right(rect, AMOUNT_WIDTH - 6, Space.TIGHT) if komi else None
    kinds = [("", _("None")), (EVEN_GAME, _even_text(settings.side))]
    for colour, sign in ((Colour.BLACK, -1), (Colour.WHITE, 1)):
        name = names[colour] if names else ""
        name = name if 0 < len(name) <= _LONGEST_NAME else colour_name(colour)
        kinds.append((f"{sign * cells:g}", _("For {name}").format(name=name)))
    chosen = f"{komi:g}" if komi else choice
    chooser(frame, rect, "head-start", "", kinds, chosen, choose)
    if amount:
        sign = 1 if komi > 0 else -1
        numbers = (halves / 2 for halves in range(1, 2 * MAX_KOMI + 1))
        amounts = [(f"{sign * number:g}", f"+{number_text(number)}") for number in numbers]
        chooser(frame, amount, "head-start-cells", "", amounts, chosen, choose)


def _even_text(side: int) -> str:
    komi = EVEN_KOMI[side]
    if not komi:
        return _("Fair start: none needed")
    colour = colour_name(Colour.WHITE if komi > 0 else Colour.BLACK)
    return _("Fair start: {colour} +{cells}").format(colour=colour, cells=number_text(abs(komi)))
