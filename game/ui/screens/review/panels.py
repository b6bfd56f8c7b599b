"""The parts of the analysis board's sidebar that show what the engine thinks."""

from functools import partial

from pygame import FRect

from game.coach.explanations import margin_text, turn_name
from game.coach.findings import Candidate
from game.rules.position import leader
from game.study.study import Study
from game.study.undo import State, UndoStack
from game.ui.kit.frame import RIGHT, Control, Frame, Style
from game.ui.kit.layout import Space, inset, pad, take_bottom, take_left, take_right, take_top
from game.ui.widgets.buttons import Button, progress_bar, spinner
from game.ui.widgets.graph import draw_graph
from game.words.i18n import _
from game.words.phrases import actions_text, colour_name

COURSE_HEIGHT = 122
CANDIDATES_HEIGHT = 138
_ROW_HEIGHT = 25


def draw_course(frame: Frame, rect: FRect, study: Study) -> None:
    """The graph, under how the position on the board stands."""
    theme, lines = frame.theme, study.lines
    frame.panel(rect)
    plot = inset(rect, Space.MEDIUM, Space.SMALL)
    heading = take_top(plot, 22, Space.TIGHT)
    if reading := study.reading:
        frame.text(_lead_text(reading.lead), heading, Style.SMALL, theme.ink)
    bar = take_bottom(plot, 3, Space.HAIR)
    if (progress := study.analyst.progress) is not None:
        progress_bar(frame, bar, progress)
    draw_graph(frame, plot, study.graph, len(lines.turns), lines.turns_shown, lines.go_to_turn)


def undo_choices(edits: UndoStack[State]) -> list[Button]:
    return [
        Button("undo", _("Undo"), edits.undo if edits.can_undo else None, repeats=True),
        Button("redo", _("Redo"), edits.redo if edits.can_redo else None, repeats=True),
    ]


def _lead_text(black_lead: float) -> str:
    ahead = leader(round(black_lead, 1))
    if ahead is None:
        return _("With best play it is even")
    return _("With best play: {colour} {margin} cells").format(
        colour=colour_name(ahead), margin=margin_text(abs(black_lead))
    )


def draw_candidates(frame: Frame, rect: FRect, study: Study) -> Candidate | None:
    """Returns the one that is pointed at."""
    theme, analysis, pointed = frame.theme, study.analysis, None
    frame.panel(rect)
    rect = inset(rect, Space.SMALL, Space.TIGHT)
    heading = inset(take_top(rect, 24, Space.HAIR), Space.TIGHT, 0)
    if study.analyst.is_looking:
        spinner(frame, take_right(heading, 36).center)
    mover = colour_name(study.lines.cursor.position.mover)
    frame.text(_("Best for {colour}").format(colour=mover), heading, Style.SMALL, theme.soft)
    for index, turn in enumerate(analysis.turns if analysis else ()):
        key, row = f"candidate-{index}", take_top(rect, _ROW_HEIGHT, 0)
        frame.controls.append(Control(key, row.copy(), partial(study.play_turn, turn.actions)))
        if frame.is_hovered(row) or frame.shows_focus(key):
            frame.box(row, theme.raised, theme.guide, radius=7)
            pointed = turn
        pad(row, Space.TIGHT, 0)
        colour = theme.ink if index else theme.guide
        frame.text(
            margin_text(turn.lead), take_left(row, 46, Space.SMALL), Style.SMALL, colour, RIGHT
        )
        frame.text(turn_name(turn.actions), take_left(row, 96, Space.TIGHT), Style.SMALL, colour)
        answer = turn.line[len(turn.actions) :][:3]
        frame.text(actions_text(answer), row, Style.SMALL, theme.soft, may_cut=True)
    return pointed
