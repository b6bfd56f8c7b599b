"""The running program: its services, its stack of screens, and one step of its loop."""

import gc
import threading
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import pygame
from pygame import Surface

from game.ai.process.worker import Worker
from game.play.remote import Network, NetworkFactory
from game.storage.document import Document
from game.storage.games import GameStore
from game.storage.progress import Progress
from game.storage.settings import SETTINGS_FILE, Settings
from game.ui.art.backdrop import backdrop
from game.ui.art.shapes import veil
from game.ui.kit import focus
from game.ui.kit.audio import Audio, Sound
from game.ui.kit.canvas import Canvas
from game.ui.kit.display import Display
from game.ui.kit.frame import Frame
from game.ui.kit.inputs import Devices, Input, Key, Kind, Point
from game.ui.kit.pads import Pads
from game.ui.routes import Routes
from game.ui.screens.screen import Screen
from game.ui.widgets.toasts import Toasts
from game.words.i18n import _, set_language

_FADE_SECONDS = 0.18
_HIDING = (pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED)
_SHOWING = (pygame.WINDOWSHOWN, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWEXPOSED)


class App:
    def __init__(self, display: Display, home: Path, network: NetworkFactory, now: float) -> None:
        self.display, self.home, self._make_network, self.now = display, home, network, now
        self.woken = threading.Event()  # set from other threads, when they have news
        self.toasts, self.audio, self.pads = Toasts(), Audio(), Pads(self.notify)
        self._settings = Document(home / SETTINGS_FILE, Settings(), self.notify)
        self.progress = Document(home / "progress.json", Progress(), self.notify)
        self.games, self.worker = GameStore(home, self.notify), Worker(self.woken.set, self.notify)
        self.routes = Routes(self)
        self.screens: list[Screen] = []
        self.is_running, self.is_hidden = True, False
        self.pointer: Point | None = (-1, -1)
        self.last_input_at = now
        self._canvas, self._devices = Canvas(), Devices(display.to_layout)
        self._fade: tuple[Surface, float] | None = None
        self.has_painted = False
        self._apply_settings()
        self.frame = self._new_frame()

    @property
    def settings(self) -> Settings:
        return self._settings.value

    @cached_property
    def network(self) -> Network:
        return self._make_network(self.home, self.games, self.woken.set, self.notify)

    def notify(self, text: str) -> None:
        """Show a notice. Any thread may call it."""
        self.toasts.add(text)
        self.woken.set()

    def change_settings(self, **changes: Any) -> None:
        self._settings.update(**changes)
        self._apply_settings()

    def start_devices(self) -> None:
        """Speakers and pads are slow to open, so this waits until the first picture is up."""
        self.audio.start()
        self.pads.start()
        self._apply_settings()

    def _apply_settings(self) -> None:
        system = [locale["language"] for locale in pygame.system.get_pref_locales()]
        set_language(self.settings.language, system)
        self.display.set_fullscreen(wanted=self.settings.fullscreen)
        self.audio.configure(self.settings, is_hidden=self.is_hidden)

    # The stack of screens

    def push(self, screen: Screen) -> None:
        self._begin_fade(screen)
        self.screens.append(screen)

    def remove(self, screen: Screen) -> None:
        """Close a screen, and whatever is above it."""
        if screen in self.screens:
            if not screen.is_overlay:
                gc.collect()  # screens closed earlier sit in cycles; a pause here hides in the fade
            self._begin_fade(screen)
            self._unwind(self.screens.index(screen))
            if self.screens:
                self.screens[-1].resume()

    def return_to_title(self) -> None:
        if len(self.screens) > 1:
            self.remove(self.screens[1])

    def show(self, screen: Screen) -> None:
        """Put a screen straight above the title."""
        self.return_to_title()
        self.push(screen)

    def quit(self) -> None:
        self.is_running = False

    def close(self) -> None:
        try:
            self._unwind(0)
        finally:
            self.games.flush()
            self.worker.close()

    def _unwind(self, keep: int) -> None:
        while len(self.screens) > keep:
            self.screens.pop().leave()

    def _begin_fade(self, screen: Screen) -> None:
        if self.has_painted and not (
            screen.is_overlay or self.settings.reduced_motion or self._fade
        ):
            self._fade = self.display.surface.copy(), self.now

    # One step

    def step(self, events: Iterable[pygame.Event], now: float) -> None:
        """Take the events, move everything on, and lay out the frame that `paint` will show."""
        self.now = now
        inputs = [given for event in events if (given := self._translate(event))]
        is_stale = False
        for given in inputs + self.pads.repeats(now):
            if is_stale:  # the last input may have changed what this one lands on
                self._advance()
            self._dispatch(given)
            is_stale = given.kind is not Kind.POINT
        self._advance()

    def paint(self) -> bool:
        """Show the frame; False if nothing had changed."""
        if self.is_hidden or not self._canvas.paint(self.display.surface):
            return False
        self.display.window.flip()
        self.has_painted = True
        return True

    def _advance(self) -> None:
        self.worker.poll(self.now)
        for screen in list(self.screens):
            if screen in self.screens:
                screen.update(self.now)
        if not self.is_hidden:
            self._lay_out()
            top = self.screens[-1]
            if (settled := focus.settled_focus(self.frame.controls, top.focus)) != top.focus:
                top.focus = settled
                self._lay_out()

    def _new_frame(self) -> Frame:
        return Frame(self._canvas, self.display.surface.size, self.settings, self.now)

    def _lay_out(self) -> None:
        frame = self.frame = self._new_frame()
        frame.canvas.put(backdrop(frame.size, frame.theme), 0, 0)
        base = max(i for i, screen in enumerate(self.screens) if not screen.is_overlay)
        for screen in (self.screens[base], *self.screens[base + 1 :][-1:]):
            if screen.is_overlay:
                frame.canvas.put(veil(frame.size, frame.theme.corner), 0, 0)
                frame.controls, frame.texts, frame.canvas.specks = [], [], []
            is_top = screen is self.screens[-1]
            frame.pointer, frame.focus = (self.pointer, screen.focus) if is_top else ((-1, -1), "")
            screen.draw(frame)
        if self._fade:
            old, share = self._fade[0], (self.now - self._fade[1]) / _FADE_SECONDS
            if share < 1 and old.size == frame.size:
                frame.canvas.put(old, 0, 0, 0.85 * (1 - share))
                frame.animate()
            else:
                self._fade = None
        self.toasts.draw(frame)
        if self.pads.is_held:
            frame.animate()

    def _translate(self, event: pygame.Event) -> Input | None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.DROPFILE:
            self.routes.open_file(Path(event.file))
        elif event.type in (*_HIDING, *_SHOWING, pygame.WINDOWSIZECHANGED):
            self._canvas.invalidate()
            if event.type != pygame.WINDOWSIZECHANGED:
                self.is_hidden = event.type in _HIDING
                self.audio.configure(self.settings, is_hidden=self.is_hidden)
        return self._devices.translate(event) or self.pads.translate(event, self.now)

    def _dispatch(self, given: Input) -> None:
        screen, controls = self.screens[-1], self.frame.controls
        self.last_input_at = self.now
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
            return
        if control and control.press:
            self.audio.play(Sound.PRESS)
            control.press()
        else:
            screen.focus = focus.moved_focus(controls, screen.focus, given)
            screen.shortcut(given)

    def _takes_globally(self, key: Key | None) -> bool:
        if key is Key.QUIT:
            self.quit()
        elif key is Key.HELP:
            self.routes.toggle_controls()
        elif key is Key.FULLSCREEN:
            self.change_settings(fullscreen=not self.settings.fullscreen)
        elif key is Key.MUTE:
            self.change_settings(muted=not self.settings.muted)
            self.notify(_("Sound is off.") if self.settings.muted else _("Sound is on."))
        else:
            return False
        return True
