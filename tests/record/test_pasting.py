"""Records as chats, mail and people change them."""

import pytest

from game.record import RecordError, format_record, parse_record, read_record
from tests.helpers import DATA, SETUP, game_of

TYPED = DATA / "typed"
TURNS = ["1. f6", "2. a1 a3", "3. k6 k11", "4. a6", "5. f7 f8"]
MOVES = "\n".join(TURNS) + "\n"
LINE = " ".join(TURNS)
TAGS = '[Game "Mycelium"]\n[Black "Ada Lovelace"]\n\n'
GAME = game_of(f"{SETUP} f7 f8")
SHORTER = {"chat": 3, "fullwidth": 3, "fw-first": 5}


def each_line(form, text=MOVES):
    return "".join(form.format(line) + "\n" for line in text.splitlines())


@pytest.mark.parametrize("path", sorted(TYPED.glob("record-*")), ids=lambda path: path.stem)
def test_the_samples(path):
    name = path.stem.removeprefix("record-")
    if name == "two-nonum":
        with pytest.raises(RecordError, match=r"line 13: .*one game"):
            read_record(path)
        return
    game = read_record(path).game
    assert game.actions == GAME.actions[: SHORTER.get(name)]
    assert str(game.result) == ("B+Resign" if name == "result-own" else "None")


PREFIXES = [
    "[25/12/2026, 20:14:05] Ada Lovelace: {}",
    "\u200e[8:14\u202fPM, 12/25/2026] +44 7700 900123: {}",
    "12/25/26, 8:14 PM - R2D2: {}",
    "25.12.26, 20:14 - Ada (club): {}",
    "2026-12-25 20:14:05 <ada_99> {}",
    "<Ada> {}",
    "Ada (8:14 p. m.): {}",
    "**Ada:** {}",
    "李明：{}",
    "🍄 Zoé 🍄: {}",
    "Ada — Today at 20:14\n{}",
    "Ada, [25.12.2026 20:14]\n{}\n",
    "Ada  [8:14 PM]\n{}\nnice one :)",
    "[20:14] Ada: {}\n[20:15] Bo: hmm, 2 minutes\n[20:15] Bo: 5",
    "20:14 Ada {}",
    "[20:14] {}",
    "> > {}",
    "- {}",
    "* `{}`",
    "**{}**",
    "_{}_",
    "| {} |",
    "{} ; fine (so far",
    "{}!? // fine",
    "{} $14",
    "{};",
    "\x1b[1;32m{}\x1b[0m",
]
SAME = {
    **{form: each_line(form) for form in PREFIXES},
    "semicolons": LINE.replace(" ", "; ").replace(".;", "."),
    "slashes": MOVES.replace("a1 a3", "a1/a3").replace("f7 f8", "f7 & f8"),
    "in quotes": f"“{LINE}”",
    "a lead-in": f"Your turn! {LINE}",
    "a fence with a language": f"## Our game\n\n```text\n{TAGS}{MOVES}```\n",
    "a heading between": MOVES.replace("5.", "### Play\n5."),
    "escaped": (TAGS + MOVES).replace("[", "\\[").replace("]", "\\]").replace(".", "\\."),
    "a table": "| Turn | Stones |\n|---|---|\n" + each_line("| {} |").replace(".", " |"),
    "a signature": f"{MOVES}\n-- \nBo\n12 High Street\n+44 20 7946 0000\nb2@example.org\n",
    "a reply": "Good game!\n\nOn Fri, 25 Dec 2026 at 20:14, Bo <bo2@example.org> wrote:\n"
    + each_line("> {}")
    + ">\n> Sent from my phone\n",
    "a reply with a turn": each_line("> {}", MOVES[:-9]) + "\nHere is mine.\n5. f7 f8\nAda",
    "a rule of dashes": MOVES.replace("5.", "--\n5."),
}


@pytest.mark.parametrize("text", SAME.values(), ids=range(len(SAME)))
def test_it_reads_as_the_same_game_with_no_doubts(text):
    record = parse_record(text)
    assert (record.game, record.warnings) == (GAME, ())
    assert parse_record(format_record(record)) == record


def test_a_line_that_mail_has_wrapped_and_quoted():
    record = parse_record('> [Black "Ada\n> Lovelace"] [White\n> "Bo"] 1. f6 {so\n> bold} 2.\n> a1')
    assert record.tags == {"Black": "Ada Lovelace", "White": "Bo"}
    assert record.comments == {game_of("f6").actions: "so\nbold"}
    assert record.game == game_of("f6 a1")


def test_marks_and_remarks_are_kept_as_comments():
    record = parse_record("f6!! ; better than e5\na1 $2 a3 ｛ｆａｒ｝")
    assert list(record.comments.values()) == ["!! better than e5", "?", "ｆａｒ"]


def test_what_is_inside_a_comment_or_a_tag_is_never_changed():
    comment = "ｆ６｝ ; 1-0\n> Bo: 2. a1\n-- \n[20:14] x"
    record = parse_record(f'[Black "Ａ＂］: 1. f6"]\nf6 {{{comment}}} a1')
    assert record.tags == {"Black": "Ａ＂］: 1. f6"}
    assert record.comments == {game_of("f6").actions: comment}


@pytest.mark.parametrize("result", ["1-0", "0–1", "½-½", "W+R", "b+time", "Draw", "B+2.5"])
@pytest.mark.parametrize("ending", ["", "pass pass"])
def test_a_closing_result_counts_as_the_tag_would(result, ending):
    closed = parse_record(f"{MOVES}{ending} {result}")
    tagged = parse_record(f'[Result "{result}"]\n{MOVES}{ending}')
    assert (closed, closed.warnings) == (tagged, tagged.warnings)
    assert closed.game.result or closed.warnings


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1. f6 2. a1; a3 looks good", "line 1: “a3 looks good”"),
        ('Ada: f6\n[Size "6"]\na1 a3', "line 1: “Ada: f6”"),
        (MOVES + "-- \nBo, who plays a5 next", "line 7: “Bo, who plays a5"),
        (MOVES + "I give up", "line 6: “I give up”"),
        ("[20:14] K9: 1. f6", "K9"),
        (MOVES + "1-0", "Result “1-0”"),
        ((TYPED / "names-gbk.myc").read_bytes().split(b"1.")[0], "encoding"),
    ],
)
def test_what_may_have_been_misread_is_warned_of(text, doubt):
    (warning,) = parse_record(text).warnings
    assert doubt in warning


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("f 6\na1 a3", "line 1: f:"),
        ("6f\na1 a3", "line 1: 6f"),
        ("е5\na1 a3", "line 1: е5"),
        ("f6; a1; a3x", "a3x: That is not a move"),
        (f"{SETUP}\nwait\nf7 f8", "line 2: wait"),
        (f"Ada: {SETUP}\nBo: pas", "line 2: pas"),
        (each_line("Ada: {}") + "Bo: why not a5", "line 6: why"),
        ("f6: a1 a3", ":: That is not a move"),
        ("f6 ~~a2~~ a1", "~"),
        ("f6 a1 a3 1-0\ne5", "line 2: A second game"),
        (TAGS + MOVES + TAGS + MOVES, "line 12: A second game"),
        ("f6 a1 a3\n" + TAGS + "e5", "A second game"),
        ('[Result "B+Resign"] f6 0-1', "two values"),
        ("f6 (e5 B+Resign)", "B\\+Resign: That is not a move"),
    ],
)
def test_what_would_be_another_game_is_refused(text, message):
    with pytest.raises(RecordError, match=message):
        parse_record(text)
