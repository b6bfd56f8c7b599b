"""Hints, threats and grades as sentences that a child can follow."""

from game.coach.findings import Cost, Grade, Hint, Judgement, TurnReview
from game.rules import PASS, Colour, Position, action_name
from game.rules.cells import Cells, cells_in, mask_of
from game.rules.history import Line
from game.tactics.effects import Purpose
from game.tactics.stories import Plot
from game.words.i18n import N_, _
from game.words.phrases import actions_text, cells_text, colour_name, number_text
from game.words.places import place_text

_NOTABLE_CELLS = 2  # a good turn that loses this many is shown the better one
_MADE_UP_CELLS = 3  # when so much comes back elsewhere, the shaded ground is more than the loss
_AT_ONCE = (Purpose.SEAL, Purpose.TRIANGLE, Purpose.SPLIT, Purpose.TIP, Purpose.INVADE)
_SENTENCES = {
    Purpose.PLANT: N_("{turn} plants near the edge, where a short fence closes off a lot."),
    Purpose.SEED: N_("{turn} gives {me} a new place to grow from."),
    Purpose.SEAL: N_("{turn} seals {cells} for {me}."),
    Purpose.TRIANGLE: N_("{turn} seals {cells}: {other} could only get in with a triangle."),
    Purpose.SPLIT: N_("{turn} splits off {cells}, with a border of {mine} to {theirs}."),
    Purpose.TIP: N_("{turn} tips the border of {cells}: it is now {mine} to {theirs}."),
    Purpose.INVADE: N_("{turn} invades an area of {cells} that {other} held."),
    Purpose.TWO_BORDERS: N_("{turn} counts on two borders at once, round {cells}."),
    Purpose.BLOCK: N_("{turn} blocks {other}'s best cell, {threat}, with {cells} at stake."),
    Purpose.LAST_MOVE: N_("{turn} leaves {other} with no useful cell."),
    Purpose.SPOIL: N_("{turn} spoils {other}'s plan to seal {cells} with {threat}."),
    Purpose.THREATEN: N_("{turn} gets {me} ready to seal {cells} with {threat}."),
    Purpose.HOLD: N_("{turn} widens {me}'s lead round {cells}: {mine} stones to {theirs}."),
    Purpose.REACH: N_("{turn} heads for the open ground {place}."),
    Purpose.FILL: N_("{turn} covers {cells} of {me}'s own safe ground."),
    Purpose.WAIT: N_("{turn} uses up a turn without covering any of {me}'s safe ground."),
    Purpose.PASS_TO_WIN: N_("A pass ends the game while {me} is ahead."),
    Purpose.PASS: N_("A pass is enough: more stones would gain {me} nothing."),
}
_PLOTS = {
    Plot.COUNTED: N_("That pass ends the game, with ground {place} still to fight for"),
    Plot.ESCAPE_TAKES: N_("{group} gets out, and takes the ground {place}"),
    Plot.ESCAPE_SPOILS: N_("{group} gets out, and spoils {me}'s ground {place}"),
    Plot.SHUT_IN: N_("{group} is shut in, and never reaches the ground {place}"),
    Plot.CHANGES_HANDS: N_("Ground {place} goes to {other} instead of {me}"),
    Plot.BREAK_IN: N_("{other} breaks into ground {place} that {me} could have kept"),
    Plot.OWN_STONES: N_("{me} ends up filling ground {place} that could have scored"),
    Plot.TIED: N_("Ground {place} that {me} could have had goes to nobody"),
    Plot.KEPT_OUT: N_("{other} closes off ground {place} that {me} could have got into"),
    Plot.MORE_FOR_OTHER: N_("{other} ends up with more of the ground {place}"),
    Plot.UNCLEAR: N_("{me} is likely to do worse {place}"),
}


def turn_name(actions: Line) -> str:
    return actions_text(actions, " + ")


def effect_text(hint: Hint) -> str:
    mine, theirs = hint.border
    sentence = _(_SENTENCES[hint.purpose])
    if hint.purpose is Purpose.SPOIL and set(hint.threat) & set(hint.actions):
        sentence = _("{turn} gets in the way of {other}'s plan to seal {cells}.")
    return sentence.format(
        turn=turn_name(hint.actions),
        threat=turn_name(hint.threat),
        cells=cells_text(hint.cells.bit_count()),
        me=colour_name(hint.player),
        other=colour_name(hint.player.other),
        place=place_text(hint.side, hint.cells) if hint.cells else "",
        mine=mine,
        theirs=theirs,
    )


def hint_text(hint: Hint) -> str:
    if hint.purpose is Purpose.FILL:
        return _("Hint: {turn} gives away the least.").format(turn=turn_name(hint.actions))
    return _("Hint: {effect}").format(effect=effect_text(hint))


def is_threatening(threat: Hint) -> bool:
    return threat.purpose not in (Purpose.PASS, Purpose.PASS_TO_WIN, Purpose.WAIT, Purpose.FILL)


def threat_text(threat: Hint) -> str:
    if not is_threatening(threat):
        return _("{colour} threatens nothing now.").format(colour=colour_name(threat.player))
    return _("The threat: {effect}").format(effect=effect_text(threat))


def grade_name(grade: Grade) -> str:
    return {
        Grade.GOOD: _("Good"),
        Grade.INACCURACY: _("Inaccuracy"),
        Grade.MISTAKE: _("Mistake"),
        Grade.BLUNDER: _("Blunder"),
    }[grade]


def loss_text(cells: float) -> str:
    return cells_text(max(1, round(cells)))


def _with_loss(cost: Cost, opening: str) -> str:
    """Fills in where the ground is, and ends with what it is worth."""
    position, group = cost.position, cost.story.group
    place, *others = (place_text(position.side, patch) for patch in cost.patches)
    story = opening.format(
        group=_group_name(position, group) if group else "",
        me=colour_name(position.mover),
        other=colour_name(position.mover.other),
        place=place,
    )
    if others and others != [place]:
        story = _("{story}, and more {place}").format(story=story, place=others[0])
    sentence = _("{story}: about {cells}.")
    if cost.made_up >= _MADE_UP_CELLS:
        sentence = _("{story}: about {cells} on balance.")
    return sentence.format(story=story, cells=loss_text(cost.cells))


def _group_name(position: Position, group: Cells) -> str:
    colour = Colour.BLACK if group & position.stones(Colour.BLACK) else Colour.WHITE
    name = _("{colour}'s group at {cell}")
    if group.bit_count() == 1:
        name = _("{colour}'s lone stone on {cell}")
    return name.format(colour=colour_name(colour), cell=action_name(next(cells_in(group))))


def harm_text(cost: Cost) -> str:
    """Where the worse turn loses, and how. It names the better one only if that is a pass."""
    position, played, plot = cost.position, cost.worse_turn, cost.story.plot
    filled = mask_of(played) & position.safe_cells(position.mover) & cost.patches[0]
    if not cost.is_real:
        return _("{turn} would do about as well.").format(turn=turn_name(played))
    if cost.better_turn == (PASS,) and (position.final_pass_lead or 0) > 0:
        sentence = _("{me} could have passed and won. Playing on loses ground {place}")
    elif plot is Plot.COUNTED and cost.worse == (PASS, PASS):
        sentence = _("Now {other} can end the game, with ground {place} still to fight for")
    elif plot is Plot.OWN_STONES and filled:
        sentence = _("That fills ground {place} that was already {me}'s")
    else:
        sentence = _(_PLOTS[plot])
    return _with_loss(cost, sentence)


def saving_text(cost: Cost) -> str:
    place = place_text(cost.position.side, cost.patches[0])
    return _("That is worth about {cells} more, mainly {place}.").format(
        cells=loss_text(cost.cells), place=place
    )


def ending_text(position: Position) -> str:
    """Under a line that is being played out: its turn, and at last its count."""
    if not position.is_over:
        return _("Turn {number}").format(number=position.turn - 1)
    black, white = (number_text(position.total(colour)) for colour in Colour)
    return _("It might end: Black {black}, White {white}").format(black=black, white=white)


def better_text(judgement: Judgement) -> str:
    """With what the better turn does at once, if that is on the ground that is at stake."""
    best, cost = judgement.best_reason, judgement.cost
    if cost and best.purpose in _AT_ONCE and best.cells & cost.ground:
        return _("Better: {effect}").format(effect=effect_text(best))
    return _("Better: {turn}.").format(turn=turn_name(best.actions))


def reason_text(judgement: Judgement) -> str:
    harm = harm_text(judgement.cost) if judgement.cost else ""
    return f"{harm} {better_text(judgement)}".strip()


def cost_text(review: TurnReview) -> str:
    """A grade that the cells alone would not earn says why."""
    if review.throws_win:
        sentence = _("{grade}: about {cells}, and the win")
    elif review.grade.is_grave and review.grade is not review.grade_by_cells:
        sentence = _("{grade}: about {cells} in a close game")
    else:
        sentence = _("{grade}: about {cells} lost")
    return sentence.format(grade=grade_name(review.grade), cells=loss_text(review.cells_lost))


def margin_text(lead: float) -> str:
    return f"{lead:+.1f}".replace("-", "−") if round(lead, 1) else "0.0"


def has_better_turn(review: TurnReview) -> bool:
    return review.grade is not Grade.GOOD or review.cells_lost >= _NOTABLE_CELLS


def review_text(review: TurnReview) -> str:
    if review.grade is not Grade.GOOD:
        return reason_text(review)
    if has_better_turn(review):
        return _("Good, though {turn} keeps about {cells} more.").format(
            turn=turn_name(review.best), cells=loss_text(review.cells_lost)
        )
    if review.played == (PASS,) and review.best != review.played:
        return _("A pass costs next to nothing here.")
    return effect_text(review.played_reason)
