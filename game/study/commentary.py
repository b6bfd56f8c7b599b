"""What is said about the position on the analysis board."""

from typing import NamedTuple

from game.coach.explanations import (
    grade_name,
    praise_text,
    turn_name,
)
from game.coach.findings import Grade, TurnReview
from game.coach.reasons import reason_text
from game.record.players import shown_names
from game.rules import Colour
from game.rules.cells import Cells, mask_of
from game.rules.history import Line
from game.study.study import Study
from game.words.i18n import _
from game.words.phrases import result_text, turn_text


class Commentary(NamedTuple):
    colour: Colour | None
    headline: str
    text: str
    is_warning: bool = False
    advice: Line = ()  # these two are turns to point at
    threat: Line = ()
    danger: Cells = 0
    fault: Cells = 0


def commentary_on(study: Study) -> Commentary:
    lines, names = study.lines, shown_names(study.players)
    review, position = study.last_review, lines.cursor.position
    result = lines.record.game.result if lines.is_at_end else lines.cursor.result
    if study.is_sketching:
        how = _("Press a cell twice for a ring, or two cells for an arrow. Again rubs it out.")
        return Commentary(None, _("Drawing"), how)
    if result:
        text = reason_text(review) if review else ""
        return Commentary(result.winner, result_text(result, names), text, is_warning=True)
    if review and not (study.shows_turns and review.grade is Grade.GOOD):
        return _on_turn(review, names[review.player])
    to_move = turn_text(position, names[position.mover])
    analysis = study.analysis
    if analysis and study.shows_turns:
        text = _("Each number is the lead in cells after that turn. Point at one to see its line.")
        return Commentary(position.mover, to_move, text)
    if analysis and not lines.is_on_main_line:
        best = analysis.turns[0]
        text = _("In this variation {turn} is best.").format(turn=turn_name(best.actions))
        return Commentary(position.mover, to_move, text, advice=best.actions)
    invitation = _("Step through the game, or place stones to try a variation.")
    is_invited = lines.is_on_main_line and not study.shows_turns
    return Commentary(position.mover, to_move, invitation if is_invited else "")


def _on_turn(review: TurnReview, name: str) -> Commentary:
    """A slip shows its punishment. The better turn is left to be found, or asked for."""
    headline = _("{number}. {name}: {turn} ({grade})").format(
        number=review.turn, name=name, turn=turn_name(review.played), grade=grade_name(review.grade)
    )
    if review.grade is Grade.GOOD:
        advice = review.better if review.is_slip else ()
        return Commentary(review.player, headline, praise_text(review), advice=advice)
    if not (cost := review.cost):
        return Commentary(review.player, headline, "")
    text, fault = reason_text(review), mask_of(cost.at_fault)
    return Commentary(review.player, headline, text, True, (), cost.reply, cost.ground, fault)
