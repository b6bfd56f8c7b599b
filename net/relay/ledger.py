"""The rooms, with the changes that are not on disk yet, and the indexes into them."""

import heapq
from collections.abc import Iterable, Iterator

from net.relay.room import Room


class Ledger:
    def __init__(self, rooms: Iterable[Room]) -> None:
        self.rooms: dict[str, Room] = {}
        self.by_token: dict[bytes, str] = {}
        self.open: dict[str, None] = {}  # listed rooms that wait for a guest, oldest first
        self.live: dict[str, None] = {}  # listed games in progress
        self._deadlines: list[tuple[float, str]] = []  # a heap; entries may be out of date
        self._before: dict[str, Room | None] = {}
        for room in rooms:
            self.set_in_memory(room.code, room)

    def put(self, code: str, room: Room | None) -> None:
        """Change or delete a room, until the change is confirmed or rolled back."""
        self._before.setdefault(code, self.rooms.get(code))
        self.set_in_memory(code, room)

    def changes(self) -> dict[str, Room | None]:
        return {code: self.rooms.get(code) for code in self._before}

    def confirm(self) -> None:
        self._before = {}

    def roll_back(self) -> list[str]:
        before, self._before = self._before, {}
        for code, room in before.items():
            self.set_in_memory(code, room)
        return list(before)

    def set_in_memory(self, code: str, room: Room | None) -> None:
        old = self.rooms.get(code)
        if old and (not room or room.seats is not old.seats):
            for seat in old.seats:
                if self.by_token.get(seat.token_hash) == code:
                    del self.by_token[seat.token_hash]
        listed = room if room and room.listed else None
        for index, belongs in (
            (self.open, listed and not listed.is_started),
            (self.live, listed and listed.is_live),
        ):
            if belongs:
                index[code] = None
            else:
                index.pop(code, None)
        if room is None:
            self.rooms.pop(code, None)
            return
        self.rooms[code] = room
        for seat in room.seats:
            self.by_token.setdefault(seat.token_hash, code)
        if (deadline := room.deadline) is not None:
            heapq.heappush(self._deadlines, (deadline, code))
            if len(self._deadlines) > 64 + 3 * len(self.rooms):
                due = ((r.deadline, r.code) for r in self.rooms.values())
                self._deadlines = sorted((when, c) for when, c in due if when is not None)

    def due(self, now: float) -> Iterator[Room]:
        """Rooms whose clock may have run out."""
        while self._deadlines and self._deadlines[0][0] <= now:
            if room := self.rooms.get(heapq.heappop(self._deadlines)[1]):
                yield room
