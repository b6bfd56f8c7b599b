"""The headline of a game: two scores at the ends of a tug-of-war bar."""

from pygame import FRect

from game.present.scoreline import Scoreline
from game.rules import Colour
from game.ui.art.pieces import cap
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Point
from game.ui.kit.layout import Space, inset, take_bottom, take_left, take_right, take_top
from game.ui.widgets.buttons import Button, card
from game.words.phrases import number_text

HEIGHT = 142.0
BARE_HEIGHT = 86.0  # with only the caption and the numbers
_GLIDE_SECONDS = 0.5
_BAR_HEIGHT = 22
_LEAST_SHARE = 0.08  # so that both colours always show


class Scoreboard:
    """Draws a scoreline, and glides its bar from the last one."""

    def __init__(self) -> None:
        self.places: dict[Colour, Point] = {}  # of each score, as last drawn
        self._from = self._to = 0.5
        self._since = 0.0

    def skip(self) -> None:
        self._from = self._to

    def draw(self, frame: Frame, rect: FRect, scoreline: Scoreline, link: Button | None) -> None:
        """`link` stands where there is no footnote. The whole panel presses it."""
        theme = frame.theme
        link = None if scoreline.footnote else link
        if link:
            card(frame, rect, link.key, link.press)
        else:
            frame.panel(rect)
        rect = inset(rect, Space.MEDIUM, Space.SMALL)
        frame.text(scoreline.caption, take_top(rect, 22, 0), Style.SMALL, theme.soft, CENTRE)
        if rect.h > BARE_HEIGHT - 2 * Space.SMALL:
            _draw_verdict(frame, rect, scoreline, link)
        width = 76 if scoreline.black % 1 or scoreline.white % 1 else 56
        for colour, score, place in (
            (Colour.BLACK, scoreline.black, take_left(rect, width, Space.SMALL)),
            (Colour.WHITE, scoreline.white, take_right(rect, width, Space.SMALL)),
        ):
            frame.text(number_text(score), place, Style.NUMBER, theme.palette(colour).ink, CENTRE)
            self.places[colour] = place.center
        bar = rect.inflate(0, _BAR_HEIGHT - rect.h)
        _draw_bar(frame, bar, self._glide(frame, scoreline.black_share), scoreline.unsettled_share)

    def _glide(self, frame: Frame, share: float) -> float:
        if share != self._to:
            self._from = self._share_at(frame.now)
            self._to = share
            self._since = frame.now
        if frame.is_calm:
            self.skip()
        shown = self._share_at(frame.now)
        if shown != share:
            frame.animate()
        return shown

    def _share_at(self, now: float) -> float:
        left = max(0.0, 1 - (now - self._since) / _GLIDE_SECONDS)
        return self._to + (self._from - self._to) * left**3


def _draw_verdict(frame: Frame, rect: FRect, scoreline: Scoreline, link: Button | None) -> None:
    """Takes its room from the bottom of `rect`."""
    theme = frame.theme
    foot, tint = (str(link.label), theme.accent) if link else (scoreline.footnote, theme.soft)
    frame.text(foot, take_bottom(rect, 22, Space.HAIR), Style.SMALL, tint, CENTRE)
    ink = theme.palette(scoreline.favourite).ink if scoreline.favourite else theme.ink
    verdict = take_bottom(rect, 32, 0)
    frame.text(scoreline.verdict, verdict, Style.BUTTON, ink, CENTRE, may_cut=True)


def _draw_bar(frame: Frame, bar: FRect, black_share: float, blank_share: float) -> None:
    theme = frame.theme
    share = max(_LEAST_SHARE, min(1 - _LEAST_SHARE, black_share))
    knot = bar.x + round(bar.w * share)
    frame.box(bar, theme.white.cap, theme.white.ink, bar.h / 2)
    frame.box(FRect(bar.x, bar.y, knot - bar.x, bar.h), theme.black.ground, theme.black.ink, 4)
    if blank_share:
        blank = FRect(0, 0, bar.w * blank_share, bar.h).move_to(center=(knot, bar.centery))
        frame.box(blank.clamp(bar), theme.cell, theme.line, 4)
    for colour, x in ((Colour.BLACK, bar.left + 4), (Colour.WHITE, bar.right - 4)):
        frame.image(cap(frame.pixels(13), theme, colour), (x, bar.centery))
    if blank_share:
        return
    for y in (bar.top - 8, bar.bottom + 2):  # the halfway line
        frame.box(FRect(bar.centerx - 1, y, 2, 6), theme.soft, radius=1)
    frame.box(FRect(knot - 3, bar.y - 3, 6, bar.h + 6), theme.ink, theme.panel, 3)
