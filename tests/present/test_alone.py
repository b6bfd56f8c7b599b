"""Activities on one machine: a lesson, a drill, a local game and its result."""

import pytest

from game.ai.process.jobs import ChooseAction
from game.learn.course import chapter_on, load_course
from game.learn.exercises import CourseExercises
from game.learn.lessons import Task, load_lessons
from game.play.local import LocalMatch
from game.present.drill import Drilling
from game.present.lesson import Lessons
from game.present.local import LocalGame
from game.present.result import GameResult
from game.present.scene import Face
from game.record import parse_record
from game.record.players import Player, new_record
from game.rules import Colour, parse_action
from game.rules.cells import action_names, cells_in
from game.tactics.ideas import Idea
from game.words.i18n import speaking
from tests.helpers import game_of
from tests.present.script import Machine, Script
from tools.harness.answers import solutions

ADA, BOB = Player("Ada"), Player("Bob")
BLACK_LEADS_BY_7 = "e4 a2 d5 e3 b2 e5 c3 c4 c5 a3 a1 b4"


@pytest.fixture
def machine(home):
    return Machine(home)


def local(machine, actions="", white=BOB):
    record = new_record(game_of(actions, 3), {Colour.BLACK: ADA, Colour.WHITE: white})
    match = LocalMatch(record, machine.games, machine.games.new_path(), machine.worker)
    return Script(LocalGame(match, machine))


def test_a_lesson_waits_for_its_stone_and_then_goes_on(machine):
    lesson = Script(Lessons(load_lessons(), machine.profiles.current))
    assert "next" not in lesson.choices and lesson.scene.board.is_open
    first = lesson.scene.voice.text
    lesson.place(" ".join(action_names(solutions(load_lessons()[0])[0])))
    assert lesson.scene.status.headline == "Well done!"
    lesson.place("a1")
    assert lesson.said == ["Press Next to go on."]
    lesson.press("next")
    assert lesson.scene.voice.text != first


def test_the_guided_game_opens_from_its_lesson(machine):
    number = [each.steps[0].task for each in load_lessons()].index(Task.GAME)
    lesson = Script(Lessons(load_lessons()[number:], machine.profiles.current))
    lesson.press("next")
    assert lesson.went[-1] == "play"


def test_a_drill_gives_a_hint_and_then_the_answer(machine):
    source = CourseExercises(machine.profiles.current, load_course())
    drill = Script(Drilling(source, machine.worker, Face()))
    assert (drill.choices["help"], drill.scene.board.marks.advice) == ("Hint", ())
    while drill.choices["help"] == "Hint":
        drill.press("help")
    drill.press("help")
    drill.place(" ".join(action_names(drill.scene.board.marks.advice)))
    assert drill.scene.status.headline == "Well done!" and "next" in drill.choices


def test_the_computer_answers_and_undo_takes_both_turns_back(machine):
    game = local(machine, white=Player(level=1))
    assert game.scene.status.headline == "Your turn: stone 1 of 1"
    game.place("c3 a1")
    assert game.said == ["It is not your turn."] and game.scene.status.is_busy
    for cell in ("a1", "e5"):
        machine.worker.answer(ChooseAction, (parse_action(cell, 3), 0.5))
        game.wait(5)
        game.wait(5)
    assert action_names(game.scene.board.marks.last) == ["a1", "e5"]
    game.press("undo")
    assert not game.scene.board.position.stones(Colour.BLACK)


def test_a_pass_says_what_it_does_and_the_result_follows(machine):
    game = local(machine, BLACK_LEADS_BY_7)
    assert game.choices["pass"] == "Pass and win" == game.scene.passing.asks.yes
    game.press("pass")
    activity = game.activity
    result = Script(GameResult(activity, activity.kept, activity.table.game.result, "Main menu"))
    assert (result.scene.outcome.headline, result.scene.outcome.verdict) == (
        "Ada wins!",
        "By 7 cells",
    )
    result.press("again")
    game.wait()
    assert game.scene.outcome is None and game.scene.cards[0].name == "Bob"


def test_one_activity_speaks_each_readers_language(machine):
    game = local(machine)
    with speaking("fr"):
        assert game.choices["resign"] == "Abandonner"
    assert game.choices["resign"] == "Resign"


def test_a_key_that_is_not_on_offer_does_nothing(machine):
    game = local(machine)
    for key in ("pass", "undo", "accept", "nonsense"):
        game.activity.choose(key, 0)
    assert game.activity.table.game.actions == ()


def test_a_star_that_grows_from_another_says_so(machine):
    source = CourseExercises(machine.profiles.current, [chapter_on(Idea.RUN)])
    drill = Script(Drilling(source, machine.worker, Face()))
    board = drill.scene.board
    drill.place(action_names(cells_in(board.marks.goal & ~board.position.legal_cells))[0])
    assert drill.said == ["That star touches none of your stones yet. Begin with another."]


def test_a_new_hat_is_handed_over_on_the_result(machine):
    record = parse_record("[Size 4] [WhiteLevel 1] [Ladder 1] d4 a1 a2 c3 e5 a3 f5 g6 pass")
    match = LocalMatch(record, machine.games, machine.games.new_path(), machine.worker)
    game = Script(LocalGame(match, machine))
    game.press("pass")
    result = Script(GameResult(game.activity, game.activity.kept, match.game.result))
    assert result.scene.panel.text == "You have won the party hat!"
    result.press("wear")
    assert machine.profiles.current.hat == result.scene.finishers[0].face.hat == 1
