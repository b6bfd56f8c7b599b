"""Your games. Only the rows in view are read, so the list opens at once however long it is."""

import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import FRect

from game.play.by_message.match import MessageMatch
from game.play.by_message.saved_games import MessageGame, waiting_for_me
from game.play.finder import Finder
from game.play.owners import other_owner, players_here, seats_of, tied, with_present_names
from game.play.your_move import calls, message_text, seat_text
from game.present.tone import Tone
from game.record import Record, RecordError, parse_record
from game.record.context import Site, context_of
from game.record.exchange import exchange_of
from game.record.message import looks_like_message
from game.record.players import players_of, shown_names
from game.rules import Colour, Position
from game.storage.profiles import Profile
from game.ui.art.shapes import Icon
from game.ui.art.theme import RGB
from game.ui.board.picture import thumbnail
from game.ui.kit.display import pasted_text
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import Space, centred, inset, pad, rows, take_bottom, take_left, take_right
from game.ui.screens import sharing
from game.ui.screens.dialog import Dialog, nothing, tell
from game.ui.screens.friend.message_game import copy_message, paste_message
from game.ui.screens.keyboard import text_field
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button, button_row, card
from game.ui.widgets.page import Scroller, page
from game.words.i18n import _, ngettext
from game.words.phrases import result_text

_ROW_HEIGHT = 104
_MOST_TYPED = 40


class LibraryScreen(Screen):
    """The games that wait for this player come first, and then the newest."""

    lists_games = True

    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self.focus = "open-0"
        self._scroller = Scroller("games")
        self._due: list[Path] = []
        self._search = text_field(services, nav, "search", _MOST_TYPED, "", None)
        self._sought = ""
        self.resume()

    def resume(self) -> None:
        self.services.profiles.reload()
        self._newest_first = self.services.games.paths()
        self._by_message = waiting_for_me(self.services.games)
        self._read: dict[Path, Record | str] = {}  # the record, or what is wrong with it
        self._finder = Finder(self._newest_first, self._describe)
        self.services.seats.refresh()
        self._sort(self._due_now())

    def update(self, now: float) -> None:
        has_news = self._search.text != self._sought or self._finder.is_reading
        self._sought = self._search.text
        if (due := self._due_now()) != self._due or has_news:
            self._sort(due)

    def _describe(self, path: Path) -> str:
        if isinstance(record := self._record(path), str):
            return path.name
        result = record.game.result
        results = (result_text(result), record.tag("Result")) if result else ()
        return " ".join((*self._lines(path, record), *results))

    def intercept(self, given: Input) -> bool:
        """Typing searches, wherever the focus is."""
        is_typed = given.kind is Kind.TEXT and (given.text.strip() or self.focus == "search")
        if is_typed or given.key is Key.BACKSPACE:
            self.focus = "search"
            return self._search.edit(given)
        if given.key is Key.BACK and self._search.text:
            self._search.set("")
            return True
        return False

    def _due_now(self) -> list[Path]:
        services = self.services
        self._news = services.seats.news  # another thread replaces it: the rows must fit the order
        waiting = calls(services.profiles, self._by_message, self._news, services.now)
        self._for_others = {call.path: call.text for call in waiting if call.owner}
        return [call.path for call in waiting if not call.owner]

    def _sort(self, due: list[Path]) -> None:
        self._due = due
        ranks = {path: rank for rank, path in enumerate(due)}
        found = self._finder.find(self._sought)
        self._paths = sorted(found, key=lambda path: ranks.get(path, len(due)))

    def _record(self, path: Path) -> Record | str:
        if path not in self._read:
            try:
                record = self.services.games.read(path)
                self._read[path] = _("There are no moves in it.") if record.is_blank else record
            except RecordError as error:
                self._read[path] = str(error)
        return self._read[path]

    def _owners(self, record: Record) -> dict[Colour, Profile]:
        return players_here(self.services.profiles, record, seats_of(record), is_saved=True)

    def _other_owner(self, record: Record) -> Profile | None:
        return other_owner(self.services.profiles, self._owners(record).values())

    def shortcut(self, given: Input) -> None:
        if given.key is Key.PASTE:
            self._paste()
        elif given.key is Key.UNDO and self.services.games.deleted:
            self._restore()
        elif not self._scroller.handle(given):
            super().shortcut(given)

    def _paste(self) -> None:
        text = pasted_text()
        if looks_like_message(text):
            paste_message(self.services, self.nav, text)
            return
        try:
            record = parse_record(text)
            if not (record.game.actions or record.game.start.set_up):
                raise RecordError(_("The clipboard holds no game. Copy a record's text first."))
        except RecordError as error:
            tell(self.services, self.nav, _("That game cannot be opened"), str(error))
            return
        path = self.services.games.new_path()
        self.services.games.save(path, tied(self.services.profiles, record, is_saved=False))
        for warning in record.warnings:
            self.services.notify(warning)
        self.nav.open_file(path)

    def _copy(self, path: Path, record: Record) -> None:
        """While the friend waits for a game by message, it is the message that is copied."""
        exchange = exchange_of(record)
        if exchange and (exchange.has_news or not record.game.result):
            match = MessageMatch(MessageGame(path, record, exchange), self.services.games)
            copy_message(self.services, match)
            self.resume()
        else:
            sharing.copy_record(self.services, record)

    def _ask_to_delete(self, path: Path) -> None:
        """It asks only where Undo delete may come too late, or be another's to press."""
        record = self._record(path)
        warning = "" if isinstance(record, str) else self._deletion_warning(record)
        if not warning:
            self._delete(path)
            return
        choices = [
            Button("cancel", _("Keep it"), nothing, Tone.PRIMARY),
            Button("confirm", _("Delete"), partial(self._delete, path), Tone.DANGER),
        ]
        self.nav.push(Dialog(self.services, self.nav, _("Delete this game?"), warning, choices))

    def _deletion_warning(self, record: Record) -> str:
        owner, site = self._other_owner(record), context_of(record).site
        warnings = [_("It is {name}'s game.").format(name=owner.shown_name)] if owner else []
        if site in (Site.ONLINE, Site.MESSAGE) and not record.game.result:
            warnings.append(
                _(
                    "It is still going on, and your friend will be left waiting. "
                    "To end it, open it and resign."
                )
            )
        return " ".join(warnings)

    def _delete(self, path: Path) -> None:
        try:
            self.services.games.delete(path)
        except OSError as error:
            self.services.notify(f"{path.name}: {error.strerror}")
        self.resume()

    def _restore(self) -> None:
        try:
            self.services.games.restore()
        except OSError as error:
            self.services.notify(str(error.strerror))
        self.resume()

    def draw(self, frame: Frame) -> None:
        rect = page(frame, _("Your games"), self.close)
        if self._newest_first:
            place = FRect(rect.right - 280, rect.y - 64, 280, HEIGHT)
            self._search.draw(frame, place, _("Name, result or date"))
        footer = take_bottom(rect, HEIGHT, Space.MEDIUM)
        count = len(self._paths)
        for slot, (index, row) in enumerate(self._scroller.rows(frame, rect, count, _ROW_HEIGHT)):
            self._draw_row(frame, row, self._paths[index], slot)
        if self._finder.is_reading:
            frame.animate()
        elif not count:
            empty = _("No games yet. Every game that you play is kept here.")
            _draw_empty(frame, rect, _("No game matches that.") if self._newest_first else empty)
        restore = self._restore if self.services.games.deleted else None
        choices = [
            Button("restore", _("Undo delete"), restore, Tone.ON),
            Button("paste", _("Paste a record"), self._paste),
        ]
        button_row(frame, take_right(footer, 520), choices)
        total = ngettext("{count} game", "{count} games", count).format(count=count)
        frame.text(total, footer, Style.BODY, frame.theme.soft)

    def _draw_row(self, frame: Frame, rect: FRect, path: Path, slot: int) -> None:
        theme, record = frame.theme, self._record(path)
        copy, delete = rows(
            inset(take_right(rect, 120, Space.SMALL), 0, Space.TIGHT), 2, Space.SMALL
        )
        card(frame, rect.copy(), f"open-{slot}", partial(self.nav.open_file, path))
        if path in self._due:
            frame.box(rect, None, theme.accent, thickness=3)
        pad(rect, Space.MEDIUM, Space.TIGHT)
        if isinstance(record, str):
            frame.icon(Icon.CROSS, take_left(rect, 104, Space.MEDIUM).center, theme.warning, 44)
            title = _("Damaged: {file}").format(file=path.name)
            _draw_lines(frame, rect, (title, record, ""), theme.warning)
        else:
            self._draw_game(frame, rect, path, record)
            press = partial(self._copy, path, record)
            button(frame, copy, Button(f"copy-{slot}", _("Copy"), press))
        button(
            frame, delete, Button(f"delete-{slot}", _("Delete"), partial(self._ask_to_delete, path))
        )

    def _draw_game(self, frame: Frame, rect: FRect, path: Path, record: Record) -> None:
        theme = frame.theme
        picture = thumbnail(record.game.position, frame.pixels(104), frame.settings.theme)
        frame.image(picture, take_left(rect, 104, Space.MEDIUM).center)
        label = _("Review") if record.game.result and path not in self._due else _("Continue")
        frame.text(label, take_right(rect, 120), Style.BUTTON, theme.accent, CENTRE)
        ink = theme.accent if path in self._due else theme.gold
        _draw_lines(frame, rect, self._lines(path, record), ink)

    def _lines(self, path: Path, record: Record) -> tuple[str, str, str]:
        record = with_present_names(record, self._owners(record))
        names = shown_names(players_of(record))
        title = f"{names[Colour.BLACK]} – {names[Colour.WHITE]}"
        about = _where_played(record, path)
        if owner := self._other_owner(record):
            about += "  ·  " + _("{name}'s game").format(name=owner.shown_name)
        return title, self._for_others.get(path) or self._state(path, record), about

    def _state(self, path: Path, record: Record) -> str:
        game, seat = record.game, self._news.get(path)
        if seat and not game.result:
            return seat_text(seat, self.services.now)
        if context_of(record).site is Site.ANALYSIS:
            return _("Analysis")
        exchange = exchange_of(record)
        if exchange and (text := message_text(MessageGame(path, record, exchange))):
            return text
        if game.result:
            return result_text(game.result, shown_names(players_of(record)))
        return _("Unfinished, at turn {turn}").format(turn=game.position.turn)


def _where_played(record: Record, path: Path) -> str:
    """The date, the time of the last change, and what kind of game it was."""
    context = context_of(record)
    kinds = {
        _("The ladder"): context.ladder,
        _("Lessons"): context.lesson,
        _("Play online"): context.site is Site.ONLINE,
        _("By message"): context.site is Site.MESSAGE,
    }
    when = record.tag("Date")
    with suppress(OSError):
        day, hour = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime)).split()
        when = f"{day} {hour}" if when in ("", day) else when
    return "  ·  ".join([when, *(kind for kind, applies in kinds.items() if applies)])


def _draw_lines(frame: Frame, rect: FRect, lines: tuple[str, str, str], state_ink: RGB) -> None:
    theme = frame.theme
    looks = (Style.HEADING, theme.ink), (Style.BODY, state_ink), (Style.SMALL, theme.soft)
    for text, place, (style, ink) in zip(lines, rows(rect, 3, 0), looks, strict=True):
        frame.text(text, place, style, ink, may_cut=True)


def _draw_empty(frame: Frame, rect: FRect, empty: str) -> None:
    board = thumbnail(Position(4), frame.pixels(220), frame.settings.theme)
    frame.image(board, (rect.centerx, rect.centery - 70))
    frame.text(empty, centred(rect, 800, 60).move(0, 80), Style.HEADING, frame.theme.soft, CENTRE)
