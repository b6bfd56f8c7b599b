"""Getting a game out of the program: as text on the clipboard, or as a picture, still or moving."""

import io
import time
from functools import partial
from pathlib import Path

import pygame

from game.record import Record, format_record
from game.record.players import players_of, shown_names
from game.rules import Position
from game.storage.files import save_failure_text, unused_path, write_atomically
from game.ui.board.film import Script
from game.ui.board.gif import gif_from_child
from game.ui.board.picture import picture
from game.ui.kit.display import copy_text
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Button
from game.words.i18n import _
from game.words.phrases import result_text


def copy(services: Services, text: str) -> None:
    services.notify(_("Copied.") if copy_text(text) else _("The clipboard cannot be used."))


def copy_record(services: Services, record: Record) -> None:
    copy(services, format_record(record))


def _new_path(services: Services, suffix: str) -> Path:
    name = f"mycelium-{time.strftime('%Y-%m-%d-%H%M%S')}{suffix}"
    return unused_path(services.home / "pictures" / name)


def _save(services: Services, suffix: str, data: bytes) -> None:
    path = _new_path(services, suffix)
    try:
        write_atomically(path, data)
    except OSError as error:
        services.notify(save_failure_text(path, error))
    else:
        services.notify(_("Saved as {file}").format(file=path))


def save_picture(services: Services, position: Position) -> None:
    file = io.BytesIO()
    pygame.image.save(picture(position, services.settings.theme), file, "png")
    _save(services, ".png", file.getvalue())


def save_animation(services: Services, record: Record) -> None:
    """Returns at once; a notice names the file when it is ready."""
    services.notify(_("Making the animated picture…"))
    names, result = shown_names(players_of(record)), record.game.result
    caption = "Mycelium"
    ending = result_text(result, names) if result else caption
    script = Script(record.game, names, caption, ending, services.settings.theme)
    warning = _("The animated picture is not ready yet. If you quit now, it will not be saved.")
    services.do_in_background(partial(_film, services, script), warning)


def _film(services: Services, script: Script) -> None:
    try:
        data = gif_from_child(script)
    except (EOFError, OSError):
        services.notify(_("The animated picture could not be made."))
    else:
        _save(services, ".gif", data)


def choices(services: Services, record: Record, position: Position) -> list[Button]:
    offered = [
        Button("copy", _("Copy the record"), partial(copy_record, services, record)),
        Button("picture", _("Save a picture"), partial(save_picture, services, position)),
    ]
    if record.game.result:
        save = partial(save_animation, services, record)
        offered.append(Button("animation", _("Save an animation"), save))
    return offered
