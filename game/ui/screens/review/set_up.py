"""Setting up a position, say from a real board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from game.present.marks import Marks
from game.present.scene import Remark
from game.present.tone import Tone
from game.record import Record
from game.rules import Colour
from game.rules.cells import SIDES
from game.rules.start import MAX_KOMI
from game.study.set_up import MOST_GROUPS, SetUpEditor
from game.study.study import game_against_computer
from game.ui.board import pane
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import Space, inset, stage, take_bottom, take_top
from game.ui.screens import sharing
from game.ui.screens.review.panels import undo_choices
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button_row, chooser
from game.ui.widgets.status import draw_status
from game.words.i18n import _
from game.words.phrases import colour_name, impossible_start_text, number_text
from game.words.terms import size_text


class SetUpScreen(Screen):
    """`analyse` is given the finished position."""

    def __init__(
        self,
        services: Services,
        nav: Navigator,
        editor: SetUpEditor,
        analyse: Callable[[Record], None],
    ) -> None:
        super().__init__(services, nav)
        self.editor = editor
        self.pane = pane.BoardPane(
            editor.position, editor.touch, services.clock, services.audio.play
        )
        self._analyse = analyse
        self.focus = pane.KEY

    def update(self, now: float) -> None:
        self.pane.show(self.editor.position, areas=[])

    def intercept(self, given: Input) -> bool:
        return self.pane.intercept(given)

    def shortcut(self, given: Input) -> None:
        if given.key is Key.COPY:
            self._with_record(partial(sharing.copy_record, self.services))
        elif given.key is Key.UNDO:
            self.editor.edits.undo()
        elif given.key is Key.REDO:
            self.editor.edits.redo()
        elif given.key in (Key.PAGE_UP, Key.PAGE_DOWN):  # a pad's shoulders
            self.editor.brush = (self.editor.brush or Colour.WHITE).other
        else:
            super().shortcut(given)

    def _change(self, field: str, value: Any) -> None:
        self.editor.change(replace(self.editor.draft, **{field: value}))

    def _with_record(self, use: Callable[[Record], object]) -> None:
        if flaw := self.editor.flaw:
            self.pane.complain(impossible_start_text(flaw))
        else:
            use(self.editor.record())

    def _open_analysis(self, record: Record) -> None:
        self.close()
        self._analyse(record)

    def _play_on(self, record: Record) -> None:
        level, me = self.services.settings.white_level, record.game.position.mover
        self.nav.start_local(game_against_computer(record.game, me, level))

    def _save(self, record: Record) -> None:
        self.services.games.save(self.services.games.new_path(), record)
        self.services.notify(_("The position is in Your games."))

    def draw(self, frame: Frame) -> None:
        flaw = self.editor.flaw
        board, status, sidebar = stage(frame.bounds)
        self.pane.draw(frame, board, Marks(danger=flaw.cells if flaw else 0), is_active=False)
        draw_status(frame, status, self.editor.brush, _("Set up a position"), self._remark())
        self._draw_buttons(frame, sidebar)
        self._draw_choices(frame, sidebar)

    def _remark(self) -> Remark:
        editor, pointing = self.editor, self.pane.remark
        if pointing and (self.pane.typed or pointing.is_warning):
            return pointing
        if flaw := editor.flaw:
            return Remark(impossible_start_text(flaw), is_warning=bool(flaw.cells))
        if colour := editor.scattered:
            sentence = _("{colour} has more than {count} groups, which no real game can have.")
            return Remark(sentence.format(colour=colour_name(colour), count=MOST_GROUPS))
        return Remark(_("Choose a cell to place a stone, and choose it again to remove it."))

    def _draw_choices(self, frame: Frame, rect: FRect) -> None:
        editor = self.editor
        frame.panel(rect)
        rect = inset(rect, Space.MEDIUM, Space.SMALL)

        def place_for(label: str) -> FRect:
            frame.text(label, take_top(rect, 28, Space.HAIR), Style.BODY, frame.theme.soft, CENTRE)
            return take_top(rect, HEIGHT, Space.MEDIUM)

        brushes = [
            Button(
                f"brush-{brush.value if brush else 'none'}",
                colour_name(brush) if brush else _("Remove"),
                partial(setattr, editor, "brush", brush),
                Tone.PRIMARY if brush is editor.brush else Tone.PLAIN,
            )
            for brush in (*Colour, None)
        ]
        button_row(frame, place_for(_("Stone")), brushes, Style.SMALL)
        movers = [(colour, colour_name(colour)) for colour in Colour]
        sides = [(side, size_text(side)) for side in SIDES]
        for key, label, options in (
            ("mover", _("To move"), movers),
            ("side", _("Board"), sides),
            ("komi", _("Head start"), _head_starts()),
        ):
            change = partial(self._change, key)
            chooser(frame, place_for(label), key, "", options, getattr(editor.draft, key), change)
        clear = Button("clear", _("Clear the board"), None if editor.is_empty else editor.clear)
        button_row(frame, take_bottom(rect, HEIGHT), [clear])
        button_row(frame, take_bottom(rect, HEIGHT), undo_choices(editor.edits))

    def _draw_buttons(self, frame: Frame, rect: FRect) -> None:
        def using(use: Callable[[Record], object]) -> Callable[[], None]:
            return partial(self._with_record, use)

        copy = partial(sharing.copy_record, self.services)
        for row in (
            [
                Button("back", _("Back"), self.close),
                Button("play", _("Play on"), using(self._play_on)),
            ],
            [Button("save", _("Save"), using(self._save)), Button("copy", _("Copy"), using(copy))],
            [Button("analyse", _("Analyse"), using(self._open_analysis), Tone.PRIMARY)],
        ):
            button_row(frame, take_bottom(rect, HEIGHT, Space.SMALL), row)


def _head_starts() -> list[tuple[float, str]]:
    def text(komi: float) -> str:
        colour = Colour.WHITE if komi > 0 else Colour.BLACK
        return f"{colour_name(colour)} +{number_text(abs(komi))}" if komi else _("None")

    return [(halves / 2, text(halves / 2)) for halves in range(-2 * MAX_KOMI, 2 * MAX_KOMI + 1)]
