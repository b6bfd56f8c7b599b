"""A player's card: the face, the name, the clock and a line of facts."""

from pygame import FRect

from game.present.scene import Card, Countdown, Face
from game.rules import Colour
from game.ui.art.pieces import cap
from game.ui.kit.frame import CENTRE, RIGHT, Frame, Style
from game.ui.kit.layout import Space, inset, take_left, take_right, take_top
from game.ui.widgets.character import Character
from game.words.durations import time_text

HEIGHT = 68.0
_TENTHS_BELOW_SECONDS = 10
_FACE = 56.0
_HOUR = 3600


def character(face: Face, *, is_framed: bool = True) -> Character:
    if face.level:
        return Character.opponent(face.level, is_framed=is_framed)
    return Character.player(face.mushroom, face.hat, is_framed=is_framed)


class Cast:
    """Keeps a screen's characters from frame to frame, so that they can hop."""

    def __init__(self) -> None:
        self._known: dict[object, Character] = {}

    def of(self, face: Face, colour: Colour | None = None, *, is_framed: bool = True) -> Character:
        key = face, colour, is_framed
        if key not in self._known:
            self._known[key] = character(face, is_framed=is_framed)
        return self._known[key]


def draw_card(frame: Frame, rect: FRect, card: Card, face: Character | None = None) -> None:
    theme = frame.theme
    if card.is_lit:
        frame.box(rect, theme.panel, theme.palette(card.colour).ink, thickness=3)
    else:
        frame.panel(rect)
    rect = inset(rect, Space.MEDIUM, Space.TIGHT)
    place = take_left(rect, _FACE, Space.MEDIUM)
    if face:
        face.draw(frame, place.center, _FACE, card.mood)
        frame.image(cap(frame.pixels(11), theme, card.colour), (place.right - 4, place.bottom - 10))
    else:
        frame.image(cap(frame.pixels(23), theme, card.colour), place.center)
    top = take_top(rect, 31, 0) if card.note or card.facts else rect.inflate(0, 31 - rect.h)
    if card.clock:
        width = 124 if card.clock.seconds >= _HOUR else 88
        _draw_clock(frame, take_right(top, width, Space.TIGHT), card.clock)
    frame.text(card.name, top, Style.HEADING, may_cut=True)
    ink = theme.warning if card.note else theme.soft
    frame.text(card.note or card.facts, rect, Style.SMALL, ink, may_cut=True)


def _draw_clock(frame: Frame, rect: FRect, clock: Countdown) -> None:
    theme = frame.theme
    left, is_running = clock.left(frame.now), clock.deadline is not None
    shows_tenths = left < _TENTHS_BELOW_SECONDS
    text = f"{int(10 * left) / 10:.1f}" if shows_tenths else time_text(left)
    if left < clock.low:
        frame.box(rect, theme.warning, radius=8)
        frame.text(text, rect, Style.HEADING, theme.panel, CENTRE)
    else:
        frame.text(text, rect, Style.HEADING, theme.ink if is_running else theme.soft, RIGHT)
    if is_running:
        frame.count_down(left)
        if shows_tenths and left > 0:
            frame.animate(0.1)
