"""How much thinking is allowed."""

import time
from collections.abc import Callable
from dataclasses import dataclass

KeepGoing = Callable[[], bool]


@dataclass(frozen=True)
class Budget:
    """Thinking stops at whichever comes first. With no `seconds`, the result is repeatable."""

    visits: int | None = None
    seconds: float | None = None

    def scaled(self, share: float) -> "Budget":
        return Budget(
            None if self.visits is None else round(self.visits * share),
            None if self.seconds is None else self.seconds * share,
        )

    def timer(self, keep_going: KeepGoing) -> KeepGoing:
        """Starts the time now. The result says whether to go on."""
        if self.seconds is None:
            return keep_going
        deadline = time.monotonic() + self.seconds
        return lambda: time.monotonic() < deadline and keep_going()


def always() -> bool:
    return True
