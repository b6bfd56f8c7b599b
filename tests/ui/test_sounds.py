import wave

import numpy as np
import pygame
import pytest

from game.storage.settings import MAX_VOLUME, Settings
from game.ui.kit.audio import SOUNDS, Audio, Sound
from tools.make.sounds import LOUDNESS, QUIETER, RATE, loudness


def test_every_sound_has_a_take():
    assert {path.stem.split("-")[0] for path in SOUNDS.iterdir()} == {
        "music",
        *(s.value for s in Sound),
    }


@pytest.mark.parametrize("path", sorted(SOUNDS.iterdir()), ids=lambda path: path.stem)
def test_no_clicks_no_clipping_and_even_loudness(path):
    with wave.open(str(path)) as file:
        signal = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
    assert np.abs(signal).max() < 0.8
    assert abs(signal.mean()) < 0.005
    assert loudness(signal) == pytest.approx(
        LOUDNESS * QUIETER.get(path.stem.split("-")[0], 1), rel=0.02
    )
    # A click is a burst of high frequencies. Silence lies either side of a sound; the music loops.
    is_loop = path.stem.startswith("music")
    played = np.concatenate([signal, signal[:2048]]) if is_loop else np.pad(signal, 512)
    frames = np.lib.stride_tricks.sliding_window_view(played, 256)[::128] * np.hanning(256)
    high = np.abs(np.fft.rfft(frames))[:, np.fft.rfftfreq(256, 1 / RATE) > 7000]
    assert high.max() / 64 < 0.0005


def test_the_music_swells_with_the_tension_and_calms_when_nobody_asks_for_it():
    def volumes_after(seconds, tension):
        for second in seconds:
            audio.tension = tension or audio.tension
            audio.update(second)
        return [pygame.mixer.Channel(index).get_volume() for index in (0, 1)]

    audio = Audio()
    audio.start()
    audio.configure(Settings(music_volume=MAX_VOLUME), is_hidden=False)
    try:
        assert volumes_after([0], 1) == [0, 0]
        pulse, chase = volumes_after([1, 2], 1)
        assert chase == 0 < pulse < 1
        assert min(volumes_after(range(3, 9), 1)) > 0.95
        assert volumes_after(range(9, 16), None) == [0, 0]
    finally:
        pygame.mixer.quit()
