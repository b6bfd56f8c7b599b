"""The cause of a slip in words: in full, and as a beginner is told it."""

from game.coach.explanations import loss_text, turn_name
from game.coach.findings import Cost
from game.rules import action_name
from game.tactics.flaws import Flaw, Harm
from game.tactics.ideas import Idea
from game.words.i18n import N_, _
from game.words.phrases import colour_name
from game.words.places import place_text

_FLAWS = {
    Flaw.PASSED_THE_END: N_("That pass lets the game end too soon."),
    Flaw.PASSED_EARLY: N_("It was too early to pass."),
    Flaw.MISSED_WIN: N_("{stones} was not needed: {me} could have passed and won."),
    Flaw.NEEDLESS: N_("{stones} was not needed: a pass was better."),
    Flaw.FILLS: N_("{stones} covers ground that was {me}'s already."),
    Flaw.IN_CORNER: N_("{stones} is in the corner, with little room to grow."),
    Flaw.PLANTED_ON_EDGE: N_("{stones} is on the edge, with no ground behind it."),
    Flaw.IN_MIDDLE: N_("{stones} is too far from the edge to fence anything off."),
    Flaw.CROWDED: N_("{stones} touches {me}'s other stone, when it could go anywhere."),
    Flaw.TOO_SLOW: N_("{stones} could wait: {other} gets to {cell} first."),
    Flaw.LEFT_FREE: N_("{stones} leaves {cell} free, and {other} takes it."),
    Flaw.ON_EDGE: N_("{stones} is on the edge, which is a fence already."),
    Flaw.AT_HOME: N_("{stones} is far behind the front."),
    Flaw.SCATTERED: N_("With {stones} the turn is split in two, and neither half gets far."),
    Flaw.ELSEWHERE: N_("{stones} is far from where it matters."),
    Flaw.LETS_THROUGH: N_("{stones} does not stop {other} from getting to {cell}."),
    Flaw.UNCLEAR: N_("No clear cause: {stones} just does less."),
}
_MISSED = {
    Idea.SEAL: N_("{stones} leaves open what could be sealed."),
    Idea.TRIANGLE: N_("{stones} misses a triangle fence."),
    Idea.TIP: N_("{stones} misses a border that could be tipped."),
    Idea.SPLIT: N_("{stones} misses an area that could be split."),
    Idea.INVADE: N_("{stones} misses a chance to invade."),
    Idea.TWO_BORDERS: N_("{stones} misses a cell that counts on two borders."),
    Idea.BLOCK: N_("{stones} leaves {other}'s best cell free."),
    Idea.LAST_MOVE: N_("{stones} misses a chance to run {other} out of cells."),
}
_HARMS = {
    Harm.CHANGES_HANDS: N_("Ground {place} goes to {other} instead of {me}"),
    Harm.SPOILT: N_("{me} scores less {place}"),
    Harm.UNFOUGHT: N_("There is still ground to fight for"),
    Harm.GIVEN: N_("{other} scores more {place}"),
}


def harm_text(cost: Cost) -> str:
    """It does not give the better turn away, unless that is a pass."""
    position, (kind, idea, cell) = cost.position, cost.fault
    place, *others = (place_text(position.side, patch) for patch in cost.patches)
    names = {
        "stones": turn_name(cost.at_fault),
        "cell": "" if cell is None else action_name(cell),
        "me": colour_name(position.mover),
        "other": colour_name(position.mover.other),
        "place": place,
    }
    flaw = _(_MISSED[idea] if idea and kind is Flaw.MISSED else _FLAWS[kind]).format(**names)
    harm = _(_HARMS[cost.harm]).format(**names)
    if others and others != [place] and cost.harm is not Harm.UNFOUGHT:
        harm = _("{story}, and there is more at stake {place}").format(story=harm, place=others[0])
    loss = _("{story}: about {cells}.").format(story=harm, cells=loss_text(cost.cells))
    return f"{flaw} {loss}"


def better_text(cost: Cost) -> str:
    return _("Better: {turn}.").format(turn=turn_name(cost.better))


def saving_text(cost: Cost) -> str:
    place = place_text(cost.position.side, cost.patches[0])
    return _("That is worth about {cells} more, mainly {place}.").format(
        cells=loss_text(cost.cells), place=place
    )
