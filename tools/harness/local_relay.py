"""A real relay on loopback, on a thread of the calling process."""

import asyncio
import ssl
import threading
import time
from pathlib import Path
from typing import Any

from net.protocol.invite import Address
from net.relay.limits import Limits
from net.relay.listener import listen
from net.relay.options import HostingPlayer, RelayOptions
from net.relay.process import open_matches
from net.relay.referee import Referee
from net.relay.server import Relay
from net.relay.store import open_store


class LocalRelay:
    def __init__(
        self,
        folder: Path,
        limits: Limits | None = None,
        port: int = 0,
        tls: ssl.SSLContext | None = None,
        host: HostingPlayer | None = None,
        bind: str = "127.0.0.1",
        **more: Any,
    ) -> None:
        listener = listen(bind, port)
        self.address = Address(bind, listener.getsockname()[1], bool(tls))
        self.store = open_store(folder)
        self._loop = asyncio.SelectorEventLoop()
        options = RelayOptions(
            folder, limits=limits or Limits(), certificate=tls, host=host, **more
        )
        self._skipped = 0.0
        referee = Referee(open_matches(self.store, options))
        self.relay = Relay(self.store, referee, options, lambda: time.monotonic() + self._skipped)
        serving = self.relay.serve(listener)
        self._thread = threading.Thread(
            target=self._loop.run_until_complete, args=(serving,), daemon=True
        )
        self._thread.start()

    def skip(self, seconds: float) -> None:
        """Lets the relay read what has been sent to it, and then moves its time on."""

        async def jump() -> None:
            await asyncio.sleep(0.01)
            self._skipped += seconds

        asyncio.run_coroutine_threadsafe(jump(), self._loop).result()

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self.relay.stop)
            self._thread.join()
            self._loop.close()
