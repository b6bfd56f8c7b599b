"""How the ground stands, in sentences: an area, the count, and the question before a pass."""

from typing import NamedTuple

from game.rules import Area, Colour, Position
from game.rules.cells import Cells, cells_in
from game.tactics.ground import (
    Exposure,
    Footing,
    count_matters,
    holding_of,
    left_open,
    pass_could_end,
)
from game.words.i18n import _, ngettext
from game.words.narration import safe_sentence, score_sentence
from game.words.phrases import actions_text, area_text, cells_text, colour_name, number_text

_MOST_NAMED = 4  # ways in; more are only counted


class PassQuestion(NamedTuple):
    title: str
    text: str
    exposure: Exposure | None = None  # to be shown on the board
    plain: str = ""  # for a beginner, where `text` is too much


def holding_text(position: Position, area: Area) -> str:
    """The area's count, and whether the other side could still get in. Empty for open country."""
    footing = holding_of(position, area).footing
    if footing is Footing.OPEN:
        return ""
    if position.is_over or position.is_setup or not area.owner:
        return area_text(area)
    owner, other = area.owner, area.owner.other
    if footing is Footing.SAFE:
        return ngettext(
            "{size} safe cell for {owner}: {other} can never get in.",
            "{size} safe cells for {owner}: {other} can never get in.",
            area.size,
        ).format(size=area.size, owner=colour_name(owner), other=colour_name(other))
    held = ngettext(
        "{owner} holds {size} cell for now, {more} stones to {fewer}.",
        "{owner} holds {size} cells for now, {more} stones to {fewer}.",
        area.size,
    ).format(
        size=area.size,
        owner=colour_name(owner),
        more=area.border_count(owner),
        fewer=area.border_count(other),
    )
    return f"{held} {_ways_in_text(other, position.ways_in(area))}"


def _ways_in_text(other: Colour, ways: Cells) -> str:
    count = ways.bit_count()
    is_few = count <= _MOST_NAMED
    sentence = _("{other} can get in at {ways}.") if is_few else _("{other} has {count} ways in.")
    return sentence.format(
        other=colour_name(other), ways=actions_text(cells_in(ways), ", "), count=count
    )


def count_text(position: Position) -> str:
    black, white = (number_text(position.total(colour)) for colour in Colour)
    return _("If it ended now: {black} to {white}").format(black=black, white=white)


def named_count_text(position: Position) -> str:
    """For where no scoreboard says which number is whose."""
    black, white = (number_text(position.total(colour)) for colour in Colour)
    return _("If it ended now: Black {black}, White {white}").format(black=black, white=white)


def pass_question(position: Position, *, guards_ground: bool = True) -> PassQuestion | None:
    """What to ask before the mover passes: it may end the game, lose it, or leave much open."""
    lead = position.lead(position.mover)
    if lead < 0:
        title, cells = _("Pass, and lose?"), cells_text(-lead)
        if pass_could_end(position):
            sentence = _("If you pass, the game ends and you lose by {cells}.")
            return PassQuestion(title, sentence.format(cells=cells))
        sentence = _(
            "Counting every area, you are behind by {cells}. If you "
            "pass, your opponent can pass too, and win."
        )
        plain = _("You are behind. If you pass, your opponent can pass too, and win.")
        return PassQuestion(title, sentence.format(cells=cells), plain=plain)
    if pass_could_end(position):
        won = _("If you pass, the game ends and you win by {cells}.").format(cells=cells_text(lead))
        return PassQuestion(
            _("End the game?"), won if lead else _("If you pass, the game ends in a draw.")
        )
    if not (exposure := left_open(position) if guards_ground else None):
        return None
    risk = _("{count} of your cells are not safe yet.").format(count=exposure.cells.bit_count())
    ways = _ways_in_text(position.mover.other, exposure.ways_in)
    plain = _("Your red ground is not safe yet. Do you really want to pass?")
    return PassQuestion(_("Pass, and leave the way open?"), f"{risk} {ways}", exposure, plain)


def progress_text(position: Position) -> str:
    """The count where it matters; until then the safe cells, if there are any."""
    if position.is_over or count_matters(position):
        return score_sentence(position)
    return safe_sentence(position) if any(map(position.safe_cells, Colour)) else ""
