"""The inside of the engine's process: it leaves when its parent does.

The newest job goes first, and a long one gives way between two of its answers.
"""

import os
import queue
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from game.ai.process.jobs import Job
from game.ai.process.threads import use_one_thread

_HEARTBEAT_SECONDS = 0.5


def serve(pipe: Connection) -> None:
    """Takes (number, job), or (number, None) to cancel. Sends (number, kind, payload)."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's business
    jobs: queue.SimpleQueue[tuple[int, Job[Any]]] = queue.SimpleQueue()
    wanted: set[int] = set()
    threading.Thread(target=_listen, args=(pipe, jobs, wanted), daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(3)
    use_one_thread()
    try:
        _work(pipe, jobs, wanted)
    except Exception as error:
        with suppress(OSError):
            pipe.send((0, "failed", repr(error)))


def _listen(
    pipe: Connection, jobs: queue.SimpleQueue[tuple[int, Job[Any]]], wanted: set[int]
) -> None:
    try:
        while True:
            number, job = pipe.recv()
            if job is None:
                wanted.discard(number)
            else:
                wanted.add(number)
                jobs.put((number, job))
    finally:
        os._exit(0)


def _work(
    pipe: Connection, jobs: queue.SimpleQueue[tuple[int, Job[Any]]], wanted: set[int]
) -> None:
    from game.ai.brain import Brain

    brain, number, last_beat = Brain(), 0, 0.0

    def keep_going() -> bool:
        nonlocal last_beat
        if time.monotonic() - last_beat > _HEARTBEAT_SECONDS:
            last_beat = time.monotonic()
            pipe.send((number, "alive", None))
        return number in wanted

    running: list[tuple[int, Iterator[Any]]] = []
    while True:
        while not running or not jobs.empty():
            number, job = jobs.get()
            running.append((number, job.run(brain, keep_going)))
        number, answers = running[-1]
        answer = next(answers, None) if keep_going() else None
        if answer is not None and keep_going():
            pipe.send((number, "answer", answer))
        else:
            running.pop()
            wanted.discard(number)
            pipe.send((number, "done", None))
