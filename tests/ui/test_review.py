import pygame
import pytest

from game.record import Record, read_record
from game.record.players import Player, new_record
from game.rules import Colour, Start
from game.rules.cells import mask_of
from game.rules.start import SetUp
from game.study.tree import Tree
from tests.study.positions import DRAWING, ENDING, LOSING, THROWN, WINNING, actions_of

SET_UP = Start(4, 0, SetUp(*map(ENDING.position.stones, Colour), Colour.WHITE))
SHORT = THROWN.from_start(SET_UP, actions_of(LOSING)).ended(Colour.BLACK, THROWN.result.ending)
PLAYERS = {Colour.BLACK: Player(level=3), Colour.WHITE: Player()}


@pytest.fixture
def review(windows):
    window = windows(size=(512, 360), seconds=1)
    window.app.routes.open_record(new_record(SHORT, PLAYERS), None)
    window.until(lambda: window.screen.study.analyst.progress is None)
    return window


def saved(window):
    return [read_record(path) for path in window.app.services.games.paths()]


def test_a_moment_hides_its_answer_until_it_is_tried_and_keeps_a_good_try(review):
    assert "wins by resignation" in review.text
    assert "perfect play would have won" in review.text
    review.press("moment-white-0", "retry")
    assert "Find something better" in review.text
    assert "g5" not in review.text
    review.type(DRAWING)
    review.until(lambda: "there is more" in review.text)
    review.press("retry")
    review.type(WINNING)
    assert "Well found!" in review.text
    assert [(r.game, r.variations) for r in saved(review)] == [(SHORT, {actions_of(WINNING)})]


def test_a_reviewed_mistake_comes_back_as_a_puzzle(review):
    assert "1 of these turns will come back as a puzzle." in review.text


def test_a_moment_opens_its_lesson_and_comes_back(review):
    review.press("moment-white-0", "better")
    moment = review.screen
    review.press("idea")
    assert review.screen is not moment
    review.key(pygame.K_ESCAPE)
    assert review.screen is moment


def test_the_header_follows_a_variation_and_arrows_step_after_a_click(review):
    review.press("explore", "last")
    assert "Black +4.0" in review.text
    review.key(pygame.K_LEFT)
    review.type(WINNING)
    review.until(lambda: "White +2.0" in review.text)
    review.press("forecast")
    review.key(pygame.K_LEFT)
    review.key(pygame.K_RIGHT)
    assert review.screen.study.lines.cursor.actions == SHORT.actions


def test_promoting_opens_a_copy_and_the_played_game_stays(review):
    review.press("explore")
    review.type(WINNING)
    review.press("promote")
    assert review.screen.study.lines.is_analysis
    assert {record.game.actions for record in saved(review)} == {SHORT.actions, actions_of(WINNING)}


def test_a_frame_reads_no_variation(review, monkeypatch):
    review.press("explore")
    review.type(WINNING)
    for name in ("rows", "branches", "lines_through", "__contains__", "__init__"):
        monkeypatch.setattr(Tree, name, None)
    monkeypatch.setattr(review.screen.study.lines, "record", Record(SHORT, variations=None))
    review.point((900, 300))
    assert "g6 g5" in review.text


def test_the_engine_rests_while_the_window_is_hidden(review):
    study = review.screen.study
    review.press("explore")
    review.app.services.window.is_hidden = True
    study.toggle_turns()
    for _step in range(3):
        review.send()
    assert not study.analysis
    review.app.services.window.is_hidden = False
    review.until(lambda: study.analysis)
    review.press("candidate-0")
    assert set(study.lines.cursor.actions) == set(actions_of(WINNING))


def test_an_impossible_position_is_refused_and_a_mended_one_is_analysed(windows):
    window = windows(size=(512, 360), seconds=0)
    window.app.routes.analyse()
    window.send()
    window.press("set-up")
    window.type("a1 a2 b2")
    window.press("analyse")
    assert "Black's stones a1, a2, b2 make a triangle." in window.text
    window.type("b2")
    assert "White has no stone" in window.text
    window.press("brush-white", "mover", "komi")
    window.type("d4")
    window.press("analyse")
    stones = mask_of(actions_of("a1 a2")), mask_of(actions_of("d4"))
    assert [record.game.start for record in saved(window)] == [
        Start(6, 0.5, SetUp(*stones, Colour.WHITE))
    ]
    window.press("more", "play")
    assert window.screen.match.record.tag("Help") == "undo"
