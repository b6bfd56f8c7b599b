"""The engine's processes, shared fairly among a relay's guests."""

import itertools
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from game.ai.process.jobs import ChooseAction, Job
from game.ai.process.tickets import Answer, Ticket
from game.ai.process.worker import Worker
from game.coach.attempt import Problem
from game.coach.findings import Judgement
from game.coach.jobs import Estimate, Forecast, Review
from game.rules import Game, Position
from net.relay.limits import Allowance, Allowances, Limits

log = logging.getLogger(__name__)

_STALL_SECONDS = 5.0
_QUICKEST_LEVELS = 6  # these take a few milliseconds for a stone
_KEPT_REVIEWS = 64
_NOTICEABLE_SECONDS = 1.5
_HOLD_SECONDS = 1.0
_IDLE_SECONDS = 600  # after which a process is ended


class Kind(Enum):
    STONE = auto()
    THOUGHT = auto()
    REVIEW = auto()


# A process, and a kind of job that it does one at a time. Nothing slow is ever before a stone, and
# a review gives way to a thought between two of its answers.
_SLOTS = ((0, Kind.STONE), (1, Kind.THOUGHT), (1, Kind.REVIEW), (2, Kind.REVIEW))


@dataclass(eq=False)
class _Request:
    job: Job[Any]
    kind: Kind
    since: float
    tickets: dict[Ticket[Any], "Account"] = field(default_factory=dict)  # a review has several
    running: Ticket[Any] | None = None
    held_until: float = 0  # when to look again whether its position is in a live game

    @property
    def asker(self) -> "Account":
        return next(iter(self.tickets.values()))


class Account:
    """One guest's `Engine`."""

    def __init__(self, queue: "EngineQueue", address: str, wake: Callable[[], None]) -> None:
        """`wake` is called when a ticket has news."""
        self.address = address
        self.wake = wake
        self.thoughts = Allowance(queue.limits.thought_burst, queue.limits.thoughts_per_second)
        self.served = 0  # its latest place in the order of service
        self._queue = queue

    def start(self) -> None:
        with suppress(OSError):  # the first job tries again
            self._queue.workers[0].start()

    def submit(self, job: Job[Answer]) -> Ticket[Answer]:
        return self._queue.submit(self, job)


class EngineQueue:
    def __init__(
        self,
        limits: Limits,
        new_worker: Callable[[], Worker],
        is_live: Callable[[Position], bool],
    ) -> None:
        """A job about a position that `is_live` waits until that game has moved on."""
        self.limits = limits
        self.workers = [new_worker() for _process in {process for process, _kind in _SLOTS}]
        self._is_live = is_live
        self._waiting: list[_Request] = []
        self._running: dict[tuple[int, Kind], _Request] = {}
        self._reviews: dict[Game, list[Any]] = {}
        self._thoughts = Allowances(
            limits.thought_burst_per_address, limits.thoughts_per_second_per_address
        )
        self._turns = itertools.count(1)
        self._served: dict[str, int] = {}  # by address
        self._now = self._busy_at = self._stalled_until = 0.0

    def submit(self, account: Account, job: Job[Answer]) -> Ticket[Answer]:
        request = _Request(job, _kind_of(job), self._now)
        if isinstance(job, Review):
            others = (*self._running.values(), *self._waiting)
            request = next((each for each in others if each.job == job), request)
        ticket = Ticket(job, lambda: self._cancel(request, ticket))
        if isinstance(job, Review) and job.game in self._reviews and not self._is_barred(job):
            ticket.answers, ticket.is_done = self._reviews[job.game], True
            account.wake()
            return ticket
        if not request.tickets:
            self._waiting.append(request)
        request.tickets[ticket] = account
        return ticket

    def poll(self, now: float) -> None:
        self._now = now
        for worker in self.workers:
            worker.poll(now)
        for slot, request in list(self._running.items()):
            self._pass_on(slot, request)
        try:
            for slot in _SLOTS if now >= self._stalled_until else ():
                if slot not in self._running and (chosen := self._next(slot[1])):
                    self._begin(slot, chosen)
        except OSError as error:  # the guests wait, and their lessons go on
            log.error("the engine's process could not start: %s", error)
            self._stalled_until = now + _STALL_SECONDS
        if self._running or self._waiting:
            self._busy_at = now
        elif now - self._busy_at > _IDLE_SECONDS:
            self._busy_at, self._served = now, {}
            self._thoughts.tidy(now)
            self.close()

    def close(self) -> None:
        for worker in self.workers:
            worker.close()

    def drop(self, account: Account) -> None:
        for request in (*self._running.values(), *self._waiting):
            for ticket in [each for each, owner in request.tickets.items() if owner is account]:
                ticket.cancel()

    def is_holding(self, account: Account) -> bool:
        return any(each.held_until for each in self._waiting if account in each.tickets.values())

    def place_of(self, account: Account) -> int:
        """In the queue, counted from 1, if it has waited for long enough to notice. Else 0."""
        for request in self._waiting:
            is_late = self._now - request.since > _NOTICEABLE_SECONDS
            if is_late and account in request.tickets.values():
                return self._in_order(request.kind).index(request) + 1
        return 0

    def _in_order(self, kind: Kind) -> list[_Request]:
        """Addresses take turns, and so do the guests at each."""

        def rank(request: _Request) -> tuple[int, int]:
            return self._served.get(request.asker.address, 0), request.asker.served

        return sorted((each for each in self._waiting if each.kind is kind), key=rank)

    def _next(self, kind: Kind) -> _Request | None:
        for request in self._in_order(kind):
            asker, now = request.asker, self._now
            is_spent = asker.thoughts.is_spent(now) or self._thoughts.is_spent(asker.address, now)
            if now < request.held_until or (is_spent and kind is not Kind.STONE):
                continue
            if not self._is_barred(request.job):
                return request
            request.held_until = now + _HOLD_SECONDS
        return None

    def _is_barred(self, job: Job[Any]) -> bool:
        return any(map(self._is_live, _positions_in(job)))

    def _begin(self, slot: tuple[int, Kind], request: _Request) -> None:
        asker = request.asker
        asker.served = self._served[asker.address] = next(self._turns)
        if request.kind is not Kind.STONE:
            asker.thoughts.take(self._now)
            self._thoughts.take(asker.address, self._now)
        request.running = self.workers[slot[0]].submit(request.job)
        self._waiting.remove(request)
        self._running[slot] = request

    def _pass_on(self, slot: tuple[int, Kind], request: _Request) -> None:
        running = request.running
        assert running
        is_over = running.is_done or running.has_failed
        for ticket, account in request.tickets.items():
            if is_over or len(ticket.answers) != len(running.answers):
                ticket.answers = list(running.answers)
                ticket.is_done, ticket.has_failed = running.is_done, running.has_failed
                account.wake()
        if is_over:
            del self._running[slot]
            request.tickets.clear()
        if running.is_done:
            self._remember(request.job, running.answers)

    def _cancel(self, request: _Request, ticket: Ticket[Any]) -> None:
        if request.tickets.pop(ticket, None) is None or request.tickets:
            return
        if request.running:
            request.running.cancel()
            self._running = {k: each for k, each in self._running.items() if each is not request}
        else:
            self._waiting.remove(request)

    def _remember(self, job: Job[Any], answers: list[Any]) -> None:
        if isinstance(job, Review):
            self._reviews[job.game] = answers
            if len(self._reviews) > _KEPT_REVIEWS:
                del self._reviews[next(iter(self._reviews))]


def _kind_of(job: Job[Any]) -> Kind:
    if isinstance(job, Review):
        return Kind.REVIEW
    is_quick_stone = isinstance(job, ChooseAction) and job.level <= _QUICKEST_LEVELS
    return Kind.STONE if is_quick_stone or isinstance(job, Estimate | Forecast) else Kind.THOUGHT


def _positions_in(job: Job[Any]) -> Iterator[Position]:
    for part in vars(job).values():
        if isinstance(part, Position):
            yield part
        elif isinstance(part, Judgement | Problem):
            yield part.position
        elif isinstance(part, Game):
            yield from (turn.before for turn in part.turns())
            yield part.position
