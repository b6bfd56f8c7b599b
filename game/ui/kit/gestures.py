"""One gesture does one thing: a click counts on release, and a double click counts once."""

import math
from typing import NamedTuple

from game.ui.kit.focus import control_at
from game.ui.kit.frame import Control
from game.ui.kit.inputs import Input, Kind, Point

DOUBLE_SECONDS = 0.4
_MOUSE_SLIP = 10  # layout units between the two halves of a double click
_FINGER_SLIP = 24


class _Target(NamedTuple):
    screen: int
    key: str = ""
    is_enabled: bool = False
    spot: object = None


class _Click(NamedTuple):
    target: _Target
    at: Point
    time: float


class Gestures:
    """Turns the pointer's presses and releases into the clicks and drags that screens see."""

    def __init__(self) -> None:
        self._held: _Target | None = None
        self._last: _Click | None = None

    def read(self, given: Input, screen: object, controls: list[Control], now: float) -> Input:
        """Whatever is to do nothing comes out as mere pointing."""
        if given.kind not in (Kind.PRESS, Kind.DRAG, Kind.RELEASE):
            return given
        control = control_at(controls, given.at)
        target = _target(id(screen), control, given.at)
        kind = Kind.POINT
        if given.kind is Kind.PRESS:
            self._held = None if self._is_echo(given, target, control, now) else target
        elif given.kind is Kind.DRAG:
            kind = Kind.DRAG if target == self._held else Kind.POINT
        else:
            if target == self._held:
                kind, self._last = Kind.CLICK, _Click(target, given.at, now)
            self._held = None
        return given._replace(kind=kind)

    def note_shown(self, step_began: float, now: float) -> None:
        """Restarts the double-click window, so that a slow frame lets no second click in."""
        if self._last and self._last.time == step_began:
            self._last = self._last._replace(time=now)

    def is_second_half(self, at: Point, now: float, *, is_touch: bool = False) -> bool:
        if not self._last or now - self._last.time >= DOUBLE_SECONDS:
            return False
        return math.dist(at, self._last.at) <= (_FINGER_SLIP if is_touch else _MOUSE_SLIP)

    def _is_echo(self, given: Input, target: _Target, control: Control | None, now: float) -> bool:
        is_step = control and control.repeats and self._last and target == self._last.target
        return not is_step and self.is_second_half(given.at, now, is_touch=given.is_touch)


def _target(screen: int, control: Control | None, at: Point) -> _Target:
    if not control:
        return _Target(screen)
    spot = control.spot_at(at) if control.spot_at else None
    return _Target(screen, control.key, bool(control.press), spot)
