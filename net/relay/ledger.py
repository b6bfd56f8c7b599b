"""The rooms that are awake, with the changes that are not on disk yet.

A room sleeps in the archive while nobody is in it, and costs neither memory nor time. It is woken
by its code, by a seat's token, or by its alarm: the moment when its clock or its life runs out.
"""

import heapq
from collections.abc import Container, Iterator
from typing import NamedTuple, Protocol

from net.relay.limits import Limits
from net.relay.room import Room

_WOKEN_AT_ONCE = 5  # waking replays a game, and the players who are here come first
_WAKING_SECONDS = 0.05


class StoreError(Exception):
    pass


class DirectoryEntry(NamedTuple):
    """What finds a sleeping room. A move changes none of it."""

    alarm: float | None  # None while it must stay awake; it is then woken after a restart
    token_hashes: tuple[bytes, ...]


class Changes(NamedTuple):
    rooms: list[Room]
    entries: dict[str, DirectoryEntry]
    deleted: list[str]
    club: bytes | None = None  # packed, if this relay has one and it has changed


NO_CHANGES = Changes([], {}, [])  # a commit of these stores the time alone


class Archive(Protocol):
    """Each call may raise `StoreError`."""

    count: int
    resumes_at: float | None  # the time at which the last run stopped

    def load(self, code: str) -> Room | None: ...
    def code_of(self, token_hash: bytes) -> str | None: ...
    def ringing(self, now: float, most: int) -> list[str]: ...
    def disregard(self, code: str) -> None: ...


class Ledger:
    """Finds rooms, wakes them, and keeps their changes until they are stored or undone."""

    def __init__(self, archive: Archive, limits: Limits) -> None:
        self._archive = archive
        self._limits = limits
        self.count = archive.count
        self.rooms: dict[str, Room] = {}
        self.open: dict[str, None] = {}  # listed rooms that wait for a guest, oldest first
        self.live: dict[str, None] = {}  # listed games in progress
        self._by_token: dict[bytes, str] = {}
        self._alarms: list[tuple[float, str]] = []  # a heap; entries may be out of date
        self._next_waking = float("-inf")
        self._before: dict[str, Room | None] = {}  # what `roll_back` puts back
        self._unsaved: dict[str, None] = {}
        self._drowsy: set[str] = set()  # rooms that may be empty
        self._entries: dict[str, DirectoryEntry] = {}  # as the archive has them, where known

    def find(self, code: str) -> Room | None:
        is_asleep = code not in self.rooms and code not in self._before
        if is_asleep and (room := self._archive.load(code)):
            self._set(code, room)
            self.may_sleep(code)
        return self.rooms.get(code)

    def find_by_token(self, token_hash: bytes) -> Room | None:
        code = self._by_token.get(token_hash) or self._archive.code_of(token_hash)
        return self.find(code) if code else None

    def put(self, code: str, room: Room | None) -> None:
        """Change or delete a room, until the change is confirmed or rolled back."""
        before = self.rooms.get(code)
        self._before.setdefault(code, before)
        self.count += (room is not None) - (before is not None)
        self._unsaved[code] = None
        self._set(code, room)

    def note(self, room: Room) -> None:
        """A change that holds even while the disk fails, and is stored when it can be."""
        self._unsaved[room.code] = None
        self._set(room.code, room)

    def may_sleep(self, code: str) -> None:
        self._drowsy.add(code)

    def let_sleep(self, attended: Container[str]) -> None:
        """Forget the rooms that are empty and stored."""
        for code in [code for code in self._drowsy if code not in self._unsaved]:
            self._drowsy.remove(code)
            room = self.rooms.get(code)
            if room is None or not (code in attended or room.is_listed_unattended):
                self._set(code, None)
                self._entries.pop(code, None)

    def changes(self) -> Changes | None:
        if not self._unsaved:
            return None
        changes = Changes([], {}, [])
        for code in self._unsaved:
            room = self.rooms.get(code)
            if room is None:
                changes.deleted.append(code)
                continue
            changes.rooms.append(room)
            if (entry := self._entry(room)) != self._entries.get(code):
                changes.entries[code] = entry
        return changes

    def confirm(self, changes: Changes) -> None:
        self._entries |= changes.entries
        self._drowsy.update(changes.deleted)
        self._before = {}
        self._unsaved = {}

    def roll_back(self) -> set[str]:
        before = self._before
        self._before = {}
        for code, room in before.items():
            self.count += (room is not None) - (code in self.rooms)
            self._set(code, room)
            if room is None:
                del self._unsaved[code]
        return set(before)

    def due(self, now: float) -> Iterator[Room]:
        """Rooms whose clock or life may have run out."""
        codes = []
        while self._alarms and self._alarms[0][0] <= now:
            codes.append(heapq.heappop(self._alarms)[1])
        for code in codes:
            if room := self.rooms.get(code):
                yield room
        if now >= self._next_waking:
            self._next_waking = now + _WAKING_SECONDS
            for code in self._archive.ringing(now, _WOKEN_AT_ONCE):
                if room := self.find(code):
                    self.note(room)  # which sets its next alarm
                    yield room
                elif code not in self._before:
                    self._archive.disregard(code)

    def _entry(self, room: Room) -> DirectoryEntry:
        can_sleep = room.expiry(self._limits) is not None and not room.is_listed_unattended
        hashes = tuple([seat.token_hash for seat in room.seats])
        return DirectoryEntry(self._alarm(room) if can_sleep else None, hashes)

    def _alarm(self, room: Room) -> float | None:
        deadline = room.deadline
        expiry = room.expiry(self._limits)
        if deadline is None or expiry is None:
            return expiry if deadline is None else deadline
        return min(deadline, expiry)

    def _set(self, code: str, room: Room | None) -> None:
        old = self.rooms.get(code)
        if room is None:
            self.rooms.pop(code, None)
        else:
            self.rooms[code] = room
            self._set_alarm(room)
        if not (old and room and old.seats is room.seats):
            self._index_tokens(code, old, room)
        if (old and old.listed) or (room and room.listed):
            _include(self.open, code, is_in=bool(room and not room.is_started))
            _include(self.live, code, is_in=bool(room and room.is_live))

    def _index_tokens(self, code: str, old: Room | None, room: Room | None) -> None:
        for seat in old.seats if old else ():
            if self._by_token.get(seat.token_hash) == code:
                del self._by_token[seat.token_hash]
        for seat in room.seats if room else ():
            self._by_token.setdefault(seat.token_hash, code)

    def _set_alarm(self, room: Room) -> None:
        if (alarm := self._alarm(room)) is None:
            return
        heapq.heappush(self._alarms, (alarm, room.code))
        if len(self._alarms) > 64 + 3 * len(self.rooms):
            alarms = ((self._alarm(each), each.code) for each in self.rooms.values())
            self._alarms = sorted((when, code) for when, code in alarms if when is not None)


def _include(index: dict[str, None], code: str, *, is_in: bool) -> None:
    if is_in:
        index[code] = None
    else:
        index.pop(code, None)
