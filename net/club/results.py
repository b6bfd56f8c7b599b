"""The organiser's folder: a record of each game that counts, and the standings as CSV.

Whatever else has written there, or changed what is there, nothing of theirs is overwritten.
"""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, fields, replace
from pathlib import Path

from game.club.state import Club
from game.club.view import StandingsRow
from game.play.club import AWARDED_TAG, club_record
from game.record import Record, RecordError, format_record, read_record
from game.record.players import with_tags
from game.storage.files import save_failure_text, unused_path, write_atomically
from game.words.i18n import _

STANDINGS_FILE = "standings.csv"
_MENDED_TAGS = ("Black", "White", AWARDED_TAG)
# A spreadsheet that expects another separator begins a cell after it, even within our quotes.
_BEFORE_A_FORMULA = re.compile(r"""(?:^|(?<=[;,|\t]))(?=[\s"]*[-=+@＝＋－＠])""")

Stamp = tuple[int, int]  # a file's size, and when it was changed


def standings_csv(club: Club) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(field.name for field in fields(StandingsRow))
    for row in club.standings.values():
        writer.writerow(astuple(replace(row, name=_BEFORE_A_FORMULA.sub("'", row.name))))
    return text.getvalue().encode("utf-8-sig")


class ResultsFolder:
    """Keeps the folder whole and current. No name goes into a file's name."""

    def __init__(self, path: Path, code: str, date: str = "") -> None:
        """`date` is that of its games, if they were not played today."""
        self._path = path
        self._code = code
        self._date = date
        self._checked: dict[int, tuple[tuple[str, ...], Stamp | None]] = {}  # by game
        self._table = b""  # as last written, by which this club knows its own among others
        self._displaced: Path | None = None  # where an earlier table was moved to

    def update(self, club: Club) -> str:
        """Tries every file. Returns what to tell the organiser if one could not be saved."""
        problems: list[str] = []
        for game in club.finished:
            path = self._path / f"{self._code}-{game.pairing.number:03}.myc"
            names = (*map(club.name_of, game.pairing.players), str(game.scored_winner))
            with _noting_failure(path, problems):
                if self._checked.get(game.pairing.number) != (names, _stamp(path)):
                    record = club_record(club, game)
                    _keep_record(
                        path, with_tags(record, {"Date": self._date or record.tag("Date")})
                    )
                    self._checked[game.pairing.number] = names, _stamp(path)
        table = standings_csv(club)
        with _noting_failure(self._path / STANDINGS_FILE, problems):
            path = self._place_for(table, is_over=club.is_over)
            with _noting_failure(path, problems):
                if not path.exists() or path.read_bytes() != table:
                    write_atomically(path, table)
                self._table = table
        return next(iter(problems), "")

    def discard(self) -> None:
        """Leave the folder as it was before a club in which nothing happened."""
        with suppress(OSError):
            if own := self._find(self._table):
                own.unlink()
                if self._displaced:
                    self._displaced.rename(own)
            self._path.rmdir()

    def _place_for(self, table: bytes, *, is_over: bool) -> Path:
        """An unfinished club takes the usual name when it is opened.

        If another club takes the name later, this one goes on in the file that its table moved to.
        """
        usual = self._path / STANDINGS_FILE
        own = self._find(self._table or table)
        if own and (own == usual or self._table or is_over):
            return own
        if usual.exists():
            self._displaced = usual.rename(unused_path(usual))
        return own.rename(usual) if own else usual

    def _find(self, table: bytes) -> Path | None:
        usual = self._path / STANDINGS_FILE
        for path in (usual, *sorted(self._path.glob(f"{usual.stem}-*{usual.suffix}"))):
            if path.is_file() and path.read_bytes() == table:
                return path
        return None


def _keep_record(path: Path, record: Record) -> None:
    """A record of this game keeps its date and notes; only its names and any correction change.

    A file that somebody has changed is also kept as it was, since reading it may drop words.
    """
    if path.exists():
        found = None
        with suppress(RecordError):
            found = read_record(path)
        if found and found.game == record.game:
            if all(found.tag(name) == record.tag(name) for name in _MENDED_TAGS):
                return
            record = with_tags(found, {name: record.tag(name) for name in _MENDED_TAGS})
        is_as_written = found and format_record(found).encode() == path.read_bytes()
        if not (found and is_as_written and found.game == record.game):
            path.rename(unused_path(path.with_name(f"{path.name}.old")))
    write_atomically(path, format_record(record))


def _stamp(path: Path) -> Stamp | None:
    with suppress(FileNotFoundError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns
    return None


@contextmanager
def _noting_failure(path: Path, problems: list[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        text = save_failure_text(path, error)
        if isinstance(error, PermissionError):
            text += " " + _("If another program has it open, close it there.")
        problems.append(text)
