"""The board as a control: pointing, the cursor, typed moves, and the reason for a refusal."""

from collections.abc import Callable
from dataclasses import replace

from pygame import FRect

from game.rules import PASS, Area, Colour, IllegalActionError, Position, Refusal, Why, parse_action
from game.rules.cells import STRIDE, Action, Cell, board_cells
from game.ui.art.pieces import prepare
from game.ui.board.geometry import Geometry
from game.ui.board.marks import Marks, draw_board
from game.ui.board.view import BoardView
from game.ui.kit.audio import Sound
from game.ui.kit.frame import Control, Frame
from game.ui.kit.inputs import Input, Key, Kind, Point
from game.ui.widgets.status import Remark
from game.words.cleaning import printable
from game.words.i18n import _
from game.words.phrases import area_text, refusal_text, typed_action, typed_words, unknown_cell_text

KEY = "board"
_MOST_TYPED = 16
_COMPLAINT_SECONDS = 3.5


class BoardPane:
    """`play` is given each chosen action, and may raise `IllegalActionError`."""

    def __init__(
        self,
        position: Position,
        play: Callable[[Action], None],
        clock: Callable[[], float],
        sound: Callable[[Sound], None],
    ) -> None:
        self._play = play
        self._clock = clock
        self._sound = sound
        self._confirms_taps = False  # these two are as of the last frame
        self._shows_cursor = False
        self.view = BoardView(position)
        self.typed = ""
        self.remark: Remark | None = None  # about what the player is doing, as of the last frame
        self._cursor: Cell | None = None
        self._column = 0.0  # where the cursor would like to be, so that up and down go straight
        self._armed: Cell | None = None  # tapped once
        self._is_touching = False
        self._complaint: tuple[str, Refusal | None, float] = ("", None, 0.0)
        self._geometry: Geometry | None = None
        self._scale = 1.0

    def show(self, position: Position, areas: list[Area] | None = None) -> None:
        """Move on to a position, with the sound of the difference."""
        old, old_areas = self.view.position, self.view.areas
        self.view.show(position, self._clock(), areas)
        if position == old:
            return
        self._armed, self._complaint = None, ("", None, 0.0)
        if position.side != old.side:
            self._cursor = None
        elif any(old.stones(colour) & ~position.stones(colour) for colour in Colour):
            self._sound(Sound.UNDO)
        elif placed := [c for c in Colour if position.stones(c) != old.stones(c)]:
            self._sound(Sound(placed[0].value))
            if sum(area.cells for area in self.view.areas) & ~sum(area.cells for area in old_areas):
                self._sound(Sound.ENCLOSE)

    def complain(self, text: str, refusal: Refusal | None = None) -> None:
        self._complaint = text, refusal, self._clock() + _COMPLAINT_SECONDS
        self._sound(Sound.REFUSE)

    def attempt(self, action: Action) -> None:
        try:
            self._play(action)
        except IllegalActionError as error:
            self.complain(refusal_text(error.refusal), error.refusal)

    def centre_of(self, cell: Cell) -> Point:
        """In layout units, as last drawn."""
        x, y = self._geometry.centres[cell] if self._geometry else (0, 0)
        return x / self._scale, y / self._scale

    def intercept(self, given: Input) -> bool:
        """Typing works wherever the focus is, and any press skips the animation."""
        if given.kind in (Kind.CLICK, Kind.KEY):
            self.view.skip()
        if given.kind is Kind.TEXT and (self.typed or given.text.strip()):
            self.typed = (self.typed + printable(given.text).lower())[:_MOST_TYPED]
        elif not self.typed:
            return False
        elif given.key is Key.BACKSPACE:
            self.typed = self.typed[:-1]
        elif given.key in (Key.BACK, Key.CLEAR):
            self.typed = ""
        elif given.key is Key.ACCEPT:
            self._play_typed()
        else:
            self.typed = "" if given.kind is Kind.CLICK else self.typed
            return False
        return True

    def _play_typed(self) -> None:
        words, self.typed = typed_words(self.typed), ""
        self._complaint = ("", None, 0.0)
        for word in words:
            action = typed_action(word, self.view.position.side)
            if action is None:
                self.complain(unknown_cell_text(word))
            else:
                self.attempt(action)
            if self._complaint[0]:
                break

    def _cell_at(self, point: Point | None) -> Cell | None:
        if not point or not self._geometry or self._geometry.side != self.view.position.side:
            return None
        return self._geometry.cell_at((point[0] * self._scale, point[1] * self._scale))

    def _handle(self, given: Input) -> bool:
        if given.kind in (Kind.POINT, Kind.CLICK):
            self._is_touching = given.is_touch
        if given.kind is Kind.CLICK and (cell := self._cell_at(given.at)) is not None:
            self._move_cursor(cell)
            if given.is_touch and self._confirms_taps and cell != self._armed:
                self._armed = cell
            else:
                self.attempt(cell)
        elif given.kind is Kind.MOVE:
            return self._step(*given.step)
        elif given.key is Key.ACCEPT or given.text == " ":
            if (
                self._cursor is None or not self._shows_cursor
            ):  # the first press only shows the cursor
                self._step(0, 0)
            else:
                self.attempt(self._cursor)
        else:
            return False
        return True

    def _move_cursor(self, cell: Cell) -> None:
        self._cursor, self._column = cell, _column_of(cell)

    def _step(self, right: int, down: int) -> bool:
        """False at the board's edge, which lets the focus move on."""
        cells = board_cells(self.view.position.side)
        if self._cursor is None:
            self._move_cursor(cells[len(cells) // 2])
        elif right:
            if self._cursor + right not in cells:
                return False
            self._move_cursor(self._cursor + right)
        elif down:
            row = [cell for cell in cells if cell // STRIDE == self._cursor // STRIDE + down]
            if not row:
                return False
            self._cursor = min(row, key=lambda cell: abs(_column_of(cell) - self._column))
        return True

    def draw(self, frame: Frame, rect: FRect, marks: Marks, *, is_active: bool) -> None:
        """While it `is_active`, it shows the legal cells and what a stone would do."""
        position = self.view.position
        self._confirms_taps = frame.settings.confirm_taps
        self._shows_cursor = frame.shows_focus(KEY)
        if self._shows_cursor and self._cursor is None:
            self._step(0, 0)
        cursor = self._cursor if frame.shows_focus(KEY) else None
        pointed = self._cell_at(frame.pointer) if frame.pointer else cursor
        pointed = self._armed if self._is_touching and frame.pointer else pointed
        if (typed := parse_action(self.typed.rpartition(" ")[2], position.side)) is not None:
            pointed = None if typed == PASS else typed
        marks, self.remark = replace(marks, cursor=cursor), None
        if is_active:
            marks = replace(marks, legal=0 if position.is_setup else position.legal_cells)
        if pointed is not None and position.colour_at(pointed) is None:
            marks = self._explain(marks, pointed, is_active=is_active)
        text, refusal, until = self._complaint
        if frame.now < until:
            marks, self.remark = (
                replace(marks, refusal=refusal or marks.refusal),
                Remark(text, True),
            )
        if self.typed:
            self.remark = Remark(_("Your move: {text}   (Enter plays it)").format(text=self.typed))
        self._geometry, self._scale = draw_board(frame, rect, self.view, marks), frame.scale
        prepare(self._geometry.radius, frame.theme)
        frame.controls.append(Control(KEY, rect, handle=self._handle))

    def _explain(self, marks: Marks, cell: Cell, *, is_active: bool) -> Marks:
        position = self.view.position
        refusal = position.refusal(cell) if is_active else None
        area = next((area for area in self.view.areas if area.cells >> cell & 1), None)
        if is_active and not refusal:
            self.remark = Remark(_("Tap again to place it.")) if cell == self._armed else None
            return replace(marks, ghost=cell)
        if refusal and refusal.why is Why.TRIANGLE:
            self.remark = Remark(refusal_text(refusal), True)
            return replace(marks, refusal=refusal)
        if area and not marks.area:
            self.remark = Remark(area_text(area))
            return replace(marks, area=area)
        if refusal:
            self.remark = Remark(refusal_text(refusal), True)
        return replace(marks, refusal=refusal or marks.refusal)


def _column_of(cell: Cell) -> float:
    return cell % STRIDE - cell // STRIDE / 2
