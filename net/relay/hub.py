"""The asyncio shell round the referee: take what has arrived, store the changes, then answer."""

import asyncio
import logging
import socket
import ssl
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from net.protocol.wire import Message, WireError, encode
from net.relay.attendance import Peer
from net.relay.connection import Connection
from net.relay.limits import Limits
from net.relay.referee import Outgoing, Referee
from net.relay.store import Store, StoreError

log = logging.getLogger(__name__)
_TICK_SECONDS = 0.1
_SWEEP_SECONDS = 0.5
_BATCH_SECONDS = 0.004  # a busy relay commits at most this often, so that a commit serves many


class Relay:
    def __init__(self, store: Store, limits: Limits, tls: ssl.SSLContext | None = None) -> None:
        self.limits, self.tls, self._store = limits, tls, store
        rooms = store.take_rooms()
        # The relay's time goes on from its last commit, so no room ages while it is down.
        self._offset = max((room.touched for room in rooms), default=0.0) - time.monotonic()
        self.referee = Referee(rooms, limits, self.now())
        self._connections: dict[Peer, Connection] = {}
        self._per_address: Counter[str] = Counter()
        self._inbox: list[tuple[Peer, Message | None]] = []
        self._has_work = asyncio.Event()
        self._is_stopping = self._is_disk_failing = False
        log.info("%d matches restored from %s", len(rooms), store.path)

    def now(self) -> float:
        return time.monotonic() + self._offset

    def admit(self, connection: Connection) -> WireError | None:
        address = connection.peer.address
        self._connections[connection.peer] = connection
        self._per_address[address] += 1
        if len(self._connections) > self.limits.connections:
            return WireError("relay-full", "the relay has all the connections that it allows")
        if self._per_address[address] > self.limits.connections_per_address:
            return WireError("address-full", "too many connections from your address")
        return None

    def deliver(self, peer: Peer, message: Message | None) -> None:
        """None says that the peer has gone."""
        self._inbox.append((peer, message))
        self._has_work.set()

    def forget(self, connection: Connection) -> None:
        peer = connection.peer
        if self._connections.pop(peer, None):
            self._per_address[peer.address] -= 1
            if not self._per_address[peer.address]:
                del self._per_address[peer.address]
            self.deliver(peer, None)

    def stop(self) -> None:
        self._is_stopping = True
        self._has_work.set()

    async def serve(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        server = await loop.create_server(lambda: Connection(self), sock=listener, backlog=1024)
        ticker = asyncio.create_task(self._tick())
        try:
            with ThreadPoolExecutor(1) as disk:
                while not self._is_stopping:
                    await self._has_work.wait()
                    await self._work(disk)
        finally:
            ticker.cancel()
            server.close()
            for connection in list(self._connections.values()):
                connection.abort()
            await asyncio.sleep(0)
            self._store.close()
            log.info("stopped")

    async def _tick(self) -> None:
        swept = self.now()
        while True:
            await asyncio.sleep(_TICK_SECONDS if self._connections else _SWEEP_SECONDS)
            self._has_work.set()
            if (now := self.now()) - swept >= _SWEEP_SECONDS:
                swept = now
                for connection in list(self._connections.values()):
                    connection.check_deadlines(now)

    async def _work(self, disk: ThreadPoolExecutor) -> None:
        self._has_work.clear()
        inbox, self._inbox, referee, now = self._inbox, [], self.referee, self.now()
        for peer, message in inbox:
            if message is None:
                referee.disconnect(peer, now)
            else:
                self._receive(peer, message, now)
        referee.tick(now)
        if not (changes := referee.ledger.changes()):
            return self._send(referee.confirm())
        try:
            await asyncio.get_running_loop().run_in_executor(disk, self._store.commit, changes)
        except StoreError as error:
            if not self._is_disk_failing:
                log.error("changes are being refused, as they cannot be stored: %s", error)
            self._is_disk_failing = True
            self._send(referee.roll_back(self.now()))
            return await asyncio.sleep(2 * _TICK_SECONDS)
        self._is_disk_failing = False
        self._send(referee.confirm())
        return await asyncio.sleep(now + _BATCH_SECONDS - self.now())

    def _receive(self, peer: Peer, message: Message, now: float) -> None:
        """A fault of ours costs one peer its connection, and not everyone their match."""
        try:
            self.referee.receive(peer, message, now)
        except Exception:
            log.exception("'%s' could not be handled", message["t"])
            if connection := self._connections.get(peer):
                connection.drop("internal", "the relay could not handle that message")

    def _send(self, outgoing: Outgoing) -> None:
        frames: dict[Connection, bytes] = {}
        last, frame, dropped = None, b"", []
        for peer, message in outgoing:
            if connection := self._connections.get(peer):
                if message.get("fatal"):
                    dropped.append((connection, message))
                    continue
                if message is not last:
                    last, frame = message, encode(message)
                frames[connection] = frames.get(connection, b"") + frame
        for connection, data in frames.items():
            connection.send(data)
        for connection, message in dropped:
            connection.drop(message["code"], message["text"])
