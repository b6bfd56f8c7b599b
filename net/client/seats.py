"""What it takes to rejoin a match. It is kept apart from the record, since records get shared."""

import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import ClassVar

from game.play.remote import NetworkError
from game.storage.document import (
    Contents,
    DamagedError,
    Document,
    DocumentFile,
    NewerReleaseError,
    Stored,
    read_document,
)
from game.words.cleaning import MAX_NAME
from game.words.i18n import _
from net.protocol.invite import Invite, parse_invite
from net.protocol.messages import TOKEN_BYTES

_RETRY_SECONDS = 2.0


@dataclass(frozen=True)
class SavedSeat(Contents):
    VERSION: ClassVar = 2

    invite: str = ""
    relay_key: str = ""  # the fingerprint of the relay that granted or recognised the seat
    name: str = ""
    token: str = ""  # in hexadecimal
    epoch: int = -1
    round: int = 0
    is_guest: bool = False
    is_club: bool = False  # the seat outlasts each game, and its record may not exist
    # The rest is for the host.
    hosted: str = ""  # the name of its relay's folder
    bind: str = ""
    discovery: bool = False
    port: int = 0  # where it listens; 0 is the invite's
    is_on_internet: bool = False

    @classmethod
    def migrated(cls, stored: Stored, version: int) -> Stored:
        """In version 1, a host had a `key` exactly if the match was for the internet."""
        fields = dict(stored)
        return {"is_on_internet": bool(fields.pop("key", "")), **fields}

    def is_valid(self) -> bool:
        is_plain_name = self.hosted == "" or self.hosted.isalnum()
        is_sound = len(self.secret) == TOKEN_BYTES and len(self.name) <= MAX_NAME
        has_code = bool(parse_invite(self.invite).code)
        return is_plain_name and is_sound and has_code and 0 <= self.port < 65536

    @property
    def secret(self) -> bytes:
        return bytes.fromhex(self.token)

    def is_reached_by(self, way: Invite) -> bool:
        """Whether that invite is to this seat's match, and may be trusted with its token."""
        old = parse_invite(self.invite)
        if way.relay.tls:  # a certificate vouches for a name, so it must be the seat's own
            is_trusted = way.relay.host == old.relay.host and not way.others
        elif old.relay.tls:
            is_trusted = False
        else:
            is_trusted = not (way.key and self.relay_key) or way.key == self.relay_key
        return is_trusted and way.code == old.code

    def with_key(self, way: Invite) -> Invite:
        """That way, to no relay but this seat's."""
        return way if way.relay.tls else way._replace(key=self.relay_key or way.key)


def new_token() -> str:
    return secrets.token_hex(TOKEN_BYTES)


def seat_path(home: Path, record: Path) -> Path:
    return home / "seats" / f"{record.stem}.json"


def hosted_folder(home: Path, seat: SavedSeat) -> Path:
    return home / "hosted" / seat.hosted


def read_seat(path: Path) -> SavedSeat | None:
    """None if there is no such file. Raises `NetworkError` for one that cannot be used."""
    try:
        return read_document(path, SavedSeat())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except NewerReleaseError as error:
        problem = _("This online game was begun with a newer version of Mycelium. Open it there.")
        raise NetworkError(problem) from error
    except (OSError, DamagedError) as error:
        problem = _(
            "Your seat in this online game cannot be read from {file}. "
            "Restore that file, or delete it to play on offline."
        )
        raise NetworkError(problem.format(file=path)) from error


def held_seats(home: Path, games: Path) -> Iterator[tuple[Path, SavedSeat]]:
    """Each seat that can be read, with the place of its record."""
    for file in sorted((home / "seats").glob("*.json")):
        with suppress(NetworkError):
            if seat := read_seat(file):
                yield games / f"{file.stem}.myc", seat


def remember_key(home: Path, record: Path, key: str) -> None:
    """Stores the relay's key in a seat that had none. A failure is retried next time."""
    path = seat_path(home, record)
    with suppress(NetworkError):
        if (seat := read_seat(path)) and not seat.relay_key:
            DocumentFile(path, seat, lambda _problem: None).update(relay_key=key)


class SeatFile:
    """Keeps one seat's file beside whichever record its match is on, and clears up after it."""

    def __init__(
        self, home: Path, seat: SavedSeat, notify: Callable[[str], None], record: Path | None
    ) -> None:
        """`record` is that of a seat that is saved already."""
        self.seat = seat
        self._home = home
        self._notify = notify
        self._record = record
        self._files = [seat_path(home, record)] if record else []  # the one in use comes last
        self._document: Document[SavedSeat] | None = None
        self._retry_at: float | None = None

    def keep(self, record: Path, seat: SavedSeat, now: float) -> None:
        if (seat, record) == (self.seat, self._record):
            return
        if record != self._record:
            self._files.append(seat_path(self._home, record))
            self._document = None
        self.seat = seat
        self._record = record
        self._document = self._document or DocumentFile(self._files[-1], seat, self._notify)
        self._settle(now, is_saved=self._document.update(**asdict(seat)))

    def retry(self, now: float, *, at_once: bool = False) -> bool:
        """Try again a save that failed, and say whether nothing is left to save."""
        if self._document and self._retry_at is not None and (at_once or now >= self._retry_at):
            self._settle(now, is_saved=self._document.flush())
        return self._retry_at is None

    def release(self) -> None:
        """For good. A hosted relay must have stopped."""
        self._retry_at = None
        if self.seat.hosted:
            shutil.rmtree(hosted_folder(self._home, self.seat), ignore_errors=True)
        self._remove(self._files)

    def _settle(self, now: float, *, is_saved: bool) -> None:
        self._retry_at = None if is_saved else now + _RETRY_SECONDS
        if is_saved:
            self._remove(self._files[:-1])
            del self._files[:-1]

    def _remove(self, files: list[Path]) -> None:
        for file in files:
            with suppress(OSError):
                file.unlink()
