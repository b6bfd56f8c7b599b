"""What the teacher says in the guided game: the lessons' ideas, as they turn up on the board."""

from collections.abc import Callable
from typing import NamedTuple

from game.rules import Area, Colour, Game, Position
from game.tactics.ground import Footing, areas_of, cells_in_play, holding_of
from game.words.i18n import _

TEACHER = 2  # the level whose face teaches the rules
_WORTH_A_WORD = 2  # cells


class Tip(NamedTuple):
    text: str
    area: Area | None = None  # to single out meanwhile


def tip_for(game: Game, pupil: Colour) -> Tip:
    """For the pupil's latest turn. Each moment is spoken of once, however the game was resumed."""
    starts = [turn.before for turn in game.turns()]
    if not game.position.is_mid_turn:
        starts.append(game.position)
    own = [each for each in starts if each.mover is pupil and not each.is_over]
    unsaid = list(_MOMENTS)
    tip = Tip("")
    for previous, position in zip([*own[:1], *own], own, strict=False):
        tip = _about_the_turn(position) or _next_moment(unsaid, previous, position)
    return tip


_Moment = Callable[[Position, Position], Tip | None]


def _about_the_turn(position: Position) -> Tip | None:
    if position.is_setup:
        return Tip(_("I will stay with you. Plant on a blue number, or wherever you like."))
    if position.is_after_pass and position.lead(position.mover) > 0:
        return Tip(_("White has passed, and you have more cells. Pass too, and you win!"))
    if not cells_in_play(position):
        return Tip(_("All the ground is safe now. You have nothing left to win, so pass."))
    if position.is_after_pass:
        return Tip(_("White has passed, but you are not ahead. Can you gain more ground?"))
    return None


def _next_moment(unsaid: list[_Moment], previous: Position, position: Position) -> Tip:
    for moment in unsaid:
        if tip := moment(previous, position):
            unsaid.remove(moment)
            return tip
    return Tip(_("The blue numbers are my idea, but you may have a better one."))


def _largest(position: Position, footing: Footing, owner: Colour) -> Area | None:
    """Ground that is barely held is left out, since it has no stripes to point at."""
    fitting = []
    for area in areas_of(position):
        holding = holding_of(position, area)
        is_plain = area.size >= _WORTH_A_WORD and (holding.grip or footing is Footing.SAFE)
        if is_plain and (holding.footing, holding.owner) == (footing, owner):
            fitting.append(area)
    return max(fitting, key=lambda area: area.size, default=None)


def _first_growth(previous: Position, position: Position) -> Tip | None:
    if not previous.is_setup:
        return None
    return Tip(_("Now grow! Build your fence between White and the edge of the board."))


def _break_in(previous: Position, position: Position) -> Tip | None:
    held = _largest(previous, Footing.HELD, position.mover)
    if not (held and held.cells & position.stones(position.mover.other)):
        return None
    return Tip(_("White got into your striped ground! That can happen while a door is open."))


def _about(area: Area | None, text: str) -> Tip | None:
    return Tip(text, area) if area else None


def _own_safe_ground(previous: Position, position: Position) -> Tip | None:
    text = _("You sealed it! That ground is safe, and yours to the end.")
    return _about(_largest(position, Footing.SAFE, position.mover), text)


def _own_held_ground(previous: Position, position: Position) -> Tip | None:
    text = _("You hold the striped ground, but White can get in at an arrow.")
    return _about(_largest(position, Footing.HELD, position.mover), text)


def _their_safe_ground(previous: Position, position: Position) -> Tip | None:
    text = _("White has safe ground there. You can never get in, so look elsewhere.")
    return _about(_largest(position, Footing.SAFE, position.mover.other), text)


def _their_held_ground(previous: Position, position: Position) -> Tip | None:
    text = _("White only holds that ground for now. You can get in at an arrow.")
    return _about(_largest(position, Footing.HELD, position.mover.other), text)


_MOMENTS: tuple[_Moment, ...] = (
    _first_growth,
    _break_in,
    _own_safe_ground,
    _own_held_ground,
    _their_held_ground,
    _their_safe_ground,
)
