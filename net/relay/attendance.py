"""Who is connected to which room. None of it is stored."""

from dataclasses import dataclass, field

from net.protocol.wire import Message
from net.relay.limits import Allowance
from net.relay.room import Room


@dataclass(eq=False, slots=True)
class Peer:
    address: str
    code: str = ""  # of its room
    seat: int | None = None  # None is a spectator
    chat: Allowance | None = None
    is_gone: bool = False


@dataclass(slots=True)
class Attendance:
    claim_at: list[float]  # for each seat: when it forfeits, if it is empty and the other claims
    seen: float  # when someone last left
    seated: list[Peer | None] = field(default_factory=lambda: [None, None])
    spectators: list[Peer] = field(default_factory=list)

    @property
    def peers(self) -> list[Peer]:
        return [peer for peer in (*self.seated, *self.spectators) if peer]

    def presence_message(self, room: Room, now: float) -> Message:
        away = [seat for seat in (0, 1) if not self.seated[seat]]
        wait = max(0, self.claim_at[away[0]] - now) if room.is_live and len(away) == 1 else None
        return {
            "t": "presence",
            "present": [room.colour_of(seat).value for seat in (0, 1) if self.seated[seat]],
            "spectators": len(self.spectators),
            "claim_in": None if wait is None else round(1000 * wait),
        }
