"""A real relay on loopback, on a thread of the calling process."""

import asyncio
import ssl
import threading
from pathlib import Path

from net.protocol.invite import Address
from net.relay.limits import Limits
from net.relay.listener import listen
from net.relay.options import HostingPlayer, RelayOptions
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
    ) -> None:
        listener = listen(bind, port)
        self.address = Address(bind, listener.getsockname()[1], bool(tls))
        self.store = open_store(folder)
        self._loop = asyncio.SelectorEventLoop()
        options = RelayOptions(folder, limits=limits or Limits(), certificate=tls, host=host)
        self.relay = Relay(self.store, Referee(self.store, options.limits, options.owner), options)
        serving = self.relay.serve(listener)
        self._thread = threading.Thread(
            target=self._loop.run_until_complete, args=(serving,), daemon=True
        )
        self._thread.start()

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self.relay.stop)
            self._thread.join()
            self._loop.close()
