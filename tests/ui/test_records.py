import pygame

from game.record import format_record, read_record
from game.record.players import Player
from game.rules import Colour
from game.ui.screens import library
from tests.helpers import SETUP, game_of


def test_the_library_reads_only_what_is_in_view_and_marks_a_damaged_file(window, home, monkeypatch):
    (home / "games").mkdir(parents=True)
    for number in range(2000):
        (home / "games" / f"{number:04}.myc").write_text(SETUP if number < 1999 else "f6 f6")
    read = []
    monkeypatch.setattr(library, "read_record", lambda path: read.append(path) or read_record(path))
    window.press("games")
    assert len(read) <= 6
    assert all(
        text in window.text for text in ("2000 games", "Damaged: 1999.myc", "Unfinished, at turn 5")
    )
    window.press("delete-1")
    assert not (home / "games" / "1998.myc").exists()
    window.press("restore")
    assert (home / "games" / "1998.myc").read_text() == SETUP


def test_records_are_pasted_and_copied_and_a_position_becomes_a_picture(window, home):
    pygame.scrap.put_text(SETUP)
    window.press("games", "paste")
    assert window.screen.match.game == game_of(SETUP)
    window.press("menu", "copy", "menu", "picture")
    assert pygame.scrap.get_text() == format_record(window.screen.match.record)
    assert pygame.image.load(next(home.glob("pictures/*.png"))).size == (1200, 1080)


def test_notes_outlast_going_back_to_the_game(window):
    window.start_local(game_of(SETUP), dict.fromkeys(Colour, Player()))
    window.send()
    window.press("menu", "resign", "confirm", "review", "comment")
    window.type("Too soon")
    window.press("back", "undo")
    window.type("f7")
    assert read_record(window.app.services.games.paths()[0]).comments == {
        game_of(SETUP).actions: "Too soon"
    }
