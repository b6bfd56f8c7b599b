"""Getting a game out of the program: as text on the clipboard, or as a picture."""

import time
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.record import Record, format_record
from game.rules import Position
from game.storage.files import unused_path
from game.ui.board.picture import picture
from game.ui.kit.display import copy_text
from game.ui.widgets.buttons import Choice
from game.words.i18n import _

if TYPE_CHECKING:
    from game.ui.app import App


def copy(app: "App", text: str) -> None:
    app.notify(_("Copied.") if copy_text(text) else _("The clipboard cannot be used."))


def copy_record(app: "App", record: Record) -> None:
    copy(app, format_record(record))


def save_picture(app: "App", position: Position) -> None:
    path = unused_path(app.home / "pictures" / f"mycelium-{time.strftime('%Y-%m-%d-%H%M%S')}.png")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            pygame.image.save(picture(position, app.settings.theme), file, "png")
    except (OSError, pygame.error) as error:
        app.notify(_("Could not save {file}: {cause}.").format(file=path.name, cause=error))
    else:
        app.notify(_("Saved as {file}").format(file=path))


def choices(app: "App", record: Record, position: Position) -> list[Choice]:
    return [
        Choice("copy", _("Copy the record"), partial(copy_record, app, record)),
        Choice("picture", _("Save a picture"), partial(save_picture, app, position)),
    ]
