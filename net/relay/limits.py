"""Every cap and timeout of the relay. docs/protocol.md states them for clients."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    connections: int = 20_000
    connections_per_address: int = 64
    rooms: int = 20_000
    spectators: int = 200  # in one room
    queued_bytes: int = 256 * 1024  # of output, for one peer
    message_burst: int = 120
    messages_per_second: float = 30
    chat_burst: int = 6
    chats_per_second: float = 0.5
    guess_burst: int = 10  # wrong codes, from one address
    guesses_per_second: float = 1 / 6
    create_burst: int = 40  # new rooms, from one address
    creates_per_second: float = 1 / 10
    hello_seconds: float = 10
    silence_seconds: float = 30
    stall_seconds: float = 30  # with output that the peer does not read
    claim_seconds: float = 60
    claim_after_restart_seconds: float = 600
    idle_room_seconds: float = 3600  # one that never started, or has finished
    abandoned_game_seconds: float = 7 * 86400


class Allowance:
    """A token bucket."""

    __slots__ = ("_burst", "_full_at", "_interval")

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._interval, self._full_at = burst, 1 / per_second, float("-inf")

    def is_spent(self, now: float) -> bool:
        return self._full_at - now > (self._burst - 1 + 1e-6) * self._interval

    def is_full(self, now: float) -> bool:
        return self._full_at <= now

    def take(self, now: float) -> bool:
        if self.is_spent(now):
            return False
        self._full_at = max(self._full_at, now) + self._interval
        return True
