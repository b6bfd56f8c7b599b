"""Every cap and timeout of the relay. docs/protocol.md states them for clients."""

from dataclasses import dataclass

from game.rules.clock import DAY

_ROUNDING = 1e-6


@dataclass(frozen=True)
class Limits:
    """What one relay allows."""

    connections: int = 20_000
    connections_per_address: int = 400  # a school's: each window may hold three
    rooms: int = 200_000
    spectators: int = 200  # in one room
    queued_bytes: int = 256 * 1024  # of output, for one peer
    head_bytes: int = 16 * 1024  # of an HTTP request
    message_burst: int = 120  # HTTP requests count as messages
    messages_per_second: float = 30
    chat_burst: int = 6
    chats_per_second: float = 0.5
    waiting_lines: int = 20  # of chat, for one absent player
    guess_burst: int = 150  # wrong codes, from one address
    guesses_per_second: float = 1 / 6
    create_burst: int = 200  # new rooms, from one address
    creates_per_second: float = 1 / 5
    playrooms: int = 600
    playrooms_per_address: int = 250
    tap_burst: int = 30
    taps_per_second: float = 10
    thought_burst: int = 30  # hints, verdicts, reviews and strong stones, for one guest
    thoughts_per_second: float = 0.5
    thought_burst_per_address: int = 300
    thoughts_per_second_per_address: float = 3
    hello_seconds: float = 10  # also for each HTTP request
    silence_seconds: float = 30
    stall_seconds: float = 30  # with output that the peer does not read
    claim_seconds: float = 60
    untimed_claim_seconds: float = 7 * DAY
    claim_after_restart_seconds: float = 600
    idle_room_seconds: float = 3600  # one that never started, or has finished
    awaited_room_seconds: float = 30 * DAY


# A hosted relay serves a few friends, and may face the internet from a family's computer.
PRIVATE_LIMITS = Limits(
    connections=200,
    connections_per_address=32,
    spectators=20,
    guess_burst=10,
    playrooms=20,
    playrooms_per_address=8,
)


class Allowance:
    """A token bucket."""

    __slots__ = ("_burst", "_full_at", "_interval")

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._interval = 1 / per_second
        self._full_at = float("-inf")

    def is_spent(self, now: float) -> bool:
        return self._full_at - now > (self._burst - 1 + _ROUNDING) * self._interval

    def is_full(self, now: float) -> bool:
        return self._full_at <= now

    def take(self, now: float) -> bool:
        if self.is_spent(now):
            return False
        self._full_at = max(self._full_at, now) + self._interval
        return True


class Allowances:
    """A bucket for each address, kept only while it is not full."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._size = (burst, per_second)
        self._buckets: dict[str, Allowance] = {}

    def is_spent(self, address: str, now: float) -> bool:
        return address in self._buckets and self._buckets[address].is_spent(now)

    def take(self, address: str, now: float) -> bool:
        return self._buckets.setdefault(address, Allowance(*self._size)).take(now)

    def tidy(self, now: float) -> None:
        buckets = self._buckets.items()
        self._buckets = {address: bucket for address, bucket in buckets if not bucket.is_full(now)}
