import wave

import numpy as np
import pytest

from game.ui.kit.audio import SOUNDS, Sound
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
