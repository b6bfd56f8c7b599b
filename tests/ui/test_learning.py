import pygame

from game.learn.lessons import load_lessons
from game.learn.puzzles import load_puzzles
from game.record import Record, format_record, read_record
from game.record.players import Player
from game.rules import Colour, Ending, Game
from game.rules.cells import action_names
from game.ui.screens import library
from tests.helpers import SETUP, game_of, random_game
from tests.learn.test_lessons import solutions
from tools.bench.games import turns_from


def test_a_newcomer_is_led_through_every_lesson_and_a_guided_game(window):
    window.app.routes.welcome()
    window.send()
    window.key(pygame.K_RETURN)
    for lesson in load_lessons():
        for turn in solutions(lesson):
            window.type(*action_names(turn))
            assert "Well done!" in window.text
            window.key(pygame.K_RETURN)
    window.key(pygame.K_RETURN)
    screen = window.screen
    while not screen.match.game.result:
        window.skip(0.6)
        if screen.assistant.blunder:
            window.press("keep")
        elif screen.match.is_my_turn and screen.assistant.hint:
            window.type(*action_names(screen.assistant.hint.actions))
    assert window.app.services.progress.value.lessons == [lesson.id for lesson in load_lessons()]
    assert window.app.services.settings.welcomed


def test_a_puzzle_can_be_failed_retried_and_solved(window):
    puzzle = load_puzzles()[0]
    window.press("puzzles", "next")
    window.type(
        *action_names(
            next(t for t, _ in turns_from(puzzle.game.position) if set(t) != set(puzzle.solution))
        )
    )
    window.send()
    assert "Not that one" in window.text
    window.press("retry")
    window.type(*puzzle.solution_names)
    assert window.app.services.progress.value.puzzles == [puzzle.id]
    window.press("next")
    assert "Puzzle 2" in window.text


def test_a_win_on_the_ladder_is_saved_and_opens_the_next_rung(window):
    window.press("ladder", "level-2")
    assert "The ladder" in window.text
    game = next(
        g
        for g in map(random_game, range(99), [4] * 99)
        if g.result.winner is Colour.BLACK
        and g.positions()[-2].must_pass
        and g.positions()[-3].must_pass
    )
    window.start_local(
        game.up_to(-2),
        {Colour.BLACK: Player(), Colour.WHITE: Player(level=1)},
        tags={"Ladder": "1"},
    )
    window.skip(1)
    window.skip(9)
    assert window.app.services.progress.value.ladder == {"1": game.result.margin}
    window.press("next")
    assert window.screen.match.players[Colour.WHITE].level == 2


def test_review_finds_a_mistake_lets_it_be_retried_and_saves_the_notes(windows):
    window, puzzle = windows(seconds=60), load_puzzles()[0]
    wrong = next(t for t, _ in turns_from(puzzle.game.position) if set(t) != set(puzzle.solution))
    game = Game.from_actions(puzzle.side, puzzle.game.actions + wrong).ended(
        Colour.BLACK, Ending.RESIGN
    )
    window.app.routes.open_record(Record(game), None)
    study = window.screen.study
    study.stop_analysis()
    window.send()
    assert len(study.graph()) == len(game.turns()) + 1
    window.key(pygame.K_HOME)
    window.send(pygame.Event(pygame.MOUSEWHEEL, y=-1))
    window.key(pygame.K_RIGHT)
    assert study.turns_shown == 2
    window.key(pygame.K_END)
    window.press("retry")
    assert "Find something better" in window.text
    window.type(*puzzle.solution_names)
    window.until(lambda: "Good" in window.text)
    window.press("comment")
    window.type("So {that} was it")
    saved = read_record(window.app.services.games.paths()[0])
    line = puzzle.game.actions + puzzle.solution
    assert (saved.game, saved.variations, saved.comments) == (
        game,
        {line},
        {line: "So {that} was it"},
    )
    window.press("more", "prune")
    assert not read_record(window.app.services.games.paths()[0]).variations
    window.press("play")
    assert window.screen.match.game == puzzle.game
    assert len(window.screen.match.seats) == 1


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
