"""The organiser's end of a club: it runs the relay, and works beside it on a thread of its own."""

import atexit
import multiprocessing.connection
import shutil
import socket
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import asdict, replace
from datetime import date
from functools import partial
from pathlib import Path

from game.club.orders import Order, Overview, OverviewChange, SeatPlayer
from game.club.state import Club, Entrant
from game.club.terms import ClubTerms
from game.play.remote import NetworkError, RemoteMatch
from game.rules.clock import DAY, Clock
from game.storage.clubs import SavedClub, club_file, running_club, saved_clubs
from game.storage.document import DocumentFile
from game.storage.files import save_failure_text, unused_path
from game.storage.settings import site_in
from game.words.i18n import _
from net.client.entry import ClientContext
from net.client.seats import new_token
from net.club.results import ResultsFolder
from net.club.venue import ClubVenue
from net.protocol.invite import Address, Invite, new_code
from net.protocol.tokens import token_hash
from net.reach.addresses import reachable_hosts
from net.relay.limits import Limits
from net.relay.listener import own_host
from net.relay.options import HostingPlayer, RelayOptions
from net.relay.process import HostedRelay

# 200 players behind one address, each with a browser's spare connections.
_LIMITS = Limits(
    connections=2000, connections_per_address=1000, spectators=400, idle_room_seconds=7 * DAY
)
_NAP_SECONDS = 0.05
_SAVE_AGAIN_SECONDS = 2.0
_NETWORKS_SECONDS = 10.0  # a hotspot may be turned on, or the laptop wake on another network

# Takes an invite, a name and a token.
Joiner = Callable[[Invite, str, str], RemoteMatch]


def new_club(
    home: Path, terms: ClubTerms, results: Path | None, bind: str, port: int, *, discovery: bool
) -> SavedClub:
    """Makes its folder of results. Raises `NetworkError`."""
    today = date.today().isoformat()
    results = (results or unused_path(home / "clubs" / today)).absolute()
    try:
        results.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NetworkError(save_failure_text(results, error)) from error
    return SavedClub(
        code=new_code(),
        number=1 + max((old.number for old in saved_clubs(home)), default=0),
        date=today,
        name=terms.name,
        side=terms.side,
        clock=str(terms.control),
        seconds=terms.seconds,
        start_at=terms.start_at,
        results=str(results),
        bind=bind,
        port=port,
        discovery=discovery,
    )


class HostedClub:
    """The `RunningClub` that the organiser's screens are given."""

    def __init__(
        self, listener: socket.socket, saved: SavedClub, context: ClientContext, join: Joiner
    ) -> None:
        bound, port = listener.getsockname()[:2]
        self._bound = bound
        self.hosts = reachable_hosts(bound)
        self.host = self.hosts[0]
        self.results = Path(saved.results)
        self.problem = self.save_problem = ""
        self.overview: Overview | None = None
        self._own_way = Invite(Address(own_host(listener), port), saved.code)
        self._join = join
        self._wake = context.wake
        self._notify = context.notify
        self._held = ExitStack()
        with suppress(OSError):  # then the relay cannot start either, and says why
            self._held.enter_context(running_club(context.home, saved.code))
        self._saved = DocumentFile(club_file(context.home, saved.code), saved, context.notify)
        self._saved.update(**asdict(saved))
        self._folder = ResultsFolder(self.results, saved.code, saved.date if saved.is_over else "")
        self._in_folder: tuple[object, ...] = ()  # what the folder was last made to show
        self._save_at = 0.0
        self._time_offset = 0.0
        self._latest: tuple[Overview, float] | None = None  # the thread's, and when it came
        # An order stays here until the relay has stored it, so one that dies is given it again.
        self._orders: list[Order] = []
        self._sent = self._done = 0
        self._done_before_restart = self._refused = 0
        self._is_closing = False
        self._blank = Club(saved.code, saved.terms)
        setup = RelayOptions(
            self._saved.path.parent,
            saved.discovery,
            _LIMITS,
            host=HostingPlayer(b""),
            site=site_in(context.home),
        )
        self.relay = HostedRelay(listener, setup, partial(ClubVenue, self._blank))
        self._thread = threading.Thread(target=self._work, name="club", daemon=True)
        self._thread.start()
        atexit.register(self.close)

    @property
    def _way(self) -> Invite:
        return self._own_way._replace(relay=self._own_way.relay._replace(host=self.host))

    @property
    def invite(self) -> str:
        return str(self._way)

    @property
    def link(self) -> str:
        return self._way.link

    @property
    def address(self) -> str:
        return str(self._way.relay)

    def poll(self, now: float) -> None:
        if self.host not in (hosts := self.hosts):
            self.host = hosts[0]
        if self._latest:
            overview, at = self._latest
            if overview is not self.overview:
                self._time_offset = overview.now + time.monotonic() - at - now
            self.overview = overview

    def relay_time(self, now: float) -> float:
        overview = self.overview
        return overview.now if overview and overview.is_disk_failing else now + self._time_offset

    def send(self, order: Order) -> None:
        self._orders.append(order)

    @property
    def waiting_orders(self) -> int:
        return len(self._orders) - self._done

    def local_clock(self, clock: Clock) -> Clock:
        if self.overview and self.overview.is_disk_failing:
            return clock.stopped(self.overview.now)
        return replace(clock, since=clock.since - self._time_offset)

    @property
    def own_entrant(self) -> Entrant | None:
        hashed = token_hash(bytes.fromhex(self._saved.value.token))
        entrant = self.overview.club.holder_of(hashed) if self.overview else None
        return None if entrant is None or entrant.is_removed else entrant

    def play_too(self, name: str) -> RemoteMatch:
        if not self.own_entrant:
            self._saved.update(token=new_token())
        token = self._saved.value.token
        self.send(SeatPlayer(name, token_hash(bytes.fromhex(token))))
        return self._join(self._own_way, name, token)

    def close(self) -> None:
        if self._is_closing:
            return
        self._is_closing = True
        atexit.unregister(self.close)
        self._thread.join()
        self.relay.close()
        if self._latest:
            self._save(self._latest[0].club)
        self._held.close()

    def discard(self) -> None:
        self.close()
        shutil.rmtree(self._saved.path.parent, ignore_errors=True)
        self._folder.discard()

    def _work(self) -> None:
        look_at = time.monotonic() + _NETWORKS_SECONDS
        while not (self._is_closing or self.problem):
            if time.monotonic() >= look_at:
                look_at = time.monotonic() + _NETWORKS_SECONDS
                self.hosts = reachable_hosts(self._bound)
            try:
                while self._sent < len(self._orders):
                    self.relay.pipe.send(self._orders[self._sent])
                    self._sent += 1
                if multiprocessing.connection.wait([self.relay.pipe], _NAP_SECONDS):
                    self._take(self.relay.pipe.recv())
            except (EOFError, OSError):
                self.relay.process.join(_NAP_SECONDS)
                pipe = self.relay.pipe
                self._fail(self.relay.check())
                if self.relay.pipe is not pipe:
                    self._sent = self._done_before_restart = self._done
                    self._refused = 0
            if self._latest and self._is_saving_due(self._latest[0].club):
                self._save(self._latest[0].club)

    def _take(self, news: OverviewChange | str) -> None:
        if isinstance(news, str):
            self._fail(news)
            return
        before = self._latest[0] if self._latest else Overview(self._blank, {})
        self._latest = news.after(before), time.monotonic()
        self._done = self._done_before_restart + news.orders_done
        if news.orders_refused > self._refused:
            self._notify(_("That was not done, as it is too late for it."))
        self._refused = news.orders_refused
        self._wake()

    def _fail(self, cause: str) -> None:
        if cause:
            self.problem = _("The relay could not run: {cause}.").format(cause=cause)
            self._wake()

    def _is_saving_due(self, club: Club) -> bool:
        if self.save_problem:
            return time.monotonic() >= self._save_at
        return _results_of(club) != self._in_folder

    def _save(self, club: Club) -> None:
        self.save_problem = self._folder.update(club)
        self._save_at = time.monotonic() + _SAVE_AGAIN_SECONDS
        if not self.save_problem:
            self._in_folder = _results_of(club)
        if club.is_over != self._saved.value.is_over:
            self._saved.update(is_over=club.is_over)
        self._wake()


def _results_of(club: Club) -> tuple[object, ...]:
    """When this changes, the folder is looked over."""
    names = [(each.name, each.is_removed) for each in club.entrants]
    return club.finished, club.is_over, names
