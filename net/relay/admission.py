"""Who may connect, and how many: in all and from one address. Those that merely idle give way."""

from collections.abc import Collection
from typing import Protocol

from net.protocol.errors import ErrorCode, WireError
from net.protocol.invite import address_group
from net.reach.addresses import is_local

FULL = "the relay has all the connections that it allows"
_FREED_AT_ONCE = 50


class Applicant(Protocol):
    @property
    def address(self) -> str: ...
    @property
    def is_browser(self) -> bool: ...
    @property
    def is_idle_http(self) -> bool: ...
    @property
    def is_unused(self) -> bool: ...
    @property
    def is_passing(self) -> bool: ...
    def abort(self) -> None: ...


class Admissions:
    """The connections that hold a place, oldest first."""

    def __init__(
        self, capacity: int, per_address: int, proxies: Collection[str] = (), *, is_local_only: bool
    ) -> None:
        self._proxies = set(map(address_group, proxies))
        self._is_local_only = is_local_only
        self._capacity = capacity
        self._per_address = per_address
        self._count = 0
        self._by_address: dict[str, dict[Applicant, None]] = {}
        self._fetching: dict[Applicant, None] = {}  # those that speak HTTP

    def admit(self, newcomer: Applicant) -> WireError | None:
        """Give it a place, or say why there is none."""
        if self._is_local_only and not is_local(newcomer.address):
            return WireError(ErrorCode.NOT_ALLOWED, "this game is for its own network only")
        neighbours = self._by_address.get(newcomer.address, {})
        if len(neighbours) >= self._per_address and newcomer.address not in self._proxies:
            # Browsers open connections in advance, which look like any that has yet to speak.
            has_browser = newcomer.is_browser or any(each.is_browser for each in neighbours)
            idle = [each for each in neighbours if each.is_idle_http]
            spare = idle or [each for each in neighbours if has_browser and each.is_unused]
            if not spare:
                return WireError(ErrorCode.ADDRESS_FULL, "too many connections from your address")
            self._evict(spare[0])
        elif self._count >= self._capacity:
            oldest = next((each for each in self._fetching if each.is_idle_http), None)
            if oldest is None:
                return WireError(ErrorCode.RELAY_FULL, FULL)
            self._evict(oldest)
        self._by_address.setdefault(newcomer.address, {})[newcomer] = None
        self._count += 1
        return None

    def make_room(self, arriving: int) -> bool:
        """When it is full, idlers give way. True if newcomers had better stay in the queue.

        A browser never asks again for a file that was refused, but it waits to be accepted.
        """
        if self._count + arriving < self._capacity:
            return False
        holders = [each for neighbours in self._by_address.values() for each in neighbours]
        browsers = {each.address for each in holders if each.is_browser}
        spare = [
            each
            for each in holders
            if each.is_idle_http
            or (each.is_unused and not each.is_passing and each.address in browsers)
        ]
        for applicant in spare[:_FREED_AT_ONCE]:
            self._evict(applicant)
        return bool(arriving or spare) or any(each.is_passing for each in holders)

    def note_fetching(self, applicant: Applicant, *, is_fetching: bool) -> None:
        """Each request puts its connection last in the line of those that may give way."""
        self._fetching.pop(applicant, None)
        if is_fetching:
            self._fetching[applicant] = None

    def release(self, applicant: Applicant) -> None:
        self._fetching.pop(applicant, None)
        neighbours = self._by_address.get(applicant.address, {})
        if applicant in neighbours:
            del neighbours[applicant]
            self._count -= 1
            if not neighbours:
                del self._by_address[applicant.address]

    def _evict(self, applicant: Applicant) -> None:
        self.release(applicant)
        applicant.abort()
