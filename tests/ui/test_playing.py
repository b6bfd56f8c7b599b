import pygame
import pytest

from game.play.match import OfferKind
from game.record import read_record
from game.record.players import Player
from game.rules import PASS, Colour, action_name
from game.rules.cells import action_names, board_cells
from game.rules.clock import TimeControl
from game.ui import launch
from game.ui.board.geometry import fit
from game.ui.screens.result import ResultScreen
from tests.helpers import SETUP, game_of, random_game, vector_game
from tools.harness.driver import click_events, line_events

PEOPLE = {Colour.BLACK: Player("Ada"), Colour.WHITE: Player("Bob")}
CTRL = pygame.KMOD_CTRL


def begin(window, game=None, players=PEOPLE, control=None):
    window.start_local(game or game_of(""), players, control)
    window.send()
    return window.screen.match


def typed_names(game):
    pairs = zip(game.positions(), game.actions, strict=False)
    return [action_name(action) for position, action in pairs if not position.must_pass]


@pytest.mark.parametrize("audio", ["dummy", "nonsense"])
def test_a_whole_game_typed_through_the_real_loop_with_or_without_a_speaker(
    window, home, monkeypatch, audio
):
    monkeypatch.setenv("SDL_AUDIODRIVER", audio)
    pygame.mixer.quit()
    game = random_game(4)
    begin(window)
    for event in [
        *(e for name in typed_names(game) for e in line_events(name)),
        pygame.Event(pygame.QUIT),
    ]:
        pygame.event.post(event)
    launch.run(window.app)
    assert bool(pygame.mixer.get_init()) == (audio == "dummy")
    window.close()
    pygame.mixer.quit()
    assert [read_record(path).game for path in home.glob("games/*.myc")] == [game]


def test_a_whole_game_by_mouse_against_the_computer_then_the_count_and_a_rematch(window):
    match = begin(window, game_of("", 4), {Colour.BLACK: Player(), Colour.WHITE: Player(level=1)})
    while not match.game.result:
        action = match.game.position.legal_actions[0]
        if match.is_my_turn and action != PASS:
            window.click(window.cell(action_name(action)))
        else:
            window.skip(0.6)
    window.skip(0.6)
    assert "Counting the areas" in window.text
    assert "border" in window.text
    window.skip(8)
    window.skip(2)
    assert isinstance(window.screen, ResultScreen)
    cells = match.game.position.score(Colour.BLACK)
    window.press("again")
    assert (match.seats, match.series.games, match.series.white_cells) == (
        (Colour.WHITE,),
        1,
        cells,
    )


def walk_to(window, name, press):
    """Steer the cursor by its neighbours alone, as arrows or a pad do."""
    target = window.cell(name)
    for _step in range(30):
        x, y = window.screen.pane.centre_of(window.screen.pane._cursor or 60)
        if abs(y - target[1]) > 1:
            press("DOWN" if y < target[1] else "UP")
        elif abs(x - target[0]) > 1:
            press("RIGHT" if x < target[0] else "LEFT")


def test_arrows_and_enter_play_and_take_back(window):
    match = begin(window)
    walk_to(window, "a1", lambda way: window.key(getattr(pygame, f"K_{way}")))
    window.key(pygame.K_RETURN)
    assert match.game == game_of("a1")
    window.key(pygame.K_z, CTRL)
    assert match.game == game_of("")


def test_two_pads_each_hold_a_colour_until_one_is_unplugged(window):
    match = begin(window)
    for pad in (7, 9):
        window.pad(pygame.CONTROLLER_BUTTON_DPAD_UP, pad)
    window.pad(pygame.CONTROLLER_BUTTON_A, 9)
    assert (match.game.actions, "pad 1's turn" in window.text) == ((), True)
    walk_to(
        window, "k6", lambda way: window.pad(getattr(pygame, f"CONTROLLER_BUTTON_DPAD_{way}"), 7)
    )
    window.send(pygame.Event(pygame.JOYBUTTONDOWN, button=0, instance_id=7))
    window.pad(pygame.CONTROLLER_BUTTON_A, 7)
    window.send(pygame.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=9))
    for value in (30000, 31000, 0):
        window.send(pygame.Event(pygame.CONTROLLERAXISMOTION, axis=0, value=value, instance_id=7))
    window.pad(pygame.CONTROLLER_BUTTON_A, 7)
    assert match.game == game_of("k6 k7")


def test_a_pad_types_a_name(window):
    window.app.routes.new_game(for_two=True)
    window.send()
    window.screen.focus = "white-name"
    for button in ("A", "A", "DPAD_LEFT", "A", "START"):
        window.pad(getattr(pygame, f"CONTROLLER_BUTTON_{button}"))
    assert window.screen.match.names[Colour.WHITE] == "gf"


def test_a_tap_can_wait_for_a_second_tap(window):
    window.app.services.change_settings(confirm_taps=True)
    match = begin(window)
    for name, placed in (("a1", ""), ("f6", ""), ("f6", "f6")):
        window.click(window.cell(name), touch=True)
        assert match.game == game_of(placed)


@pytest.mark.parametrize(
    ("size", "density"),
    [((800, 600), 1), ((1000, 1400), 1), ((3840, 2160), 1), ((1280, 800), 1.5), ((900, 700), 2)],
)
def test_the_drawn_centre_of_each_cell_selects_it(window, monkeypatch, size, density):
    begin(window)
    surface = pygame.Surface((size[0] * density, size[1] * density))
    monkeypatch.setattr(type(window.app.display), "surface", surface)
    window.paints = False
    window.resize(size)
    chosen, pane = [], window.screen.pane
    pane._play = chosen.append
    for x, y in pane._geometry.centres.values():
        assert surface.get_rect().collidepoint(x, y)
        window.send(*click_events((round(x / density), round(y / density))))
    assert chosen == list(board_cells(6))
    assert fit(6, (0, 0, 500, 500), 0).cell_at((1, 1)) is None


def test_pointing_explains_a_forbidden_cell_and_an_area(window):
    begin(window, game_of(f"{SETUP} f7"))
    window.point(window.cell("e6"))
    assert "triangle with f6 and f7" in window.text
    window.click(window.cell("c8"))
    assert "must touch a stone" in window.text
    assert "Ada: stone 2 of 2" in window.text
    begin(window, game_of(f"{SETUP} pass b2 b3"))
    window.point(window.cell("a2"))
    assert "1 safe cell for White: Black can never get in." in window.text


def losing_pass(is_forced):
    for seed in range(200):
        game = random_game(seed, 4)
        for count, position in enumerate(game.positions()):
            is_losing = (position.final_pass_lead or 0) < 0
            if is_losing and position.legal_cells and position.is_after_pass != is_forced:
                return game.up_to(count)
    raise AssertionError


@pytest.mark.parametrize("is_forced", [False, True], ids=["after a pass", "through a forced pass"])
def test_the_pass_button_warns_of_a_loss_and_a_typed_pass_does_not_ask(window, is_forced):
    match = begin(window, game := losing_pass(is_forced))
    window.press("pass")
    assert "you lose by" in window.text
    window.key(pygame.K_ESCAPE)
    assert match.game == game
    window.type("pass")
    assert match.game.result.winner is game.position.mover.other


def test_a_forced_pass_has_a_notice(window):
    stuck = vector_game("the mover can only pass")
    begin(window, stuck.up_to(-1))
    window.type(action_name(stuck.actions[-1]))
    assert "Bob has no legal cell, and must pass." in window.text


def test_the_menu_pauses_resigns_and_offers_draws(window):
    match = begin(window, game_of(SETUP), control=TimeControl(60, 0))
    window.key(pygame.K_ESCAPE)
    window.skip(100)
    window.press("draw")
    assert match.offer.kind is OfferKind.DRAW
    window.press("decline-draw", "menu", "resign", "confirm")
    assert "Bob wins by resignation" in window.text


def test_continue_resumes_after_a_kill(windows):
    killed = windows()
    begin(killed, control=TimeControl(60, 3))
    killed.type(*SETUP.split(), "f7")
    killed.app.services.games.flush()
    again = windows()
    again.send()
    again.press("continue")
    match = again.screen.match
    assert (match.game, match.names[Colour.WHITE]) == (game_of(f"{SETUP} f7"), "Bob")
    assert 60 < match.clock.remaining(Colour.WHITE, again.now) <= 66


def test_a_dropped_record_opens_as_a_copy_and_a_bad_one_says_why(window, tmp_path):
    (path := tmp_path / "theirs.myc").write_text("f6 f6")
    window.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    assert "line 1: f6: That cell is occupied" in window.text
    path.write_text(SETUP)
    window.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    window.type("f7")
    assert action_names(read_record(window.app.services.games.paths()[0]).game.actions)[-1] == "f7"
    assert path.read_text() == SETUP


@pytest.mark.parametrize(
    "name", ["Zoé", "漢字", "🍄", "مرحبا بك", '"[{0}]\\', "a\0b", "\u200b", "\u0301", "W" * 5000]
)
def test_any_name_is_drawn_and_saved(window, name):
    begin(window, players={Colour.BLACK: Player(name), Colour.WHITE: Player()})
    window.type("f6")
    assert read_record(window.app.services.games.paths()[0]).tag("Black") == name.replace("\0", "")
    assert not window.app.frame.overflows


def test_the_pass_button_warns_when_the_opponent_could_pass_and_win(window):
    match = begin(window, game_of(f"{SETUP} pass b2 b3"))
    window.press("pass")
    assert "you are behind by 83 cells" in window.text
    window.press("confirm")
    assert match.game.actions[-1] == PASS


def test_undo_works_during_the_count_and_enter_only_skips_it(window):
    match = begin(window, game_of(f"{SETUP} pass"))
    window.type("pass")
    window.key(pygame.K_z, CTRL)
    assert match.game == game_of(f"{SETUP} pass")
    window.type("pass")
    window.key(pygame.K_RETURN)
    assert isinstance(window.screen, ResultScreen)
    assert str(match.game.result) == "Draw"
