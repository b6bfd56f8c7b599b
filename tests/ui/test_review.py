from dataclasses import replace

import pygame
import pytest

from game.coach.findings import Grade
from game.coach.reasons import harm_text
from game.record import Record, read_record
from game.record.players import Player, new_record
from game.rules import Colour, Start
from game.rules.cells import mask_of
from game.rules.start import SetUp
from game.study.tree import Tree
from game.tactics.flaws import Fault, Flaw, Harm
from game.tactics.ideas import Idea
from game.ui.art.theme import THEMES
from game.ui.widgets.graph import grade_sign
from tests.helpers import DATA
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
    assert "about 6 cells, and the win" in review.text
    review.press("moment-white-0", "retry")
    assert "Find something better" in review.text
    assert "g5" not in review.text
    review.type(DRAWING)
    review.until(lambda: "there is more" in review.text)
    review.press("retry")
    review.type(WINNING)
    assert "Well found!" in review.text
    assert [(r.game, r.variations) for r in saved(review)] == [(SHORT, {actions_of(WINNING)})]


def test_a_moment_is_played_out_on_its_own_board(review):
    review.until(lambda: review.screen.study.analyst.is_explained)
    review.press("moment-white-0", "play-out")
    review.until(lambda: review.skip(1) or "It might end" in review.text)
    assert "Better:" not in review.text
    review.press("better")
    assert "What if" in review.text and "It might end" not in review.text


def test_rings_arrows_and_numbers_are_drawn_kept_and_undone(review):
    review.press("explore", "last", "more", "numbers", "more", "sketch")
    review.type("d4 d4", "a1 b2")
    study = review.screen.study
    study.lines.set_comment("Look.")
    assert [number for _cell, number in study.turn_numbers] == [6, 6]
    assert list(saved(review)[0].comments.values()) == ["Look. [%ring d4] [%arrow a1 b2]"]
    review.press("undo", "undo", "back")
    assert (study.lines.comment, study.lines.sketch) == ("", (actions_of("d4"),))
    assert not (study.is_sketching or study.lines.record.variations)


def test_typing_finds_games_by_name_result_or_date(window):
    games = window.app.services.games
    for name, game in (("Zoë", THROWN), ("Ben", ENDING)):
        record = new_record(game, {Colour.BLACK: Player(name), Colour.WHITE: Player("Al")})
        games.save(
            games.new_path(),
            replace(record, tags=record.tags | {"Date": f"200{len(game.actions) % 10}-01-02"}),
        )
    games.flush()
    window.app.routes.library()
    for typed, found in (("zoe", "Zoë"), ("unfinished", "Ben"), ("2004 al", "Ben")):
        window.send(*(pygame.Event(pygame.TEXTINPUT, text=letter) for letter in typed))
        window.until(lambda: "1 game" in window.text)
        assert f"{found} – Al" in window.text
        window.key(pygame.K_ESCAPE)
        window.until(lambda: "2 games" in window.text)


def test_a_players_page_leads_from_a_kind_of_mistake_to_its_lesson_and_their_turns(review):
    review.until(lambda: review.screen.study.analyst.is_explained)
    idea = review.screen.study.reviews[6].cost.fault.idea
    review.app.routes.return_to_title()
    review.app.routes.player_page()
    review.send()
    review.press(f"own-{idea.value}")
    assert review.screen.activity.attempt.position.occupied == ENDING.position.occupied
    review.press("back", f"lesson-{idea.value}")
    assert "Exercise 1" in review.text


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


@pytest.fixture
def notes(windows):
    window = windows(size=(512, 360), seconds=0)
    window.app.routes.open_record(read_record(DATA / "analysis-delete.myc"), None)
    window.send()
    return window


def undo(window, mod=0):
    window.key(pygame.K_z, pygame.KMOD_CTRL | mod)


def test_a_delete_by_key_or_button_is_undone_in_the_saved_game_too(notes):
    lines = notes.screen.study.lines
    whole = lines.record
    notes.key(pygame.K_DELETE)
    assert (len(lines.record.game.turns()), lines.record.comments) == (4, {})
    notes.key(pygame.K_HOME)
    notes.key(pygame.K_RIGHT)
    notes.press("delete")
    assert not lines.record.game.actions
    undo(notes)
    notes.press("undo")
    assert [(r.game, r.comments) for r in saved(notes)] == [(whole.game, whole.comments)]
    assert lines.comment == "an hour of notes"
    undo(notes, pygame.KMOD_SHIFT)
    assert [len(record.game.turns()) for record in saved(notes)] == [4]


def test_every_kind_of_edit_is_undone_and_redone_in_order(notes):
    lines = notes.screen.study.lines
    records = [lines.record]
    for edit in (
        lambda: lines.set_comment("other words"),
        lambda: (lines.step(-1), notes.type("e5 d4")),
        lines.promote,
        lambda: notes.type("b1 c1"),
        lines.delete,
    ):
        edit()
        assert lines.record != records[-1]
        records.append(lines.record)
    for record in reversed(records[:-1]):
        undo(notes)
        assert lines.record == record
    for record in records[1:]:
        notes.press("redo")
        assert lines.record == record


def test_the_position_editor_loses_nothing_to_escape_or_clear(notes):
    notes.key(pygame.K_HOME)
    notes.press("set-up")
    notes.type("f6 f7 f8")
    notes.press("brush-white")
    notes.type("a1 a2")
    made = notes.screen.editor.position
    notes.key(pygame.K_ESCAPE)
    notes.press("set-up")
    assert notes.screen.editor.position == made
    notes.press("clear")
    undo(notes)
    assert (notes.screen.editor.position, notes.screen.editor.brush) == (made, Colour.WHITE)
    notes.press("back", "last", "set-up", "undo")
    assert notes.screen.editor.position == made


@pytest.mark.parametrize("theme", THEMES)
def test_the_graphs_mistakes_and_blunders_differ_in_shape(theme):
    signs = (grade_sign(34, grade, THEMES[theme]) for grade in (Grade.MISTAKE, Grade.BLUNDER))
    mistake, blunder = map(pygame.mask.from_surface, signs)
    assert mistake.overlap_area(blunder, (0, 0)) < 0.6 * max(mistake.count(), blunder.count())


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_the_longest_story_fits_wherever_it_is_told(review, language):
    review.resize((800, 600))
    review.app.services.change_settings(language=language, large_text=True)
    analyst = review.screen.study.analyst
    review.until(lambda: analyst.report.reviews[6].cost)
    slip, sides = analyst.report.reviews[6], (mask_of(actions_of(n)) for n in ("f7 e7", "f3 e2"))
    wordy = slip.cost._replace(patches=tuple(sides), cells=18, at_fault=slip.played)
    faults = [Fault(kind, Idea.TWO_BORDERS, slip.played[0]) for kind in Flaw]
    costs = (wordy._replace(fault=fault, harm=harm) for fault in faults for harm in Harm)
    longest = max(costs, key=lambda cost: len(harm_text(cost)))
    analyst.report = analyst.report._replace(reviews={6: replace(slip, cost=longest)})
    for keys in ((), ("moment-white-0",), ("back", "explore", "last")):
        review.send()
        review.press(*keys)
        assert (harm_text(longest)[:60] in review.text, review.app.frame.overflows) == (True, [])
