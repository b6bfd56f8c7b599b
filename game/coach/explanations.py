"""Hints, threats and grades as sentences that a child can follow."""

from game.coach.findings import Grade, Hint, Judgement, whole_cells
from game.rules import PASS, Colour, Position
from game.rules.history import Line
from game.tactics.effects import Purpose
from game.words.i18n import N_, _
from game.words.phrases import actions_text, cells_text, colour_name, number_text
from game.words.places import place_text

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
    Purpose.SHUT_OUT: N_("{turn} shuts {other} out of the ground {place}."),
    Purpose.HOLD: N_("{turn} widens {me}'s lead round {cells}: {mine} stones to {theirs}."),
    Purpose.REACH: N_("{turn} heads for the open ground {place}."),
    Purpose.FILL: N_("{turn} covers {cells} of {me}'s own safe ground."),
    Purpose.WAIT: N_("{turn} uses up a turn without covering any of {me}'s safe ground."),
    Purpose.PASS_TO_WIN: N_("A pass ends the game while {me} is ahead."),
    Purpose.PASS: N_("A pass is enough: more stones would gain {me} nothing."),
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


def plain_hint_text(turn: Line) -> str:
    """For a beginner. It points at the board."""
    return _("In your place I would pass.") if turn == (PASS,) else _("Try the blue numbers!")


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
    return cells_text(max(1, whole_cells(cells)))


def ending_text(position: Position) -> str:
    black, white = (number_text(position.total(colour)) for colour in Colour)
    return _("It might end: Black {black}, White {white}").format(black=black, white=white)


def cost_text(slip: Judgement) -> str:
    """The one grade that the cells do not give says why."""
    if slip.throws_win:
        sentence = _("{grade}: about {cells}, and the win")
    elif slip.grade is Grade.GOOD:
        sentence = _("Only about {cells} lost")
    else:
        sentence = _("{grade}: about {cells} lost")
    return sentence.format(grade=grade_name(slip.grade), cells=loss_text(slip.cells_lost))


def margin_text(lead: float) -> str:
    return f"{lead:+.1f}".replace("-", "−") if round(lead, 1) else "0.0"


def praise_text(good: Judgement) -> str:
    """Empty unless there is something to say."""
    if good.is_slip:
        sentence = _("{turn} keeps about {cells} more.")
        return sentence.format(turn=turn_name(good.better), cells=loss_text(good.cells_lost))
    return effect_text(good.praise) if good.praise else ""
