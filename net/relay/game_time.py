"""The time by which clocks and deadlines go. It stands still while nothing can be stored."""

_HEARTBEAT_SECONDS = 5.0  # the most that a crash or a full disk can give back to a clock


class GameTime:
    """`now` is always the time that the relay has run, which never stops."""

    def __init__(self, now: float) -> None:
        self.is_stopped = False
        self._lost = 0.0  # the seconds for which it has stood still
        self._stored = now

    def at(self, now: float) -> float:
        return self._stored if self.is_stopped else now - self._lost

    def is_due(self, now: float) -> bool:
        """Whether to store the time though nothing else has changed, and so to try the disk."""
        return self.is_stopped or self.at(now) - self._stored >= _HEARTBEAT_SECONDS

    def note_stored(self, now: float) -> None:
        self._stored = self.at(now)
        self._lost = now - self._stored
        self.is_stopped = False

    def stop(self) -> None:
        """At the last commit, since the disk may have been failing from then on."""
        self.is_stopped = True
