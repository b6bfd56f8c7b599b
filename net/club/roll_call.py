"""Finds out which phones are awake before they are paired. A locked one may stay connected."""

import math
from collections.abc import Iterable

from net.protocol.messages import Ability, RollCall
from net.relay.attendance import Peer
from net.relay.rooms import Rooms

_ANSWER_SECONDS = 2.0
_FRESH_SECONDS = 3.0  # an answer holds for this long, which is longer than the wait for the others


class Roll:
    def __init__(self, rooms: Rooms) -> None:
        self.asleep: set[Peer] = set()
        self._rooms = rooms
        self._called_at: dict[Peer, float] = {}
        self._answered_at: dict[Peer, float] = {}

    def call(self, peers: Iterable[Peer]) -> bool:
        """Says whether all have answered lately. One that is late is taken to be asleep."""
        now, are_awake = self._rooms.running, True
        for peer in peers:
            is_fresh = now - self._answered_at.get(peer, -math.inf) < _FRESH_SECONDS
            if is_fresh or Ability.ROLL_CALL not in peer.abilities:
                continue
            are_awake = False
            if peer not in self._called_at:
                self._called_at[peer] = now
                self._rooms.audience.send(peer, RollCall())
            elif now - self._called_at[peer] > _ANSWER_SECONDS:
                self.asleep.add(peer)
        return are_awake

    def hear(self, peer: Peer) -> None:
        self.forget(peer)
        self._answered_at[peer] = self._rooms.running

    def forget(self, peer: Peer) -> None:
        self.asleep.discard(peer)
        self._called_at.pop(peer, None)
        self._answered_at.pop(peer, None)
