import pytest

from game.record import RecordError, parse_record
from tests.helpers import SETUP, game_of

TAGS = '[Game "Mycelium"]\n[Size "6"]\n[Black "Zoé"]\n\n'
MOVES = "1. f6\n2. a1 a3\n3. k6 k11\n4. a6\n5. f7 f8 {nice}\n6. pass\n"
CLEAN = TAGS + MOVES
GAME = game_of(f"{SETUP} f7 f8 pass")

SAME = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16, big end first": f"\ufeff{CLEAN}".encode("utf-16-be"),
    "windows-1252": CLEAN.replace('"Zoé"', "“Zoé”").encode("cp1252"),
    "blank lines and spaces": CLEAN.replace("\n", " \n\n  ").replace(" ", "  "),
    "non-breaking spaces": CLEAN.replace(" ", "\xa0"),
    "curly quotes": CLEAN.replace(' "', " “").replace('"]', "”]"),
    "a title": "Game 3. My f6 opening\n" + CLEAN,
    "a title in brackets": "[Club] final\n" + CLEAN,
    "no turn numbers": TAGS + "f6\na1 a3\nk6 k11\na6\nf7 f8 {nice}\npass",
    "brackets for dots": CLEAN.replace(". ", ") "),
    "no space after the number": CLEAN.replace(". ", "."),
    "one line": CLEAN.replace("\n", " "),
    "a code fence": f"```\n{CLEAN}```",
    **{
        f"separator {s!r}": CLEAN.replace("a1 a3", f"a1{s}a3")
        for s in (",", ", ", ";", "\t", "-", " – ")
    },
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_it_reads_the_same_as_the_clean_file(text):
    record = parse_record(text)
    assert (record.game, record.tag("Black")) == (GAME, "Zoé")
    assert record.comments[GAME.actions[:8]] == "nice"


@pytest.mark.parametrize("text", [MOVES, CLEAN.upper(), CLEAN.lower(), "Sunday's game\n" + MOVES])
def test_tags_and_letter_case_are_optional(text):
    assert parse_record(text).game == GAME


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("f8", "e6"), "line 9: e6: That would make a triangle with f6 and f7"),
        (CLEAN.replace("f8", "d2"), "line 9: d2: A stone must touch"),
        (CLEAN.replace("a3", "f6"), "line 6: f6: That cell is occupied"),
        (CLEAN.replace("a3", "a9"), "line 6: a9: That cell is not on this board"),
        (CLEAN.replace("a3", "a3x"), "line 6: a3x: That is not a move"),
        (
            CLEAN.replace("4. a6", "5. a6"),
            "line 8: This is numbered turn 5, but by the moves it is turn 4",
        ),
        (CLEAN.replace(" a3", ""), "line 7: Turn 3 begins, but turn 2 still needs"),
        ("1. f6 a1 a3", "line 1: a1: Turn 1 is already complete"),
        ("1. f6 oops\n" + TAGS, "line 1: oops"),
        ("f6 a1 a3x\n" + TAGS, "line 1: a3x"),
        ("z99\nf6", "line 1: z99"),
        ("Dear diary", "line 1: Dear"),
        (CLEAN + "7. pass 8. f9", "line 11: f9: The game is over"),
        (CLEAN.replace("}", ""), "line 9: A comment starts"),
        ("f6 (a1", "no closing"),
        ("f6 )", "no \\( before"),
        ("f6 (a1) a1 a2 (a1 a1)", "a1: That cell is occupied"),
        ('[Black "Ada]', "A tag cannot be read"),
        ('[Size "7"]', "Size must be"),
        ('[Format "3"]', "newer version"),
        ('[Game "Chess"]', "not of Mycelium"),
        ('[Black "A"] [Black "B"]', "two values"),
        (bytes(500), "damaged"),
        pytest.param(" " * (2**20 + 1), "1 MB", id="too large"),
        pytest.param("f6" + " (f6" * 101 + ")" * 101, "100 deep", id="too deep"),
    ],
)
def test_a_bad_record_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(RecordError, match=message):
        parse_record(text)


@pytest.mark.parametrize("moves", ["f6 {opening} a1 a3", "1: f6\n2: a1 a3", "f6 {first}\na1\na3"])
def test_moves_above_the_tags_are_never_taken_for_a_title(moves):
    assert parse_record(f"{moves}\n{TAGS}").game == game_of("f6 a1 a3")


def test_the_limits_themselves_are_allowed():
    assert parse_record("f6" + " (f5" * 100 + ")" * 100).variations == {game_of("f5").actions}
    assert parse_record("f6".ljust(2**20)).game == game_of("f6")


def test_a_variation_replaces_the_last_turn_unless_its_number_says_it_goes_on():
    record = parse_record("1. f6 2. a1 a3 (a2 a4) (3. k6) (2) b1 b2)")
    assert record.variations == {
        game_of(n).actions for n in ("f6 a2 a4", "f6 a1 a3 k6", "f6 b1 b2")
    }
    assert record.game == game_of("f6 a1 a3")


@pytest.mark.parametrize(
    ("tag", "result"),
    [("b+resign", "B+Resign"), ("W+Time", "W+Time"), ("Draw", "Draw"), ("B+7", "None")],
)
def test_a_result_ends_the_game_unless_it_claims_a_count(tag, result):
    assert str(parse_record(f'[Result "{tag}"] f6').game.result) == result


@pytest.mark.parametrize("filler", ["()", "1. ", "! ", "{a}", "x\n", "(a1)", ";\n"])
def test_only_the_form_that_is_written_may_pass_the_typed_limit(filler):
    text = '[Game "Mycelium"]\n[Format "1"]\n1. f6 ' + filler * 2**20
    with pytest.raises(RecordError, match="1 MB"):
        parse_record(text)


@pytest.mark.parametrize(
    ("komi", "result"),
    [("2½", "W+2.5"), ("2 ½", "W+2.5"), ("-½", "B+0.5"), ("2 1/2", "W+2.5"), ("–1½", "B+1.5")],
)
def test_a_head_start_may_be_spelt_as_the_screen_spells_it(komi, result):
    spelt = result.replace("0.5", "½").replace(".5", "½")
    record = parse_record(f'[Komi "{komi}"]\n1. f6 2. a1 a3 3. k6 k11 4. a6\npass pass {spelt}')
    assert (str(record.game.result), record.warnings) == (result, ())


@pytest.mark.parametrize("piece", ["(1. k1) ", ")"])
def test_more_moves_than_can_be_typed_are_refused_before_any_is_played(piece):
    text = '[Game "Mycelium"]\n[Format "1"]\n1. f6 (1. a1' + piece * 400_000
    with pytest.raises(RecordError, match="400000 moves"):
        parse_record(text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CLEAN.encode("utf-16-be"), "save it as UTF-8"),
        (CLEAN.encode("utf-16")[:-1], "save it as UTF-8"),
        (b"(;GM[1]SZ[19];B[pd])", "not a Mycelium record"),
        (b"\xef\xbb\xbf(\n;FF[4]GM[1]\n;B[pd])", "not a Mycelium record"),
    ],
)
def test_a_file_that_is_no_record_says_what_it_is(data, cause):
    with pytest.raises(RecordError, match=cause):
        parse_record(data)
