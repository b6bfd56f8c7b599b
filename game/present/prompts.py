"""What a game says about the turn: what was just played, and what to do next."""

from collections.abc import Mapping

from game.rules import PASS, Colour, Game, Position
from game.rules.offer import Offer, OfferKind
from game.tactics.ground import Footing, areas_of, holding_of
from game.words.i18n import _
from game.words.phrases import actions_text, pass_text


def prompt_text(position: Position, *, is_new: bool = False) -> str:
    """For the mover. Somebody who `is_new` has never finished a game."""
    if is_new and not position.stones(position.mover):
        return _("Choose any empty cell, and plant your first stone there.")
    if position.is_setup:
        return _("Setup: three stones each, on any empty cells. Spread them out!")
    if position.is_mid_turn:
        return second_stone_text()
    if is_new and (advice := _time_to_pass_text(position)):
        return advice
    return _("Grow from your stones on to a dot, or pass.")


def opponent_prompt(position: Position, *, is_my_turn: bool) -> str:
    """What the computer tells a beginner."""
    if not is_my_turn:
        return _("My turn…")
    if position.is_mid_turn:
        return _("You have one more stone to place.")
    if position.is_setup:
        return _("Your turn! Plant on any empty cell.")
    if position.is_after_pass and position.lead(position.mover) > 0:
        return _("I passed, and you are ahead. Pass too, and you win!")
    if position.is_after_pass:
        return _("I passed. If you pass too, the game ends.")
    return _time_to_pass_text(position) or _("Your turn! Grow two stones on to the dots.")


def _time_to_pass_text(position: Position) -> str:
    if position.legal_cells & ~position.safe_cells(position.mover):
        return ""
    return _("Any stone would now cover your own ground. It is time to pass.")


def seat_request_text(name: str, number: int) -> str:
    """For the host or the organiser, who is to answer it."""
    text = _("Someone says that they are {name}. Check that their screen shows request {number}.")
    return text.format(name=name, number=number)


def second_stone_text() -> str:
    return _("Now the second stone. It may grow from the first.")


def tip_text(position: Position) -> str:
    """Something for a newcomer to read while the other player thinks."""
    footings = {holding_of(position, area).footing for area in areas_of(position)}
    tips = [_("Fence off empty cells with your threads, and get the most ground.")]
    if Footing.SAFE in footings:
        tips.append(_("Solid ground is safe. The other colour can never get in."))
        tips.append(_("Stones score nothing, so leave your own ground empty."))
    if Footing.HELD in footings:
        tips.append(_("Striped ground can still be lost. Close its gaps."))
    return tips[position.turn // 2 % len(tips)]


def after_pass_text(game: Game, names: Mapping[Colour, str], of_passing: str) -> str:
    """`of_passing` says what another pass would do, in place of the usual words."""
    colour, _actions, was_forced = game.last_turn()
    passed = pass_text(names[colour], forced=was_forced)
    return f"{passed} {of_passing or _('One more pass ends the game.')}"


def last_turn_text(game: Game, names: Mapping[Colour, str]) -> str:
    colour, actions, _was_forced = game.last_turn()
    if not actions or PASS in actions:
        return ""
    text = _("{name} placed {cells}.")
    return text.format(name=names[colour], cells=actions_text(actions, ", "))


def offer_text(offer: Offer, names: Mapping[Colour, str]) -> str:
    sentence = {
        OfferKind.TAKEBACK: _("{name} asks to take a turn back."),
        OfferKind.DRAW: _("{name} offers a draw."),
        OfferKind.REMATCH: _("{name} would like a rematch."),
    }[offer.kind]
    return sentence.format(name=names[offer.by])
