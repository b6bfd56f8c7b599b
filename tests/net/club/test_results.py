import csv
import io
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from game.club.state import Club, ScoredGame
from game.club.terms import ClubTerms
from game.record import read_record
from game.rules import Colour, Ending
from net.club.results import ResultsFolder, standings_csv


def club_of(code, *names, games=1):
    club = Club(code, ClubTerms())
    for name in names:
        club = club.joined(name, name.encode(), 0)
    for _game in range(games):
        club = with_game(club)
    return club


def with_game(club):
    club = club.paired(0, 1, 0)
    return club.with_result(ScoredGame(club.live[0], Colour.WHITE, Ending.RESIGN, b"\0"), 0)


def tables(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.csv")}


def test_the_folder_has_each_game_and_the_table(tmp_path):
    ResultsFolder(tmp_path, "A").update(club_of("A", "=1+1", 'Zoë, "Z" ../x'))
    table = (tmp_path / "standings.csv").read_bytes()
    assert table.startswith(b"\xef\xbb\xbfrank,name,points,won,drawn,lost\r\n")
    assert list(csv.reader(io.StringIO(table.decode())))[1:] == [
        ["1", 'Zoë, "Z" ../x', "2", "1", "0", "0"],
        ["2", "'=1+1", "0", "0", "0", "1"],
    ]
    record = read_record(tmp_path / "A-001.myc")
    assert (record.tag("Black"), record.tag("White")) == ("=1+1", 'Zoë, "Z" ../x')
    assert (str(record.game.result), len(record.game.actions)) == ("W+Resign", 1)


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("name", ["Bo;=1+1;", 'Bo;"=1"', "Bo, +1", "a; @b;-1", "Bo|＝1", '"=1'])
def test_no_cell_is_a_formula_whichever_separator_is_expected(name, separator):
    text = standings_csv(club_of("A", name, "Ada")).decode()
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))] == []


def test_whatever_happens_to_the_folder_the_next_game_makes_it_whole(tmp_path):
    path = tmp_path / "results"
    folder, club = ResultsFolder(path, "A"), club_of("A", "Ada", "Ben", games=3)
    folder.update(club)
    shutil.rmtree(path)
    folder.update(club := with_game(club))
    (path / "A-002.myc").write_text("oops")
    (path / "standings.csv").write_text("my own marks")
    folder.update(club := with_game(club))
    assert [bool(read_record(file).game.result) for file in path.glob("*.myc")] == [True] * 5
    assert tables(path) == {
        "standings.csv": standings_csv(club),
        "standings-2.csv": b"my own marks",
    }
    assert (path / "A-002.myc.old").read_text() == "oops"


def test_a_rename_keeps_a_note_that_was_added_to_a_record(tmp_path):
    folder, club = ResultsFolder(tmp_path, "A"), club_of("A", "Ada", "Ben")
    folder.update(club)
    with (tmp_path / "A-001.myc").open("a") as file:
        file.write("{well played}")
    folder.update(club.renamed(0, "Di"))
    record = read_record(tmp_path / "A-001.myc")
    assert (record.tag("Black"), list(record.comments.values())) == ("Di", ["well played"])


def test_a_rename_keeps_the_original_of_a_record_that_was_written_in(tmp_path):
    folder, club = ResultsFolder(tmp_path, "A"), club_of("A", "Ada", "Ben")
    folder.update(club := club.renamed(1, "Bo"))
    folder.update(club := club.renamed(1, "Ben"))
    assert not list(tmp_path.glob("*.old"))
    with (tmp_path / "A-001.myc").open("a") as file:
        file.write("Homework: practise the corners")
    folder.update(club.renamed(0, "Di"))
    assert "Homework: practise" in (tmp_path / "A-001.myc.old").read_text()


def test_clubs_that_share_a_folder_keep_a_table_each(tmp_path):
    first, second = club_of("A", "Ada", "Ben"), club_of("B", "Cy", "Di")
    ResultsFolder(tmp_path, "A").update(first)
    (still_running := ResultsFolder(tmp_path, "B")).update(second)
    continued = ResultsFolder(tmp_path, "A")
    for _game in range(3):
        continued.update(first)
        still_running.update(second)
        assert tables(tmp_path).pop("standings.csv") == standings_csv(first)
        assert sorted(tables(tmp_path).values()) == sorted(map(standings_csv, (first, second)))
        first, second = with_game(first), with_game(second)


def test_a_club_that_nobody_joined_leaves_the_folder_as_it_was(tmp_path):
    ResultsFolder(tmp_path, "A").update(replace(club_of("A", "Ada", "Ben"), is_over=True))
    before, empty = tables(tmp_path), ResultsFolder(tmp_path, "B")
    empty.update(club_of("B", games=0))
    empty.discard()
    assert tables(tmp_path) == before


def test_a_table_that_is_held_open_is_named_and_the_games_are_still_saved(tmp_path, monkeypatch):
    folder, club = ResultsFolder(tmp_path, "A"), club_of("A", "Ada", "Ben")
    folder.update(club)
    move = Path.replace

    def refuse_tables(source, target):
        if target.suffix == ".csv":
            raise PermissionError(13, "Permission denied")
        return move(source, target)

    with monkeypatch.context() as held:
        held.setattr(Path, "replace", refuse_tables)
        club = with_game(club)
        assert re.search(r"standings\.csv.*has it open", folder.update(club))
    assert (tmp_path / "A-002.myc").exists()
    folder.update(club)
    assert tables(tmp_path) == {"standings.csv": standings_csv(club)}


def test_a_record_that_cannot_be_written_holds_up_no_other_file(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "rename", lambda *_paths: open(tmp_path / "no" / "way", "x"))  # noqa: SIM115
    (tmp_path / "A-001.myc").write_text("oops")
    problem = ResultsFolder(tmp_path, "A", "2020-01-02").update(club_of("A", "Ada", "Ben", games=2))
    assert ("A-001.myc" in problem, list(tables(tmp_path))) == (True, ["standings.csv"])
    assert read_record(tmp_path / "A-002.myc").tag("Date") == "2020-01-02"
