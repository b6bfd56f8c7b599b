import pygame

from game.record import format_record, read_record
from game.record.players import Player
from game.rules import Colour, Start
from tests.helpers import SETUP, game_of


def test_the_library_reads_only_what_is_in_view_and_marks_a_damaged_file(window, home, monkeypatch):
    (home / "games").mkdir(parents=True)
    for number in range(2000):
        (home / "games" / f"{number:04}.myc").write_text(SETUP if number < 1999 else "f6 f6")
    read = []
    games = window.app.services.games
    really_read = games.read
    monkeypatch.setattr(games, "read", lambda path: read.append(path) or really_read(path))
    window.app.routes.library()
    window.send()
    assert 0 < len(read) <= 6
    assert all(
        text in window.text for text in ("2000 games", "Damaged: 1999.myc", "Unfinished, at turn 5")
    )
    window.press("delete-1")
    assert not (home / "games" / "1998.myc").exists()
    window.press("restore")
    assert (home / "games" / "1998.myc").read_text() == SETUP


def test_records_are_pasted_and_copied_and_a_position_becomes_a_picture(window, home):
    pygame.scrap.put_text(SETUP)
    window.press("learning", "games", "paste")
    assert window.screen.match.game == game_of(SETUP)
    window.press("menu", "share", "copy", "menu", "share", "picture")
    assert pygame.scrap.get_text() == format_record(window.screen.match.record)
    assert pygame.image.load(next(home.glob("pictures/*.png"))).size == (1200, 1080)


def test_a_game_played_in_paris_is_not_listed_as_an_online_one(window, home):
    (home / "games").mkdir(parents=True)
    (home / "games" / "a.myc").write_text(f'[Site "Online"] {SETUP}')
    window.app.routes.library()
    window.send()
    assert "online" in window.text.lower()
    (home / "games" / "a.myc").write_text(f'[Site "Paris"] {SETUP}')
    window.screen.resume()
    window.send()
    assert "online" not in window.text.lower()


def test_notes_outlast_going_back_to_the_game(window):
    window.start_local(game_of(SETUP), dict.fromkeys(Colour, Player()))
    window.send()
    game_screen = window.screen
    window.press("menu", "resign", "confirm")
    window.skip(2)
    window.press("board", "review", "explore", "last", "more", "comment")
    window.type("Too soon")
    window.app.routes.remove_above(game_screen)
    window.send()
    window.press("undo")
    window.type("f7")
    assert read_record(window.app.services.games.paths()[0]).comments == {
        game_of(SETUP).actions: "Too soon"
    }


def test_a_newcomer_can_paste_a_first_message_over_the_welcome(windows, tmp_path):
    sender = windows(tmp_path / "sender")
    sender.app.routes.start_by_message(Start(), Colour.BLACK)
    sender.send()
    sender.type("f6")
    sender.key(pygame.K_c, pygame.KMOD_CTRL)
    window = windows()
    window.app.routes.welcome()
    window.send()
    press = pygame.Event(pygame.KEYDOWN, key=pygame.K_v, mod=pygame.KMOD_CTRL)
    window.send(press, press)  # the second is the key's repeat
    assert window.screen.match.game == game_of("f6")
