"""A mushroom that is alive: it blinks, hops when it is pleased, and asks for no frame between."""

import math
import zlib
from collections.abc import Callable
from functools import partial

from pygame import Surface

from game.levels import nearest_level
from game.storage.profiles import Profile
from game.ui.art.portraits import avatar, portrait
from game.ui.kit.frame import Frame
from game.ui.kit.inputs import Point
from game.words.mood import Mood

_BLINK_SECONDS = 0.14
_BLINK_EVERY = (3.1, 5.3)  # seconds; each character has its own pace between these
_HOP_SECONDS = 0.32
_HOP_HEIGHT = 0.08  # of its size
_HOPS = {Mood.GLOATING: 2, Mood.STARTLED: 1}


class Character:
    """Keep it from frame to frame for it to hop; one made afresh still blinks."""

    def __init__(self, picture: Callable[..., Surface], name: str) -> None:
        self._picture = picture
        self._mood = Mood.CALM
        self._changed_at: float | None = None
        self._is_new = True
        quickest, slowest = _BLINK_EVERY
        self._blink_every = quickest + (slowest - quickest) * zlib.crc32(name.encode()) / 2**32

    @classmethod
    def opponent(cls, level: float, *, is_framed: bool = True) -> "Character":
        whole = nearest_level(level)
        return cls(partial(portrait, whole, is_framed=is_framed), f"opponent {whole}")

    @classmethod
    def player(cls, mushroom: int, hat: int = 0, *, is_framed: bool = True) -> "Character":
        return cls(partial(avatar, mushroom, is_framed=is_framed, hat=hat), f"player {mushroom}")

    @classmethod
    def own(cls, profile: Profile, *, is_framed: bool = True) -> "Character":
        return cls.player(profile.mushroom, profile.hat, is_framed=is_framed)

    def draw(self, frame: Frame, centre: Point, size: float, mood: Mood = Mood.CALM) -> None:
        if mood is not self._mood and not self._is_new:
            self._changed_at = frame.now
        self._mood = mood
        self._is_new = False
        is_blinking = mood is not Mood.GLOATING and self._is_blinking(frame)
        image = self._picture(frame.pixels(size), mood, is_blinking=is_blinking)
        frame.image(image, (centre[0], centre[1] - size * self._lift(frame)))

    def _is_blinking(self, frame: Frame) -> bool:
        if frame.is_calm:
            return False
        since = frame.now % self._blink_every
        is_shut = since < _BLINK_SECONDS
        frame.animate((_BLINK_SECONDS if is_shut else self._blink_every) - since)
        return is_shut

    def _lift(self, frame: Frame) -> float:
        if frame.is_calm or self._changed_at is None:
            return 0
        hops = (frame.now - self._changed_at) / _HOP_SECONDS
        if hops >= _HOPS.get(self._mood, 0):
            return 0
        frame.animate()
        return _HOP_HEIGHT * abs(math.sin(math.pi * hops))
