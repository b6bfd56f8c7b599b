"""The game's facts as sentences, for the window, the terminal and error messages alike."""

import math
from collections.abc import Iterable, Mapping

from game.rules import (
    PASS,
    Area,
    Colour,
    Ending,
    Position,
    Refusal,
    Result,
    Why,
    action_name,
    parse_action,
)
from game.rules.cells import Action, cells_in
from game.rules.start import Flaw, ImpossibleStartError
from game.words.i18n import N_, _, ngettext


def colour_name(colour: Colour) -> str:
    return _("Black") if colour is Colour.BLACK else _("White")


def number_text(number: float) -> str:
    """A count of cells, which a head start may leave with a half: 7, 7½ or ½."""
    whole, half = divmod(round(2 * abs(number)), 2)
    sign = "−" if number < 0 and (whole or half) else ""
    return f"{sign}{whole or ''}½" if half else f"{sign}{whole}"


def cells_text(count: float) -> str:
    return ngettext("{count} cell", "{count} cells", math.ceil(count)).format(
        count=number_text(count)
    )


def head_start_text(komi: float, names: Mapping[Colour, str] | None = None) -> str:
    if not komi:
        return _("No head start")
    colour = Colour.WHITE if komi > 0 else Colour.BLACK
    return _("{name} has a head start of {cells}").format(
        name=names[colour] if names else colour_name(colour), cells=cells_text(abs(komi))
    )


def impossible_start_text(error: ImpossibleStartError) -> str:
    sentence = {
        Flaw.OFF_BOARD: _("These cells are not on this board: {cells}."),
        Flaw.SHARED_CELL: _("Both colours have a stone on {cells}."),
        Flaw.TRIANGLE: _("{colour}'s stones {cells} make a triangle."),
        Flaw.NO_STONES: _("{colour} has no stone to grow from."),
    }[error.flaw]
    cells = actions_text(cells_in(error.cells), ", ")
    return sentence.format(colour=colour_name(error.colour), cells=cells)


def actions_text(actions: Iterable[Action], separator: str = " ") -> str:
    return separator.join(_("pass") if a == PASS else action_name(a) for a in actions)


REFUSALS = {
    Why.TRIANGLE: N_("That would make a triangle with {first} and {second}."),
    Why.OFF_BOARD: N_("That cell is not on this board."),
    Why.OCCUPIED: N_("That cell is occupied."),
    Why.NOT_ADJACENT: N_("A stone must touch a stone of its own colour."),
    Why.PASS_IN_SETUP: N_("Nobody may pass during setup."),
    Why.TURN_UNFINISHED: N_("A turn is two stones: the second must be placed."),
    Why.GAME_OVER: N_("The game is over."),
}


def refusal_text(refusal: Refusal, *, is_plain: bool = False) -> str:
    """A plain one names no cell."""
    if is_plain and refusal.why is Why.TRIANGLE:
        return _("That would make a triangle of your stones.")
    stones = dict(zip(("first", "second"), map(action_name, refusal.stones), strict=False))
    return _(REFUSALS[refusal.why]).format(**stones)


def typed_words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def typed_action(word: str, side: int) -> Action | None:
    """`pass` is understood in English and in the player's language."""
    return PASS if word == _("pass") else parse_action(word, side)


def unknown_cell_text(typed: str) -> str:
    return _("“{text}” is not a cell of this board. Try one like c3, or pass.").format(text=typed)


def turn_text(position: Position, name: str) -> str:
    return _("{name}: stone {number} of {total}").format(
        name=name, number=1 + position.is_mid_turn, total=position.stones_in_turn
    )


def area_text(area: Area) -> str:
    sentence = (
        _("{cells} for {colour}: {more} border stones to {fewer}.")
        if area.owner
        else _("{cells} for nobody: the border is tied, {more} to {fewer}.")
    )
    owner = area.owner or Colour.BLACK
    return sentence.format(
        cells=cells_text(area.size),
        colour=colour_name(owner),
        more=area.border_count(owner),
        fewer=area.border_count(owner.other),
    )


def pass_text(name: str, *, forced: bool) -> str:
    sentence = _("{name} has no legal cell, and must pass.") if forced else _("{name} passes.")
    return sentence.format(name=name)


def winner_text(name: str | None) -> str:
    """For where the way that it was won is not known. None is a draw."""
    return _("A draw") if name is None else _("{name} wins").format(name=name)


def result_text(result: Result, names: Mapping[Colour, str] | None = None) -> str:
    if result.winner is None:
        return _("Drawn by agreement") if result.ending is Ending.AGREEMENT else _("A draw")
    sentence = {
        Ending.RESIGN: _("{name} wins by resignation"),
        Ending.TIME: _("{name} wins on time"),
        Ending.FORFEIT: _("{name} wins by forfeit"),
    }.get(result.ending, _("{name} wins by {cells}"))
    name = names[result.winner] if names else colour_name(result.winner)
    return sentence.format(name=name, cells=cells_text(result.margin))
