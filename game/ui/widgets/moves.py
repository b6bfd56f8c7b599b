"""The list of a game's turns, Black's beside White's."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial

from pygame import FRect

from game.ai.verdicts import Grade, TurnReview
from game.rules import Game
from game.rules.history import Turn
from game.ui.art.theme import RGB, Theme
from game.ui.kit.frame import CENTRE, RIGHT, Control, Frame, Memo, Style
from game.ui.kit.layout import columns, take_left, take_right
from game.ui.widgets.page import Scroller
from game.words.i18n import _
from game.words.phrases import actions_text

_SIGNS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}


def grade_colour(theme: Theme, grade: Grade) -> RGB:
    return {Grade.GOOD: theme.accent, Grade.INACCURACY: theme.soft, Grade.MISTAKE: theme.gold}.get(
        grade, theme.warning
    )


class MoveList:
    def __init__(self) -> None:
        self._scroller = Scroller("moves")
        self._followed, self._memo = (-1, 0.0), Memo()

    def draw(
        self,
        frame: Frame,
        rect: FRect,
        game: Game,
        current: int | None = None,
        reviews: Mapping[int, TurnReview] | None = None,
        choose: Callable[[int], object] | None = None,
        noted: Container[int] = (),
    ) -> None:
        """`current` is a turn's number; by default, the last."""
        theme, turns = frame.theme, game.turns()
        current = len(turns) if current is None else current
        frame.panel(rect)
        inner = rect.inflate(-14, -14)
        if not turns:
            frame.text(_("The turns will be listed here."), inner, Style.SMALL, theme.soft, CENTRE)
        if self._followed != (current, rect.h):
            self._followed = (current, rect.h)
            self._scroller.first = max(0, (current + 1) // 2 - int(inner.h // 25) + bool(choose))
        pointer = frame.pointer if frame.is_hovered(rect) else None
        key = (
            game,
            current,
            tuple(rect),
            self._scroller.first,
            pointer,
            frame.shows_focus("moves-up"),
            frame.shows_focus("moves-down"),
            reviews,
            noted,
        )
        self._memo.draw(
            frame,
            key,
            partial(self._draw_rows, frame, inner, turns, current, reviews, choose, noted),
        )

    def _draw_rows(
        self,
        frame: Frame,
        inner: FRect,
        turns: Sequence[Turn],
        current: int,
        reviews: Mapping[int, TurnReview] | None,
        choose: Callable[[int], object] | None,
        noted: Container[int],
    ) -> None:
        theme = frame.theme
        for index, row in self._scroller.rows(frame, inner, (len(turns) + 1) // 2, 25, 0, 26):
            for turn, place in zip(
                turns[2 * index : 2 * index + 2], columns(row, 2, 2), strict=False
            ):
                number = turn.before.turn
                if choose:
                    frame.controls.append(
                        Control(
                            f"turn-{number}",
                            place.copy(),
                            partial(choose, number),
                            takes_focus=False,
                        )
                    )
                if number == current or (choose and frame.is_hovered(place)):
                    frame.box(place, theme.raised, radius=7)
                frame.text(f"{number}.", take_left(place, 28, 4), Style.SMALL, theme.soft, RIGHT)
                if number in noted:
                    frame.box(
                        FRect(place.right - 5, place.y + 5, 4, place.h - 10), theme.accent, radius=2
                    )
                    place.w -= 6
                if reviews and number in reviews and (grade := reviews[number].grade) in _SIGNS:
                    frame.text(
                        _SIGNS[grade],
                        take_right(place, 20, 0),
                        Style.SMALL,
                        grade_colour(theme, grade),
                    )
                frame.text(
                    actions_text(turn.actions, "  "),
                    place,
                    Style.SMALL,
                    theme.army(turn.before.mover).ink,
                )
