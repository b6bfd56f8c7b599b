"""A token that asks for a seat whose holder is connected, where the token may have been overheard.

The holder is asked for a sign of life. One that gives it keeps the seat, unless it has offered it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from net.protocol.messages import Entrance, Probe
from net.relay.attendance import Audience, Peer

ANSWER_SECONDS = 2.6  # so that a dead connection has given way within 3 s
OFFER_SECONDS = 600


class Contest(NamedTuple):
    newcomer: Peer
    request: Entrance
    holder: Peer


class Contests:
    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self._waiting: dict[Peer, Contest] = {}
        self._probed: dict[Peer, float] = {}  # when each holder was asked

    def __contains__(self, newcomer: object) -> bool:
        return newcomer in self._waiting

    def begin(self, contest: Contest, now: float) -> bool:
        """False if the newcomer may have the seat at once."""
        newcomer, _request, holder = contest
        if not (newcomer.is_exposed or holder.is_exposed) or _gives_way(holder, now):
            return False
        self._waiting[newcomer] = contest
        # One probe serves every newcomer, or the answers could take the holder past its rate.
        if holder not in self._probed:
            self._probed[holder] = now
            self._audience.send(holder, Probe())
        return True

    def decided(self, now: float) -> Iterator[tuple[Contest, bool]]:
        """Each that has ended, and whether its holder keeps the seat."""
        for holder, asked_at in list(self._probed.items()):
            gives_way = _gives_way(holder, now)
            # An offer may follow the answer, so even a holder that has answered gets its full time.
            if gives_way or now - asked_at >= ANSWER_SECONDS:
                del self._probed[holder]
                for contest in [each for each in self._waiting.values() if each.holder is holder]:
                    del self._waiting[contest.newcomer]
                    yield contest, not gives_way and holder.heard_at > asked_at


def _gives_way(holder: Peer, now: float) -> bool:
    return holder.is_gone or now - holder.offered_at < OFFER_SECONDS
