"""What it takes to rejoin a match. It is kept apart from the record, since records get shared."""

import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from game.storage.document import Contents, Document
from net.protocol.wire import TOKEN_BYTES, Message


@dataclass(frozen=True)
class SavedSeat(Contents):
    invite: str = ""
    name: str = ""
    token: str = ""  # in hexadecimal
    epoch: int = -1
    round: int = 0
    is_guest: bool = False
    hosted: str = ""  # for the host: the name of its relay's folder
    bind: str = ""
    discovery: bool = False

    def is_valid(self) -> bool:
        is_plain_name = self.hosted == "" or self.hosted.isalnum()
        return len(bytes.fromhex(self.token)) == TOKEN_BYTES and is_plain_name

    def credentials(self) -> Message:
        return {"name": self.name, "token": bytes.fromhex(self.token)}


def new_token() -> str:
    return secrets.token_hex(TOKEN_BYTES)


class SeatKeeper:
    """Keeps one seat's file beside whichever record its match is on, and clears up after it."""

    def __init__(
        self, home: Path, seat: SavedSeat, notify: Callable[[str], None], record: Path | None
    ) -> None:
        self.seat, self._home, self._notify = seat, home, notify
        self._path = record and seat_path(home, record)

    def keep(self, record: Path, invite: str, epoch: int, round_: int) -> None:
        seat, path = (
            replace(self.seat, invite=invite, epoch=epoch, round=round_),
            seat_path(self._home, record),
        )
        if (seat, path) != (self.seat, self._path):
            Document(path, seat, self._notify).update(**asdict(seat))
            if path != self._path:
                self._remove_file()
            self.seat, self._path = seat, path

    def release(self) -> None:
        """For good. A hosted relay must have stopped."""
        self._remove_file()
        if self.seat.hosted:
            shutil.rmtree(hosted_folder(self._home, self.seat), ignore_errors=True)

    def _remove_file(self) -> None:
        if self._path:
            with suppress(OSError):
                self._path.unlink()


def seat_path(home: Path, record: Path) -> Path:
    return home / "seats" / f"{record.stem}.json"


def hosted_folder(home: Path, seat: SavedSeat) -> Path:
    return home / "hosted" / seat.hosted
