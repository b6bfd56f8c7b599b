"""Getting into a match or a club, and in again after a lost link. It has no sockets or clock."""

from enum import Enum, auto

from msgspec import structs

from game.play.remote import LinkPhase
from net.client.arrivals import OUTAGES, Cause, Down, Failure
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode
from net.protocol.tokens import random_id

_FINAL = (
    ErrorCode.VERSION,
    ErrorCode.CLOSED,
    ErrorCode.REPLACED,
    ErrorCode.SEAT_IN_USE,
    ErrorCode.MATCH_FULL,
    ErrorCode.WRONG_SEAT,
    Failure.CERTIFICATE,
    Failure.OLDER_RELAY,
)


class LinkState(Enum):
    ENTERING = auto()  # for the first time, so any failure is final
    RESUMING = auto()  # a saved seat, so a failed link is tried again
    SYNCED = auto()
    RECONNECTING = auto()
    REFUSED = auto()  # final: it never got in
    FAILED = auto()  # final: it had been in


_PHASES = {
    LinkState.ENTERING: LinkPhase.CONNECTING,
    LinkState.RESUMING: LinkPhase.CONNECTING,
    LinkState.SYNCED: LinkPhase.PLAYING,
    LinkState.RECONNECTING: LinkPhase.RECONNECTING,
    LinkState.REFUSED: LinkPhase.FAILED,
    LinkState.FAILED: LinkPhase.FAILED,
}


class Admittance:
    def __init__(self, request: wire.Entrance | wire.ReclaimSeat, *, is_held: bool) -> None:
        """`is_held` says that the request's token has had a seat."""
        self.request = request
        self.device = random_id()
        self.is_held = is_held
        self.is_seated = False  # by this run, and not asked for anew since
        self.state = LinkState.ENTERING
        self.cause: Cause | None = None  # of being in one of the last three states

    @property
    def phase(self) -> LinkPhase:
        return _PHASES[self.state]

    @property
    def is_synced(self) -> bool:
        return self.state is LinkState.SYNCED

    @property
    def has_entered(self) -> bool:
        return self.state not in (LinkState.ENTERING, LinkState.REFUSED)

    @property
    def has_failed(self) -> bool:
        return self.state in (LinkState.REFUSED, LinkState.FAILED)

    def entrance(self, code: str) -> wire.Message:
        """What to send after each welcome."""
        request = self.request
        if not isinstance(request, wire.Join | wire.Create | wire.Quick | wire.ReclaimSeat):
            return request
        if self.is_held or isinstance(request, wire.Join):
            flags = {"held": self.is_held, "resumes": self.is_seated}
            return wire.Join(code, request.name, request.token, self.device, **flags)
        return structs.replace(request, device=self.device)

    def admit(self) -> None:
        self.state, self.cause = LinkState.SYNCED, None

    def fail(self, cause: Cause) -> None:
        self.state = LinkState.FAILED if self.has_entered else LinkState.REFUSED
        self.cause = cause

    def lose_link(self, news: wire.Error | Down) -> None:
        cause = news.cause if isinstance(news, Down) else news.code
        cause = Failure.OUTSIDER if cause is ErrorCode.NOT_ALLOWED else cause
        if cause in _FINAL or not self.has_entered:
            self.fail(cause)
        elif cause is ErrorCode.WRONG_CODE:
            self.fail(Failure.EXPIRED)
        else:
            self.state = LinkState.RECONNECTING
            cause = Failure.OTHER_KEY if cause is Failure.STRANGER else cause
            self.cause = Failure.AWAY if cause in OUTAGES else cause
