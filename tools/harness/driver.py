"""Plays the window from code, with real events and no display. Tests and tools share it."""

import os
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pygame

from game.ai.brain import Brain
from game.ai.budget import Budget, always
from game.ai.process.jobs import Job
from game.ai.process.tickets import Answer, Ticket
from game.ai.process.worker import Worker
from game.play.remote import NetworkFactory
from game.record.players import Players, new_record, with_tags
from game.rules import Game, parse_action
from game.rules.clock import TimeControl
from game.ui.app import App
from game.ui.kit.display import Display
from game.ui.kit.gestures import DOUBLE_SECONDS
from game.ui.kit.inputs import Point
from net.factory import network_factory


class InstantWorker(Worker):
    """Runs each job in this process, at the next poll, with hardly any time to think."""

    def __init__(self, seconds: float = 0.05) -> None:
        super().__init__(lambda: None, print)
        self._brain = Brain()
        self.seconds = seconds
        self._queue: list[Ticket[Any]] = []

    def start(self) -> None:
        """There is no process."""

    def submit(self, job: Job[Answer]) -> Ticket[Answer]:
        def cancel() -> None:
            self._queue = [other for other in self._queue if other is not ticket]

        self._queue.append(ticket := Ticket(job, cancel))
        return ticket

    def poll(self, now: float) -> None:
        while self._queue:
            ticket = self._queue.pop()
            ticket.answers += ticket.job.run(
                self._brain, Budget(seconds=self.seconds).timer(always)
            )
            ticket.is_done = True


class Driver:
    def __init__(
        self,
        home: Path,
        size: tuple[int, int] = (1280, 800),
        network: NetworkFactory | None = None,
        *,
        headless: bool = True,
    ) -> None:
        os.environ["MYCELIUM_ROUTER"] = "off"  # nothing driven may ask the real gateway
        if headless:
            os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        self.skipped = 0.0  # seconds that the driver has jumped ahead
        self.paints = True
        display = Display()
        display.window.size = size
        self.app = App(
            display, home, network or network_factory("127.0.0.1", 0, discovery=False), self.now
        )
        self.app.routes.title()
        self.send()

    @property
    def now(self) -> float:
        return time.monotonic() + self.skipped

    @property
    def screen(self) -> Any:
        return self.app.routes.screens[-1]

    @property
    def text(self) -> str:
        """Everything that the screen and the notices say."""
        return "\n".join([*(text for text, _rect in self.app.frame.texts), *self.app.toasts.shown])

    def close(self) -> None:
        self.app.close()
        self.app.display.window.destroy()
        pygame.event.clear()

    def send(self, *events: pygame.Event) -> None:
        for event in events:
            pygame.event.post(event)
        self.app.step(pygame.event.get(), self.now)
        if self.paints:
            self.app.paint()

    def skip(self, seconds: float) -> None:
        self.skipped += seconds
        self.send()

    def until(self, condition: Callable[[], object], seconds: float = 30) -> None:
        deadline = time.monotonic() + seconds
        self.send()
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"gave up waiting on {type(self.screen).__name__}:\n{self.text}")
            self.app.woken.wait(0.01)
            self.app.woken.clear()
            self.send()

    def start_local(
        self,
        game: Game,
        players: Players,
        control: TimeControl | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        self.app.routes.start_local(with_tags(new_record(game, players, control), tags or {}))

    def resize(self, size: tuple[int, int]) -> None:
        self.app.display.window.size = size
        self.send()

    def key(self, code: int, mod: int = 0) -> None:
        self.send(*key_events(code, mod))

    def type(self, *lines: str) -> None:
        """Each is followed by Enter. They all arrive within one frame."""
        self.send(*(event for line in lines for event in line_events(line)))

    def pad(self, button: int, instance: int = 0) -> None:
        kinds = pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP
        self.send(*(pygame.Event(kind, button=button, instance_id=instance) for kind in kinds))

    def to_window(self, at: Point) -> Point:
        zoom = self.app.frame.scale * self.app.display.window.size[0] / self.app.frame.size[0]
        return round(at[0] * zoom), round(at[1] * zoom)

    def point(self, at: Point) -> None:
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=self.to_window(at), buttons=(0, 0, 0)))

    def click(self, at: Point, *, touch: bool = False) -> None:
        self.send(*click_events(self.to_window(at), touch=touch))

    def press(self, *keys: str) -> None:
        """Click the controls with these keys, one after another, and never as a double click."""
        for key in keys:
            at = {control.key: control for control in self.app.frame.controls}[key].rect.center
            if self.app.gestures.is_second_half(at, self.now):
                self.skipped += DOUBLE_SECONDS
            self.click(at)

    def cell(self, name: str) -> Point:
        pane = self.screen.pane
        centre: Point = pane.centre_of(parse_action(name, pane.view.position.side))
        return centre


def click_events(pos: Point, *, touch: bool = False) -> list[pygame.Event]:
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    return [pygame.Event(kind, pos=pos, button=1, touch=touch) for kind in kinds]


def key_events(code: int, mod: int = 0) -> list[pygame.Event]:
    return [pygame.Event(kind, key=code, mod=mod) for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def line_events(line: str) -> list[pygame.Event]:
    return [pygame.Event(pygame.TEXTINPUT, text=line), *key_events(pygame.K_RETURN)]
