"""The asyncio task that serves the playrooms. It gives way to the matches after each guest.

Their code is loaded, on a thread, only when somebody first wants one.
"""

import asyncio
import importlib
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from game.ai.process.worker import Worker
from net.protocol.messages import Message, ToPlayroom
from net.relay.attendance import Peer
from net.relay.limits import Limits
from net.relay.presenter import Presenter
from net.relay.referee import Venue

if TYPE_CHECKING:
    from net.relay.playrooms import Playrooms

log = logging.getLogger(__name__)

_MOST_EARLY = 10_000  # messages, while the code loads


class PlayroomTask:
    def __init__(
        self,
        venue: Venue,
        presenter: Presenter,
        limits: Limits,
        send: Callable[[Peer, Message], None],
    ) -> None:
        self._venue = venue
        self._presenter = presenter
        self._limits = limits
        self._send = send
        self._playrooms: Playrooms | None = None
        self._early: deque[tuple[Peer, ToPlayroom]] = deque(maxlen=_MOST_EARLY)
        self._has_work = asyncio.Event()

    def receive(self, peer: Peer, message: ToPlayroom) -> None:
        if not self._playrooms:
            self._early.append((peer, message))
        elif refusal := self._playrooms.receive(peer, message):
            self._send(peer, refusal)
        self._has_work.set()

    def nudge(self, peer: Peer) -> None:
        if self._playrooms:
            self._playrooms.nudge(peer)
            self._has_work.set()

    def forget(self, peer: Peer) -> None:
        if self._playrooms:
            self._playrooms.forget(peer)

    def tick(self) -> None:
        if self._playrooms or self._venue.show:
            self._has_work.set()

    async def run(self, now: Callable[[], float]) -> None:
        await self._has_work.wait()
        self._playrooms = playrooms = await self._load()
        for early in self._early:
            self.receive(*early)
        self._early.clear()
        try:
            while True:
                await self._has_work.wait()
                self._has_work.clear()
                await self._serve_all(playrooms, now)
        finally:
            playrooms.engine.close()

    async def _serve_all(self, playrooms: "Playrooms", now: Callable[[], float]) -> None:
        try:
            while peer := playrooms.next_peer(now()):
                if news := playrooms.serve(peer, now()):
                    self._send(peer, news)
                await asyncio.sleep(0)
        except Exception:  # or this task would end unseen, and every playroom with it
            log.exception("a round of the playrooms failed")

    async def _load(self) -> "Playrooms":
        await asyncio.to_thread(importlib.import_module, "net.relay.playrooms")
        from net.relay.playrooms import Playrooms

        loop = asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # the relay has stopped
                loop.call_soon_threadsafe(self._has_work.set)

        return Playrooms(
            self._venue, self._presenter, self._limits, lambda: Worker(wake, log.warning)
        )
