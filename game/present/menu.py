"""A scene of things to choose from, each with a picture."""

from collections.abc import Sequence

from game.present.board import Board
from game.present.scene import Choice, Data, Face, Voice


class Tile(Data):
    choice: Choice
    board: Board | None = None
    face: Face | None = None
    note: str = ""
    is_done: bool = False


class Section(Data):
    tiles: Sequence[Tile]
    title: str = ""
    tally: str = ""


class MenuScene(Data, tag="menu"):
    title: str
    sections: Sequence[Section]
    place: int = 0
    caption: str = ""
    voice: Voice | None = None
    links: Sequence[Choice] = ()
    footer: str = ""
