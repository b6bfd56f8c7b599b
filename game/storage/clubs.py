"""The clubs that this machine has run. Each one's relay has a database with the rest."""

from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path

from game.club.terms import ClubTerms
from game.rules.cells import SIDES
from game.rules.clock import TimeControl
from game.storage.document import Contents, DamagedError, NewerReleaseError, read_document
from game.storage.files import folder_lock, is_locked


@dataclass(frozen=True)
class SavedClub(Contents):
    code: str = ""
    number: int = 0  # one more than any other here, so the latest is known whatever the date
    name: str = ""
    side: int = 5
    clock: str = "5+3"
    seconds: float = 1800
    start_at: int = 0
    results: str = ""  # the folder for its records and standings
    bind: str = ""
    port: int = 0
    discovery: bool = False
    token: str = ""  # of the organiser's own seat, in hexadecimal
    is_over: bool = False
    date: str = ""  # on which it was opened, as YYYY-MM-DD

    @property
    def terms(self) -> ClubTerms:
        control = TimeControl.parse(self.clock)
        return ClubTerms(self.name, self.side, control, self.seconds, self.start_at)

    def is_valid(self) -> bool:
        TimeControl.parse(self.clock)
        bytes.fromhex(self.token)
        return self.code.isalnum() and self.side in SIDES and 0 <= self.port < 65536


def club_file(home: Path, code: str) -> Path:
    return home / "club-relays" / code / "club.json"


def running_club(home: Path, code: str) -> AbstractContextManager[None]:
    """Held by the window that runs a club."""
    return folder_lock(_running_folder(home, code))


def is_running(home: Path, club: SavedClub) -> bool:
    return is_locked(_running_folder(home, club.code))


def _running_folder(home: Path, code: str) -> Path:
    return club_file(home, code).with_name("running")


def saved_clubs(home: Path) -> list[SavedClub]:
    """The latest first."""
    clubs = []
    for path in home.glob("club-relays/*/club.json"):
        with suppress(OSError, DamagedError, NewerReleaseError):
            clubs.append(read_document(path, SavedClub()))
    return sorted(clubs, key=lambda club: -club.number)


def latest_club(home: Path) -> SavedClub | None:
    """Of those that no window is running: the latest that is unfinished, or else the latest."""
    clubs = sorted(saved_clubs(home), key=lambda club: club.is_over)
    return next((club for club in clubs if not is_running(home, club)), None)
