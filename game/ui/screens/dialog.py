"""A question or a menu over the current screen."""

from collections.abc import Callable, Sequence
from functools import partial

from game.present.tone import Tone
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import Space, centred, pad, take_top
from game.ui.screens.keyboard import text_field
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button
from game.ui.widgets.field import Field
from game.words.i18n import _


def nothing() -> None:
    """For a choice that only closes its dialog."""


class Dialog(Screen):
    """Any choice closes it. Going back takes the first choice, so that one must be harmless."""

    is_overlay = True

    def __init__(
        self,
        services: Services,
        nav: Navigator,
        title: str,
        text: str,
        choices: Sequence[Button],
        field: Field | None = None,
    ) -> None:
        super().__init__(services, nav)
        self._title = title
        self._text = text
        self._choices = choices
        self._field = field

    def choose(self, choice: Button) -> None:
        self.close()
        if choice.press:
            choice.press()

    def leave(self) -> None:
        if self._field:
            self._field.submit = None  # it leads back to the field, through a choice

    def shortcut(self, given: Input) -> None:
        if given.key in (Key.BACK, Key.MENU):
            self.choose(self._choices[0])

    def draw(self, frame: Frame) -> None:
        text_height = frame.text_scale * 25 * min(8, 2 + len(self._text) // 48) if self._text else 0
        row_count = len(self._choices) + bool(self._field)
        width = 560 if self._text or self._field else 400
        rect = centred(frame.bounds, width, 106 + text_height + row_count * (HEIGHT + 10))
        frame.panel(rect)
        pad(rect, Space.WIDE)
        frame.text(self._title, take_top(rect, 50), Style.TITLE, align=CENTRE)
        frame.text(
            self._text,
            take_top(rect, text_height),
            colour=frame.theme.soft,
            align=CENTRE,
            may_cut=True,
        )
        if self._field:
            self._field.draw(frame, take_top(rect, HEIGHT))
        first, *others = self._choices
        for choice in [*others, first] if self._field else self._choices:
            press = partial(self.choose, choice) if choice.press else None
            button(
                frame, centred(take_top(rect, HEIGHT), 344, HEIGHT), choice._replace(press=press)
            )


def confirm(
    services: Services,
    nav: Navigator,
    title: str,
    text: str,
    label: str,
    action: Callable[[], object],
) -> Dialog:
    choices = [
        Button("cancel", _("Keep playing"), nothing, Tone.PRIMARY),
        Button("confirm", label, action, Tone.DANGER),
    ]
    nav.push(dialog := Dialog(services, nav, title, text, choices))
    return dialog


def tell(services: Services, nav: Navigator, title: str, text: str) -> None:
    nav.push(Dialog(services, nav, title, text, [Button("ok", _("OK"), nothing, Tone.PRIMARY)]))


def ask_text(
    services: Services,
    nav: Navigator,
    title: str,
    text: str,
    initial: str,
    limit: int,
    done: Callable[[str], object],
) -> None:
    field = text_field(services, nav, "answer", limit, initial, lambda: dialog.choose(accept))
    accept = Button("ok", _("OK"), lambda: done(field.text), Tone.PRIMARY)
    dialog = Dialog(
        services, nav, title, text, [Button("cancel", _("Cancel"), nothing), accept], field
    )
    nav.push(dialog)
