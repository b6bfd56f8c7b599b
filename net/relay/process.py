"""Runs a relay as a whole process: alone, or as the child of a hosting window."""

import asyncio
import gc
import logging
import multiprocessing
import signal
import socket
import ssl
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from net.relay.hub import Relay
from net.relay.limits import Limits
from net.relay.listener import reachable_hosts
from net.relay.store import Store, StoreError

log = logging.getLogger(__name__)


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 1 << 20)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def run_relay(
    listener: socket.socket,
    folder: Path,
    on_ready: Callable[[Callable[[], object]], None],
    *,
    discovery: bool,
    limits: Limits = Limits(),  # noqa: B008
    tls: ssl.SSLContext | None = None,
) -> None:
    """Serve until a signal comes, or any thread calls the function that `on_ready` is given."""

    async def main() -> None:
        relay, loop = Relay(Store(folder), limits, tls), asyncio.get_running_loop()

        def stop(*_signal: object) -> None:
            with suppress(RuntimeError):  # it has stopped already
                loop.call_soon_threadsafe(relay.stop)

        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, stop)
        tasks = []
        if discovery and not tls:  # a certificate names a host, which mDNS would not give
            from net.reach.discovery import advertise

            port = listener.getsockname()[1]
            tasks.append(asyncio.create_task(advertise(reachable_hosts(listener), port)))
        on_ready(stop)
        await relay.serve(listener)

    allow_many_sockets()
    gc.set_threshold(50_000)  # rooms hold no cycles, and a full collection pauses every match
    asyncio.run(main())


def _serve_for_parent(
    listener: socket.socket, folder: Path, discovery: bool, pipe: Connection
) -> None:
    def follow_parent(stop: Callable[[], object]) -> None:
        def wait() -> None:
            with suppress(EOFError, OSError):
                pipe.recv()
            stop()

        threading.Thread(target=wait, daemon=True).start()

    try:
        run_relay(listener, folder, follow_parent, discovery=discovery)
    except StoreError as error:
        pipe.send(str(error))


class HostedRelay:
    """A relay in its own process, so a frozen window stalls nobody. It ends with its parent."""

    def __init__(self, listener: socket.socket, folder: Path, *, discovery: bool) -> None:
        self._listener, self._folder, self._discovery = listener, folder, discovery
        self._restarts = 0
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        arguments = (self._listener, self._folder, self._discovery, far_end)
        self.process = context.Process(target=_serve_for_parent, args=arguments, daemon=True)
        self.process.start()
        far_end.close()

    def check(self) -> str:
        """Restart it if it has died. Returns the cause when it cannot be made to run."""
        if self.process.is_alive():
            return ""
        with suppress(EOFError, OSError):
            return str(self._pipe.recv())
        self._restarts += 1
        if self._restarts > 5:
            return "it keeps stopping"
        self._start()
        return ""

    def close(self) -> None:
        self._pipe.close()
        self._listener.close()
        self.process.join(1.5)
        self.process.kill()
        self.process.join()
