"""A whole game, as the frames of a short film."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pygame import FRect, Surface

from game.present.marks import Marks
from game.rules import Colour, Game
from game.storage.settings import Settings
from game.ui.art.backdrop import backdrop
from game.ui.art.pieces import cap
from game.ui.board.effects import seal_size
from game.ui.board.marks import draw_board
from game.ui.board.view import BoardView, Look
from game.ui.kit.canvas import Canvas
from game.ui.kit.frame import CENTRE, RIGHT, Frame, Style
from game.ui.kit.layout import (
    Space,
    columns,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from game.words.phrases import number_text

SIZE = (600, 640)
FRAME_MILLISECONDS = 60
_SPEED = 1.5  # of the board's own animations
_TURN_FRAMES = 4
_SEAL_FRAMES = (0, 3, 9, 14)  # added, for each size of seal
_ENDING_FRAMES = 30
_LOOK = Look(labels=False, tallies=False)


@dataclass(frozen=True)
class Script:
    """Its words come translated, since another process may do the filming."""

    game: Game
    names: Mapping[Colour, str]
    caption: str  # under the game
    ending: str  # in its place at the end
    theme: str


class FilmRenderer:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._settings = Settings(theme=script.theme, large_text=True)
        self._canvas = Canvas()
        self._image = Surface(SIZE)
        self._now = 0.0
        self._view = BoardView(script.game.up_to(0).position)
        self._view.effects.sprouts = False

    def frames(self) -> Iterator[Surface]:
        """One surface, painted afresh for each frame."""
        game, view = self._script.game, self._view
        yield from self._shoot(_TURN_FRAMES, self._script.caption)
        for turn in game.turns():
            sealed = view.show(game.up_to(turn.end).position, self._now)
            frames = _TURN_FRAMES + _SEAL_FRAMES[seal_size(sealed)]
            yield from self._shoot(frames, self._script.caption)
        if game.result:
            view.effects.celebrate(game.position, game.result.winner, self._now, is_loss=False)
        yield from self._shoot(_ENDING_FRAMES, self._script.ending)
        view.skip()
        yield from self._shoot(1, self._script.ending)

    def _shoot(self, count: int, caption: str) -> Iterator[Surface]:
        for _frame in range(count):
            self._now += _SPEED * FRAME_MILLISECONDS / 1000
            frame = Frame(self._canvas, SIZE, self._settings, self._now)
            self._canvas.put(backdrop(SIZE, frame.theme), 0, 0)
            rect = frame.bounds.inflate(-48, -36)
            cards, foot = columns(take_top(rect, 84), 2, Space.WIDE), take_bottom(rect, 60)
            draw_board(frame, rect, self._view, Marks(), _LOOK)
            for colour, card in zip(Colour, cards, strict=True):
                self._draw_card(frame, card, colour)
            frame.text(caption, foot, Style.TITLE, align=CENTRE, may_cut=True)
            self._canvas.paint(self._image)
            yield self._image

    def _draw_card(self, frame: Frame, rect: FRect, colour: Colour) -> None:
        """The number is of the cells that are settled; at the end, the score."""
        view, position = self._view, self._view.position
        frame.panel(rect)
        rect = rect.inflate(-36, -10)
        frame.image(
            cap(frame.pixels(26), frame.theme, colour), take_left(rect, 56, Space.MEDIUM).center
        )
        place = take_right(rect, 110)
        view.effects.score_places = {**view.effects.score_places, colour: place.center}
        cells = sum(a.size for a in view.areas if a.owner is colour and a.cells & view.settled)
        score = max(0, cells - view.effects.in_flight(colour)) + position.head_start(colour)
        frame.text(number_text(score), place, Style.NUMBER, frame.theme.palette(colour).ink, RIGHT)
        frame.text(self._script.names[colour], rect, Style.TITLE, may_cut=True)
