"""The keyboard on the screen, for mouse, touch and pad."""

from collections.abc import Callable
from functools import partial

from game.present.tone import Tone
from game.ui.kit.frame import Frame, Style
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import Space, centred, pad, take_bottom, take_top
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button_row
from game.ui.widgets.field import Field
from game.words.i18n import _

_KEY_ROWS = ("1234567890/", "qwertyuiop:", "asdfghjkl-.", "zxcvbnm,'?!", "éèàçñáíóú[]")


def text_field(
    services: Services,
    nav: Navigator,
    key: str,
    limit: int,
    text: str = "",
    submit: Callable[[], object] | None = None,
) -> Field:
    def open_keyboard(field: Field) -> None:
        nav.push(Keyboard(services, nav, field))

    return Field(key, limit, text, submit, open_keyboard, services.notify)


class Keyboard(Screen):
    is_overlay = True

    def __init__(self, services: Services, nav: Navigator, field: Field) -> None:
        super().__init__(services, nav)
        self._field, self._is_shifted, self.focus = field, False, "key-g"

    def intercept(self, given: Input) -> bool:
        if given.key is Key.MENU:
            self._finish()
            return True
        return given.kind is not Kind.MOVE and self._field.edit(given)

    def _finish(self) -> None:
        self.close()
        if self._field.submit:
            self._field.submit()

    def _shift(self) -> None:
        self._is_shifted = not self._is_shifted

    def draw(self, frame: Frame) -> None:
        rect = centred(frame.bounds, 760, 440)
        frame.panel(rect)
        pad(rect, Space.LARGE)
        self._field.draw_text(frame, take_top(rect, 50, Space.LARGE), "", is_active=True)
        for row in _KEY_ROWS:
            shown = row.upper() if self._is_shifted else row
            keys = [
                Button(f"key-{k}", s, partial(self._field.insert, s), repeats=True)
                for k, s in zip(row, shown, strict=True)
            ]
            button_row(frame, take_top(rect, 47, Space.SMALL), keys, Style.BODY)
        choices = [
            Button(
                "shift", _("Capitals"), self._shift, Tone.ON if self._is_shifted else Tone.PLAIN
            ),
            Button("space", _("Space"), partial(self._field.insert, " ")),
            Button(
                "erase",
                _("Erase"),
                partial(self._field.edit, Input(Kind.KEY, Key.BACKSPACE)),
                repeats=True,
            ),
            Button("paste", _("Paste"), partial(self._field.edit, Input(Kind.KEY, Key.PASTE))),
            Button("done", _("Done"), self._finish, Tone.PRIMARY),
        ]
        button_row(frame, take_bottom(rect, HEIGHT), choices)
