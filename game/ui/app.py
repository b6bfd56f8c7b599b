"""One step of the window's loop: inputs go to the top screen, and the screens draw a frame."""

import gc
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from game.storage.settings import Settings
from game.ui.art.shapes import veil
from game.ui.kit import focus
from game.ui.kit.audio import Sound
from game.ui.kit.canvas import Canvas
from game.ui.kit.display import Display
from game.ui.kit.frame import Frame
from game.ui.kit.gestures import Gestures
from game.ui.kit.inputs import Devices, Input, Key, Kind, Point
from game.ui.kit.pads import Pads
from game.ui.routes import Routes
from game.ui.screens.screen import Screen
from game.ui.screens.services import Services
from game.ui.widgets.toasts import Toasts
from game.words.i18n import _, set_language

if TYPE_CHECKING:
    from game.play.remote import NetworkFactory

_NOWHERE = (-1, -1)
_FADE_SECONDS = 0.18
_CLOSING = (pygame.QUIT, pygame.WINDOWCLOSE)
_HIDING = (pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED)
_SHOWING = (pygame.WINDOWSHOWN, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWEXPOSED)


class App:
    def __init__(self, display: Display, home: Path, network: "NetworkFactory", now: float) -> None:
        self.display = display
        self.woken = threading.Event()  # set from other threads, when they have news
        self.toasts = Toasts()
        self.pads = Pads(self._notify)
        self.services = Services(home, network, now, self.woken.set, self._notify)
        self.services.on_settings = self._apply_settings
        self.routes = Routes(self.services, self._begin_fade)
        self.pointer: Point | None = _NOWHERE
        self._window = self.services.window
        self._canvas = Canvas()
        self._devices = Devices(display.to_layout)
        self.gestures = Gestures()
        self._fade: tuple[Surface, float] | None = None
        self._apply_settings()
        self.frame = self._new_frame(self.services.settings)

    def _notify(self, text: str) -> None:
        self.toasts.add(text)
        self.woken.set()

    def start_devices(self) -> None:
        """Speakers and pads are slow to open, so this waits until the first picture is up."""
        self.services.audio.start()
        self.pads.start()
        self._apply_settings()

    def _apply_settings(self) -> None:
        settings = self.services.settings
        system = [locale["language"] for locale in pygame.system.get_pref_locales()]
        set_language(settings.language, system)
        self.display.set_fullscreen(wanted=settings.fullscreen)
        self.services.audio.configure(settings, is_hidden=self._window.is_hidden)

    def close(self) -> None:
        try:
            self.routes.clear()
        finally:
            self.services.close()

    def _begin_fade(self, screen: Screen) -> None:
        is_wanted = not screen.is_overlay and not self.services.settings.reduced_motion
        if is_wanted and self._window.has_painted and not self._fade:
            self._fade = self.display.surface.copy(), self.services.now

    def step(self, events: Sequence[pygame.Event], now: float) -> None:
        """Take the events, move everything on, and lay out the frame that `paint` will show."""
        self.services.now = now
        if any(event.type in _CLOSING for event in events):  # one click may send both
            self.routes.quit()
        inputs = [given for event in events if (given := self._translate(event))]
        is_stale = False
        for raw in inputs + self.pads.repeats(now):
            if is_stale:  # the last input may have changed what this one lands on
                self._advance()
            given = self.gestures.read(raw, self.routes.top, self.frame.controls, now)
            self._dispatch(given)
            is_stale = given.kind is not Kind.POINT
        self._advance()
        self.services.audio.update(now)
        if self._window.wants_attention:
            self._window.wants_attention = False
            self.display.ask_for_attention()

    def paint(self) -> bool:
        """Show the frame; False if nothing had changed."""
        if self._window.is_hidden or not self._canvas.paint(self.display.surface):
            return False
        self.display.window.flip()
        self._window.has_painted = True
        return True

    def free_closed_screens(self) -> None:
        """They hold large images. A collection costs a frame, so it waits for a fade to end."""
        if self.routes.has_garbage and not self._fade:
            self.routes.has_garbage = False
            gc.collect()

    def _advance(self) -> None:
        self.services.poll()
        self._window.has_pad_pair = self.pads.has_pair
        self.routes.update(self.services.now)
        if self._window.is_hidden:
            self.frame.controls = []
        else:
            self._lay_out()
            top = self.routes.top
            if (settled := focus.settled_focus(self.frame.controls, top.focus)) != top.focus:
                top.focus = settled
                self._lay_out()
            for control in self.frame.controls:
                if control.key == top.focus:
                    self.display.place_input_method(control.rect)

    def _new_frame(self, settings: Settings) -> Frame:
        return Frame(self._canvas, self.display.surface.size, settings, self.services.now)

    def _lay_out(self) -> None:
        around = self.routes.surroundings()
        frame = self.frame = self._new_frame(around.settings(self.services.settings))
        self.services.audio.move_to(around.place if around.is_visited else 0)
        around.draw(frame)
        for screen in self.routes.visible():
            if screen.is_overlay:
                frame.canvas.put(veil(frame.size, frame.theme.corner), 0, 0)
                frame.controls, frame.texts, frame.messages, frame.canvas.specks = [], [], [], []
            frame.pointer = self.pointer if screen.is_on_top else _NOWHERE
            frame.focus = screen.focus if screen.is_on_top else ""
            screen.draw(frame)
        if self._fade:
            old, share = self._fade[0], (self.services.now - self._fade[1]) / _FADE_SECONDS
            if share < 1 and old.size == frame.size:
                frame.canvas.put(old, 0, 0, 0.85 * (1 - share))
                frame.animate()
            else:
                self._fade = None
        self.toasts.draw(frame)
        if self.pads.is_held:
            frame.animate()

    def _translate(self, event: pygame.Event) -> Input | None:
        self.display.notice(event)
        if event.type == pygame.DROPFILE:
            self.routes.open_file(Path(event.file))
        elif event.type in (*_HIDING, *_SHOWING, pygame.WINDOWSIZECHANGED):
            self._canvas.invalidate()
            if event.type != pygame.WINDOWSIZECHANGED:
                self._window.is_hidden = event.type in _HIDING
                self.services.audio.configure(
                    self.services.settings, is_hidden=self._window.is_hidden
                )
        return self._devices.translate(event) or self.pads.translate(event, self.services.now)

    def _dispatch(self, given: Input) -> None:
        screen, controls = self.routes.top, self.frame.controls
        self._window.last_input_at = self.services.now
        if given.kind in (Kind.POINT, Kind.DRAG, Kind.CLICK):
            self.pointer = given.at
        elif given.kind is Kind.MOVE or given.key in (Key.NEXT_CONTROL, Key.PREVIOUS_CONTROL):
            self.pointer = None
        if given.kind not in (Kind.POINT, Kind.DRAG):
            self._fade = None
        if self._takes_globally(given.key) or screen.intercept(given):
            return
        control = focus.pressed(controls, screen.focus, given)
        if control and control.takes_focus:
            screen.focus = control.key
        if focus.offer(controls, screen.focus, self.pointer, given):
            if control and given.kind is not Kind.CLICK:
                self.pointer = None  # Enter on the board brings out the keys' cursor
            return
        if control and control.press:
            self.services.audio.play(Sound.PRESS)
            control.press()
        else:
            screen.focus = focus.moved_focus(controls, screen.focus, given)
            screen.shortcut(given)

    def _takes_globally(self, key: Key | None) -> bool:
        if key is Key.QUIT:
            self.routes.quit()
        elif key is Key.HELP:
            self.routes.toggle_controls()
        elif key is Key.FULLSCREEN:
            self.services.change_settings(fullscreen=not self.services.settings.fullscreen)
        elif key is Key.MUTE:
            self.services.change_settings(muted=not self.services.settings.muted)
            self.services.notify(
                _("Sound is off.") if self.services.settings.muted else _("Sound is on.")
            )
        else:
            return False
        return True
