"""Runs a relay as a whole process: alone, or as the child of a hosting window."""

import asyncio
import gc
import multiprocessing
import queue
import signal
import socket
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from net.reach.addresses import reachable_hosts
from net.reach.discovery import advertise
from net.relay.acceptor import allow_many_sockets
from net.relay.ledger import StoreError
from net.relay.matches import MatchVenue
from net.relay.options import RelayOptions
from net.relay.referee import Referee, Venue
from net.relay.server import Relay
from net.relay.store import Store, open_store

_RESTARTS = 5
_STOPPING_SECONDS = 1.5
_LINGER = "linger"


class Parent:
    """The window that started a relay. Threads wait for it, as a frozen one must stall no game."""

    def __init__(self, pipe: Connection) -> None:
        self.orders: deque[Any] = deque()
        self._pipe = pipe
        self._news: queue.SimpleQueue[object] = queue.SimpleQueue()

    @property
    def is_behind(self) -> bool:
        """Earlier news is still waiting to be read."""
        return not self._news.empty()

    def tell(self, news: object) -> None:
        self._news.put(news)

    def follow(self, controls: "Controls") -> None:
        threading.Thread(target=self._listen, args=(controls,), daemon=True).start()
        threading.Thread(target=self._speak, daemon=True).start()

    def _listen(self, controls: "Controls") -> None:
        with suppress(EOFError, OSError):
            while True:
                if (order := self._pipe.recv()) == _LINGER:
                    controls.linger()
                else:
                    self.orders.append(order)
        controls.stop()

    def _speak(self) -> None:
        with suppress(OSError):
            while True:
                self._pipe.send(self._news.get())


VenueMaker = Callable[[Store, RelayOptions, Parent], Venue]


def open_matches(store: Store, setup: RelayOptions, _parent: Parent | None = None) -> Venue:
    return MatchVenue(store, setup.limits, setup.host)


class Controls:
    """For any thread."""

    def __init__(self, relay: Relay) -> None:
        self._relay = relay
        self._loop = asyncio.get_running_loop()

    def stop(self, *_signal: object) -> None:
        self._soon(self._relay.stop)

    def linger(self) -> None:
        self._soon(self._relay.linger)

    def _soon(self, function: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # it has stopped already
            self._loop.call_soon_threadsafe(function)


def run_relay(
    listener: socket.socket,
    setup: RelayOptions,
    on_ready: Callable[[Controls], None],
    new_venue: Callable[[Store, RelayOptions], Venue] = open_matches,
) -> None:
    """Serve until a signal comes, or it is told to stop."""

    async def main() -> None:
        store = open_store(setup.folder)
        relay = Relay(store, Referee(new_venue(store, setup)), setup)
        controls = Controls(relay)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, controls.stop)
        tasks = []
        if setup.discovery and not setup.certificate:  # that names a host, which mDNS would not
            bound, port = listener.getsockname()[:2]
            tasks.append(asyncio.create_task(advertise(reachable_hosts(bound), port)))
        on_ready(controls)
        await relay.serve(listener)

    allow_many_sockets()
    # A collection pauses every match, so the young ones are small and the full ones rare.
    gc.set_threshold(10_000, 1, 200)
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(main())


def _serve_for_parent(
    listener: socket.socket, setup: RelayOptions, new_venue: VenueMaker, pipe: Connection
) -> None:
    # The parent still treats it as a daemon, but a daemon could not start the engine's process.
    multiprocessing.current_process().daemon = False
    parent = Parent(pipe)
    try:
        run_relay(listener, setup, parent.follow, lambda store, _: new_venue(store, setup, parent))
    except StoreError as error:
        pipe.send(str(error))


class HostedRelay:
    """A relay in its own process, so a frozen window stalls nobody. It ends with its parent."""

    def __init__(
        self,
        listener: socket.socket,
        setup: RelayOptions,
        new_venue: VenueMaker = open_matches,
    ) -> None:
        self._new_venue = new_venue
        self._listener = listener
        self._setup = setup
        self._restarts = 0
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        arguments = (self._listener, self._setup, self._new_venue, far_end)
        self.process = context.Process(target=_serve_for_parent, args=arguments, daemon=True)
        self.process.start()
        far_end.close()

    def check(self) -> str:
        """Restart it if it has died. Returns the cause when it cannot be made to run."""
        if self.process.is_alive():
            return ""
        with suppress(EOFError, OSError):
            return str(self.pipe.recv())
        self._restarts += 1
        if self._restarts > _RESTARTS:
            return "it keeps stopping"
        self._start()
        return ""

    def linger(self) -> None:
        """Let it end by itself, once the guest has seen the result."""
        with suppress(OSError):
            self.pipe.send(_LINGER)

    def close(self) -> None:
        self.pipe.close()
        self._listener.close()
        self.process.join(_STOPPING_SECONDS)
        self.process.kill()
        self.process.join()
