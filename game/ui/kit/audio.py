"""Sounds and music. With no working speaker, everything here does nothing."""

import random
from contextlib import suppress
from enum import Enum

import pygame

from game import ASSETS
from game.storage.settings import MAX_VOLUME, Settings

SOUNDS = ASSETS / "sounds"


class Sound(Enum):
    BLACK = "black"
    WHITE = "white"
    REFUSE = "refuse"
    PASS = "pass"
    UNDO = "undo"
    ENCLOSE = "enclose"
    COUNT = "count"
    WIN = "win"
    LOSE = "lose"
    DRAW = "draw"
    PRESS = "press"
    TICK = "tick"
    NOTICE = "notice"
    CORRECT = "correct"


class Audio:
    def __init__(self) -> None:
        self._takes: dict[Sound, list[pygame.mixer.Sound]] = {}
        self._volume = 0.0

    def start(self) -> None:
        with suppress(pygame.error, OSError, NotImplementedError):
            pygame.mixer.init(44100, buffer=1024)
            pygame.mixer.music.load(SOUNDS / "music.wav")
            pygame.mixer.music.set_volume(0)
            pygame.mixer.music.play(loops=-1, fade_ms=1500)
            self._takes = {sound: [] for sound in Sound}

    def configure(self, settings: Settings, *, is_hidden: bool) -> None:
        self._volume = 0 if settings.muted else (settings.volume / MAX_VOLUME) ** 2
        if self._takes:
            pygame.mixer.music.set_volume((settings.music_volume / MAX_VOLUME) ** 2)
            if settings.muted or is_hidden or not settings.music_volume:
                pygame.mixer.music.pause()
            else:
                pygame.mixer.music.unpause()

    def play(self, sound: Sound) -> None:
        if self._takes and self._volume:
            with suppress(pygame.error, OSError):
                takes = self._takes[sound]
                takes += (
                    [] if takes else map(pygame.mixer.Sound, SOUNDS.glob(f"{sound.value}-*.wav"))
                )
                if takes and (channel := random.choice(takes).play()):
                    channel.set_volume(self._volume * random.uniform(0.85, 1))
