"""Sounds and music. With no working speaker, everything here does nothing."""

import random
from contextlib import suppress
from enum import Enum

import pygame

from game import ASSETS
from game.storage.settings import MAX_VOLUME, Settings

SOUNDS = ASSETS / "sounds"
# Loops that play over the music, with the tensions at which each comes in and is at its loudest.
_LAYERS = {"music-pulse.wav": (0.2, 0.6), "music-chase.wav": (0.55, 1.0)}
_SWELL_SECONDS = 6  # from calm to the greatest tension, or back
_CHANNELS = 16


class Sound(Enum):
    BLACK = "black"
    WHITE = "white"
    REFUSE = "refuse"
    PASS = "pass"
    UNDO = "undo"
    SEAL_1 = "seal1"
    SEAL_2 = "seal2"
    SEAL_3 = "seal3"
    SEAL_4 = "seal4"
    COUNT = "count"
    WIN = "win"
    LOSE = "lose"
    DRAW = "draw"
    PRESS = "press"
    TICK = "tick"
    NOTICE = "notice"
    CORRECT = "correct"
    STAR_1 = "star1"
    STAR_2 = "star2"
    STAR_3 = "star3"
    COMBO_1 = "combo1"
    COMBO_2 = "combo2"
    COMBO_3 = "combo3"
    COMBO_4 = "combo4"
    LIFE_LOST = "life"
    FANFARE = "fanfare"
    CHIRP = "chirp"


def combo_sound(streak: int) -> Sound:
    """Higher and longer for each answer in a row, from the first."""
    sounds = (Sound.COMBO_1, Sound.COMBO_2, Sound.COMBO_3, Sound.COMBO_4)
    return sounds[min(max(streak, 1), len(sounds)) - 1]


class Audio:
    def __init__(self) -> None:
        self.tension = 0.0  # from 0 to 1; a screen that wants any sets it before each `update`
        self._heard_tension = 0.0
        self._updated_at = 0.0
        self._is_open = False
        self._takes: dict[Sound, list[pygame.mixer.Sound]] = {}
        self._layers: list[pygame.mixer.Channel] = []
        self._loops: list[pygame.mixer.Sound] = []
        self._place = 0
        self._is_silent = True
        self._volume = 0.0
        self._music_volume = 0.0

    def start(self) -> None:
        with suppress(pygame.error, OSError, NotImplementedError):
            pygame.mixer.init(44100, buffer=1024)
            pygame.mixer.set_num_channels(_CHANNELS)
            pygame.mixer.set_reserved(len(_LAYERS))
            self._loops = [pygame.mixer.Sound(SOUNDS / name) for name in _LAYERS]
            self._begin_music()
            self._is_open = True

    def move_to(self, place: int) -> None:
        """Each place has its own music."""
        if place != self._place:
            self._place = place
            with suppress(pygame.error, OSError):
                if self._is_open:
                    self._begin_music()
                    self._mix()

    def _begin_music(self) -> None:
        pygame.mixer.music.load(SOUNDS / f"music-{self._place}.wav")
        pygame.mixer.music.set_volume(0)
        pygame.mixer.music.play(loops=-1, fade_ms=1500)
        # The layers start and pause with the music, even while silent, to keep its beat.
        self._layers = [pygame.mixer.Channel(index) for index in range(len(self._loops))]
        for channel, loop in zip(self._layers, self._loops, strict=True):
            channel.play(loop, loops=-1)
            channel.set_volume(0)

    def configure(self, settings: Settings, *, is_hidden: bool) -> None:
        self._volume = 0 if settings.muted else (settings.volume / MAX_VOLUME) ** 2
        self._music_volume = (settings.music_volume / MAX_VOLUME) ** 2
        self._is_silent = settings.muted or is_hidden or not settings.music_volume
        if self._is_open:
            self._mix()

    def _mix(self) -> None:
        pygame.mixer.music.set_volume(self._music_volume)
        self._mix_layers()
        if self._is_silent:
            pygame.mixer.music.pause()
            for channel in self._layers:
                channel.pause()
        else:
            pygame.mixer.music.unpause()
            for channel in self._layers:
                channel.unpause()

    def update(self, now: float) -> None:
        """Move the music a little towards the tension that was asked for since the last call."""
        most = max(0.0, now - self._updated_at) / _SWELL_SECONDS
        change = max(-most, min(most, self.tension - self._heard_tension))
        self._updated_at = now
        self.tension = 0.0
        if change:
            self._heard_tension += change
            self._mix_layers()

    def _mix_layers(self) -> None:
        for channel, (silent, loudest) in zip(self._layers, _LAYERS.values(), strict=False):
            share = (self._heard_tension - silent) / (loudest - silent)
            channel.set_volume(self._music_volume * max(0.0, min(1.0, share)))

    def play(self, sound: Sound) -> None:
        if not (self._is_open and self._volume):
            return
        with suppress(pygame.error, OSError):
            if sound not in self._takes:
                paths = SOUNDS.glob(f"{sound.value}-*.wav")
                self._takes[sound] = [pygame.mixer.Sound(path) for path in paths]
            takes = self._takes[sound]
            if takes and (channel := random.choice(takes).play()):
                channel.set_volume(self._volume * random.uniform(0.85, 1))
