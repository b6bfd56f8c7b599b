"""The class on the projector: who is here, and how far each has got with learning the game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.club.orders import Overview
from game.club.state import Entrant
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.layout import Space, cells, inset, take_bottom
from game.ui.widgets.buttons import card
from game.words.i18n import _
from game.words.learners import Learner, progress_text

_GRIDS = ((2, 7, Style.TITLE), (3, 7, Style.HEADING), (3, 10, Style.HEADING), (4, 11, Style.BUTTON))


class _Child(NamedTuple):
    entrant: Entrant | None  # None is still at the door
    learner: Learner | None


def draw_class(
    frame: Frame, rect: FRect, overview: Overview, choose: Callable[[Entrant], None]
) -> None:
    """If they do not all fit, those who are stuck and the latest to arrive are in view."""
    learners = overview.class_news.learners
    seated = dict(learners)
    children = [_Child(each, seated.get(each.number)) for each in overview.club.players]
    children += [_Child(None, learner) for number, learner in learners if number is None]
    across, down, style = next(
        (grid for grid in _GRIDS if len(children) <= grid[0] * grid[1]), _GRIDS[-1]
    )
    places = cells(rect, across, down, Space.TIGHT)
    if len(children) > len(places):
        children.sort(key=lambda child: bool(child.learner and child.learner.is_stuck))
    for place, (entrant, learner) in zip(places, children[-len(places) :], strict=False):
        if entrant:
            card(frame, place, f"player-{entrant.number}", partial(choose, entrant))
        else:
            frame.box(place, None, frame.theme.line)
        name = entrant.name if entrant else (learner and learner.name) or _("Somebody")
        is_here = bool(entrant and overview.is_present(entrant.number))
        _draw_words(frame, place, name, learner, style, is_here=is_here)


def _draw_words(
    frame: Frame, rect: FRect, name: str, learner: Learner | None, style: Style, *, is_here: bool
) -> None:
    theme, is_stuck = frame.theme, bool(learner and learner.is_stuck)
    if is_stuck:
        frame.box(rect, None, theme.warning, thickness=3)
    rect = inset(rect, Space.TIGHT, Space.HAIR)
    if learner and (progress := progress_text(learner)):
        ink = theme.warning if is_stuck else theme.accent
        frame.text(
            progress, take_bottom(rect, 0.42 * rect.h, 0), Style.SMALL, ink, CENTRE, may_cut=True
        )
    frame.text(name, rect, style, theme.ink if is_here else theme.soft, CENTRE, may_cut=True)
