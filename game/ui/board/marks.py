"""Draws a board with its marks."""

from collections.abc import Iterable
from dataclasses import replace

from pygame import FRect

from game.present.marks import Marks, TurnMark
from game.rules import PASS
from game.rules.cells import Cell, Cells, mask_of
from game.tactics.ground import Footing, holding_of
from game.ui.board.geometry import Geometry
from game.ui.board.sign_pen import SignPen
from game.ui.board.view import LABELLED, BoardView, Look
from game.ui.kit.frame import Frame

_FAINTEST_FORECAST = 0.12


def badges_of(candidates: Iterable[TurnMark]) -> dict[Cell, TurnMark]:
    """Each is labelled on the first of its cells that no better one has taken, if any."""
    badges: dict[Cell, TurnMark] = {}
    for candidate in candidates:
        free = [cell for cell in candidate.actions if cell != PASS and cell not in badges]
        if free:
            badges[free[0]] = candidate
    return badges


def draw_board(
    frame: Frame, rect: FRect, view: BoardView, marks: Marks, look: Look = LABELLED
) -> Geometry:
    geometry = view.draw_ground(frame, rect, replace(look, held=False) if marks.forecast else look)
    pen = SignPen(frame, geometry)
    key = geometry, view.position, view.areas, marks
    view.under_memo.draw(frame, key, lambda: _draw_under(pen, view, marks))
    view.draw_stones(frame, geometry, marks.imagined)
    view.over_memo.draw(frame, key, lambda: _draw_over(pen, view, marks, look))
    view.effects.draw(frame, geometry)
    return geometry


def _draw_under(pen: SignPen, view: BoardView, marks: Marks) -> None:
    position = view.position
    if marks.forecast:
        unsettled = position.empty & ~view.settled
        for cell, share in marks.forecast.items():
            if abs(share) > _FAINTEST_FORECAST and unsettled >> cell & 1:
                pen.forecast(cell, share)
    if marks.pointed is not None:
        pen.rails(marks.pointed)
    pen.wash(marks.reason, pen.theme.guide)
    pen.wash(marks.danger, pen.theme.warning)
    if not marks.line:
        pen.legal(marks.legal, view.settled)
    pen.flags(marks.target & position.empty & ~marks.goal)
    pen.stars(marks.goal)


def _draw_over(pen: SignPen, view: BoardView, marks: Marks, look: Look) -> None:
    theme, position = pen.theme, view.position
    if marks.area:
        pen.border(marks.area)
        if look.held and marks.area.owner and not (position.is_over or position.is_setup):
            pen.ways_in(position, position.ways_in(marks.area), marks.area.owner.other)
    pen.outline(marks.reason, theme.guide)
    pen.outline(marks.target, theme.guide, is_dashed=True)
    pen.outline(marks.danger, theme.warning, is_dashed=True)
    pen.ways_in(position, marks.ways_in, position.mover.other)
    for cell in marks.last:
        if cell != PASS:
            pen.last(cell, is_imagined=bool(marks.imagined >> cell & 1))
    pen.blame(marks.fault & position.occupied)
    for cell, number in marks.numbers:
        if colour := position.colour_at(cell):
            pen.number(cell, colour, number)
    for cells in marks.sketch:
        pen.sketch(cells[0], cells[-1])
    if marks.ghost is not None and not marks.line:
        pen.ghost(marks.ghost, position.mover)
    _draw_turns(pen, marks, position.empty)
    if marks.refusal:
        pen.refusal(marks.refusal)
    if marks.cursor is not None:
        pen.cursor(marks.cursor)
    if look.tallies:
        _draw_tallies(pen, view, marks, look)
    if marks.pointed is not None and look.labels:
        pen.name(marks.pointed)


def _draw_turns(pen: SignPen, marks: Marks, empty: Cells) -> None:
    for number, cell in enumerate(marks.threat, 1):
        if empty >> cell & 1:
            pen.threat(cell, str(number))
    for number, cell in enumerate(marks.advice, 1):
        if empty >> cell & 1:
            pen.badge(cell, str(number), is_solid=True)
    for number, (cell, colour) in enumerate(marks.line, 1):
        pen.ghost(cell, colour, str(number))
    badges = {} if marks.line else badges_of(marks.candidates)
    for cell, candidate in badges.items():
        for other in candidate.actions:
            if other not in (cell, PASS):
                pen.tie(cell, other, is_bold=candidate == marks.candidates[0])
    for cell, candidate in badges.items():
        pen.badge(cell, candidate.label, is_solid=candidate == marks.candidates[0], is_wide=True)


def _draw_tallies(pen: SignPen, view: BoardView, marks: Marks, look: Look) -> None:
    """Of the areas that are still in dispute, and of the one that is singled out."""
    turns = [marks.advice, marks.threat, *(candidate.actions for candidate in marks.candidates)]
    covered = mask_of(cell for turn in turns for cell in turn)
    covered |= mask_of(ghost.cell for ghost in marks.line)
    covered |= marks.goal | marks.target | marks.ways_in
    if look.badges and not (marks.forecast or marks.line or marks.candidates):
        for area in view.areas:
            is_disputed = holding_of(view.position, area).footing in (Footing.HELD, Footing.TIED)
            if is_disputed and area.size > 1 and area != marks.area and not view.position.is_over:
                pen.tally(area, (covered, marks.legal), marks.pointed, is_large=False)
    if marks.area:
        pointed = 0 if marks.pointed is None else 1 << marks.pointed
        ways_in = view.position.ways_in(marks.area)
        pen.tally(
            marks.area, (covered, pointed, ways_in, marks.legal), marks.pointed, is_large=True
        )
