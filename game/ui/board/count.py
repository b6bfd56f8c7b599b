"""The count at the end: one area after another, smallest first."""

from game.rules import Area, Position

_OPENING_SECONDS = 0.5
_AREA_SECONDS = 1.0
_MOST_SECONDS = 7.0


class Count:
    def __init__(self, position: Position, started: float) -> None:
        self._areas = sorted(position.areas(), key=lambda area: area.size)
        self._started = started + _OPENING_SECONDS
        self._each = min(_AREA_SECONDS, _MOST_SECONDS / max(1, len(self._areas)))

    def counted(self, now: float) -> list[Area]:
        """The areas so far; the last is the one being counted."""
        return self._areas[: max(0, int((now - self._started) // self._each) + 1)]

    def is_done(self, now: float) -> bool:
        return now >= self._started + self._each * len(self._areas)
