"""The way to wait for the engine."""

from typing import Generic

from game.ai.process.jobs import Job
from game.ai.process.tickets import Answer, Engine, Ticket


class Question(Generic[Answer]):
    """One job at a time for the engine. Asking another drops it, so no answer comes too late."""

    def __init__(self, worker: Engine) -> None:
        self._worker = worker
        self._ticket: Ticket[Answer] | None = None

    def ask(self, job: Job[Answer]) -> None:
        """Asking the same job again does nothing, so this may be called at every poll."""
        if not self._ticket or self._ticket.job != job:
            self.drop()
            self._ticket = self._worker.submit(job)

    def drop(self) -> None:
        if self._ticket:
            self._ticket.cancel()
        self._ticket = None

    def take(self) -> Answer | None:
        """The answer, once: the question is dropped when it has one."""
        answer = self.answer
        if answer is not None:
            self.drop()
        return answer

    @property
    def answers(self) -> list[Answer]:
        return self._ticket.answers if self._ticket else []

    @property
    def answer(self) -> Answer | None:
        """The latest."""
        return self._ticket.answer if self._ticket else None

    @property
    def is_asked(self) -> bool:
        return self._ticket is not None

    @property
    def is_waiting(self) -> bool:
        """More may come."""
        return bool(self._ticket and not self._ticket.is_done and not self._ticket.has_failed)

    @property
    def has_failed(self) -> bool:
        return bool(self._ticket and self._ticket.has_failed)
