"""What anyone who needs the engine is given: somewhere to hand in a job, and a ticket for it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

if TYPE_CHECKING:
    from game.ai.process.jobs import Job

Answer = TypeVar("Answer")


class Ticket(Generic[Answer]):
    """One job's answers. They reach no other ticket, and none comes after `cancel`."""

    def __init__(self, job: "Job[Answer]", on_cancel: Callable[[], None]) -> None:
        self.job = job
        self.answers: list[Answer] = []
        self.is_done = self.has_failed = False
        self.tries = 1
        self.cancel = on_cancel

    @property
    def answer(self) -> Answer | None:
        return self.answers[-1] if self.answers else None


class Engine(Protocol):
    def start(self) -> None:
        """A job will come soon."""

    def submit(self, job: "Job[Answer]") -> Ticket[Answer]: ...
