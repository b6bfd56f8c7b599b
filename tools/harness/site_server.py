"""A plain file server on loopback, with the built site in a subfolder."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from game import ASSETS
from net.protocol.invite import Address

BUILT = ASSETS.parent / "dist" / "site"


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class SiteServer:
    def __init__(self, site: Path = BUILT, port: int = 0) -> None:
        self._server = _Server(("127.0.0.1", port), partial(_Quiet, directory=str(site.parent)))
        self.address = Address("127.0.0.1", self._server.server_port)
        self.path = f"/{site.name}/"
        self.link = self.address.page + self.path
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()
