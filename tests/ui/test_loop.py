import pygame
import pytest

from game.record.players import new_record
from game.ui import launch
from game.ui.kit.canvas import Canvas
from game.ui.screens.game.screen import GameScreen
from net.factory import network_factory
from tests.helpers import SETUP, game_of
from tests.ui.test_playing import PEOPLE, begin, typed_names
from tools.harness.monkey import Monkey


def test_a_still_screen_paints_nothing_asks_for_no_frame_and_allows_the_screensaver(window):
    window.press("settings")
    window.skip(10)
    window.app.step([], window.now + 0.25)
    assert (window.app.paint(), window.app.frame.next_due) == (False, float("inf"))
    assert pygame.display.get_allow_screensaver()


@pytest.mark.parametrize(("left", "due"), [(42.3, 0.31), (5, 0.01), (0, float("inf"))])
def test_a_countdown_wakes_the_window_for_its_next_second_and_not_once_it_has_run_out(
    window, left, due
):
    window.press("settings")
    window.skip(10)
    window.app.frame.count_down(left)
    assert window.app.frame.next_due == pytest.approx(due)


def test_an_idle_loop_sleeps_and_a_hidden_window_draws_nothing(window, monkeypatch):
    window.press("settings")
    window.skip(1)
    window.send(pygame.Event(pygame.WINDOWMINIMIZED))
    frame, waits = window.app.frame, []
    window.send()
    assert (window.app.frame is frame, window.app.paint()) == (True, False)
    monkeypatch.setattr(window.app.woken, "wait", lambda seconds: waits.append(seconds) or True)
    launch.next_events(window.app)
    assert waits == [0.1]


def test_an_input_changes_the_very_next_picture(window):
    begin(window)
    window.skip(1)
    x, y = window.to_window(window.cell("f6"))
    before = window.app.display.surface.get_at((x, y))
    window.click(window.cell("f6"))
    assert window.app.display.surface.get_at((x, y)) != before


def test_painting_only_the_changes_gives_the_same_picture_as_painting_everything(window):
    begin(window)
    for name in typed_names(game_of(f"{SETUP} pass b2 b3 f7")):
        window.type(name)
        window.point(window.cell("e6"))
        window.skip(0.1)
    whole, canvas = pygame.Surface(window.app.frame.size), Canvas()
    canvas.sprites, canvas.specks = window.app.frame.canvas.sprites, window.app.frame.canvas.specks
    assert canvas.specks
    canvas.paint(whole)
    assert pygame.image.tobytes(whole, "RGB") == pygame.image.tobytes(
        window.app.display.surface, "RGB"
    )


def test_reduced_motion_asks_for_no_animation(window):
    window.app.services.change_settings(reduced_motion=True)
    window.skip(100)
    window.until(lambda: window.app.frame.next_due == float("inf"))
    begin(window)
    window.type("f6")
    assert window.app.frame.next_due == float("inf")


def test_a_demonstration_starts_when_nobody_plays_and_saves_nothing(window):
    window.skip(41)
    for _second in range(12):
        window.skip(1)
    assert len(window.screen.game.actions) >= 3
    window.key(pygame.K_RETURN)
    assert (len(window.app.routes.screens), window.app.services.games.paths()) == (1, [])


def test_damaged_settings_launch_with_a_notice(windows, home):
    home.mkdir()
    (home / "settings.json").write_bytes(bytes(40))
    assert "settings.json.damaged" in windows().text


def test_a_crash_saves_the_game_writes_a_log_and_says_where(home, monkeypatch):
    monkeypatch.setattr(GameScreen, "draw", lambda *_arguments: 1 / 0)
    monkeypatch.setattr(pygame, "quit", lambda: None)  # other tests share this process
    with pytest.raises(launch.WindowError) as caught:
        launch.launch(
            network_factory(),
            lambda app: app.routes.start_local(new_record(game_of(SETUP), PEOPLE)),
        )
    (log,) = home.glob("logs/*.log")
    assert str(log) in str(caught.value)
    assert "ZeroDivisionError" in log.read_text()
    assert len(list(home.glob("games/*.myc"))) == 1


@pytest.mark.parametrize("seed", [1, 2])
def test_the_monkey_finds_no_crash_and_no_dead_end(tmp_path, seed):
    monkey = Monkey(tmp_path, seed)
    monkey.run(1500)
    assert len(monkey.visits) > 8
