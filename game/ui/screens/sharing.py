"""Getting a game out of the program: as text on the clipboard, or as a picture."""

import time
from functools import partial

import pygame

from game.record import Record, format_record
from game.rules import Position
from game.storage.files import unused_path
from game.ui.board.picture import picture
from game.ui.kit.display import copy_text
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Choice
from game.words.i18n import _


def copy(services: Services, text: str) -> None:
    services.notify(_("Copied.") if copy_text(text) else _("The clipboard cannot be used."))


def copy_record(services: Services, record: Record) -> None:
    copy(services, format_record(record))


def save_picture(services: Services, position: Position) -> None:
    path = unused_path(
        services.home / "pictures" / f"mycelium-{time.strftime('%Y-%m-%d-%H%M%S')}.png"
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            pygame.image.save(picture(position, services.settings.theme), file, "png")
    except (OSError, pygame.error) as error:
        services.notify(_("Could not save {file}: {cause}.").format(file=path.name, cause=error))
    else:
        services.notify(_("Saved as {file}").format(file=path))


def choices(services: Services, record: Record, position: Position) -> list[Choice]:
    return [
        Choice("copy", _("Copy the record"), partial(copy_record, services, record)),
        Choice("picture", _("Save a picture"), partial(save_picture, services, position)),
    ]
