"""The rules and the board's signs, each as a small board and a few words."""

from game.present.board import Board
from game.present.marks import Marks
from game.present.scene import Data
from game.rules import Position
from game.rules.cells import Cells, cells_in
from game.rules.diagram import parse_diagram
from game.rules.history import Line, after_line
from game.words.i18n import _
from game.words.narration import rules_sentences

_GROWING = ". . O   . 1 . O   . X X . .   . . . O   . . ."


class Figure(Data):
    title: str
    text: str
    board: Board


def rules() -> list[Figure]:
    titles = _("Plant"), _("Grow"), _("No triangles"), _("Count")
    return _numbered(titles, rules_sentences(), _rule_boards())


def brief_rules() -> list[Figure]:
    """In three pictures, for somebody who is waiting to play."""
    growing = _(
        "Your first three stones go anywhere. Then place two a turn, each touching your own."
    )
    titles = _("Grow"), _("No triangles"), _("Count")
    return _numbered(titles, [growing, *rules_sentences()[2:]], _rule_boards()[1:])


def _numbered(titles: tuple[str, ...], texts: list[str], boards: list[Board]) -> list[Figure]:
    figures = enumerate(zip(titles, texts, boards, strict=True), 1)
    return [Figure(f"{number}. {title}", text, board) for number, (title, text, board) in figures]


def _rule_boards() -> list[Board]:
    planted = _diagram(". O .   X . . X   . . . O .   O . X .   . . .")[0]
    growing, _none, (corner,) = _diagram(_GROWING)
    return [
        _plain(planted),
        _plain(growing, Marks(legal=growing.legal_cells)),
        _plain(growing, Marks(refusal=growing.refusal(corner))),
        Board(_diagram(". X O   . X O .   . X . O .   . X O .   . X O")[0]),
    ]


def signs_of_play() -> list[Figure]:
    position, _none, (corner,) = _diagram(_GROWING)
    last = tuple(cells_in(position.stones(position.mover)))
    return [
        Figure(
            _("Dots"),
            _("Your next stone may go here."),
            _plain(position, Marks(legal=position.legal_cells)),
        ),
        Figure(
            _("A red triangle"),
            _("Not here: three of your stones would all touch."),
            _plain(position, Marks(refusal=position.refusal(corner))),
        ),
        Figure(
            _("Rings"), _("These stones were the last turn."), _plain(position, Marks(last=last))
        ),
    ]


def signs_of_ground() -> list[Figure]:
    safe = _diagram(". X O   . X O .   . . X O .   . X O .   X O .")[0]
    held, ground, _none = _diagram("+ + X   + + X O   X + O . .   X X O .   O O .")
    [area] = (area for area in held.areas() if area.cells == ground)
    tied = _diagram("X . O   X . . O   . X . O .   . X O .   X O .")[0]
    [tie] = (area for area in tied.areas() if not area.owner)
    return [
        Figure(
            _("Solid colour"),
            _("Safe ground. The other colour can never get in."),
            Board(safe, shows_tallies=False),
        ),
        Figure(
            _("Stripes"),
            _("Held for now: the other colour can still get in."),
            Board(held, areas=[area], shows_tallies=False),
        ),
        Figure(
            _("An arrow"),
            _("A way in. Point at a striped area to see them."),
            Board(held, Marks(area=area), areas=[area], shows_tallies=False),
        ),
        Figure(
            _("Badge and dashes"),
            _("The badge counts the stones round an area. Dashes mean a tie."),
            Board(tied, areas=[tie]),
        ),
    ]


def signs_of_advice() -> list[Figure]:
    position, ground, turn = _diagram("+ + X   + + X .   2 1 X . .   . O . O   . . .")
    threat = _diagram(". . .   . 2 . .   . 1 . . .   . . . .   . . .")[2]
    imagined = after_line(position.with_turn_given_away(), threat)
    return [
        Figure(
            _("Blue numbers"),
            _("A hint, and the ground that it is about."),
            _plain(position, Marks(advice=turn, reason=ground)),
        ),
        Figure(
            _("Red numbers"),
            _("What your opponent wants to play, and the ground at risk."),
            _plain(position, Marks(threat=threat, danger=ground)),
        ),
        Figure(
            _("Dashed stones"),
            _("Never played: how it might go on."),
            _plain(imagined, Marks(imagined=position.empty)),
        ),
    ]


def _plain(position: Position, marks: Marks | None = None) -> Board:
    return Board(position, marks or Marks(), areas=[], shows_tallies=False)


def _diagram(diagram: str) -> tuple[Position, Cells, Line]:
    """And its cells that are drawn +, and those drawn 1 and 2."""
    position, marked = parse_diagram(diagram)
    numbered = tuple(cell for mark in "12" for cell in cells_in(marked.get(mark, 0)))
    return position, marked.get("+", 0), numbered
