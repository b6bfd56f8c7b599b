"""The cause of a slip in words: in full, and as a beginner is told it."""

from game.coach.explanations import loss_text, turn_name
from game.coach.findings import Cost, Judgement
from game.rules import PASS, action_name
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
    Harm.UNSEEN: N_("The loss is spread over the board"),
    Harm.UNFOUGHT: N_("There is still ground to fight for"),
    Harm.GIVEN: N_("{other} scores more {place}"),
}


def harm_text(cost: Cost) -> str:
    """The stone at fault, what was wrong with it, and what that costs."""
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
    if others and others != [place] and cost.harm not in (Harm.UNFOUGHT, Harm.UNSEEN):
        harm = _("{story}, and there is more at stake {place}").format(story=harm, place=others[0])
    loss = _("{story}: about {cells}.").format(story=harm, cells=loss_text(cost.cells))
    return f"{flaw} {loss}"


def reason_text(slip: Judgement) -> str:
    """For where no heading says that the win is gone. Empty until the cost is known."""
    if not slip.cost:
        return ""
    if not slip.throws_win:
        return harm_text(slip.cost)
    brief = slip.cost._replace(patches=slip.cost.patches[:1])
    return f"{harm_text(brief)} {_('That gives up a proved win.')}"


def plain_harm_text(cost: Cost) -> str:
    """It points at the board, where the answer is in red."""
    kind = cost.fault.kind
    if kind in (Flaw.PASSED_THE_END, Flaw.PASSED_EARLY):
        return _("Wait! You still have ground to fight for. Do not pass yet.")
    if kind in (Flaw.MISSED_WIN, Flaw.NEEDLESS):
        return _("Wait! You would do better to pass.")
    if kind is Flaw.FILLS:
        return _("Wait! That only covers your own ground.")
    if not set(cost.reply) - {PASS}:
        return _("Wait! You can find a better turn.")
    return _("Careful! Your opponent can play the red numbers, and you lose ground there.")


def better_text(cost: Cost) -> str:
    return _("Better: {turn}.").format(turn=turn_name(cost.better))


def saving_text(cost: Cost) -> str:
    place = place_text(cost.position.side, cost.patches[0])
    return _("That is worth about {cells} more, mainly {place}.").format(
        cells=loss_text(cost.saved), place=place
    )
