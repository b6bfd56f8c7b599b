"""How the window gets its network, which loads only when it is first used."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from game.storage.files import home_folder
from game.storage.games import GameStore

if TYPE_CHECKING:
    from game.play.remote import NetworkFactory, Online


def network_factory(
    bind: str = "", port: int | None = None, *, discovery: bool = True
) -> "NetworkFactory":
    close_left_ports()

    def make(
        home: Path, store: GameStore, wake: Callable[[], None], notify: Callable[[str], None]
    ) -> "Online":
        from net.client.entry import ClientContext
        from net.service import NetworkService

        return NetworkService(
            ClientContext(home, store, wake, notify), bind, port, discovery=discovery
        )

    return make


def close_left_ports() -> None:
    """In the background, ask the router to drop any permanent mapping that a crash left."""

    def close() -> None:
        import asyncio

        from net.reach.upnp import remove_left_mappings

        asyncio.run(remove_left_mappings())

    if any(home_folder().glob("ports/*")):
        threading.Thread(target=close, name="left ports", daemon=True).start()
