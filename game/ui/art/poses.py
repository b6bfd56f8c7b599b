"""How a mushroom stands, and the face that it makes, in each mood."""

from pygame import Surface

from game.ui.art.pen import INK, WHITE, Pen, arc
from game.ui.art.strokes import Point
from game.ui.art.theme import RGB, mix, rgb
from game.words.mood import Mood

FLOOR = 88
_BLUSH = rgb(0xF0A090)
_TONGUE = rgb(0xF0707A)
_TEAR = rgb(0x6FC3F5)
# How far the top leans to the right, and the height as a share of the usual.
_POSTURES = {
    Mood.CALM: (0, 1.0),
    Mood.THINKING: (-3, 1.0),
    Mood.GLOATING: (-4, 1.03),
    Mood.WILTING: (11, 0.88),
    Mood.STARTLED: (0, 1.05),
}


class PosedPen(Pen):
    def __init__(self, image: Surface, mood: Mood, *, is_blinking: bool) -> None:
        super().__init__(image)
        self._mood = mood
        self._is_blinking = is_blinking

    def placed(self, point: Point) -> Point:
        lean, stretch = _POSTURES[self._mood]
        x, y = point
        height = (FLOOR - y) / FLOOR
        tilt = (x - 50) * height * lean / 36
        return x + 1.4 * lean * height**2, FLOOR - (FLOOR - y) * stretch + tilt

    def stem(self, colour: RGB, top: float, wide: float, x: float = 50) -> None:
        foot = FLOOR - wide * 0.8
        self.line(mix(colour, INK, 0.22), [(x, top), (x, foot)], 2 * wide)
        self.line(colour, [(x - 1.2, top), (x - 1.2, foot - 1)], 2 * wide - 3)

    def face(self, y: float, apart: float, smile: float, brow: float = 0) -> None:
        """`smile` and `brow` are its look at rest; a positive brow frowns."""
        brows = {Mood.WILTING: -1.5, Mood.STARTLED: -0.5}
        for way in (-1, 1):
            x = 50 + way * apart
            self.oval(_BLUSH, x + way * 3.5, y + 5.5, 3, 1.8)
            self._eye(x, y)
            if slant := brows.get(self._mood, brow):
                height = y - (7 if self._mood is Mood.STARTLED else 5)
                self.line(
                    INK, [(x - way * 3, height + slant), (x + way * 3.5, height - slant)], 1.5
                )
        self._mouth(y + 5, smile)
        if self._mood is Mood.WILTING:
            self._drop(50 - apart - 2.5, y + 6.5)

    def _eye(self, x: float, y: float) -> None:
        if self._mood is Mood.GLOATING:
            self.line(INK, arc(x, y + 1.5, 3, 3.2, 190, 350), 1.8)
        elif self._is_blinking:
            self.line(INK, arc(x, y, 2.8, 1.4, 10, 170), 1.6)
        elif self._mood is Mood.STARTLED:
            self.oval(INK, x, y, 4.3, 4.9)
            self.oval(WHITE, x, y, 3.5, 4.1)
            self.oval(INK, x, y, 1.6, 1.8)
        elif self._mood is Mood.THINKING:
            self.oval(INK, x, y, 3.8, 4.2)
            self.oval(WHITE, x, y, 3.1, 3.5)
            self.oval(INK, x + 1.1, y - 1.4, 2, 2.2)
        else:
            self.oval(INK, x, y, 2.6, 3.3)
            self.oval(WHITE, x - 0.8, y - 1.2, 1)

    def _mouth(self, y: float, smile: float) -> None:
        if self._mood is Mood.GLOATING:
            self.shape(INK, arc(50, y, 5.4, 6.4, 0, 180))
            self.oval(_TONGUE, 50, y + 4.2, 2.8, 1.7)
        elif self._mood is Mood.WILTING:
            self.line(INK, arc(50, y + 4.5, 3.6, 2.6, 195, 345), 1.5)
        elif self._mood is Mood.STARTLED:
            self.oval(INK, 50, y + 3.4, 2.3, 2.9)
        elif self._mood is Mood.THINKING:
            self.line(INK, [(49, y + 3.4), (54, y + 2.2)], 1.5)
        else:
            self.line(INK, arc(50, y, 4.2, smile, 15, 165), 1.5)

    def _drop(self, x: float, y: float) -> None:
        self.shape(_TEAR, [(x, y - 3.6), *arc(x, y, 1.9, 1.9, -30, 210)])
