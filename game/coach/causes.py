"""Why a turn cost what it did: the stone at fault, the ground at stake, and a line to show it."""

from collections.abc import Iterator, Mapping
from statistics import fmean

from game.ai.brain import Brain
from game.ai.budget import Budget
from game.coach.findings import Cost, Judgement
from game.coach.looks import Looks
from game.rules import PASS, Position
from game.rules.bitboard import split_areas, spread
from game.rules.cells import Action, Cell, Cells, cells_in, mask_of
from game.rules.history import Line, after_line, first_turn
from game.tactics.effects import claim_on
from game.tactics.flaws import Flaw, Harm, Slip, flaw_of

LINE_LENGTH = 6
_BLAME = 0.7  # of the loss: a stone is at fault alone if mending it wins this much back
_AS_GOOD = 0.85  # and a mended turn that wins this much back is shown as the better one
_AT_STAKE = 0.4  # of the largest change in any cell's owner
_SECOND_PATCH = 0.6  # of the first one's weight
_LEANING = 0.25  # ground with this mean share is likely to score
_POINT_MADE = 0.75  # of all that a line does to the ground
_FIRST_THOUGHT = Budget(visits=1)


def find_cost(looks: Looks, slip: Judgement, *, keeps_best: bool = False) -> Cost:
    position, played, me = slip.position, slip.played, slip.player
    at_fault, better = _blame(looks, slip)
    better = slip.best if keeps_best else better
    bad, good = after_line(position, played), after_line(position, better)
    bad_shares, good_shares = looks.shares(bad, me), looks.shares(good, me)
    patches = _patches(position, bad_shares, good_shares)
    ground = sum(patches)
    line = _to_its_point(bad, looks.line(bad, LINE_LENGTH), ground, is_theirs=True, slip=slip)
    sequel = _to_its_point(good, looks.line(good, LINE_LENGTH), ground, is_theirs=False, slip=slip)
    flaw = flaw_of(Slip(position, played, at_fault, better, line, ground))
    if flaw.kind is Flaw.UNCLEAR:
        at_fault = tuple(action for action in played if action not in better)
    is_counted = flaw.kind is Flaw.PASSED_THE_END
    harm = Harm.UNFOUGHT if is_counted else _harm(patches[0], bad_shares, good_shares)
    return Cost(
        position, played, better, slip.cells_lost, at_fault, flaw, harm, patches, line, sequel
    )


def turn_elsewhere(brain: Brain, position: Position, avoided: Line) -> Line:
    """The turn that comes to mind first, out of reach of these stones if any is."""
    stones = mask_of(avoided) & position.board
    far = position.legal_cells & ~spread(spread(stones) & position.board)
    others = [action for action in position.legal_actions if action not in avoided]
    among = [*cells_in(far)] or others or position.legal_actions
    options = (each for each in brain.options(position, _FIRST_THOUGHT) if each.action in among)
    action = max(options, key=lambda each: each.prior).action
    after = position.play(action)
    return (action, *turn_elsewhere(brain, after, avoided)) if after.is_mid_turn else (action,)


def _blame(looks: Looks, slip: Judgement) -> tuple[Line, Line]:
    """The actions at fault, and the turn to set against the played one."""
    position, played = slip.position, slip.played
    suspects = tuple(action for action in played if action not in slip.best)
    if len(suspects) < 2 or slip.best == (PASS,):
        return suspects, slip.best
    mended = [(turn, kept) for kept in played for turn in turns_with(looks, position, kept)]
    mended = [(turn, kept) for turn, kept in mended if set(turn) != set(played)]
    if not mended:
        return played, slip.best
    turn, kept = max(mended, key=lambda each: looks.lead_after(position, each[0]))
    after = looks.evaluation(after_line(position, turn), slip.player)
    regained = (after.lead - slip.after.lead) / max(1, slip.cells_lost)
    if regained < _BLAME or (slip.throws_win and after.win <= 0.5):
        return played, slip.best
    at_fault = tuple(action for action in played if action != kept)
    return at_fault, turn if regained >= _AS_GOOD else slip.best


def turns_with(looks: Looks, position: Position, kept: Action) -> Iterator[Line]:
    """The best turn that has this stone, or each of them if the stone cannot be placed first."""
    if not position.refusal(kept):
        half = position.after_legal(kept)
        yield (kept, *looks.best(half)) if half.is_mid_turn else (kept,)
        return
    for first in cells_in(position.legal_cells & spread(1 << kept)):
        half = position.after_legal(first)
        if half.is_mid_turn and not half.refusal(kept):
            yield first, kept


def _patches(
    position: Position, bad: Mapping[Cell, float], good: Mapping[Cell, float]
) -> tuple[Cells, ...]:
    """Where the likely owner changes most. A stone scores for nobody."""
    change = {cell: good.get(cell, 0) - bad.get(cell, 0) for cell in cells_in(position.empty)}
    most = max(change.values())
    least = min(most, _AT_STAKE * most)
    at_stake = mask_of(cell for cell, lost in change.items() if lost >= least)

    def weight(patch: Cells) -> float:
        return sum(change[cell] for cell in cells_in(patch))

    first, *others = sorted((p for p, _rim in split_areas(at_stake)), key=weight, reverse=True)
    return first, *(each for each in others[:1] if weight(each) >= _SECOND_PATCH * weight(first))


def _harm(patch: Cells, bad: Mapping[Cell, float], good: Mapping[Cell, float]) -> Harm:
    now, otherwise = (fmean(each.get(cell, 0) for cell in cells_in(patch)) for each in (bad, good))
    if otherwise >= _LEANING and now <= -_LEANING:
        return Harm.CHANGES_HANDS
    return Harm.SPOILT if otherwise + now > 0 else Harm.GIVEN


def _to_its_point(
    start: Position, line: Line, ground: Cells, *, is_theirs: bool, slip: Judgement
) -> Line:
    """Up to the stone with which one side has done most of what it does to the ground."""
    gainer = slip.player.other if is_theirs else slip.player
    claims, position = {0: claim_on(start, gainer, ground)}, start
    for count, action in enumerate(line, 1):
        mover, position = position.mover, position.after_legal(action)
        if mover is gainer:
            claims[count] = claim_on(position, gainer, ground)
    enough = claims[0] + _POINT_MADE * (max(claims.values()) - claims[0])
    point = next(count for count, claim in claims.items() if claim >= enough)
    return line[: max(point, len(first_turn(start, line)))] if line else ()
