"""Synthesise every sound and the music into `assets/sounds`: `python -m tools.make.sounds`."""

import wave
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game import ASSETS

Signal = NDArray[np.float64]
RATE = 22050
LOUDNESS = 0.13  # the loudest tenth of a second, as RMS
# Frequent, or heard under others.
QUIETER = {"press": 0.45, "tick": 0.6, "chirp": 0.5, "seal1": 0.85, "music": 0.8}
LAYER_SECONDS = 8  # a bar of the music
PENTATONIC = (60, 62, 64, 67, 69, 72, 74, 76, 79, 81, 84, 86, 88, 91, 93)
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


class Tune(NamedTuple):
    """A place's music. Its beats divide a second, so that the layers of tension fit it."""

    voice: tuple[tuple[float, float, float], ...]
    life: float
    attack: float
    beats: int  # in a second
    lowest: int  # in `PENTATONIC`
    octave: int
    roots: tuple[int, ...]  # a bass note for each quarter of the loop


FLUTE = ((1, 1.0, 1.0), (2, 0.12, 1.0), (3, 0.05, 0.6))
REED = ((1, 1.0, 1.0), (3, 0.4, 0.8), (5, 0.15, 0.5))
HARP = ((1, 1.0, 1.0), (2, 0.5, 0.5), (3, 0.25, 0.3))
TUNE_SECONDS = 24
TUNES = {
    1: Tune(BELL, 0.25, 0.006, 2, 5, 0, (48, 53, 48, 55)),
    2: Tune(WOOD, 0.14, 0.006, 3, 3, 0, (48, 45, 53, 55)),
    3: Tune(FLUTE, 0.3, 0.09, 2, 5, 0, (53, 48, 55, 48)),
    4: Tune(BELL, 0.7, 0.02, 1, 4, 0, (45, 41, 45, 43)),
    5: Tune(HARP, 0.4, 0.006, 3, 2, 0, (41, 48, 43, 48)),
    6: Tune(WOOD, 0.12, 0.006, 4, 4, -1, (45, 45, 43, 45)),
    7: Tune(BELL, 0.3, 0.012, 3, 6, 0, (45, 50, 41, 52)),
    8: Tune(REED, 0.6, 0.25, 1, 4, -1, (45, 41, 38, 40)),
}


def place_music(place: int) -> Signal:
    """Two phrases, in the order A A B A, over a drone that moves."""
    tune, random = TUNES[place], np.random.default_rng(place)
    bar = TUNE_SECONDS // len(tune.roots)

    def phrase() -> list[tuple[float, int]]:
        steps = np.clip(2 + np.cumsum(random.choice((-2, -1, 1, 2), bar * tune.beats)), 0, 6)
        beats = enumerate(steps[: -tune.beats].tolist())
        return [(n / tune.beats, step) for n, step in beats if random.random() < 0.75 or not n]

    first, second, parts = phrase(), phrase(), []
    for index, (root, notes) in enumerate(
        zip(tune.roots, (first, first, second, first), strict=True)
    ):
        for voice, note in enumerate((root, root + 7, root + 12)):
            parts.append((bar * index + 0.3 * voice, 0.2 * tone(note, 3.0, FLUTE, attack=1.5)))
        for at, step in notes:
            note = PENTATONIC[tune.lowest + step] + 12 * tune.octave
            sound = tone(note, tune.life, tune.voice, attack=tune.attack)
            parts.append((bar * index + at, sound * (0.3 if at % 1 == 0 else 0.2)))
    return mixed(parts, TUNE_SECONDS * RATE)


def pulse() -> Signal:
    """A heartbeat, for a game that is getting close. Its notes suit each of the music's chords."""
    beats = ((0, 45, 1.0), (0.25, 52, 0.55))
    parts = [
        (second + delay, level * tone(note, 0.09, glide=5, attack=0.012))
        for second in range(LAYER_SECONDS)
        for delay, note, level in beats
    ]
    return mixed(parts, LAYER_SECONDS * RATE)


def chase() -> Signal:
    """Quick plucks over the heartbeat, for a close finish."""
    figure = (57, 64, 69, 64, 57, 64, 67, 64, 57, 62, 69, 62, 57, 64, 72, 69)
    stresses = (1.0, 0.5, 0.7, 0.5)
    parts = [
        (step / 4, stresses[step % len(stresses)] * tone(figure[step % len(figure)], 0.09))
        for step in range(4 * LAYER_SECONDS)
    ]
    return mixed(parts, LAYER_SECONDS * RATE)


def seal(notes: int, first: int) -> Signal:
    """A gate shuts, and notes climb the scale to a chord, over a bloom that grows with them."""
    climb = PENTATONIC[first : first + notes]
    start, gap = 0.1, 0.075
    parts = [(0, 0.9 * tone(43, 0.09, glide=9)), (start, run(climb, gap, 0.16))]
    parts.append((start, 0.5 * rustle(0.25 + gap * notes, notes)))
    parts.append((start, min(0.9, 0.14 * notes) * tone(48, 0.35, attack=0.15)))
    parts.append((start + gap * notes, run((72, 79, 84, 88), 0.015, 0.12 + 0.03 * notes)))
    return mixed(parts)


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
        "seal1": [seal(2, first) for first in (5, 6)],
        "seal2": [seal(4, first) for first in (4, 5)],
        "seal3": [seal(7, 3)],
        "seal4": [seal(12, 0)],
        **{
            f"star{number}": [run((note - 12, note, note + 7), 0.03, 0.22)]
            for number, note in enumerate((76, 79, 84), 1)
        },
        **{
            f"combo{number}": [run(PENTATONIC[2 + number : 4 + 2 * number], 0.05, 0.13)]
            for number in (1, 2, 3, 4)
        },
        "life": [mixed([(0, tone(57, 0.1, glide=4)), (0.14, tone(50, 0.2, glide=5))])],
        "fanfare": [
            mixed(
                [
                    (0, run((67, 67, 67), 0.11, 0.1)),
                    (0.36, run((60, 64, 67, 72, 76, 84), 0.03, 0.5)),
                ]
            )
        ],
        "chirp": [
            mixed([(0, tone(n, 0.025, glide=-4)), (0.07, tone(n + 3, 0.03, glide=-4))])
            for n in (69, 72, 74)
        ],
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
    write(folder / "music-0.wav", music(), LOUDNESS * QUIETER["music"])
    for place in TUNES:
        write(folder / f"music-{place}.wav", place_music(place), LOUDNESS * QUIETER["music"])
    write(folder / "music-pulse.wav", pulse(), LOUDNESS * QUIETER["music"])
    write(folder / "music-chase.wav", chase(), LOUDNESS * QUIETER["music"])


if __name__ == "__main__":
    main()
