"""The engine's process, seen from outside: it is started when needed, and replaced if it fails."""

import itertools
import logging
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Protocol

from game.ai.process.tickets import Answer, Ticket
from game.words.i18n import N_, _

if TYPE_CHECKING:
    from game.ai.process.jobs import Job

log = logging.getLogger(__name__)
_PATIENCE_SECONDS = 6.0
_MAX_TRIES = 3
_KEEPS_FAILING = N_("The computer player keeps failing. Try installing Mycelium again.")

News = tuple[int, str, Any]  # a job's number, a kind such as "answer", and a payload


class Child(Protocol):
    """Where the jobs run. It is made with a function that takes its news, on any thread."""

    def send(self, number: int, job: "Job[Any] | None") -> None:
        """None cancels."""

    def close(self) -> None: ...


class ChildProcess:
    def __init__(self, deliver: Callable[[News], None]) -> None:
        import multiprocessing  # here, since the window starts sooner without it

        from game.ai.process.child import serve

        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=serve, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()
        threading.Thread(target=self._listen, args=(deliver,), daemon=True).start()

    def send(self, number: int, job: "Job[Any] | None") -> None:
        with suppress(OSError):  # the listener reports a dead process
            self._pipe.send((number, job))

    def close(self) -> None:
        self.process.kill()
        self.process.join()

    def _listen(self, deliver: Callable[[News], None]) -> None:
        with suppress(EOFError, OSError):
            while True:
                deliver(self._pipe.recv())
        deliver((0, "failed", "it exited"))


class Worker:
    """`wake` is called, from another thread, whenever there is something for `poll`."""

    def __init__(
        self,
        wake: Callable[[], None],
        notify: Callable[[str], None],
        new_child: Callable[[Callable[[News], None]], Child] = ChildProcess,
    ) -> None:
        self.child: Child | None = None
        self.patience = _PATIENCE_SECONDS
        self._wake, self._notify, self._new_child = wake, notify, new_child
        self._numbers = itertools.count(1)
        self._tickets: dict[int, Ticket[Any]] = {}
        self._inbox: queue.SimpleQueue[News] = queue.SimpleQueue()
        self._silence, self._polled = 0.0, 0.0

    def start(self) -> None:
        if self.child:
            return
        inbox = self._inbox

        def deliver(news: News) -> None:
            inbox.put(news)
            if inbox is self._inbox:  # a child that was closed has no listener
                self._wake()

        self._silence = -self.patience  # starting takes time
        self.child = self._new_child(deliver)

    def submit(self, job: "Job[Answer]") -> Ticket[Answer]:
        self.start()
        number = next(self._numbers)
        ticket = self._tickets[number] = Ticket(job, lambda: self._cancel(number))
        self._send(number, job)
        return ticket

    def poll(self, now: float) -> None:
        # A long gap between polls is this process's own pause, and not the worker's silence.
        self._silence += min(now - self._polled, 1.0) if self._tickets else 0
        self._polled = now
        while not self._inbox.empty():
            number, kind, payload = self._inbox.get()
            self._silence = 0.0
            if kind == "failed":
                self._replace(payload)
            elif kind == "answer" and number in self._tickets:
                self._tickets[number].answers.append(payload)
            elif kind == "done" and number in self._tickets:
                self._tickets.pop(number).is_done = True
            elif kind == "broken" and number in self._tickets:
                log.warning("a job of the engine failed: %s", payload)
                self._tickets.pop(number).has_failed = True
                self._notify(_(_KEEPS_FAILING))
        if self._silence > self.patience:
            self._replace("it stopped answering")

    def close(self) -> None:
        child, self.child, self._inbox, self._silence = self.child, None, queue.SimpleQueue(), 0.0
        if child:
            child.close()

    def _cancel(self, number: int) -> None:
        if self._tickets.pop(number, None):
            self._send(number, None)

    def _send(self, number: int, job: "Job[Any] | None") -> None:
        if self.child:
            self.child.send(number, job)

    def _replace(self, cause: str) -> None:
        log.warning("the engine's process is being replaced: %s", cause)
        self.close()
        notice = _("The computer player stopped, and has been restarted.")
        for number, ticket in list(self._tickets.items()):
            ticket.tries += 1
            ticket.answers.clear()
            if ticket.tries > _MAX_TRIES:
                self._tickets.pop(number).has_failed = True
                notice = _(_KEEPS_FAILING)
            else:
                self.start()
                self._send(number, ticket.job)
        self._notify(notice)
