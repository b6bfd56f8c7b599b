"""One answer to "am I winning?": the outlook, the safe cells, or the count when that matters."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from game.coach.outlook import Outlook, outlook_text
from game.rules import Area, Colour, Game, Position
from game.rules.position import leader
from game.tactics.ground import count_matters, pass_could_end
from game.words.ground import count_text
from game.words.i18n import _
from game.words.phrases import result_text

_CLEAR_LEAD_CELLS = 4
_CLEAR_LEAD_SHARE = 0.25  # of both scores together


class Measure(StrEnum):
    """What a scoreline's two numbers are."""

    OUTLOOK = auto()
    SAFE = auto()
    COUNT = auto()


@dataclass(slots=True)
class Scoreline:
    """Two numbers, and the words around them."""

    measure: Measure
    caption: str
    black: float
    white: float
    verdict: str = ""
    favourite: Colour | None = None
    footnote: str = ""
    why: str = ""  # a sentence, when the footnote's count has another leader
    unsettled: int = 0  # the cells that neither number has, when they are the safe cells

    @property
    def leader(self) -> Colour | None:
        return leader(self.black - self.white)

    def without(self, unseen: Mapping[Colour, int]) -> "Scoreline":
        black, white = self.black - unseen[Colour.BLACK], self.white - unseen[Colour.WHITE]
        return replace(self, black=max(0, black), white=max(0, white))

    @property
    def black_share(self) -> float:
        """Of the bar. Games are won by a few cells, so a plain ratio would hardly move it."""
        if self.unsettled:
            return self.black / self._whole + self.unsettled_share / 2
        clear_lead = _CLEAR_LEAD_CELLS + _CLEAR_LEAD_SHARE * (self.black + self.white)
        return (1 + math.tanh((self.black - self.white) / clear_lead)) / 2

    @property
    def unsettled_share(self) -> float:
        """Of the bar, which is left blank: safe cells alone do not say who is winning."""
        return self.unsettled and self.unsettled / self._whole

    @property
    def _whole(self) -> float:
        return self.black + self.white + self.unsettled


def scoreline_of(
    game: Game, outlook: Outlook | None, names: Mapping[Colour, str], *, wants_count: bool = False
) -> Scoreline:
    """A count that is wanted takes the outlook's place, as does one that can win the game now."""
    position = game.position
    black, white = (position.total(colour) for colour in Colour)
    if result := game.result:
        caption = _("Final score") if position.is_over else _("The count when it ended")
        verdict, footnote = result_text(result, names), _sum_text(position)
        return Scoreline(Measure.COUNT, caption, black, white, verdict, result.winner, footnote)
    count = replace(count_line(position), verdict=_in_play_text(position))
    if (position.final_pass_lead or 0) > 0:
        verdict = _("{name} can pass and win").format(name=names[position.mover])
        return replace(count, verdict=verdict, favourite=position.mover)
    if wants_count and not position.is_setup:
        return count
    if outlook and not outlook.is_final:
        return _outlook_line(position, outlook, names, count.leader)
    if count_matters(position):
        return count
    black, white = (position.safe_cells(c).bit_count() + position.head_start(c) for c in Colour)
    caption = _("Safe cells, with the head start") if position.komi else _("Safe cells")
    return Scoreline(
        Measure.SAFE, caption, black, white, count.verdict, unsettled=_unsettled(position)
    )


def plain_line(line: Scoreline) -> Scoreline:
    """The numbers with their caption, and no verdict."""
    return replace(line, verdict="", footnote="", why="")


def count_line(position: Position) -> Scoreline:
    caption = _("Final score") if position.is_over else _("If it ended now")
    black, white = (position.total(colour) for colour in Colour)
    return Scoreline(Measure.COUNT, caption, black, white)


def _outlook_line(
    position: Position, outlook: Outlook, names: Mapping[Colour, str], counts_ahead: Colour | None
) -> Scoreline:
    """The count stands beside it if it matters. It may disagree only if a pass could end it."""
    caption, verdict = _("Outlook: a guess at the final score"), outlook_text(outlook, names)
    line = Scoreline(Measure.OUTLOOK, caption, *outlook.shown, verdict, outlook.favourite)
    if not (counts_ahead and line.leader is counts_ahead.other):
        return replace(line, footnote=count_text(position)) if count_matters(position) else line
    if not pass_could_end(position):
        return line
    why = _("A pass now would let {ahead} win. The outlook is for playing on.")
    return replace(line, footnote=count_text(position), why=why.format(ahead=names[counts_ahead]))


def scoreline_in_count(
    position: Position, counted: Iterable[Area], unseen: Mapping[Colour, int]
) -> Scoreline:
    """Part of the way through the count. `unseen` cells are still on their way to the score."""
    scores = {colour: position.head_start(colour) for colour in Colour}
    for area in counted:
        if area.owner:
            scores[area.owner] += area.size
    black, white = (scores[colour] for colour in Colour)
    return Scoreline(Measure.COUNT, _("Final score"), black, white, "…").without(unseen)


def _unsettled(position: Position) -> int:
    return (position.empty & ~sum(map(position.safe_cells, Colour))).bit_count()


def _in_play_text(position: Position) -> str:
    return _("Not yet safe: {count}").format(count=_unsettled(position))


def _sum_text(position: Position) -> str:
    if not position.komi:
        return ""
    black, white = (position.score(colour) for colour in Colour)
    return _("Without the head start: {black} to {white}").format(black=black, white=white)
