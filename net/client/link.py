"""A client's connection, on its own thread. It says hello, pings, and reconnects until closed."""

import asyncio
import queue
import random
import ssl
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from net.client.problems import failure_code
from net.protocol.invite import Address
from net.protocol.wire import TO_CLIENT, VERSION, Decoder, Message, WireError, encode

CONNECT_SECONDS = 8.0
PING_SECONDS = 3.0
UNANSWERED_PINGS = 4  # counting pings, not seconds, means that a frozen process blames nobody
_FIRST_RETRY, _LONGEST_RETRY = 0.25, 5.0
_MAX_WAITING = 1000  # messages that the owner has not taken


class Arrival(NamedTuple):
    """A message from the relay, `welcome` first; or {"t": "down", "code": ...} from the link."""

    message: Message
    at: float
    attempt: int  # which connection it came on


class Link:
    def __init__(self, relay: Address, wake: Callable[[], None]) -> None:
        self.relay, self._wake = relay, wake
        self.ping: float | None = None
        self._arrivals: queue.SimpleQueue[Arrival] = queue.SimpleQueue()
        self._attempt = self._taken_attempt = self._unanswered = 0
        self._retry = _FIRST_RETRY
        self._writer: asyncio.StreamWriter | None = None
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._keep_up())
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def take(self) -> Arrival | None:
        if self._arrivals.empty():
            return None
        arrival = self._arrivals.get()
        self._taken_attempt = arrival.attempt
        return arrival

    def send(self, message: Message) -> None:
        """On the connection that the owner last heard from; if that has gone, it is dropped."""
        self._soon(self._write, encode(message), self._taken_attempt)

    def close(self) -> None:
        self._soon(self._task.cancel)
        self._thread.join(0.5)

    def _soon(self, function: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # closed already
            self._loop.call_soon_threadsafe(function, *arguments)

    def _run(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        self._loop.run_until_complete(asyncio.sleep(0))  # lets the socket close
        self._loop.close()

    def _write(self, frame: bytes, attempt: int) -> None:
        if self._writer and attempt == self._attempt and not self._writer.is_closing():
            self._writer.write(frame)

    def _post(self, message: Message) -> None:
        self._arrivals.put(Arrival(message, time.monotonic(), self._attempt))
        self._wake()

    async def _keep_up(self) -> None:
        while True:
            self._attempt += 1
            try:
                await self._converse()
            except (OSError, EOFError, UnicodeError, WireError) as error:
                self._post({"t": "down", "code": failure_code(error)})
            finally:
                if self._writer:
                    self._writer.transport.abort()
                self._writer = self.ping = None
            await asyncio.sleep(self._retry * random.uniform(0.7, 1.0))
            self._retry = min(2 * self._retry, _LONGEST_RETRY)

    async def _converse(self) -> None:
        host, port, tls = self.relay
        async with asyncio.timeout(CONNECT_SECONDS):
            context = ssl.create_default_context() if tls else None
            reader, self._writer = await asyncio.open_connection(host, port, ssl=context)
        self._write(encode({"t": "hello", "version": VERSION}), self._attempt)
        decoder, opened, self._unanswered = Decoder(TO_CLIENT), time.monotonic(), 0
        next_ping = opened
        while True:
            if time.monotonic() >= next_ping:
                next_ping = self._send_ping()
            try:
                async with asyncio.timeout(next_ping - time.monotonic()):
                    data = await reader.read(65536)
            except TimeoutError:
                continue
            if not data:
                raise EOFError
            for message in decoder.feed(data):
                await self._receive(message)
            if time.monotonic() - opened > PING_SECONDS:
                self._retry = _FIRST_RETRY

    def _send_ping(self) -> float:
        if self._unanswered >= UNANSWERED_PINGS:
            raise TimeoutError
        self._unanswered += 1
        now = time.monotonic()
        self._write(encode({"t": "ping", "id": int(now * 1000) % 2**32}), self._attempt)
        return now + PING_SECONDS

    async def _receive(self, message: Message) -> None:
        self._unanswered = 0
        if message["t"] == "pong":
            self.ping = (int(time.monotonic() * 1000) - message["id"]) % 2**32 / 1000
        elif message["t"] == "welcome" and message["version"] != VERSION:
            self._post({"t": "error", "code": "version", "text": "", "fatal": True})
        elif message["t"] in TO_CLIENT:
            while self._arrivals.qsize() > _MAX_WAITING:
                await asyncio.sleep(0.1)
            self._post(message)
