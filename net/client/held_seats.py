"""Where it is this player's move."""

from pathlib import Path

from game.play.remote import SeatNews


class HeldSeats:
    def __init__(self) -> None:
        self.news: dict[Path, SeatNews] = {}

    def poll(self) -> list[SeatNews]:
        return []

    def refresh(self) -> None: ...

    def close(self) -> None: ...
