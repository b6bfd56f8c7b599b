"""The asyncio shell round the referee: take what has arrived, store the changes, then answer."""

import asyncio
import logging
import socket
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from net.protocol.errors import ErrorCode
from net.protocol.messages import Ability, Error, Message, ToPlayroom
from net.relay.acceptor import Acceptor, connection_capacity
from net.relay.admission import Admissions
from net.relay.attendance import Outgoing, Peer
from net.relay.connection import Connection
from net.relay.handshakes import Handshakes
from net.relay.key import own_context
from net.relay.ledger import NO_CHANGES, Changes, StoreError
from net.relay.options import RelayOptions
from net.relay.playroom_task import PlayroomTask
from net.relay.presenter import Presenter
from net.relay.referee import Referee
from net.relay.store import Store
from net.web.files import page_files
from net.web.requests import WebSite

log = logging.getLogger(__name__)
_READ_BYTES = 32 * 1024
_TICK_SECONDS = 0.1
_TICKS_IN_A_SWEEP = 10
_BATCH_SECONDS = 0.004  # a busy relay commits at most this often, so that a commit serves many
_GAP_SECONDS = 3.0  # with no tick for this long, the machine was asleep or frozen


class Relay:
    """Owns the connections, the referee and the store, and moves messages between them."""

    def __init__(
        self,
        store: Store,
        referee: Referee,
        options: RelayOptions,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Raises `StoreError` if it cannot have its key."""
        limits, host = options.limits, options.host
        self.limits = limits
        self.is_certified = options.certificate is not None
        self.tls = options.certificate or own_context(options.folder)
        self.abilities: Sequence[Ability] = [a for a in Ability if host or a is not Ability.HOSTED]
        self.site = WebSite(page_files(), options.names, is_secure=self.is_certified)
        self.admissions = Admissions(
            min(limits.connections, connection_capacity()),
            limits.connections_per_address,
            options.proxies,
            is_local_only=options.is_local_only,
        )
        self.proxies: Collection[str] = options.proxies
        self.handshakes = Handshakes()
        self.read_buffer = memoryview(bytearray(_READ_BYTES))
        self.referee = referee
        self._presenter = Presenter(referee, options)
        self._playrooms = PlayroomTask(referee.venue, self._presenter, limits, self._send_one)
        self._store = store
        self._host = host
        self._has_slept = False
        self._clock = clock
        self._looked_at = clock()
        self._offset = (store.resumes_at or 0.0) - self._looked_at
        self._connections: dict[Peer, Connection] = {}
        self._inbox: list[tuple[Peer, Message | None]] = []
        self._has_work = asyncio.Event()
        self._is_stopping = False
        self._is_lingering = False

    def now(self) -> float:
        """How long the relay has run. On a player's machine, a sleep or a freeze is downtime."""
        moment = self._clock()
        if self._host and moment - self._looked_at > _GAP_SECONDS:
            self._offset -= moment - self._looked_at
            self._has_slept = True
        self._looked_at = moment
        return moment + self._offset

    def add(self, connection: Connection) -> None:
        self._connections[connection.peer] = connection

    def deliver(self, peer: Peer, message: Message | None) -> None:
        """Queues a peer's message. None means that the peer has gone."""
        self._inbox.append((peer, message))
        self._has_work.set()

    def forget(self, connection: Connection) -> None:
        if self._connections.pop(connection.peer, None):
            self.deliver(connection.peer, None)

    def stop(self) -> None:
        self._is_stopping = True
        self._has_work.set()

    def linger(self) -> None:
        """Stop once the host's guest has seen the result."""
        self._is_lingering = True

    async def serve(self, listener: socket.socket) -> None:
        acceptor = Acceptor(
            listener,
            lambda: Connection(self),
            self._connections.__len__,
            self.admissions.make_room,
        )
        tasks = [
            asyncio.create_task(each) for each in (self._tick(), self._playrooms.run(self.now))
        ]
        try:
            with ThreadPoolExecutor(1) as disk:
                while not self._is_stopping:
                    await self._has_work.wait()
                    await self._work(disk)
            with suppress(StoreError):
                # So that no thinking time is given back.
                self._store.commit(NO_CHANGES, self.referee.time.at(self.now()))
        finally:
            for task in tasks:
                task.cancel()
            acceptor.close()
            for connection in list(self._connections.values()):
                connection.abort()
            await asyncio.sleep(0)
            self._store.close()
            log.info("stopped")

    async def _tick(self) -> None:
        """Each tick looks at a share of the connections, as all at once would hold the moves up."""
        while True:
            connections = list(self._connections.values())
            for share in range(_TICKS_IN_A_SWEEP):
                await asyncio.sleep(_TICK_SECONDS)
                self._has_work.set()
                self._playrooms.tick()
                now = self.now()
                for connection in connections[share::_TICKS_IN_A_SWEEP]:
                    connection.check_deadlines(now)

    async def _work(self, disk: ThreadPoolExecutor) -> None:
        self._has_work.clear()
        inbox = self._inbox
        self._inbox = []
        now = self.now()
        if self._has_slept:
            self._has_slept = False
            self.referee.correct_clocks(now)
        for peer, message in inbox:
            if message is None:
                self.referee.disconnect(peer, now)
                self._presenter.forget(peer)
                self._playrooms.forget(peer)
            elif isinstance(message, ToPlayroom):
                self._playrooms.receive(peer, message)
            else:
                self._receive(peer, message, now)
        self.referee.tick(now)
        if self._is_lingering and self._is_result_delivered():
            self.stop()
        changes = self.referee.changes()
        if changes is None:
            self._send(self.referee.confirm(None))
        elif await self._commit(disk, changes, self.referee.time.at(now)):
            self._send(self.referee.confirm(changes))
            await asyncio.sleep(now + _BATCH_SECONDS - self.now())
        else:
            self._send(self.referee.roll_back(self.now()))
            await asyncio.sleep(2 * _TICK_SECONDS)

    async def _commit(self, disk: ThreadPoolExecutor, changes: Changes, now: float) -> bool:
        try:
            await asyncio.get_running_loop().run_in_executor(disk, self._store.commit, changes, now)
        except StoreError as error:
            if not self.referee.time.is_stopped:
                log.error("changes are being refused, as they cannot be stored: %s", error)
            return False
        return True

    def _is_result_delivered(self) -> bool:
        with suppress(StoreError):
            if self._host and (room := self.referee.ledger.find_by_token(self._host.token_hash)):
                return room.seats[-1].has_seen_result
        return True

    def _receive(self, peer: Peer, message: Message, now: float) -> None:
        """A fault of ours costs one peer its connection, and not everyone their match."""
        try:
            for request in self._presenter.receive(peer, message, now):
                self.referee.receive(peer, request, now)
        except Exception:
            log.exception("%s could not be handled", type(message).__name__)
            if connection := self._connections.get(peer):
                connection.drop(ErrorCode.INTERNAL, "the relay could not handle that message")

    def _send_one(self, peer: Peer, message: Message) -> None:
        if connection := self._connections.get(peer):
            connection.send([message])

    def _send(self, outgoing: Outgoing) -> None:
        """One write for each peer, and then any farewell."""
        news: dict[Peer, list[Message]] = {}
        farewells: list[tuple[Peer, Error]] = []
        for peer, message in outgoing + self._presenter.scenes(outgoing, self.now()):
            if type(message) is Error and message.fatal:
                farewells.append((peer, message))
            else:
                news.setdefault(peer, []).append(message)
        for peer, messages in news.items():
            if connection := self._connections.get(peer):
                connection.send(messages)
                self._playrooms.nudge(peer)
        for peer, error in farewells:
            if connection := self._connections.get(peer):
                connection.drop(error.code, error.text)
