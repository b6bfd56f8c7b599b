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

from game.club.standings import standings
from game.club.state import Club, ScoredGame
from game.club.view import StandingsRow
from game.play.club import club_record
from game.record import RecordError, format_record, read_record
from game.record.players import with_tags
from game.storage.files import save_failure_text, unused_path, write_atomically
from game.words.i18n import _

STANDINGS_FILE = "standings.csv"
_NAME_TAGS = ("Black", "White")
# A spreadsheet that expects another separator begins a cell after it, even within our quotes.
_BEFORE_A_FORMULA = re.compile(r"""(?:^|(?<=[;,|\t]))(?=[\s"]*[-=+@＝＋－＠])""")

Stamp = tuple[int, int]  # a file's size, and when it was changed


class ResultsError(Exception):
    """Its text names the file, and is for the organiser."""


def standings_csv(club: Club) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(field.name for field in fields(StandingsRow))
    for row in standings(club).values():
        writer.writerow(astuple(replace(row, name=_BEFORE_A_FORMULA.sub("'", row.name))))
    return text.getvalue().encode("utf-8-sig")


class ResultsFolder:
    """Keeps the folder whole and current. No name goes into a file's name."""

    def __init__(self, path: Path, code: str) -> None:
        self._path = path
        self._code = code
        self._checked: dict[int, tuple[tuple[str, ...], Stamp | None]] = {}  # by game
        self._table = b""  # as last written, by which this club knows its own among others
        self._displaced: Path | None = None  # where an earlier table was moved to

    def update(self, club: Club) -> None:
        """Raises `ResultsError`, and may then be called again."""
        for game in club.finished:
            path = self._path / f"{self._code}-{game.pairing.number:03}.myc"
            names = tuple(map(club.name_of, game.pairing.players))
            with _saving(path):
                if self._checked.get(game.pairing.number) != (names, _stamp(path)):
                    _keep_record(path, club, game)
                    self._checked[game.pairing.number] = names, _stamp(path)
        table = standings_csv(club)
        with _saving(self._path / STANDINGS_FILE):
            path = self._place_for(table, is_over=club.is_over)
        with _saving(path):
            if not path.exists() or path.read_bytes() != table:
                write_atomically(path, table)
        self._table = table

    def discard(self) -> None:
        """Leave the folder as it was before a club in which nothing happened."""
        with suppress(OSError):
            if own := self._find(self._table):
                own.unlink()
                if self._displaced:
                    self._displaced.rename(own)
            self._path.rmdir()

    def _place_for(self, table: bytes, *, is_over: bool) -> Path:
        """A club that begins or goes on takes the usual name. One that loses it keeps its file."""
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


def _keep_record(path: Path, club: Club, game: ScoredGame) -> None:
    """A record of this game keeps its date and any notes, and only its names are mended."""
    record = club_record(club, game)
    if path.exists():
        found = None
        with suppress(RecordError):
            found = read_record(path)
        if found and found.game == record.game:
            if all(found.tag(name) == record.tag(name) for name in _NAME_TAGS):
                return
            record = with_tags(found, {name: record.tag(name) for name in _NAME_TAGS})
        if not found or found.game != record.game or found.warnings:
            path.rename(unused_path(path.with_name(f"{path.name}.old")))
    write_atomically(path, format_record(record))


def _stamp(path: Path) -> Stamp | None:
    with suppress(FileNotFoundError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns
    return None


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        text = save_failure_text(path, error)
        if isinstance(error, PermissionError):
            text += " " + _("If another program has it open, close it there.")
        raise ResultsError(text) from error
