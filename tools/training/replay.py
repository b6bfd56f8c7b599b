"""The samples of a run, in a file for each side, and draws from the recent ones."""

from pathlib import Path

import numpy as np

from tools.training.kernel import Records

# Old games were played by weaker weights. All of a short run is drawn from, and less of a long one.
_WINDOW_SAMPLES = 150_000
_WINDOW_GROWTH = 0.35


class Replay:
    def __init__(self, folder: Path, sample_bytes: int) -> None:
        self._folder = folder
        self._sample_bytes = sample_bytes
        self._samples: dict[int, Records] = {}

    def __len__(self) -> int:
        return sum(map(len, self._samples.values()))

    def add(self, side: int, samples: Records) -> None:
        """After those of any earlier sitting."""
        path = self._folder / f"side-{side}.samples"
        with path.open("ab") as file:
            file.truncate(file.tell() - file.tell() % self._sample_bytes)  # a write cut short
            file.write(samples.tobytes())
        self._samples[side] = np.memmap(path, np.uint8, "r").reshape(-1, self._sample_bytes)

    def draw(self, side: int, count: int, random: np.random.Generator) -> Records:
        pool = self._samples[side]
        share = min(1.0, _WINDOW_SAMPLES / len(self) + _WINDOW_GROWTH)
        return np.array(pool[random.integers(int((1 - share) * len(pool)), len(pool), count)])
