"""In a hosted match, requests for the guest's seat from a device that has lost it."""

from itertools import count
from typing import NamedTuple

from net.relay.attendance import Peer
from net.relay.room import Room
from net.relay.rooms import HouseRules


class Request(NamedTuple):
    number: int
    code: str
    token_hash: bytes
    device: int


class SeatRequests(HouseRules):
    """Only the host can answer one. Any other opponent could take the seat for themselves."""

    def __init__(self, host: bytes | None) -> None:
        """`host` is the hash of the hosting player's token."""
        self.waiting: dict[Peer, Request] = {}  # oldest first
        self._host = host
        self._numbers = count(1)

    def guests_seat(self, room: Room) -> int | None:
        seat = room.seat_of(self._host) if self._host and room.is_started else None
        return None if seat is None else 1 - seat

    def add(self, peer: Peer, room: Room, token_hash: bytes, device: int) -> int:
        if peer not in self.waiting:
            self.waiting[peer] = Request(next(self._numbers), room.code, token_hash, device)
        return self.waiting[peer].number

    def seat_request(self, room: Room, peer: Peer) -> int:
        if not self.waiting or peer.seat in (None, self.guests_seat(room)):
            return 0
        return next((each.number for each in self.waiting.values() if each.code == room.code), 0)
