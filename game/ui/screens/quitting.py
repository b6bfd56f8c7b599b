"""The question before quitting, when something is not on the disk."""

from collections.abc import Callable
from functools import partial

from game.present.tone import Tone
from game.record import Record, format_record
from game.record.players import players_of, shown_names
from game.ui.kit.display import copy_text
from game.ui.screens.dialog import Dialog, nothing
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Button
from game.words.i18n import _, ngettext

_MOST_GAMES = 5  # whose buttons fit


class UnsavedDialog(Dialog):
    """It stays open after a copy, since on some systems the clipboard empties with the program."""

    def __init__(self, services: Services, nav: Navigator, quit_now: Callable[[], None]) -> None:
        records = services.games.unsaved[-_MOST_GAMES:]
        text = _("Your latest progress is not on the disk, which may be full.")
        if count := len(services.games.unsaved):
            text = ngettext(
                "{count} game is not on the disk, which may be full.",
                "{count} games are not on the disk, which may be full.",
                count,
            ).format(count=count)
        text += " " + _("Free some space, and it is saved by itself.")
        copies = [
            Button(f"copy-{index}", _copy_label(record, count), partial(self._copy, record))
            for index, record in enumerate(records)
        ]
        stay = Button("cancel", _("Keep playing"), nothing, Tone.PRIMARY)
        leave = Button("confirm", _("Quit without saving"), quit_now, Tone.DANGER)
        super().__init__(services, nav, _("Not saved"), text, [stay, *copies, leave])

    def update(self, now: float) -> None:
        if self.services.is_saved:
            self.services.notify(_("Everything is saved now."))
            self.close()

    def choose(self, choice: Button) -> None:
        if choice.press and choice.key.startswith("copy"):
            choice.press()
        else:
            super().choose(choice)

    def _copy(self, record: Record) -> None:
        copied = _("Copied. Paste it somewhere before you quit.")
        is_copied = copy_text(format_record(record))
        self.services.notify(copied if is_copied else _("The clipboard cannot be used."))


def _copy_label(record: Record, games: int) -> str:
    if games == 1:
        return _("Copy the record")
    names = " – ".join(shown_names(players_of(record)).values())
    return _("Copy {names}, turn {turn}").format(names=names, turn=record.game.position.turn)
