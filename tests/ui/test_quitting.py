import errno

import pygame
import pytest

from game.record import parse_record
from game.record.players import Player
from game.rules import Colour
from game.storage import files
from game.ui.screens import quitting
from tests.helpers import game_of


@pytest.fixture
def fill_disk(monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(files, "_sync", full)


def test_quitting_with_a_game_unsaved_asks_and_offers_its_record(window, fill_disk, monkeypatch):
    copied = []
    monkeypatch.setattr(quitting, "copy_text", lambda text: copied.append(text) or True)
    window.start_local(game_of(""), dict.fromkeys(Colour, Player()))
    window.type("f6")
    window.app.services.games.flush()
    fill_disk()
    window.type("a1", "a3")
    window.send(pygame.Event(pygame.QUIT))
    window.press("copy-0")
    assert parse_record(copied[0]).game == game_of("f6 a1 a3")
    assert (window.app.routes.has_quit, "Not saved" in window.text) == (False, True)
    window.press("confirm")
    assert window.app.routes.has_quit
    assert "a1 a3" in window.app.services.games.unsaved_text()


def test_unsaved_progress_asks_too_until_there_is_room(window, fill_disk, monkeypatch):
    fill_disk()
    window.app.services.progress.update(lessons=["growing"])
    window.send(pygame.Event(pygame.QUIT))
    assert (window.app.routes.has_quit, "latest progress" in window.text) == (False, True)
    monkeypatch.undo()
    window.skip(6)
    assert "Everything is saved now." in window.text
    window.send(pygame.Event(pygame.QUIT))
    assert window.app.routes.has_quit
