"""Opens the window, and runs the loop until it is closed."""

import gc
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import pygame

from game.storage.crash import report_crash
from game.storage.files import home_folder
from game.ui.app import App
from game.ui.art.portraits import app_icon
from game.ui.kit.display import Display
from game.ui.screens.services import Services
from game.words.i18n import _

if TYPE_CHECKING:
    from game.play.remote import NetworkFactory

_TICK_SECONDS = 0.25  # clocks and time-outs are looked at this often when nothing else happens
_POLL_SECONDS = 0.008  # pygame's own `event.wait` polls every millisecond, which costs more
_DOZING_POLL_SECONDS = 0.025  # the first input after a pause waits this long at most
_DOZE_AFTER_SECONDS = 1.0
_HIDDEN_POLL_SECONDS = 0.1
_NO_SCREEN = ("offscreen", "dummy")  # SDL falls back on these when there is no display


class WindowError(Exception):
    pass


def _poll_seconds(services: Services) -> float:
    if services.window.is_hidden:
        return _HIDDEN_POLL_SECONDS
    is_dozing = services.now - services.window.last_input_at > _DOZE_AFTER_SECONDS
    return _DOZING_POLL_SECONDS if is_dozing else _POLL_SECONDS


def next_events(app: App) -> list[pygame.Event]:
    """Sleep until there is input, news from another thread, or something to move."""
    services = app.services
    wait = min(app.frame.next_due, _TICK_SECONDS)
    due_at = services.now + (2 * _TICK_SECONDS if services.window.is_hidden else wait)
    poll = _poll_seconds(services)
    soonest = services.now + _POLL_SECONDS  # a fast mouse gets no more frames than this
    time.sleep(max(0.0, soonest - time.monotonic()))
    while not (events := pygame.event.get()):
        left = due_at - time.monotonic()
        if left <= 0 or app.woken.wait(min(left, poll)):
            break
    app.woken.clear()
    return events


def run(app: App) -> None:
    app.step([], time.monotonic())
    app.paint()
    app.display.window.set_icon(app_icon(64))
    app.start_devices()
    while not app.routes.has_quit:
        app.step(next_events(app), time.monotonic())
        app.paint()
        app.gestures.note_shown(app.services.now, time.monotonic())
        app.free_closed_screens()


def set_hints() -> None:
    gc.set_threshold(20_000)  # frames make many short-lived objects, and a collection costs a frame
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    if sys.platform == "linux" and not os.environ.get("WAYLAND_DISPLAY"):
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # X11 copies faster than GL does


def _open_display() -> Display:
    set_hints()
    try:
        display = Display(is_hidden=True)
        if pygame.display.get_driver() in _NO_SCREEN and "SDL_VIDEODRIVER" not in os.environ:
            raise pygame.error(_("there is no display"))
    except pygame.error as error:
        problem = _("The window cannot open: {cause}. The text command plays without one.")
        raise WindowError(problem.format(cause=error)) from error
    return display


def launch(network: "NetworkFactory", begin: Callable[[App], None]) -> None:
    app = App(_open_display(), home_folder(), network, time.monotonic())
    signal.signal(signal.SIGTERM, lambda *_signal: app.routes.quit_now())
    try:
        app.display.show(app.services.settings.window)
        app.routes.title()
        begin(app)
        try:
            run(app)
            app.services.change_settings(window=app.display.place())
        except Exception as error:
            message = report_crash(error)
            with suppress(Exception):
                app.close()
                app.routes.crash(message)
                if pygame.display.get_driver() not in _NO_SCREEN:
                    run(app)
            raise WindowError(message) from error
    finally:
        app.close()
        pygame.quit()
    if not app.services.games.flush():
        raise WindowError(app.services.games.unsaved_text())
