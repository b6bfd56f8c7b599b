"""The club's relay as a child of the organiser's window, which alone can give it orders."""

import queue
import socket
import threading
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection

from game.club.orders import Overview, OverviewChange
from game.club.state import Club
from net.club.ledger import unpack_club
from net.club.referee import ClubReferee
from net.relay.ledger import StoreError
from net.relay.options import RelayOptions
from net.relay.process import Controls, run_relay
from net.relay.store import Store


def serve_club(club: Club, listener: socket.socket, setup: RelayOptions, pipe: Connection) -> None:
    """`club` is used if the database has none yet."""
    overviews: queue.SimpleQueue[Overview] = queue.SimpleQueue()
    referee: ClubReferee

    def new_referee(store: Store) -> ClubReferee:
        nonlocal referee
        packed = store.load_club()
        kept = unpack_club(packed) if packed else club
        referee = ClubReferee(store, setup.limits, kept, overviews.put)
        return referee

    def obey(controls: Controls) -> None:
        with suppress(EOFError, OSError):
            while True:
                referee.orders.append(pipe.recv())
        controls.stop()

    def follow_parent(controls: Controls) -> None:
        for task in (partial(obey, controls), partial(_send_overviews, overviews, pipe)):
            threading.Thread(target=task, daemon=True).start()

    try:
        run_relay(listener, setup, follow_parent, new_referee)
    except StoreError as error:
        pipe.send(str(error))


def _send_overviews(overviews: queue.SimpleQueue[Overview], pipe: Connection) -> None:
    """On a thread, since a frozen window must stall no game. Only the latest matters."""
    last: Overview | None = None
    with suppress(OSError):
        while True:
            overview = overviews.get()
            if overviews.empty():
                pipe.send(OverviewChange.between(last, overview))
                last = overview
