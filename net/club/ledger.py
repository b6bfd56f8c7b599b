"""A club and its rooms, stored in one commit.

The row is `Club` as it stands, so a field there is only ever added, at the end and with a default.
"""

from collections.abc import Container

import msgspec

from game.club.state import Club
from game.rules import Colour
from net.relay.ledger import NO_CHANGES, Archive, Changes, Ledger, StoreError
from net.relay.limits import Limits
from net.relay.room import Room
from net.relay.rows import DAMAGE

VERSION = 2
SEAT_COLOURS = (Colour.BLACK, Colour.WHITE)  # in every room of a club


def pack_club(club: Club) -> bytes:
    return msgspec.msgpack.encode((VERSION, club))


def unpack_club(packed: bytes) -> Club:
    """Raises `StoreError`."""
    try:
        version, fields = msgspec.msgpack.decode(packed, type=tuple[int, msgspec.Raw])
        if version > VERSION:
            raise StoreError("this club was begun with a newer version of Mycelium")
        club = msgspec.msgpack.decode(fields, type=Club)
        len(club.standings)  # which fails if a game names a player who is not there
    except DAMAGE as error:
        raise StoreError(f"this club's database is damaged: {error}") from error
    return club


def games_on_show(club: Club) -> set[int]:
    return {each.game for each in club.players} | {game.number for game in club.live}


class ClubLedger(Ledger):
    """`club` is changed freely, and goes back to `stored` if the commit fails."""

    def __init__(self, archive: Archive, limits: Limits, club: Club) -> None:
        super().__init__(archive, limits)
        self.club = self.stored = club
        self.count += 1  # the club's time must be kept even while it has no room
        for number in games_on_show(club):
            self.find(self.code_of(number))

    def code_of(self, game: int) -> str:
        return f"{self.club.code}-{game}"

    def room_of(self, game: int) -> Room | None:
        return self.rooms.get(self.code_of(game))

    def let_sleep(self, attended: Container[str]) -> None:
        """The organiser looks at every board."""
        super().let_sleep(self.rooms)

    def changes(self) -> Changes | None:
        changes = super().changes()
        if self.club is self.stored:
            return changes
        return (changes or NO_CHANGES)._replace(club=pack_club(self.club))

    def confirm(self, changes: Changes) -> None:
        super().confirm(changes)
        self.stored = self.club

    def roll_back(self) -> set[str]:
        self.club = self.stored
        return super().roll_back()
