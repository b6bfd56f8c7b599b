"""A client's connection, on its own thread. It says hello, pings, and reconnects until closed."""

import asyncio
import queue
import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from net.client.arrivals import Arrival, Down
from net.client.dialling import FAILURES, Dialled, cause_of, dial
from net.protocol.invite import Invite
from net.protocol.messages import (
    ClubNews,
    Entrance,
    InvitationDetails,
    ListMatches,
    Matches,
    Message,
    Ping,
    Pong,
    Probe,
    State,
)

PING_SECONDS = 3.0
# Counting pings, not seconds, means that a frozen process blames nobody.
UNANSWERED_PINGS = 4
PINGS_FOR_AN_ANSWER = 3  # to a request for a match or a list
_FIRST_RETRY = 0.25
_LONGEST_RETRY = 5.0
_MAX_WAITING = 1000  # messages that the owner has not taken
_CLOSING_SECONDS = 0.5
_IDS = 2**32


class Link:
    """The `Channel` over real sockets."""

    def __init__(
        self,
        invite: Invite,
        wake: Callable[[], None],
        seat: bytes | None = None,
        *,
        keeps_key: bool = False,
    ) -> None:
        """`seat` is as for `dial`. With `keeps_key`, it only ever returns to the same relay."""
        self.ping: float | None = None
        self.address = invite.relay
        self._invite = invite
        self._seat = seat
        self._keeps_key = keeps_key
        self._wake = wake
        self._attempt = 0
        self._taken_attempt = 0
        self._unanswered = 0
        self._pings_since_request: int | None = None
        self._pauses = retry_pauses()
        self._call: Dialled | None = None
        self.open()

    @property
    def key(self) -> str:
        return self._invite.key

    def open(self) -> None:
        """Also after `close`, and then whatever had arrived is dropped."""
        self._arrivals: queue.SimpleQueue[Arrival] = queue.SimpleQueue()
        self._loop = asyncio.SelectorEventLoop()
        self._task = self._loop.create_task(self._keep_up())
        self._thread = threading.Thread(target=_run, args=(self._task,), name="link", daemon=True)
        self._thread.start()

    def take(self) -> Arrival | None:
        if self._arrivals.empty():
            return None
        arrival = self._arrivals.get()
        self._taken_attempt = arrival.attempt
        return arrival

    def send(self, message: Message) -> None:
        """Sends on the connection that the owner last heard from, or drops it if that is gone."""
        self._soon(self._write, message, self._taken_attempt)

    def close(self) -> None:
        self._soon(self._task.cancel)
        self._thread.join(_CLOSING_SECONDS)

    def _soon(self, function: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # closed already
            self._loop.call_soon_threadsafe(function, *arguments)

    def _write(self, message: Message, attempt: int) -> None:
        if self._call and attempt == self._attempt:
            self._call.send(message)
            if isinstance(message, Entrance | ListMatches):
                self._pings_since_request = self._pings_since_request or 0

    def _post(self, message: Message | Down) -> None:
        self._arrivals.put(Arrival(message, time.monotonic(), self._attempt))
        self._wake()

    async def _keep_up(self) -> None:
        while True:
            self._attempt += 1
            try:
                self._call = await dial(self._invite, self._seat)
                self.address = self._call.address
                if self._keeps_key:
                    self._invite = self._invite._replace(key=self._call.key)
                await self._converse(self._call)
            except FAILURES as error:
                self._post(Down(cause_of(error)))
            finally:
                if self._call:
                    self._call.close()
                self._call = None
                self.ping = None
            await asyncio.sleep(next(self._pauses))

    async def _converse(self, call: Dialled) -> None:
        self._unanswered = 0
        self._pings_since_request = None
        self._post(call.welcome)
        opened = time.monotonic()
        next_ping = opened
        while True:
            if time.monotonic() >= next_ping:
                self._send_ping(call)
                next_ping = time.monotonic() + PING_SECONDS
            try:
                async with asyncio.timeout(next_ping - time.monotonic()):
                    message = await call.receive()
            except TimeoutError:
                continue
            await self._receive(call, message)
            if time.monotonic() - opened > PING_SECONDS:
                self._pauses = retry_pauses()

    def _send_ping(self, call: Dialled) -> None:
        if self._pings_since_request is not None:
            self._pings_since_request += 1
        is_ignored = (self._pings_since_request or 0) > PINGS_FOR_AN_ANSWER
        if is_ignored or self._unanswered >= UNANSWERED_PINGS:
            raise TimeoutError
        self._unanswered += 1
        call.send(Ping(_milliseconds() % _IDS))

    async def _receive(self, call: Dialled, message: Message) -> None:
        self._unanswered = 0
        if isinstance(message, Pong):
            self.ping = (_milliseconds() - message.id) % _IDS / 1000
            return
        if isinstance(message, Probe):
            self._send_ping(call)
            return
        if isinstance(message, State | ClubNews | Matches | InvitationDetails):
            self._pings_since_request = None
        while self._arrivals.qsize() > _MAX_WAITING:
            await asyncio.sleep(0.1)
        self._post(message)


def retry_pauses() -> Iterator[float]:
    """They grow, and vary so that a relay's players do not all come back at once."""
    longest = _FIRST_RETRY
    while True:
        yield longest * random.uniform(0.7, 1.0)
        longest = min(2 * longest, _LONGEST_RETRY)


def _run(task: asyncio.Task[None]) -> None:
    loop = task.get_loop()
    with suppress(asyncio.CancelledError):
        loop.run_until_complete(task)
    loop.run_until_complete(asyncio.sleep(0))  # lets the socket close
    loop.close()


def _milliseconds() -> int:
    return int(time.monotonic() * 1000)
