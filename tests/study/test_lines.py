from itertools import islice, pairwise

import pytest

from game.record import Record, format_record, parse_record
from game.rules import PASS, Colour, Ending, Game, parse_action
from game.study import tree
from game.study.lines import Lines, as_analysis, is_analysis
from game.words.phrases import actions_text
from tests.helpers import SETUP, game_of
from tools.engines.games import turns_from

MAIN = f"{SETUP} f7 f8 b1 c1 f9 f10"


def line(names):
    return game_of(names).actions


def opened(record):
    saved = []
    return Lines(record, lambda new, old: saved.append((new, old))), saved


def play(lines, names):
    for name in names.split():
        lines.play(parse_action(name, 6))


def listed(lines):
    return [
        (row.depth, *(actions_text(turn.actions) for turn in row.turns)) for row in lines.rows[2:]
    ]


@pytest.fixture
def branched():
    """Two variations at turn 5, one of which forks at turn 6."""
    lines, _saved = opened(Record(game_of(MAIN)))
    for names in ("f5 f4 b1 c1 f3 f2", "f5 f4 b4 c4", "e5 d4"):
        lines.go_to_turn(4)
        play(lines, names)
    return lines


def test_a_whole_turn_is_saved_once_and_looking_saves_nothing():
    record = Record(game_of(MAIN))
    lines, saved = opened(record)
    lines.go_to_turn(4)
    play(lines, "f7 f8")
    assert lines.is_on_main_line
    play(lines, "b4")
    assert not saved
    play(lines, "c4")
    assert [(new.variations, old) for new, old in saved] == [({lines.cursor.actions}, record)]


def test_a_turn_in_the_other_order_is_the_same_turn():
    lines, saved = opened(Record(game_of(f"{SETUP} f7 f5")))
    lines.go_to_turn(4)
    play(lines, "f5 f7")
    assert lines.is_at_end
    assert not saved


def test_the_list_unfolds_only_the_variation_that_holds_the_cursor(branched):
    assert listed(branched) == [
        (0, "f7 f8", "b1 c1"),
        (1, "e5 d4"),
        (1, "f5 f4", "b1 c1"),
        (0, "f9 f10"),
    ]
    assert branched.rows[4].goes_on
    branched.go_to(line(f"{SETUP} f5 f4"))
    assert listed(branched)[2:5] == [(1, "f5 f4", "b1 c1"), (2, "b4 c4"), (1, "f3 f2")]


def test_stepping_stays_in_a_variation_and_leaves_it_at_its_start(branched):
    branched.go_to(line(f"{SETUP} f5 f4"))
    branched.step(1)
    assert branched.cursor.actions == line(f"{SETUP} f5 f4 b1 c1")
    for direction in (-1, -1, 1):
        branched.step(direction)
    assert branched.cursor.actions == line(f"{SETUP} f7 f8")


def test_deleting_takes_one_side_of_the_last_fork_with_its_comments(branched):
    branched.go_to(line(f"{SETUP} f5 f4 b1 c1 f3 f2"))
    branched.set_comment("gone")
    branched.delete()
    assert branched.record.variations == {line(f"{SETUP} f5 f4 b4 c4"), line(f"{SETUP} e5 d4")}
    assert (branched.cursor.actions, branched.record.comments) == (line(f"{SETUP} f5 f4"), {})
    branched.delete()
    assert branched.record.variations == {line(f"{SETUP} e5 d4")}
    assert not branched.can_delete


def test_a_turn_that_was_resigned_half_way_can_be_finished_and_deleted():
    record = Record(game_of(f"{SETUP} f7").ended(Colour.WHITE, Ending.RESIGN))
    lines, _saved = opened(record)
    play(lines, "f8")
    assert listed(lines) == [(0, "f7"), (1, "f7 f8")]
    lines.delete()
    assert lines.record == record


def test_promoting_makes_an_analysis_and_loses_no_line(branched):
    branched.go_to(line(f"{SETUP} f5 f4"))
    promoted = parse_record(format_record(branched.promoted()).encode())
    assert is_analysis(promoted)
    assert promoted.game.actions == line(f"{SETUP} f5 f4 b1 c1 f3 f2")
    assert promoted.variations == {
        line(MAIN),
        line(f"{SETUP} f5 f4 b4 c4"),
        line(f"{SETUP} e5 d4"),
    }
    assert branched.record.game == game_of(MAIN)


def test_an_analysis_grows_and_loses_its_main_line():
    lines, _saved = opened(as_analysis(Record(Game.from_actions())))
    play(lines, f"{SETUP} f7 f8")
    lines.step(-1)
    play(lines, "f5 f4")
    assert lines.record.game == game_of(f"{SETUP} f7 f8")
    lines.go_to_turn(5)
    lines.delete()
    assert (lines.record.game, lines.record.variations) == (game_of(f"{SETUP} f5 f4"), set())


@pytest.fixture(scope="module")
def crowded():
    """Thousands of ways for the setup to go."""
    game = game_of(MAIN)
    cells = [cell for cell in game_of("f6").position.legal_actions if cell != PASS]
    lines = (
        (game.actions[0], first, second, third, fourth)
        for first, second in pairwise(cells)
        for third in range(55, 58)
        for fourth in cells
        if len({first, second, third, fourth}) == 4
    )
    return Record(game, variations=frozenset(islice(lines, 20_000)))


def test_the_list_reads_only_the_lines_that_it_shows(crowded, monkeypatch):
    lines, _saved = opened(crowded)
    read, along = [], tree._branch_along
    monkeypatch.setattr(tree, "_branch_along", lambda *given: read.append(given) or along(*given))
    lines.go_to(max(crowded.variations))
    assert len(lines.rows) < 20
    assert len(read) < 60
    assert any(turn.line == lines.cursor.actions for row in lines.rows for turn in row.turns)


def test_every_one_of_many_variations_can_be_reached():
    game = game_of(MAIN)
    turns = [turn for turn, _before in islice(turns_from(game_of(SETUP).position), 11)]
    wanted = {line(SETUP) + turn for turn in turns}
    lines, _saved = opened(Record(game, variations=frozenset(wanted)))
    seen = set()
    for _page in range(4):
        seen |= {row.turns[0].line for row in lines.rows if row.depth}
        lines.go_to(next(row.turns[0].line for row in lines.rows if row.leads_to_more))
    assert seen == wanted
