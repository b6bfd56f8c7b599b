"""The chat in the sidebar: what was said, which scrolls, the set phrases, and a line to type."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.play.remote import ChatLine, RemoteMatch
from game.present.link import LINK_WORDS
from game.present.tone import Tone
from game.rules import Colour
from game.ui.art.portraits import COLOUR_MUSHROOMS, close_up
from game.ui.kit.fonts import wrap
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.layout import Space, cells, columns, inset, take_bottom, take_left
from game.ui.widgets.buttons import Button, button, picture_button
from game.ui.widgets.field import Field
from game.ui.widgets.page import Scroller
from game.words.chat import FACES, GOOD_GAME, SENTENCES, SET_PHRASES, SetPhrase, line_text
from game.words.i18n import _
from game.words.mood import Mood

FIELD_KEY = "line"
_PITCH = 21
_ARROWS = 26
_SENTENCES_HEIGHT = 3 * 30 + 2 * Space.TIGHT
_ROW_HEIGHT = 40
_LEAST_LOG = 50


class _Row(NamedTuple):
    colour: Colour
    text: str
    mood: Mood | None  # of a face


class Chat:
    def __init__(self, field: Field, match: RemoteMatch) -> None:
        self.field = field
        self.field.submit = self._send
        self.is_open = False
        self.is_muted = False
        self.scroller = Scroller("chat-log")
        self._match = match
        self._rows: list[_Row] = []  # wrapped to the width
        self._wrapped_for: object = None

    @property
    def first_key(self) -> str:
        """Of the control that has the focus when the chat opens."""
        return FIELD_KEY if self._match.may_type else FACES[0].text

    def _send(self) -> None:
        if self.field.text.strip():
            self._match.say(self.field.text)
        self.field.set("")

    def _toggle_mute(self) -> None:
        self.is_muted = not self.is_muted

    def _choice(self, phrase: SetPhrase) -> Button:
        return Button(phrase.text, _(phrase.words), partial(self._match.say, phrase.text))

    def draw_writing(self, frame: Frame, rect: FRect, no_typing: str) -> None:
        """Takes its room from the bottom of `rect`. With little, the sentences are left out."""
        may_type = not no_typing
        has_room = rect.h > _SENTENCES_HEIGHT + (1 + may_type) * _ROW_HEIGHT + _LEAST_LOG
        if has_room:
            self._draw_sentences(frame, take_bottom(rect, _SENTENCES_HEIGHT, Space.TIGHT))
        row = take_bottom(rect, _ROW_HEIGHT, Space.TIGHT)
        if self._match.game.result and not has_room:
            place = take_left(row, row.w / 3, Space.TIGHT)
            button(frame, place, self._choice(SET_PHRASES[GOOD_GAME]), Style.SMALL)
        self._draw_faces(frame, row)
        if may_type:
            row = take_bottom(rect, _ROW_HEIGHT, Space.TIGHT)
            self.field.draw(frame, row, _("Write, then press Enter"))
        elif rect.h > _ROW_HEIGHT + _LEAST_LOG:
            row = take_bottom(rect, _ROW_HEIGHT, Space.TIGHT)
            frame.text(no_typing, row, Style.SMALL, frame.theme.soft, CENTRE)

    def _draw_sentences(self, frame: Frame, rect: FRect) -> None:
        mute = _("Unmute") if self.is_muted else _("Mute")
        tone = Tone.ON if self.is_muted else Tone.PLAIN
        choices = [*map(self._choice, SENTENCES), Button("mute", mute, self._toggle_mute, tone)]
        for place, choice in zip(cells(rect, 3, 3, Space.TIGHT), choices, strict=True):
            button(frame, place, choice, Style.SMALL)

    def _draw_faces(self, frame: Frame, rect: FRect) -> None:
        mushroom = COLOUR_MUSHROOMS[self._match.seats[0]]
        for place, face in zip(columns(rect, len(FACES), Space.TIGHT), FACES, strict=True):
            picture = close_up(mushroom, frame.pixels(rect.h - Space.TIGHT), face.mood or Mood.CALM)
            picture_button(frame, place, self._choice(face), picture)

    def draw_log(self, frame: Frame, rect: FRect) -> None:
        match, unsent = self._match, _(LINK_WORDS["unsent"])
        waiting = (
            ChatLine(match.seats[0], f"{line_text(t)} ({unsent})") for t in match.waiting_lines
        )
        lines = (*match.chat, *waiting)
        frame.panel(rect)
        inner = inset(rect, Space.SMALL, Space.TIGHT)
        if self.is_muted or not lines:
            note = _("The chat is muted.") if self.is_muted else _("Nothing has been said yet.")
            frame.text(note, inner, Style.SMALL, frame.theme.soft, CENTRE)
            return
        size, width = frame.font_size(Style.SMALL), frame.pixels(inner.w - _ARROWS - 8)
        wanted = (lines, size, width, round(inner.h), frame.settings.language)
        if wanted != self._wrapped_for:
            self._wrapped_for = wanted
            self._rows = self._wrapped(lines, size, width)
            self.scroller.first = len(self._rows)
        pitch = _PITCH * frame.text_scale
        for index, place in self.scroller.rows(frame, inner, len(self._rows), pitch, 0, _ARROWS):
            colour, text, mood = self._rows[index]
            if mood:
                face = close_up(COLOUR_MUSHROOMS[colour], frame.pixels(pitch), mood)
                frame.image(face, take_left(place, pitch, Space.TIGHT).center)
            frame.text(text, place, Style.SMALL, frame.theme.palette(colour).ink, may_cut=True)

    def _wrapped(self, lines: Sequence[ChatLine], size: int, width: int) -> list[_Row]:
        rows = []
        for colour, text in lines:
            shown = f"{self._match.names[colour]}: {line_text(text)}"
            if text in SET_PHRASES and (mood := SET_PHRASES[text].mood):
                rows.append(_Row(colour, shown, mood))
            else:
                rows += [
                    _Row(colour, row, None) for row in wrap(shown, Style.SMALL.face, size, width)
                ]
        return rows
