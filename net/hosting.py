"""A match that this program hosts: its relay, the way in through the router, and its invite."""

import atexit
import multiprocessing.connection
import shutil
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.play.reach import Reach
from game.record import RecordError, read_record
from game.rules.clock import DAY
from game.storage.settings import site_in
from net.client.entry import ClientContext
from net.client.seats import SavedSeat, SeatFile, held_seats, hosted_folder, seat_path
from net.protocol.invite import MAX_ADDRESSES, Address, Invite, parse_invite
from net.protocol.tokens import token_hash
from net.reach.addresses import reachable_hosts
from net.reach.forwarder import PortForwarder
from net.relay.limits import PRIVATE_LIMITS, Limits
from net.relay.listener import own_host
from net.relay.options import HostingPlayer, RelayOptions
from net.relay.process import HostedRelay
from net.relay.store import is_in_use

_PARTING_SECONDS = 0.5  # time enough to stop, if the guest has the result already
_STARTING_SECONDS = 60
_CLUB_SECONDS = 14 * DAY  # a seat is kept this long, for a club that goes on next week
_STRAY_SECONDS = 3600  # a younger folder may be one whose seat is yet to be saved


class Hosting:
    """The `OwnRelay` of a hosted match."""

    def __init__(self, listener: socket.socket, seat: SavedSeat, context: ClientContext) -> None:
        bound, self.port = listener.getsockname()[:2]
        self.own_way = Invite(Address(own_host(listener), self.port))
        self.at_home = Address(reachable_hosts(bound)[0], self.port)
        self._sent = parse_invite(seat.invite)._replace(code="") if seat.invite else None
        self.invite = Invite(self.at_home)
        self.friends_invite = self._sent or self.invite
        self.has_new_invite = self.leads_outside = False
        self.reach = Reach.ASKING if seat.is_on_internet else Reach.HOME
        self.reach_problem = ""
        self.is_lingering = False
        self._closing = threading.Lock()
        self._is_stopped = False
        self._then: Callable[[], None] | None = None
        setup = RelayOptions(
            hosted_folder(context.home, seat),
            seat.discovery,
            PRIVATE_LIMITS if seat.is_on_internet else Limits(),
            host=HostingPlayer(token_hash(seat.secret), seat.is_on_internet),
            site=site_in(context.home),
        )
        self._started_at = time.monotonic()
        self.relay = HostedRelay(listener, setup)
        outside_port = self.friends_invite.relay.port
        self._forwarder: PortForwarder | None = None
        if seat.is_on_internet:
            self._forwarder = PortForwarder(bound, self.port, context.wake, outside_port)
        atexit.register(self.stop)

    @property
    def is_starting(self) -> bool:
        return time.monotonic() - self._started_at < _STARTING_SECONDS

    def check(self) -> str:
        if self._forwarder and (opening := self._forwarder.opening):
            self.reach = opening.reach
            self.reach_problem = opening.reason
            outside = opening.addresses[: MAX_ADDRESSES - 1]
            first, *others = dict.fromkeys((*outside, self.at_home))
            self.invite = Invite(first, "", tuple(others))
            self.leads_outside = bool(outside)
        if self.reach is not Reach.ASKING:
            self._sent = self._sent or self.invite
            self.friends_invite = self._sent
        self.has_new_invite = self._works and self.invite.relay not in self.friends_invite.addresses
        return self.relay.check()

    @property
    def _works(self) -> bool:
        """The invite is as good as was asked for."""
        return self.reach not in (Reach.ASKING, Reach.CLOSED)

    def note_friend(self) -> None:
        if self._works:
            self._sent = self.invite

    def close(self, then: Callable[[], None] | None, *, linger: bool) -> None:
        """To linger is to serve on, until the guest has the result or the program ends."""
        self._then = then
        if linger:
            self.relay.linger()
        if linger and not self._has_ended(_PARTING_SECONDS):
            self.is_lingering = True
            threading.Thread(target=self._stop_at_the_end, name="linger", daemon=True).start()
        else:
            self.stop()

    def stop(self) -> None:
        with self._closing:
            if self._is_stopped:
                return
            self._is_stopped = True
            self.relay.close()
            if self._forwarder:
                self._forwarder.close()
            if self._then:
                self._then()
            self.is_lingering = False
        atexit.unregister(self.stop)

    def _has_ended(self, seconds: float | None) -> bool:
        return bool(multiprocessing.connection.wait([self.relay.process.sentinel], seconds))

    def _stop_at_the_end(self) -> None:
        self._has_ended(None)
        self.stop()


def _is_club_past(home: Path, record: Path) -> bool:
    return time.time() - seat_path(home, record).stat().st_mtime > _CLUB_SECONDS


def clear_leftovers(home: Path, games: Path) -> None:
    """Remove the seats of finished games, and relays' folders, that a killed program left."""
    seats = list(held_seats(home, games))
    for path, seat in seats:
        with suppress(RecordError, OSError):
            is_over = _is_club_past(home, path) if seat.is_club else read_record(path).game.result
            if is_over and not (seat.hosted and is_in_use(hosted_folder(home, seat))):
                SeatFile(home, seat, print, path).release()
    known = {seat_file.stem for seat_file in (home / "seats").glob("*.json")}
    if not known <= {path.stem for path, _seat in seats}:
        return  # a seat that cannot be read may own any folder
    owned = {seat.hosted for _path, seat in seats}
    for folder in (home / "hosted").glob("*"):
        with suppress(OSError):
            is_stray = time.time() - folder.stat().st_mtime > _STRAY_SECONDS
            if is_stray and folder.name not in owned and not is_in_use(folder):
                shutil.rmtree(folder)
