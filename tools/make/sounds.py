"""Synthesise every sound and the music into `assets/sounds`: `python -m tools.make.sounds`."""

import wave
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game import ASSETS

Signal = NDArray[np.float64]
RATE = 22050
LOUDNESS = 0.13  # the loudest tenth of a second, as RMS
QUIETER = {"press": 0.45, "tick": 0.6, "enclose": 0.6, "music": 0.8}  # frequent, or under others
MUSIC_SECONDS = 48
WOOD = ((1, 1.0, 1.0), (2.01, 0.3, 0.5), (3.93, 0.14, 0.25))  # partials: pitch, level and life
BELL = ((1, 1.0, 1.0), (2, 0.35, 0.7), (3.01, 0.12, 0.4), (4.2, 0.04, 0.2))


def hertz(note: float) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def tone(
    note: float,
    life: float,
    partials: Iterable[tuple[float, float, float]] = WOOD,
    glide: float = 0,
    attack: float = 0.006,
) -> Signal:
    """A struck note, which starts `glide` semitones away and slides home."""
    t = np.arange(int(RATE * (attack + 6 * life))) / RATE
    phase = 2 * np.pi * np.cumsum(hertz(note) * 2 ** (glide * np.exp(-t / 0.025) / 12)) / RATE
    body = sum(
        level * np.sin(phase * pitch) * np.exp(-t / (life * share))
        for pitch, level, share in partials
    )
    return np.asarray(
        body * np.sin(np.minimum(t / attack, 1) * np.pi / 2) ** 2 * (1 - (t / t[-1]) ** 4)
    )


def rustle(seconds: float, seed: int) -> Signal:
    noise = np.random.default_rng(seed).normal(size=int(RATE * seconds))
    band = np.convolve(noise, np.hanning(14) / 7, "same")
    return (band - np.convolve(band, np.hanning(60) / 29.5, "same")) * np.hanning(len(noise)) ** 2


def mixed(parts: Iterable[tuple[float, Signal]], loop: int = 0) -> Signal:
    """Signals laid at their times. With `loop`, whatever runs past that many samples wraps."""
    placed = [(int(start * RATE), signal) for start, signal in parts]
    out = np.zeros(loop or max(start + len(signal) for start, signal in placed))
    for start, signal in placed:
        out[(start + np.arange(len(signal))) % len(out)] += signal
    return out


def run(notes: Iterable[float], gap: float, life: float) -> Signal:
    return mixed((i * gap, tone(note, life, BELL)) for i, note in enumerate(notes))


def music() -> Signal:
    """Slow chords under a wandering pentatonic line, as one seamless loop."""
    random, parts = np.random.default_rng(5), []
    chords = (
        (45, 52, 60, 64),
        (41, 48, 57, 64),
        (48, 55, 62, 64),
        (43, 50, 59, 62),
        (45, 52, 59, 64),
        (41, 48, 55, 60),
    )
    for bar, chord in enumerate(chords):
        for voice, note in enumerate(chord):
            for detune in (-0.04, 0.04):
                pad = tone(note + detune, 4.0, ((1, 1, 1), (2, 0.18, 0.7)), attack=3.0)
                parts.append((8 * bar + 0.4 * voice, 0.16 * pad))
    scale, step = (64, 67, 69, 72, 74, 76, 79, 81), 3
    for beat in range(MUSIC_SECONDS):
        if random.random() < 0.5:
            step = int(np.clip(step + random.choice((-2, -1, 1, 2)), 0, len(scale) - 1))
            drop = tone(scale[step], 0.5, BELL, attack=0.02) * random.uniform(0.1, 0.2)
            parts += [(beat + 0.75 * echo, drop * 0.4**echo) for echo in range(3)]
    return mixed(parts, MUSIC_SECONDS * RATE)


def sounds() -> dict[str, list[Signal]]:
    """Each sound's takes; the game picks one at random."""

    def pops(notes: Iterable[int]) -> list[Signal]:
        return [mixed([(0, tone(n, 0.06, glide=-7)), (0, 0.25 * rustle(0.09, n))]) for n in notes]

    return {
        "black": pops((55, 57, 60, 62)),
        "white": pops((67, 69, 72, 74)),
        "refuse": [mixed([(0, tone(n, 0.04)), (0.11, tone(n - 3, 0.06))]) for n in (52, 53)],
        "pass": [
            mixed([(0, 0.9 * rustle(0.4, n)), (0.08, tone(n, 0.12, attack=0.06))]) for n in (60, 62)
        ],
        "undo": [tone(n, 0.05, glide=9, attack=0.015) for n in (60, 62)],
        "enclose": [mixed([(0.1, run((n, n + 7, n + 12), 0.06, 0.16))]) for n in (72, 74)],
        "count": [tone(n, 0.14, BELL) for n in (72, 74, 76, 79)],
        "win": [run((60, 64, 67, 72, 76, 79, 84), 0.1, 0.4)],
        "lose": [run((69, 65, 62, 57), 0.24, 0.38)],
        "draw": [run((62, 69, 62, 69), 0.2, 0.3)],
        "press": [tone(n, 0.02) for n in (76, 77, 79)],
        "tick": [tone(n, 0.018) for n in (86, 86.3)],
        "notice": [run((n, n + 5), 0.1, 0.14) for n in (74, 76)],
        "correct": [run((n, n + 4, n + 7, n + 12), 0.07, 0.2) for n in (67, 69)],
    }


def loudness(signal: Signal) -> float:
    window = RATE // 10
    energy = np.cumsum(np.pad(signal, window) ** 2)
    return float(np.sqrt((energy[window:] - energy[:-window]).max() / window))


def write(path: Path, signal: Signal, level: float) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(
            (signal * 32767 * level / loudness(signal)).round().astype("<i2").tobytes()
        )


def main() -> None:
    folder = ASSETS / "sounds"
    folder.mkdir(exist_ok=True)
    for name, takes in sounds().items():
        for number, signal in enumerate(takes, 1):
            write(folder / f"{name}-{number}.wav", signal, LOUDNESS * QUIETER.get(name, 1))
    write(folder / "music.wav", music(), LOUDNESS * QUIETER["music"])


if __name__ == "__main__":
    main()
