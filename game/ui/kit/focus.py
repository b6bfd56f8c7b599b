"""Sends an input to the control that it is meant for, and moves the focus between controls."""

from game.ui.kit.frame import Control
from game.ui.kit.inputs import Input, Key, Kind, Point

_POINTED = (Kind.POINT, Kind.DRAG, Kind.CLICK, Kind.WHEEL)


def control_at(controls: list[Control], point: Point | None) -> Control | None:
    return next((c for c in reversed(controls) if point and c.rect.collidepoint(point)), None)


def settled_focus(controls: list[Control], key: str) -> str:
    """`key`, or the first control's if that one has gone."""
    keys = [control.key for control in controls if control.takes_focus]
    return key if key in keys or not keys else keys[0]


def offer(controls: list[Control], focus: str, pointer: Point | None, given: Input) -> bool:
    """Let the controls under the pointer, or the one with the focus, handle the input their way."""
    if given.kind in _POINTED:
        targets = [c for c in reversed(controls) if pointer and c.rect.collidepoint(pointer)]
    else:
        targets = [c for c in controls if c.key == focus]
    return any(control.handle and control.handle(given) for control in targets)


def pressed(controls: list[Control], focus: str, given: Input) -> Control | None:
    if given.kind is Kind.CLICK:
        return control_at(controls, given.at)
    if given.key is Key.ACCEPT or given.text == " ":
        return next((control for control in controls if control.key == focus), None)
    return None


def moved_focus(controls: list[Control], focus: str, given: Input) -> str:
    candidates = [control for control in controls if control.takes_focus]
    current = next((control for control in candidates if control.key == focus), None)
    if current is None:
        return focus
    if given.key in (Key.NEXT_CONTROL, Key.PREVIOUS_CONTROL):
        step = 1 if given.key is Key.NEXT_CONTROL else -1
        return candidates[(candidates.index(current) + step) % len(candidates)].key
    if given.kind is not Kind.MOVE:
        return focus
    here, (right, down) = current.rect, given.step
    ahead = []
    for control in candidates:
        there = control.rect
        gap_x = max(there.left - here.right, here.left - there.right)
        gap_y = max(there.top - here.bottom, here.top - there.bottom)
        along, across = (gap_x, gap_y) if right else (gap_y, gap_x)
        east, south = there.centerx - here.centerx, there.centery - here.centery
        if along > -1 and east * right + south * down > 0:
            aside = abs(south if right else east)
            ahead.append((along + 4 * max(0, across) + aside / 50, control.key))
    return min(ahead)[1] if ahead else focus
