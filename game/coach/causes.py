"""Why a turn cost what it did: the stone at fault, the ground at stake, and a line to show it."""

from collections.abc import Iterator, Mapping
from statistics import fmean

from game.coach.findings import Cost, Judgement
from game.coach.looks import Looks
from game.rules import PASS, Colour, Position
from game.rules.bitboard import split_areas, spread
from game.rules.cells import Action, Cell, Cells, cells_in, mask_of
from game.rules.history import Line, after_line, first_turn
from game.tactics.effects import claim_on
from game.tactics.flaws import Case, Flaw, Harm, flaw_of, near

LINE_LENGTH = 6
_BLAME = 0.7  # of the loss: a stone is at fault alone if mending it wins this much back
_AT_STAKE = 0.4  # of the largest change in any cell's owner, up to a whole cell
_LEAST_CHANGE = 0.05
_SECOND_PATCH = 0.6  # of the first one's weight
_LEANING = 0.25  # ground with this mean share is likely to score
_POINT_MADE = 0.75  # of all that a line does to the ground


def find_cost(looks: Looks, slip: Judgement, *, keeps_best: bool = False) -> Cost:
    position, played, me = slip.position, slip.played, slip.player
    at_fault, better = _blame(looks, slip)
    better = slip.best if keeps_best else better
    bad, good = after_line(position, played), after_line(position, better)
    bad_shares, good_shares = looks.shares(bad, me), looks.shares(good, me)
    patches = _patches(position, bad_shares, good_shares)
    ground = sum(patches)
    line = _to_its_point(bad, looks.line(bad, LINE_LENGTH), me.other, ground)
    sequel = _to_its_point(good, looks.line(good, LINE_LENGTH), me, ground)
    fault = flaw_of(Case(position, played, at_fault, better, line, ground))
    if (cell := fault.cell) is not None:  # the sentence goes on about the patch that is near it
        patches = tuple(sorted(patches, key=lambda each: not near(position, each, 2) >> cell & 1))
    harm = _harm(patches[0], bad_shares, good_shares)
    if fault.kind is Flaw.PASSED_THE_END:
        harm = Harm.UNFOUGHT
    elif fault.kind is Flaw.UNCLEAR:
        at_fault = tuple(action for action in played if action not in better)
    lost = saved = slip.cells_lost
    if better != slip.best:
        saved = min(lost, looks.lead_after(position, better) - slip.after.lead)
    return Cost(position, played, better, lost, saved, at_fault, fault, harm, patches, line, sequel)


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
    return at_fault, turn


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
    least = min(most, _AT_STAKE * min(1, most))
    at_stake = mask_of(cell for cell, lost in change.items() if lost >= least)

    def weight(patch: Cells) -> float:
        return sum(change[cell] for cell in cells_in(patch))

    first, *others = sorted((p for p, _rim in split_areas(at_stake)), key=weight, reverse=True)
    return first, *(each for each in others[:1] if weight(each) >= _SECOND_PATCH * weight(first))


def _harm(patch: Cells, bad: Mapping[Cell, float], good: Mapping[Cell, float]) -> Harm:
    now, otherwise = (fmean(each.get(cell, 0) for cell in cells_in(patch)) for each in (bad, good))
    if otherwise - now < _LEAST_CHANGE:
        return Harm.UNSEEN
    if otherwise >= _LEANING and now <= -_LEANING:
        return Harm.CHANGES_HANDS
    return Harm.SPOILT if otherwise + now > 0 else Harm.GIVEN


def _to_its_point(start: Position, line: Line, gainer: Colour, ground: Cells) -> Line:
    """Up to the stone with which one side has done most of what it does to the ground."""
    claims, position = {0: claim_on(start, gainer, ground)}, start
    for count, action in enumerate(line, 1):
        mover, position = position.mover, position.after_legal(action)
        if mover is gainer and near(start, ground, 2) >> action & 1:
            claims[count] = claim_on(position, gainer, ground)
    enough = claims[0] + _POINT_MADE * (max(claims.values()) - claims[0])
    point = next(count for count, claim in claims.items() if claim >= enough)
    return line[: max(point, len(first_turn(start, line)))] if line else ()
