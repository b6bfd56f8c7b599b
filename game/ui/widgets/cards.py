"""A player's card."""

import math

from pygame import FRect

from game.play.match import Match
from game.rules import Colour
from game.rules.clock import Clock
from game.ui.art.pieces import cap, owner_mark
from game.ui.art.portraits import portrait
from game.ui.kit.frame import CENTRE, RIGHT, Frame, Style
from game.ui.kit.layout import rows, take_left, take_right, take_top
from game.words.i18n import _, ngettext
from game.words.phrases import cells_text

HEIGHT = 96.0
LOW_SECONDS = 15


def draw_card(
    frame: Frame,
    rect: FRect,
    match: Match,
    colour: Colour,
    cells: int,
    note: str,
    *,
    is_counting: bool,
) -> None:
    theme, army, game = frame.theme, frame.theme.army(colour), match.game
    is_lit = game.result.winner is colour if game.result else game.position.mover is colour
    is_lit &= not is_counting  # which would give the result away
    frame.box(rect, theme.panel, army.ink if is_lit else theme.line, thickness=3 if is_lit else 1.3)
    rect = rect.inflate(-26, -14)
    face = take_left(rect, 62, 12)
    if level := match.players[colour].level:
        frame.image(portrait(level, frame.pixels(62)), face.center)
        frame.image(cap(frame.pixels(12), theme, colour), (face.right - 6, face.centery + 24))
    else:
        frame.image(cap(frame.pixels(26), theme, colour), face.center)
    top = take_top(rect, 32, 0)
    if match.clock:
        _draw_clock(frame, take_right(top, 76, 4), match.clock, colour)
    is_you = match.seats == (colour,) and not match.players[colour].name
    frame.text(_("You") if is_you else match.names[colour], top, Style.HEADING, may_cut=True)
    frame.text(str(cells), take_left(rect, 56, 4), Style.NUMBER, army.ink)
    extra = "" if is_counting else note or _series_note(match, colour)
    upper, lower = rows(rect, 2, 0) if extra else (rect.move(0, 4), rect)
    frame.image(owner_mark(frame.pixels(28), colour, army.ink), take_left(upper, 16, 4).center)
    frame.text(ngettext("cell enclosed", "cells enclosed", cells), upper, Style.SMALL, theme.soft)
    frame.text(
        extra,
        lower,
        Style.SMALL,
        theme.warning if note else theme.soft,
    )


def _series_note(match: Match, colour: Colour) -> str:
    if not match.series.games:
        return ""
    _games, black_wins, white_wins, black_cells, white_cells = match.series.including(match.game)
    wins, cells = (black_wins, black_cells) if colour is Colour.BLACK else (white_wins, white_cells)
    return ngettext("{wins} win, {cells}", "{wins} wins, {cells}", wins).format(
        wins=wins, cells=cells_text(cells)
    )


def _draw_clock(frame: Frame, rect: FRect, clock: Clock, colour: Colour) -> None:
    theme, left, is_running = (
        frame.theme,
        clock.remaining(colour, frame.now),
        clock.running is colour,
    )
    whole = math.ceil(left)
    text = f"{left:.1f}" if left < 10 else f"{whole // 60}:{whole % 60:02}"
    if left < LOW_SECONDS:
        frame.box(rect, theme.warning, radius=8)
        frame.text(text, rect, Style.HEADING, theme.panel, CENTRE)
    else:
        frame.text(text, rect, Style.HEADING, theme.ink if is_running else theme.soft, RIGHT)
    if is_running:
        frame.animate(0.1 if left < 10 else left % 1 + 0.01)
