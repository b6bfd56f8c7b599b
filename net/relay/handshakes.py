"""TLS greetings wait their turn, since answering one takes as long as a great many moves."""

import asyncio
import time
from collections.abc import Callable

_SLICE_SECONDS = 0.005  # of handshakes, between two looks at the sockets


class Handshakes:
    """After a restart every player greets at once. The matches must go on meanwhile.

    The newest goes first, since the oldest is the likeliest to give up before it is through.
    """

    def __init__(self) -> None:
        self._waiting: dict[Callable[[], None], None] = {}
        self._is_working = False

    def add(self, answer: Callable[[], None]) -> None:
        self._waiting[answer] = None
        self._work_soon()

    def discard(self, answer: Callable[[], None]) -> None:
        self._waiting.pop(answer, None)

    def _work_soon(self) -> None:
        if self._waiting and not self._is_working:
            self._is_working = True
            asyncio.get_running_loop().call_soon(self._work)

    def _work(self) -> None:
        until = time.monotonic() + _SLICE_SECONDS
        try:
            while self._waiting and time.monotonic() < until:
                self._waiting.popitem()[0]()
        finally:
            self._is_working = False
            self._work_soon()
