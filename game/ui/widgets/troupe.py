"""The characters who stand beside a board, and the one thing that is being said."""

from collections.abc import Sequence

from pygame import FRect

from game.present.scene import Card, Face, Voice
from game.ui.art.pieces import cap
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Point
from game.ui.kit.layout import Space, centred, inset, pad, take_bottom, take_left, take_top
from game.ui.widgets.cards import Cast, character
from game.ui.widgets.speech import bubble
from game.words.mood import Mood

_SIZES = (124, 236)  # of the player, and of the other
_PLATE = 34
_TALLEST_BUBBLE = 230
_ASIDE = 56


class Troupe:
    def __init__(self) -> None:
        self.cast = Cast()

    def draw_game(
        self, frame: Frame, rect: FRect, voice: Voice | None, cards: Sequence[Card]
    ) -> None:
        """Both players, each over a plate with their name."""
        rect = rect.copy()
        plates = take_bottom(rect, _PLATE, 0)
        places = take_left(plates, _SIZES[0]), plates
        for card, plate in zip(cards, places, strict=True):
            _draw_plate(frame, plate, card)
        self.draw(frame, rect, voice, [(card.face, card.mood) for card in cards])

    def draw(
        self, frame: Frame, rect: FRect, voice: Voice | None, pair: Sequence[tuple[Face, Mood]]
    ) -> None:
        """The player comes first. A speaker who is neither of the two looks over the bubble."""
        rect, mouths = rect.copy(), {}
        shrink = min(1, 0.52 * rect.h / _SIZES[1])
        ground = take_bottom(rect, 0.86 * shrink * _SIZES[1], Space.LARGE)
        places = take_left(ground, _SIZES[0]), ground
        for (face, mood), place, full in zip(pair, places, _SIZES, strict=True):
            size = shrink * full
            mouths[face] = at = place.centerx, place.bottom - 0.39 * size
            self.cast.of(face, is_framed=False).draw(frame, at, size, mood)
        if voice:
            self.say(frame, rect, voice, mouths.get(voice.face))

    def say(self, frame: Frame, rect: FRect, voice: Voice, towards: Point | None) -> None:
        """With no `towards`, the speaker's face is drawn over the bubble, if there is room."""
        rect = take_bottom(rect.copy(), min(rect.h, _TALLEST_BUBBLE + _ASIDE * (not towards)))
        if not towards and rect.h > _TALLEST_BUBBLE:
            head = take_top(rect, _ASIDE - 6, Space.MEDIUM)
            towards = head.x + _ASIDE, head.centery
            self.cast.of(voice.face).draw(frame, towards, _ASIDE, voice.mood)
        bubble(frame, rect, voice.text, towards, Style.SPEECH if rect.h > 150 else Style.HEADING)


def _draw_plate(frame: Frame, rect: FRect, card: Card) -> None:
    theme = frame.theme
    line = theme.palette(card.colour).ink if card.is_lit else theme.line
    frame.box(rect, theme.panel, line, rect.h / 2, 3 if card.is_lit else 1.3)
    rect = inset(rect, Space.TIGHT, 0)
    frame.image(cap(frame.pixels(11), theme, card.colour), take_left(rect, 26, 0).center)
    frame.text(
        card.name, centred(rect, rect.w - 8, rect.h), Style.BUTTON, align=CENTRE, may_cut=True
    )


def draw_aside(frame: Frame, rect: FRect, face: Face) -> None:
    """A frame with a face in it, which leaves `rect` as the room beside that."""
    frame.box(rect, frame.theme.panel, frame.theme.gold)
    pad(rect, Space.SMALL)
    character(face).draw(frame, take_left(rect, _ASIDE, Space.SMALL).center, _ASIDE)
