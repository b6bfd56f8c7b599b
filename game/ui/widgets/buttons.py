"""Buttons, and the controls that choose a value."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from pygame import FRect, Surface

from game.present.tone import Tone
from game.ui.art.shapes import Icon
from game.ui.art.theme import mix
from game.ui.kit.frame import CENTRE, Control, Frame, Style
from game.ui.kit.inputs import Input, Kind
from game.ui.kit.layout import Space, columns, inset, take_left, take_right
from game.words.i18n import _

Value = TypeVar("Value")
HEIGHT = 44.0
_DISABLED = 0.4
_ARROWS = (Icon.LEFT, Icon.RIGHT, Icon.UP, Icon.DOWN)


class Button(NamedTuple):
    """A button to be. With no `press` it is disabled."""

    key: str
    label: str | Icon
    press: Callable[[], object] | None
    tone: Tone = Tone.PLAIN
    repeats: bool = False  # quick clicks all count, as they do on any arrow


def focus_ring(frame: Frame, key: str, rect: FRect, radius: float) -> None:
    if frame.shows_focus(key):
        frame.box(rect.inflate(8, 8), None, frame.theme.ink, radius + 4, 2.5)


def button(frame: Frame, rect: FRect, choice: Button, style: Style = Style.BUTTON) -> None:
    theme, (key, label, press, tone, repeats) = frame.theme, choice
    fill, line, ink = {
        Tone.PLAIN: (theme.raised, theme.line, theme.ink),
        Tone.PRIMARY: (theme.accent, theme.accent, theme.on_accent),
        Tone.DANGER: (theme.raised, theme.warning, theme.warning),
        Tone.ON: (theme.raised, theme.accent, theme.accent),
    }[tone if press else Tone.PLAIN]
    if press and frame.is_hovered(rect):
        fill, line = mix(fill, theme.ink, 0.12), line if tone is Tone.DANGER else theme.accent
    opacity = 1 if press else _DISABLED
    if not press:
        fill, line = (mix(theme.panel, each, _DISABLED) for each in (fill, line))
    frame.box(rect, fill, line, rect.h / 2)
    if isinstance(label, Icon):
        frame.icon(label, rect.center, ink, opacity=opacity)
    else:
        frame.text(label, inset(rect, Space.SMALL, Space.HAIR), style, ink, CENTRE, opacity=opacity)
    focus_ring(frame, key, rect, rect.h / 2)
    # A disabled button keeps its place in the order, so the focus never jumps from under a player.
    name = label if isinstance(label, str) else key
    frame.controls.append(
        Control(key, rect, press, label=name, repeats=repeats or label in _ARROWS)
    )


def picture_button(frame: Frame, rect: FRect, choice: Button, picture: Surface) -> None:
    """The button's label is only its name for a reader, and is not drawn."""
    button(frame, rect, choice._replace(label=""))
    frame.controls[-1] = replace(frame.controls[-1], label=str(choice.label))
    frame.image(picture, rect.center)


def button_row(
    frame: Frame, rect: FRect, choices: Sequence[Button], style: Style = Style.BUTTON
) -> None:
    for place, choice in zip(columns(rect, len(choices), Space.SMALL), choices, strict=True):
        button(frame, place, choice, style)


def card(frame: Frame, rect: FRect, key: str, press: Callable[[], object] | None) -> None:
    """A panel that can be pressed. The caller draws what is on it."""
    theme, is_lit = frame.theme, press and frame.is_hovered(rect)
    frame.box(rect, theme.raised if is_lit else theme.panel, theme.accent if is_lit else theme.line)
    focus_ring(frame, key, rect, 16)
    frame.controls.append(Control(key, rect, press))


def _labelled(frame: Frame, rect: FRect, label: str, share: float) -> FRect:
    rect = rect.copy()
    if label:
        frame.text(label, take_left(rect, rect.w * share), Style.BODY, frame.theme.soft)
    return rect


def chooser(
    frame: Frame,
    rect: FRect,
    key: str,
    label: str,
    options: Sequence[tuple[Value, str]],
    value: Value,
    change: Callable[[Value], object],
    share: float = 0.4,
) -> None:
    """One of several values, stepped through with its arrows, or with left and right."""
    rect, theme = _labelled(frame, rect, label, share), frame.theme
    index = next((i for i, option in enumerate(options) if option[0] == value), 0)

    def step(by: int) -> None:
        change(options[(index + by) % len(options)][0])

    def handle(given: Input) -> bool:
        if given.step[0]:
            step(given.step[0])
        return bool(given.step[0])

    frame.box(
        rect, theme.raised, theme.accent if frame.is_hovered(rect) else theme.line, rect.h / 2
    )
    focus_ring(frame, key, rect, rect.h / 2)
    frame.controls.append(Control(key, rect.copy(), lambda: step(1), handle, repeats=True))
    back, forth = take_left(rect, rect.h, -6), take_right(rect, rect.h, -6)
    frame.controls.append(
        Control(f"{key}-", back, lambda: step(-1), takes_focus=False, repeats=True)
    )
    frame.icon(Icon.LEFT, back.center, theme.accent, 20)
    frame.icon(Icon.RIGHT, forth.center, theme.accent, 20)
    frame.text(options[index][1], rect, Style.BODY, align=CENTRE)


def switch(
    frame: Frame,
    rect: FRect,
    key: str,
    label: str,
    change: Callable[[bool], object],
    *,
    is_on: bool,
) -> None:
    theme, rest = frame.theme, rect.copy()
    track = take_right(rest, 62).inflate(0, 32 - rect.h)
    state = take_right(rest, 52, 0)
    frame.text(label, rest, Style.BODY, theme.ink if frame.is_hovered(rect) else theme.soft)
    frame.text(_("On") if is_on else _("Off"), state, Style.SMALL, theme.soft, (1, 0.5))
    frame.box(track, theme.accent if is_on else theme.raised, theme.accent if is_on else theme.line)
    knob = FRect(track.right - 28 if is_on else track.x + 4, track.y + 4, 24, 24)
    frame.box(knob, theme.on_accent if is_on else theme.soft)
    focus_ring(frame, key, track, 16)
    frame.controls.append(Control(key, rect, lambda: change(not is_on), label=label))


def slider(
    frame: Frame,
    rect: FRect,
    key: str,
    label: str,
    value: int,
    top: int,
    change: Callable[[int], object],
) -> None:
    rect, theme = _labelled(frame, rect, label, 0.4), frame.theme
    track = rect.inflate(-24, 6 - rect.h)

    def handle(given: Input) -> bool:
        if given.kind in (Kind.CLICK, Kind.DRAG):
            wanted = round(top * (given.at[0] - track.x) / track.w)
        elif given.step[0]:
            wanted = value + given.step[0]
        else:
            return False
        if (wanted := max(0, min(top, wanted))) != value:
            change(wanted)
        return True

    progress_bar(frame, track, value / max(1, top))
    knob = FRect(0, 0, 22, 22).move_to(
        center=(track.x + track.w * value / max(1, top), track.centery)
    )
    frame.box(knob, theme.accent, theme.panel, 11, 2)
    focus_ring(frame, key, knob, 11)
    frame.controls.append(Control(key, rect, handle=handle))


def progress_bar(frame: Frame, rect: FRect, share: float) -> None:
    frame.box(rect, frame.theme.line, radius=rect.h / 2)
    if share > 0:
        frame.box(
            FRect(rect.topleft, (rect.w * share, rect.h)), frame.theme.accent, radius=rect.h / 2
        )


def spinner(frame: Frame, centre: tuple[float, float]) -> None:
    """Three dots that take turns to glow."""
    lit = -1 if frame.is_calm else int(frame.now * 4) % 3
    for index in range(3):
        dot = FRect(0, 0, 8, 8).move_to(center=(centre[0] + 13 * (index - 1), centre[1]))
        frame.box(dot, frame.theme.accent, radius=4, opacity=1 if index == lit else 0.4)
    frame.animate(0.25)
