"""The course of a game: Black's win chance as a filled curve, and the margin as a line."""

from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import FRect, Surface

from game.ai.verdicts import Grade
from game.study.study import Study
from game.ui.art.strokes import smooth, stroke
from game.ui.art.theme import Theme
from game.ui.kit.frame import RIGHT, Control, Frame, Style
from game.ui.kit.inputs import Input, Kind
from game.ui.kit.layout import columns, take_top
from game.ui.widgets.moves import grade_colour
from game.words.i18n import _

Points = tuple[tuple[int, float, float], ...]


@lru_cache(maxsize=2)
def _curves(size: tuple[int, int], points: Points, turns: int, theme: Theme) -> Surface:
    def draw(image: Surface) -> None:
        width, height = image.size
        reach = 1.1 * max(5.0, *(abs(lead) for _turn, _win, lead in points))
        wins = [(width * turn / turns, height * (1 - win)) for turn, win, _lead in points]
        leads = [
            (width * turn / turns, height * (1 - lead / reach) / 2) for turn, _win, lead in points
        ]
        for edge, army in ((0, theme.white), (height, theme.black)):
            pygame.draw.polygon(
                image, army.ground, [(wins[0][0], edge), *wins, (wins[-1][0], edge)]
            )
        pygame.draw.line(image, theme.panel, (0, height / 2), (width, height / 2), 2)
        stroke(image, theme.ink, wins, height / 60)
        stroke(image, theme.accent, leads, height / 70)

    return smooth(size, theme.panel, draw)


def draw_graph(frame: Frame, rect: FRect, study: Study, choose: Callable[[int], object]) -> None:
    theme, turns, points = frame.theme, max(1, len(study.turns)), tuple(study.graph())
    frame.panel(rect)
    plot = rect.inflate(-24, -18)
    left, right = columns(take_top(plot, 22, 4), 2, 0)
    now = next((point for point in points if point[0] == study.turns_shown), None)
    if now:
        frame.text(_("Black wins {chance}").format(chance=f"{now[1]:.0%}"), left, Style.SMALL)
        frame.text(
            _("Margin {cells}").format(cells=f"{round(now[2]):+}"),
            right,
            Style.SMALL,
            theme.accent,
            RIGHT,
        )
    if len(points) > 1:
        frame.image(
            _curves((frame.pixels(plot.w), frame.pixels(plot.h)), points, turns, theme), plot.center
        )
    frame.box(
        FRect(plot.x + plot.w * study.turns_shown / turns - 1, plot.y, 2, plot.h),
        theme.ink,
        radius=1,
    )
    for turn, win, _lead in points:
        if turn in study.reviews and (grade := study.reviews[turn].grade) in (
            Grade.MISTAKE,
            Grade.BLUNDER,
        ):
            dot = FRect(0, 0, 11, 11).move_to(
                center=(plot.x + plot.w * turn / turns, plot.bottom - plot.h * win)
            )
            frame.box(dot, grade_colour(theme, grade), theme.panel, 5.5)

    def handle(given: Input) -> bool:
        if given.kind in (Kind.CLICK, Kind.DRAG):
            choose(round(turns * (given.at[0] - plot.x) / plot.w))
        return given.kind in (Kind.CLICK, Kind.DRAG)

    frame.controls.append(Control("graph", rect, handle=handle, takes_focus=False))
