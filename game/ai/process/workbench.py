"""The jobs that the engine has in hand.

The newest goes first, and a long one gives way between two of its answers.
"""

import time
from collections.abc import Callable, Iterator
from typing import Any

from game.ai.brain import Brain
from game.ai.process.jobs import Job

_HEARTBEAT_SECONDS = 0.5


class Workbench:
    def __init__(self, send: Callable[[tuple[int, str, Any]], None], wanted: set[int]) -> None:
        """Another thread may take a job's number out of `wanted`, which stops it."""
        self._send = send
        self._wanted = wanted
        self._brain = Brain()
        self._running: list[tuple[int, Iterator[Any]]] = []
        self._number = 0
        self._last_beat = 0.0

    @property
    def is_idle(self) -> bool:
        return not self._running

    def add(self, number: int, job: Job[Any]) -> None:
        self._running.append((number, job.run(self._brain, self._keep_going)))

    def step(self) -> None:
        """Works until the next answer."""
        self._number, answers = self._running[-1]
        try:
            answer = next(answers, None) if self._keep_going() else None
        except Exception as error:  # the other jobs may be other people's, so they go on
            self._send((self._number, "broken", repr(error)))
            answer, self._brain = None, Brain()
        if answer is not None and self._keep_going():
            self._send((self._number, "answer", answer))
        else:
            self._running.pop()
            self._wanted.discard(self._number)
            self._send((self._number, "done", None))

    def _keep_going(self) -> bool:
        if time.monotonic() - self._last_beat > _HEARTBEAT_SECONDS:
            self._last_beat = time.monotonic()
            self._send((self._number, "alive", None))
        return self._number in self._wanted
