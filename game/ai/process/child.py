"""The inside of the engine's process: it leaves when its parent does."""

import os
import queue
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from game.ai.process.jobs import Job
from game.ai.process.threads import use_one_thread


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
    from game.ai.process.workbench import Workbench

    bench = Workbench(pipe.send, wanted)
    while True:
        while bench.is_idle or not jobs.empty():
            bench.add(*jobs.get())
        bench.step()
