"""Gamepads. Only controller events count, since a pad also sends each press as a joystick's."""

from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from game.ui.kit.inputs import Input, Key, Kind
from game.words.i18n import _

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: Key.ACCEPT,
    pygame.CONTROLLER_BUTTON_B: Key.BACK,
    pygame.CONTROLLER_BUTTON_X: Key.NEXT_CONTROL,
    pygame.CONTROLLER_BUTTON_Y: Key.HINT,
    pygame.CONTROLLER_BUTTON_START: Key.MENU,
    pygame.CONTROLLER_BUTTON_BACK: Key.HELP,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Key.PAGE_UP,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Key.PAGE_DOWN,
}
_CROSS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: (-1, 0),
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: (1, 0),
    pygame.CONTROLLER_BUTTON_DPAD_UP: (0, -1),
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: (0, 1),
}
_AXES = {pygame.CONTROLLER_AXIS_LEFTX: (1, 0), pygame.CONTROLLER_AXIS_LEFTY: (0, 1)}
_PUSHED, _RELEASED = 18000, 10000  # of 32767; the gap keeps a trembling stick from stuttering
_FIRST_REPEAT, _REPEAT = 0.35, 0.11


class Pads:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._slots: dict[int, int] = {}  # a pad keeps its number when another is unplugged
        self._opened: dict[int, controller.Controller] = {}
        self._held: dict[tuple[int, tuple[int, int]], float] = {}  # when each direction repeats

    @property
    def has_pair(self) -> bool:
        return {0, 1} <= set(self._slots.values())

    @property
    def is_held(self) -> bool:
        return bool(self._held)

    def start(self) -> None:
        with suppress(pygame.error):
            pygame.joystick.init()
            controller.init()
            for index in range(controller.get_count()):
                self._open(index)

    def translate(self, event: pygame.Event, now: float) -> Input | None:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._open(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._opened.pop(event.instance_id, None)
            if (slot := self._slots.pop(event.instance_id, None)) is not None:
                self._held = {held: at for held, at in self._held.items() if held[0] != slot}
                self._notify(_("Pad {number} was unplugged.").format(number=slot + 1))
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            slot = self._slot(event.instance_id)
            if event.button in _CROSS:
                return self._push(slot, _CROSS[event.button], now)
            if event.button in _BUTTONS:
                return Input(Kind.KEY, _BUTTONS[event.button], pad=slot)
        elif event.type == pygame.CONTROLLERBUTTONUP and event.button in _CROSS:
            self._held.pop((self._slot(event.instance_id), _CROSS[event.button]), None)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _AXES:
            return self._tilt(self._slot(event.instance_id), _AXES[event.axis], event.value, now)
        return None

    def repeats(self, now: float) -> list[Input]:
        due = [held for held, at in self._held.items() if now >= at]
        self._held.update(dict.fromkeys(due, now + _REPEAT))
        return [Input(Kind.MOVE, step=step, pad=slot) for slot, step in due]

    def _open(self, index: int) -> None:
        with suppress(pygame.error, IndexError):
            pad = controller.Controller(index)
            instance = pad.as_joystick().get_instance_id()
            if instance not in self._opened:
                self._opened[instance] = pad
                self._notify(_("Pad {number} is ready.").format(number=self._slot(instance) + 1))

    def _slot(self, instance: int) -> int:
        free = min(set(range(len(self._slots) + 1)) - set(self._slots.values()))
        return self._slots.setdefault(instance, free)

    def _push(self, slot: int, step: tuple[int, int], now: float) -> Input:
        self._held[slot, step] = now + _FIRST_REPEAT
        return Input(Kind.MOVE, step=step, pad=slot)

    def _tilt(self, slot: int, axis: tuple[int, int], value: int, now: float) -> Input | None:
        pushed = None
        for way in (-1, 1):
            step = (way * axis[0], way * axis[1])
            if way * value < _RELEASED:
                self._held.pop((slot, step), None)
            elif way * value > _PUSHED and (slot, step) not in self._held:
                pushed = self._push(slot, step, now)
        return pushed
