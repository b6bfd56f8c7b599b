import gc
import weakref

import pygame
import pytest

from game.coach.outlook import Outlook
from game.present.scoreline import Measure, Scoreline, scoreline_of
from game.record import parse_record
from game.record.context import Help
from game.record.players import Player
from game.rules import PASS, Colour, Game, Start
from game.rules.cells import cells_in
from game.rules.start import SetUp
from game.ui.screens.game.screen import GameScreen
from tests.helpers import SETUP, game_of, random_game
from tests.study.positions import ENDING, LOSING
from tools.bench.leaders import count_clashes
from tools.harness.tour import tour

PEOPLE = {Colour.BLACK: Player("Ada"), Colour.WHITE: Player("Bob")}
AGAINST_COMPUTER = {Colour.BLACK: Player(), Colour.WHITE: Player(level=2)}
SEALED = parse_record('[Size "4"] 1. d4 2. d6 d7 3. c3 e4 4. g7 5. b3 a3 6. f7 g6 7. f4 g4').game
_STONES = game_of("f6 a1 k11 c5 h7 f1 f7 f8").position.stones
EARLY = Game.from_start(Start(6, 0, SetUp(*map(_STONES, Colour), Colour.BLACK)))


def begin(window, game, players=PEOPLE):
    window.start_local(game, players)
    window.send()
    window.send()
    return window.screen.match


def test_the_count_takes_the_outlooks_place_only_when_asked_for(window):
    match = begin(window, SEALED, {Colour.BLACK: Player(level=2), Colour.WHITE: Player()})
    assert "Your turn" in window.text and "Outlook" in window.text
    assert "If it ended now" not in window.text and "safe cells" not in window.text
    window.press("count")
    assert {"If it ended now", "25", "0"} <= set(window.text.splitlines())
    assert "Outlook" not in window.text and not match.context.help


def test_on_the_couch_the_outlook_waits_for_its_switch(window):
    begin(window, SEALED)
    assert "a guess at" not in window.text and "Bob: stone 1 of 2" in window.text
    window.press("outlook")
    window.skip(1)
    assert "a guess at" in window.text


def test_two_leaders_are_named_only_after_a_pass_and_with_the_reason(window):
    window.paints = False
    window.app.services.change_settings(reduced_motion=True)
    assert not count_clashes(window, random_game(3, 4), with_outlook=True)["other clashes"]
    passed = EARLY.play(PASS)
    outlook, names = Outlook(10, 20, 80), {Colour.BLACK: "Ada", Colour.WHITE: "Bob"}
    assert not scoreline_of(EARLY, outlook, names).footnote
    line = scoreline_of(passed, outlook, names)
    assert (line.verdict, line.footnote) == ("Bob is far ahead", "If it ended now: 83 to 0")
    assert line.why.startswith("A pass now would let Ada win.")


def test_a_pass_that_leaves_ground_open_is_questioned_until_that_is_turned_off(window):
    match = begin(window, EARLY)
    window.press("hint", "pass")
    window.send()
    assert "83 of your cells are not safe yet" in window.text and match.game == EARLY
    assert window.screen.scene().board.marks.ways_in == EARLY.play(PASS).position.legal_cells
    window.key(pygame.K_ESCAPE)
    assert "not safe yet" not in window.text and window.screen.is_on_top
    window.type("pass")
    assert match.game == EARLY.play(PASS)
    window.press("undo", "pass", "never-ask")
    assert match.game == EARLY.play(PASS)
    window.press("undo", "pass")
    assert match.game == EARLY.play(PASS)


def test_enter_twice_on_pass_passes_once(window):
    match = begin(window, game_of(SETUP))
    window.screen.focus = "pass"
    window.key(pygame.K_RETURN)
    window.key(pygame.K_RETURN)
    assert match.game == game_of(f"{SETUP} pass")


def test_a_resting_pointer_leaves_the_hints_reason(window):
    begin(window, SEALED)
    window.press("hint")
    window.send()
    reason = window.screen.kept.runner.assistant.shown.text
    for cell in cells_in(SEALED.position.empty):
        window.point(window.screen.pane.centre_of(cell))
        window.skip(1)
        assert reason in window.text


def test_a_hint_shows_what_playing_elsewhere_would_cost(window):
    match = begin(window, ENDING)
    window.press("hint")
    hint = window.screen.kept.runner.assistant
    window.until(lambda: "Why here?" in window.text)
    window.press("why")
    cost = window.screen.activity.moment.cost
    assert (cost.better, set(cost.played) & set(cost.better)) == (hint.hint.actions, set())
    window.press("back")
    assert (match.game, hint.shown.text in window.text) == (ENDING, True)


def test_the_coach_shows_why_and_its_answer_counts_as_a_hint(window):
    window.app.services.change_settings(coach=True)
    match = begin(window, ENDING, {Colour.BLACK: Player(level=2), Colour.WHITE: Player()})
    window.type(LOSING)
    window.until(lambda: "Careful!" in window.text)
    window.press("why")
    assert ("Player 1 played" in window.text, match.record.tag("Help")) == (True, "coach")
    window.press("back", "retry")
    assert match.game == ENDING
    window.type(LOSING)
    window.until(lambda: "Careful!" in window.text)
    window.press("why", "better")
    assert "hints" in match.record.tag("Help")


def test_notices_keep_off_the_board_during_the_count(window):
    begin(window, SEALED)
    window.type("pass", "pass")
    board = next(each.rect for each in window.app.frame.controls if each.key == "board")
    assert window.screen.finale.is_counting
    assert not window.app.frame.notice_place.colliderect(board)


def test_the_result_has_three_buttons_and_a_highlight_for_the_winner(window):
    window.app.services.change_settings(reduced_motion=True)
    begin(window, SEALED)
    window.type("pass", "pass")
    window.until(lambda: "Best turn" in window.text)
    controls = {each.key: each for each in window.app.frame.controls}
    assert [key for key, each in controls.items() if each.label] == ["again", "moment", "menu"]
    assert controls["best-black"].press


def test_the_outlook_waits_for_the_end_of_the_turn(window):
    begin(window, game_of(SETUP))
    window.press("outlook")
    window.send()
    before = window.screen.kept.runner.outlook
    window.type("f7")
    window.send()
    assert window.screen.kept.runner.outlook == before
    window.type("f8")
    window.send()
    assert window.screen.kept.runner.outlook != before


def test_with_the_outlook_off_only_safe_cells_are_shown(window):
    window.app.services.change_settings(outlook=False)
    begin(window, SEALED, {Colour.BLACK: Player(level=2), Colour.WHITE: Player()})
    assert "Outlook" not in window.text
    assert "Safe cells" in window.text
    assert "12" in window.text.splitlines()


def test_the_final_score_includes_the_head_start(window):
    window.app.services.change_settings(reduced_motion=True)
    begin(window, Game.from_start(Start(4, 30), SEALED.actions))
    screen = window.screen
    window.type("pass", "pass")
    window.app.routes.remove_above(screen)
    window.send()
    white = SEALED.position.score(Colour.WHITE) + 30
    assert "Final score" in window.text
    assert str(white) in window.text.splitlines()
    assert f"Bob wins by {white - SEALED.position.score(Colour.BLACK)} cells" in window.text


def test_clicking_a_turn_looks_back_without_undoing(window):
    match = begin(window, SEALED)
    window.press("turn-3")
    assert window.screen.pane.view.position == SEALED.up_to(5).position
    window.key(pygame.K_RIGHT)
    assert "Looking back at turn 4: g7" in window.text
    window.click(window.cell("a1"))
    assert window.screen.pane.view.position == SEALED.position
    assert match.game == SEALED


def test_there_is_nothing_to_look_back_at_before_the_first_stone(window):
    begin(window, game_of(""))
    window.key(pygame.K_HOME)
    assert not window.screen.lookback.is_active


def test_help_says_what_it_costs_before_it_is_given_and_only_once(window):
    match = begin(window, game_of(SETUP), AGAINST_COMPUTER)
    window.press("hint")
    assert "will not count for your rating" in window.text
    window.press("cancel")
    assert not match.context.help
    window.press("hint", "confirm")
    window.send()
    assert match.context.help == {Help.HINTS}
    window.press("threat")
    assert isinstance(window.screen, GameScreen)
    assert window.screen.kept.runner.assistant.threat


def test_quitting_asks_first_only_where_something_would_be_lost(window, monkeypatch):
    begin(window, SEALED)
    monkeypatch.setattr(window.screen, "leave_warning", lambda: "Your clock runs on.")
    window.send(pygame.Event(pygame.WINDOWCLOSE), pygame.Event(pygame.QUIT))
    assert "Your clock runs on." in window.text
    assert not window.app.routes.has_quit
    window.press("confirm")
    assert window.app.routes.has_quit


def test_every_closed_screen_is_freed(window, tmp_path):
    screens = weakref.WeakSet()
    window.paints = False
    gc.disable()  # as in a long sitting, where a full collection hardly ever falls due
    try:
        for _name in tour(window, tmp_path):
            screens.update(window.app.routes.screens[1:])
        seen_some = len(screens) > 0
        window.app.routes.return_to_title()
        window.skip(1)
        window.app.free_closed_screens()
        assert seen_some
        assert [type(screen).__name__ for screen in screens] == []
    finally:
        gc.enable()


def test_the_bar_of_safe_cells_leaves_the_rest_blank():
    line = Scoreline(Measure.SAFE, "", 4, 21, unsettled=25)
    assert line.unsettled_share == 0.5
    assert line.black_share - line.unsettled_share / 2 == pytest.approx(4 / 50)
    opening = scoreline_of(game_of("f6 a1 a3 k6 k11 a6"), None, {})
    assert (opening.black_share, opening.unsettled_share) == (0.5, 1)
