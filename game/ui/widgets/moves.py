"""The list of a game's turns: Black's beside White's, and any variations beneath them."""

from collections.abc import Callable, Container, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from pygame import FRect

from game.coach.findings import Grade, TurnReview
from game.rules import Colour, Game
from game.rules.history import Line
from game.study.tree import Branch, TreeRow, begins_with, plain_rows
from game.ui.art.theme import RGB, Theme
from game.ui.kit.frame import CENTRE, RIGHT, Control, Frame, Memo, Style
from game.ui.kit.layout import Space, columns, inset, take_left, take_right
from game.ui.widgets.page import Scroller
from game.words.i18n import _
from game.words.phrases import actions_text

SIGNS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}
_ROW_HEIGHT = 25
_ARROW_SIZE = 26
_INDENT = 9
_DEEPEST_INDENT = 3


def grade_colour(theme: Theme, grade: Grade) -> RGB:
    colours = {Grade.GOOD: theme.accent, Grade.INACCURACY: theme.soft, Grade.MISTAKE: theme.gold}
    return colours.get(grade, theme.warning)


class MoveRows(NamedTuple):
    rows: tuple[TreeRow, ...]
    cursor: Line
    reviews: Mapping[int, TurnReview] | None = None  # of the main line, by turn number
    commented: Container[Line] = ()


_rows_of = lru_cache(maxsize=4)(plain_rows)


class MoveList:
    def __init__(self) -> None:
        self._scroller = Scroller("moves")
        self._memo = Memo()
        self._followed: object = None

    def draw(
        self,
        frame: Frame,
        rect: FRect,
        game: Game,
        current: int | None = None,
        choose: Callable[[int], object] | None = None,
    ) -> None:
        """A game with no variations. `current`, and what `choose` gets, are counts of turns."""
        ends = [0, *(turn.end for turn in game.turns())]
        cursor = game.actions if current is None else game.actions[: ends[current]]
        go_to = None if choose is None else lambda line: choose(ends.index(len(line)))
        self.draw_tree(frame, rect, MoveRows(_rows_of(game), cursor), go_to)

    def draw_tree(
        self, frame: Frame, rect: FRect, listing: MoveRows, go_to: Callable[[Line], object] | None
    ) -> None:
        frame.panel(rect)
        inner = inset(rect, Space.SMALL)
        if not listing.rows:
            text = _("The turns will be listed here.")
            frame.text(text, inner, Style.SMALL, frame.theme.soft, CENTRE)
        if self._followed != (listing.cursor, rect.h):
            self._followed = listing.cursor, rect.h
            self._bring_into_view(listing, int(inner.h // _ROW_HEIGHT))
        pointer = frame.pointer if frame.is_hovered(rect) else None
        focus = "" if frame.pointer else frame.focus
        key = listing, tuple(rect), self._scroller.first, pointer, focus
        self._memo.draw(frame, key, partial(self._draw_rows, frame, inner, listing, go_to))

    def _bring_into_view(self, listing: MoveRows, room: int) -> None:
        """With a row to spare after it, and without moving the list if that is so already."""
        passed = [
            index
            for index, row in enumerate(listing.rows)
            if any(begins_with(listing.cursor, turn.line) for turn in row.turns)
        ]
        index = passed[-1] if passed else 0
        self._scroller.first = min(index, max(self._scroller.first, index + 2 - room))

    def _draw_rows(
        self, frame: Frame, inner: FRect, listing: MoveRows, go_to: Callable[[Line], object] | None
    ) -> None:
        rows = listing.rows
        for index, place in self._scroller.rows(
            frame, inner, len(rows), _ROW_HEIGHT, 0, _ARROW_SIZE
        ):
            row = rows[index]
            if row.depth:
                _draw_indent(frame, place, row)
            if row.goes_on:
                frame.text("…", take_right(place, 14, 0), Style.SMALL, frame.theme.soft)
            places = [place] if row.leads_to_more else columns(place, 2, Space.HAIR)
            if not row.depth and row.turns[0].before.mover is Colour.WHITE:
                places.pop(0)
            for turn, spot in zip(row.turns, places, strict=False):
                _draw_turn(frame, spot, listing, row, turn, go_to)


def _draw_indent(frame: Frame, place: FRect, row: TreeRow) -> None:
    """A bar down the side, broken where one variation ends and the next begins."""
    margin = take_left(place, _INDENT * min(row.depth, _DEEPEST_INDENT) + 4, 0)
    gap = 5 if row.begins_variation else 0
    bar = FRect(margin.right - 5, margin.y + gap, 3, margin.h - gap)
    frame.box(bar, frame.theme.guide, radius=1)


def _draw_turn(
    frame: Frame,
    place: FRect,
    listing: MoveRows,
    row: TreeRow,
    turn: Branch,
    go_to: Callable[[Line], object] | None,
) -> None:
    theme, number = frame.theme, turn.before.turn
    key = f"line-{actions_text(turn.line)}" if row.depth else f"turn-{number}"
    if go_to:  # the keys step along a line, so they need only reach the start of each
        is_start = row.begins_variation and turn is row.turns[0]
        frame.controls.append(Control(key, place.copy(), partial(go_to, turn.line), None, is_start))
    if turn.line == listing.cursor or frame.shows_focus(key):
        outline = theme.ink if frame.shows_focus(key) else theme.line
        frame.box(place, theme.raised, outline, radius=7)
    elif go_to and frame.is_hovered(place):
        frame.box(place, theme.raised, radius=7)
    if row.leads_to_more:
        frame.text(_("More variations…"), inset(place, Space.TIGHT, 0), Style.SMALL, theme.soft)
        return
    frame.text(f"{number}.", take_left(place, 28, Space.TIGHT), Style.SMALL, theme.soft, RIGHT)
    if turn.line in listing.commented:
        frame.box(take_right(place, 6, Space.HAIR).inflate(0, 6 - place.h), theme.gold, radius=3)
    review = listing.reviews.get(number) if listing.reviews and not row.depth else None
    if review and review.grade in SIGNS:
        colour = grade_colour(theme, review.grade)
        frame.text(SIGNS[review.grade], take_right(place, 20, 0), Style.SMALL, colour)
    frame.text(actions_text(turn.actions), place, Style.SMALL, theme.palette(turn.before.mover).ink)
