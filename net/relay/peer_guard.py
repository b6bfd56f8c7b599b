"""What the relay asks of one peer, however its messages are framed. Time is passed in."""

from collections.abc import Sequence

from net.protocol.errors import ErrorCode, WireError
from net.protocol.messages import VERSION, Ability, Hello, Message, Ping, Pong, Welcome
from net.relay.attendance import Peer
from net.relay.limits import Allowance, Limits

_PROBES_IN_A_SILENCE = 3


class PeerGuard:
    """One peer's hello, pings, rate and deadlines. A breach of any raises `WireError`."""

    __slots__ = (
        "_abilities", "_allowance", "_drained_at", "_is_greeted", "_limits", "_peer",
        "_probed_at", "_waits_since",
    )  # fmt: skip

    def __init__(
        self, peer: Peer, limits: Limits, abilities: Sequence[Ability], now: float
    ) -> None:
        self._peer = peer
        self._limits = limits
        self._abilities = abilities
        self._allowance = Allowance(limits.message_burst, limits.messages_per_second)
        self._waits_since = self._peer.heard_at = self._drained_at = self._probed_at = now
        self._is_greeted = False

    def hear(self, now: float) -> None:
        """Count anything that the peer has sent."""
        self._peer.heard_at = now
        if not self._allowance.take(now):
            raise WireError(ErrorCode.TOO_FAST, "too many messages in a short time")

    def wait_anew(self, now: float) -> None:
        """The peer has been served, or kept waiting, and has the time for a hello again."""
        self._waits_since = now

    def answer(self, message: Message | None) -> Message | None:
        """The reply to a hello or a ping. Any other message is for the referee."""
        if message is None or (type(message) is Hello) == self._is_greeted:
            text = "say hello first and once, then send known messages"
            raise WireError(ErrorCode.BAD_MESSAGE, text)
        if type(message) is Ping:
            return Pong(message.id)
        return self._greet(message) if type(message) is Hello else None

    def check_deadlines(self, now: float, *, has_output: bool) -> None:
        limits = self._limits
        if not has_output:
            self._drained_at = now
        if now - self._drained_at > limits.stall_seconds:
            raise WireError(ErrorCode.STALLED, "output has not been read for too long")
        if self._is_greeted:
            if now - self._peer.heard_at > limits.silence_seconds:
                text = f"nothing was heard for {limits.silence_seconds:g} s"
                raise WireError(ErrorCode.SILENT, text)
        elif now - self._waits_since > limits.hello_seconds:
            raise WireError(ErrorCode.SILENT, f"no hello came within {limits.hello_seconds:g} s")

    def take_probe(self, now: float) -> bool:
        """Whether to ask a quiet peer for a sign of life now."""
        pause = self._limits.silence_seconds / _PROBES_IN_A_SILENCE
        if now - self._peer.heard_at < pause or now - self._probed_at < pause:
            return False
        self._probed_at = now
        return True

    def _greet(self, hello: Hello) -> Welcome:
        if hello.version != VERSION:
            text = f"this relay speaks version {VERSION} of the protocol"
            raise WireError(ErrorCode.VERSION, text)
        self._is_greeted = True
        shared = tuple(ability for ability in self._abilities if ability in hello.abilities)
        self._peer.abilities = shared
        return Welcome(VERSION, shared)
