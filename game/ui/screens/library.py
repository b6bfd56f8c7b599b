"""Your games. Only the rows in view are read, so the list opens at once however long it is."""

import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import FRect

from game.record import Record, RecordError, parse_record, read_record
from game.record.occasion import Site, occasion_of
from game.record.players import players_of, shown_names
from game.rules import Colour, Position
from game.ui.art.shapes import Icon
from game.ui.board.picture import thumbnail
from game.ui.kit.display import pasted_text
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import centred, rows, take_bottom, take_left, take_right
from game.ui.screens import sharing
from game.ui.screens.dialog import tell
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Choice, Tone, button, button_row, card
from game.ui.widgets.page import Scroller, page
from game.words.i18n import _, ngettext
from game.words.phrases import result_text


def _occasion(record: Record, path: Path) -> str:
    """The date, the time of the last change, and what kind of game it was."""
    occasion = occasion_of(record)
    kinds = {
        _("The ladder"): occasion.ladder,
        _("Lessons"): occasion.lesson,
        _("Play online"): occasion.site is Site.ONLINE,
    }
    when = record.tag("Date")
    with suppress(OSError):
        day, hour = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime)).split()
        when = f"{day} {hour}" if when in ("", day) else when
    return "  ·  ".join([when, *(kind for kind, applies in kinds.items() if applies)])


class LibraryScreen(Screen):
    lists_games = True

    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self._scroller, self.focus = Scroller("games"), "open-0"
        self._deleted: list[Path] = []
        self.resume()

    def resume(self) -> None:
        self._paths = self.services.games.paths()
        self._read: dict[Path, Record | str] = {}  # the record, or what is wrong with it

    def _record(self, path: Path) -> Record | str:
        if path not in self._read:
            try:
                record = read_record(path)
                self._read[path] = _("There are no moves in it.") if record.is_blank else record
            except RecordError as error:
                self._read[path] = str(error)
        return self._read[path]

    def shortcut(self, given: Input) -> None:
        if given.key is Key.PASTE:
            self._paste()
        elif given.key is Key.UNDO and self._deleted:
            self._restore()
        elif not self._scroller.handle(given):
            super().shortcut(given)

    def _paste(self) -> None:
        try:
            record = parse_record(pasted_text())
            if not record.game.actions:
                raise RecordError(_("The clipboard holds no game. Copy a record's text first."))
        except RecordError as error:
            return tell(self.services, self.nav, _("That game cannot be opened"), str(error))
        self.services.games.save(path := self.services.games.new_path(), record)
        return self.nav.open_file(path)

    def _delete(self, path: Path) -> None:
        try:
            self._deleted.append(self.services.games.delete(path))
        except OSError as error:
            self.services.notify(f"{path.name}: {error.strerror}")
        self.resume()

    def _restore(self) -> None:
        try:
            self.services.games.restore(self._deleted.pop())
        except OSError as error:
            self.services.notify(str(error.strerror))
        self.resume()

    def draw(self, frame: Frame) -> None:
        rect, count = page(frame, _("Your games"), self.close), len(self._paths)
        footer = take_bottom(rect, HEIGHT, 12)
        for slot, (index, row) in enumerate(self._scroller.rows(frame, rect, count, 104)):
            self._draw_row(frame, row, self._paths[index], slot)
        if not count:
            frame.image(
                thumbnail(Position(4), frame.pixels(220), frame.settings.theme),
                (rect.centerx, rect.centery - 70),
            )
            empty = _("No games yet. Every game that you play is kept here.")
            frame.text(
                empty, centred(rect, 800, 60).move(0, 80), Style.HEADING, frame.theme.soft, CENTRE
            )
        choices = [
            Choice(
                "restore",
                _("Undo delete"),
                self._restore if self._deleted else None,
                Tone.ON if self._deleted else Tone.PLAIN,
            ),
            Choice("paste", _("Paste a record"), self._paste),
        ]
        button_row(frame, take_right(footer, 520), choices)
        frame.text(
            ngettext("{count} game", "{count} games", count).format(count=count),
            footer,
            Style.BODY,
            frame.theme.soft,
        )

    def _draw_row(self, frame: Frame, rect: FRect, path: Path, slot: int) -> None:
        theme, record = frame.theme, self._record(path)
        copy, delete = rows(take_right(rect, 120, 8).inflate(0, -10), 2, 8)
        card(frame, rect.copy(), f"open-{slot}", partial(self.nav.open_file, path))
        rect.inflate_ip(-24, -14)
        face = take_left(rect, 104, 14).center
        if isinstance(record, str):
            frame.icon(Icon.CROSS, face, theme.warning, 44)
            lines = _("Damaged: {file}").format(file=path.name), record, ""
        else:
            frame.image(
                thumbnail(record.game.position, frame.pixels(104), frame.settings.theme), face
            )
            result, names = record.game.result, shown_names(players_of(record))
            frame.text(
                _("Review") if result else _("Continue"),
                take_right(rect, 120),
                Style.BUTTON,
                theme.accent,
                CENTRE,
            )
            state = (
                result_text(result, names)
                if result
                else _("Unfinished, at turn {turn}").format(turn=record.game.position.turn)
            )
            lines = f"{names[Colour.BLACK]} – {names[Colour.WHITE]}", state, _occasion(record, path)
            button(
                frame,
                copy,
                Choice(
                    f"copy-{slot}", _("Copy"), partial(sharing.copy_record, self.services, record)
                ),
            )
        button(frame, delete, Choice(f"delete-{slot}", _("Delete"), partial(self._delete, path)))
        looks = (
            (Style.HEADING, theme.ink),
            (Style.BODY, theme.warning if isinstance(record, str) else theme.gold),
            (Style.SMALL, theme.soft),
        )
        for text, place, (style, colour) in zip(lines, rows(rect, 3, 0), looks, strict=True):
            frame.text(text, place, style, colour, may_cut=True)
