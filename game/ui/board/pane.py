"""The board as a control: pointing, the cursor, typed moves, and the reason for a refusal."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from pygame import FRect

from game.present.activity import BOARD
from game.present.marks import Marks, TurnMark
from game.present.scene import Remark
from game.rules import PASS, Area, Colour, IllegalActionError, Position, Refusal, Why, parse_action
from game.rules.cells import STRIDE, Action, Cell, Cells, board_cells, cells_in
from game.tactics.ground import Footing, holding_of
from game.ui.board.effects import seal_size
from game.ui.board.geometry import Geometry
from game.ui.board.marks import badges_of, draw_board
from game.ui.board.view import LABELLED, LONG_AGO, BoardView, Look
from game.ui.board.warm_up import warm_up
from game.ui.kit.audio import Sound
from game.ui.kit.frame import Control, Frame
from game.ui.kit.inputs import Input, Key, Kind, Point
from game.words.cleaning import printable
from game.words.ground import holding_text
from game.words.i18n import _
from game.words.phrases import area_text, refusal_text, typed_action, typed_words, unknown_cell_text

KEY = BOARD
_MOST_TYPED = 16
_COMPLAINT_SECONDS = 3.5
_DWELL_SECONDS = 0.35
_SMALL_AREA = 15  # cells
_SEAL_SOUNDS = (Sound.SEAL_1, Sound.SEAL_2, Sound.SEAL_3, Sound.SEAL_4)


class _Complaint(NamedTuple):
    text: str
    refusal: Refusal | None
    until: float


class _Dwelling(NamedTuple):
    area: Area
    cell: Cell
    until: float


_NO_COMPLAINT = _Complaint("", None, LONG_AGO)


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
        self._confirms_taps = False  # these three are as of the last frame
        self._shows_cursor = False
        self._look = LABELLED
        self.view = BoardView(position)
        self.typed = ""
        self.is_playing_typed = False  # for `play` to look at
        self.remark: Remark | None = None  # about what the player is doing, as of the last frame
        self.pointed: Cell | None = None  # by any means; these two are as of the last frame too
        self.pointed_candidate: TurnMark | None = None
        self._cursor: Cell | None = None
        self._column = 0.0  # where the cursor would like to be, so that up and down go straight
        self._armed: Cell | None = None  # tapped once
        self._is_touching = False
        self._complaint = _NO_COMPLAINT
        self._dwelling: _Dwelling | None = None
        self._geometry: Geometry | None = None
        self._scale = 1.0

    @property
    def score_places(self) -> Mapping[Colour, Point]:
        """Where each colour's score is, in layout units. Cells that are won fly there."""
        return self.view.effects.score_places

    @score_places.setter
    def score_places(self, places: Mapping[Colour, Point]) -> None:
        self.view.effects.score_places = places

    def in_flight(self, colour: Colour) -> int:
        """How many of this colour's cells have yet to land on its score."""
        return self.view.effects.in_flight(colour)

    def show(self, position: Position, areas: list[Area] | None = None) -> None:
        """Move on to a position, with the sound of the difference."""
        old = self.view.position
        sealed = self.view.show(position, self._clock(), areas)
        if position == old:
            return
        self._forget(old)
        if position.side != old.side:
            return
        if any(old.stones(colour) & ~position.stones(colour) for colour in Colour):
            self._sound(Sound.UNDO)
        elif placed := [c for c in Colour if position.stones(c) != old.stones(c)]:
            self._sound(Sound(placed[0].value))
        if sealed:
            self._sound(_SEAL_SOUNDS[seal_size(sealed)])

    def jump_to(self, position: Position) -> None:
        """Show a position with no animation and no sound."""
        old = self.view.position
        self.view.show(position, LONG_AGO)
        self.view.skip()
        self._forget(old)

    def _forget(self, old: Position) -> None:
        self._armed = None
        self._complaint = _NO_COMPLAINT
        if old.side != self.view.position.side:
            self._cursor = None

    def cheer(self, cells: Cells, colour: Colour | None = None) -> None:
        self.view.effects.cheer(list(cells_in(cells)), colour, self._clock())

    def celebrate(self, winner: Colour | None, *, is_loss: bool = False) -> None:
        self.view.effects.celebrate(self.view.position, winner, self._clock(), is_loss=is_loss)

    def complain(self, text: str, refusal: Refusal | None = None) -> None:
        self._complaint = _Complaint(text, refusal, self._clock() + _COMPLAINT_SECONDS)
        self._sound(Sound.REFUSE)

    def attempt(self, action: Action) -> None:
        try:
            self._play(action)
        except IllegalActionError as error:
            self.complain(
                refusal_text(error.refusal, is_plain=not self._look.labels), error.refusal
            )

    def centre_of(self, cell: Cell) -> Point:
        """In layout units, as last drawn."""
        x, y = self._geometry.centres[cell] if self._geometry else (0, 0)
        return x / self._scale, y / self._scale

    def intercept(self, given: Input) -> bool:
        """Typing works wherever the focus is, and any press skips the animation."""
        if given.kind not in (Kind.POINT, Kind.DRAG):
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
        self._complaint = _NO_COMPLAINT
        self.is_playing_typed = True
        for word in words:
            action = typed_action(word, self.view.position.side)
            if action is None:
                self.complain(unknown_cell_text(word))
            else:
                self.attempt(action)
            if self._complaint.text:
                break
        self.is_playing_typed = False

    def _cell_at(self, point: Point | None) -> Cell | None:
        if not point or not self._geometry or self._geometry.side != self.view.position.side:
            return None
        return self._geometry.cell_at((point[0] * self._scale, point[1] * self._scale))

    def _spot_at(self, point: Point) -> object:
        return self._cell_at(point), self.view.position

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
            if self._cursor is None or not self._shows_cursor:
                self._step(0, 0)  # the first press only shows the cursor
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

    def draw(
        self,
        frame: Frame,
        rect: FRect,
        marks: Marks,
        *,
        is_active: bool,
        is_quiet: bool = False,
        look: Look = LABELLED,
    ) -> None:
        """While it `is_active`, it shows the legal cells and what a stone would do.

        Pointing says nothing while it `is_quiet`, or shows advice: the reason for that must stay.
        """
        position = self.view.position
        self._confirms_taps = frame.settings.confirm_taps
        self._shows_cursor = frame.shows_focus(KEY)
        self._look = look
        if self._shows_cursor and self._cursor is None:
            self._step(0, 0)
        pointed = self.pointed = self._find_pointed(frame)
        badges = badges_of(marks.candidates)
        self.pointed_candidate = None if pointed is None else badges.get(pointed)
        self.remark = None
        marks = replace(marks, pointed=pointed, cursor=self._cursor if self._shows_cursor else None)
        if is_active:
            legal = position.legal_cells & (
                marks.legal or position.board
            )  # a screen may offer fewer
            marks = replace(marks, legal=0 if position.is_setup else legal)
        if pointed is not None and position.empty >> pointed & 1 and not self.pointed_candidate:
            explained = self._explain(frame, marks, pointed, is_active=is_active)
            if (is_quiet or marks.advice or marks.threat) and pointed != self._armed:
                self.remark, explained = None, replace(explained, area=marks.area)
            if not look.labels and pointed != self._armed:  # a beginner is shown, and not told
                self.remark = None
            marks = explained
        else:
            self._dwelling = None
        if frame.now < self._complaint.until:
            marks = replace(marks, refusal=self._complaint.refusal or marks.refusal)
            self.remark = Remark(self._complaint.text, True)
        if self.typed:
            self.remark = Remark(_("Your move: {text}   (Enter plays it)").format(text=self.typed))
        self._geometry = draw_board(frame, rect, self.view, marks, look)
        self._scale = frame.scale
        warm_up(self._geometry.radius, frame.theme)
        frame.controls.append(
            Control(
                KEY,
                rect,
                handle=self._handle,
                repeats=self._armed is not None,
                spot_at=self._spot_at,
            )
        )

    def _find_pointed(self, frame: Frame) -> Cell | None:
        typed = parse_action(self.typed.rpartition(" ")[2], self.view.position.side)
        if typed is not None:
            return None if typed == PASS else typed
        if not frame.pointer:
            return self._cursor if self._shows_cursor else None
        if self._is_touching:
            return self._armed
        return self._cell_at(frame.pointer)

    def _explain(self, frame: Frame, marks: Marks, cell: Cell, *, is_active: bool) -> Marks:
        position = self.view.position
        refusal = position.refusal(cell) if is_active else None
        area = next((area for area in self.view.areas if area.cells >> cell & 1), None)
        if area and (not self._look.tallies or holding_of(position, area).footing is Footing.OPEN):
            area = None
        is_small = area is not None and area.size <= _SMALL_AREA
        if is_active and not refusal:
            marks = replace(marks, ghost=cell)
            is_guided = marks.area or marks.reason or marks.line
            if cell == self._armed:
                self.remark = Remark(_("Tap again to place it."))
            elif area and is_small and not is_guided and self._has_dwelt(frame, area, cell):
                return self._with_area(marks, area)
            elif not is_small:
                self._dwelling = None
            return marks
        if refusal and refusal.why is Why.TRIANGLE:
            self.remark = Remark(refusal_text(refusal), True)
            return replace(marks, refusal=refusal)
        if area and not marks.area:
            if is_small or self._has_dwelt(frame, area, cell):
                return self._with_area(marks, area)
            return replace(marks, refusal=refusal or marks.refusal)
        if refusal:
            self.remark = Remark(refusal_text(refusal), True)
        return replace(marks, refusal=refusal or marks.refusal)

    def _with_area(self, marks: Marks, area: Area) -> Marks:
        position = self.view.position
        self.remark = Remark(holding_text(position, area) if self._look.held else area_text(area))
        return replace(marks, area=area)

    def _has_dwelt(self, frame: Frame, area: Area, cell: Cell) -> bool:
        """Whether the pointer has rested in the area: one that only crosses it wants no news."""
        old = self._dwelling
        if old and old.area == area and frame.now >= old.until:
            return True
        if not old or (old.area, old.cell) != (area, cell):
            old = self._dwelling = _Dwelling(area, cell, frame.now + _DWELL_SECONDS)
        frame.animate(old.until - frame.now)
        return False


def _column_of(cell: Cell) -> float:
    return cell % STRIDE - cell // STRIDE / 2
