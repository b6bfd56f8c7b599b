"""Runs a relay as a whole process: alone, or as the child of a hosting window."""

import asyncio
import gc
import multiprocessing
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

from net.reach.addresses import reachable_hosts
from net.reach.discovery import advertise
from net.relay.acceptor import allow_many_sockets
from net.relay.ledger import StoreError
from net.relay.options import RelayOptions
from net.relay.referee import Referee
from net.relay.server import Relay
from net.relay.store import Store, open_store

_RESTARTS = 5
_STOPPING_SECONDS = 1.5
_LINGER = "linger"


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
    new_referee: Callable[[Store], Referee] | None = None,
) -> None:
    """Serve until a signal comes, or it is told to stop."""

    async def main() -> None:
        store = open_store(setup.folder)
        referee = new_referee(store) if new_referee else Referee(store, setup.limits, setup.owner)
        relay = Relay(store, referee, setup)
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


def _serve_for_parent(listener: socket.socket, setup: RelayOptions, pipe: Connection) -> None:
    def obey(controls: Controls) -> None:
        with suppress(EOFError, OSError):
            while pipe.recv() == _LINGER:
                controls.linger()
        controls.stop()

    def follow_parent(controls: Controls) -> None:
        threading.Thread(target=obey, args=(controls,), daemon=True).start()

    try:
        run_relay(listener, setup, follow_parent)
    except StoreError as error:
        pipe.send(str(error))


class HostedRelay:
    """A relay in its own process, so a frozen window stalls nobody. It ends with its parent."""

    def __init__(
        self,
        listener: socket.socket,
        setup: RelayOptions,
        serve: Callable[[socket.socket, RelayOptions, Connection], None] = _serve_for_parent,
    ) -> None:
        self._serve = serve
        self._listener = listener
        self._setup = setup
        self._restarts = 0
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        arguments = (self._listener, self._setup, far_end)
        self.process = context.Process(target=self._serve, args=arguments, daemon=True)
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
