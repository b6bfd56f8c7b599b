"""The samples of a run, in a file for each side, and draws from the recent ones."""

from pathlib import Path

import numpy as np
from filelock import FileLock

from game.rules.cells import SIDES
from tools.training.kernel import Records

# Old games were played by weaker weights. All of a short run is drawn from, and less of a long one.
_WINDOW_SAMPLES = 150_000
_WINDOW_GROWTH = 0.35


class Replay:
    """Several processes may add to one folder."""

    def __init__(self, folder: Path, sample_bytes: int) -> None:
        self._paths = {side: folder / f"side-{side}.samples" for side in SIDES}
        self._lock = FileLock(folder / "samples.lock")
        self._sample_bytes = sample_bytes
        self._samples: dict[int, Records] = {}

    def __len__(self) -> int:
        return sum(map(len, self._samples.values()))

    def add(self, side: int, samples: Records) -> None:
        with self._lock, self._paths[side].open("ab") as file:
            file.truncate(file.tell() - file.tell() % self._sample_bytes)  # a write cut short
            file.write(samples.tobytes())

    def refresh(self) -> None:
        """Take in what has been added."""
        for side, path in self._paths.items():
            if count := path.exists() and path.stat().st_size // self._sample_bytes:
                shape = (count, self._sample_bytes)
                self._samples[side] = np.memmap(path, np.uint8, "r", shape=shape)

    def draw(self, side: int, count: int, random: np.random.Generator) -> Records:
        pool = self._samples[side]
        share = min(1.0, _WINDOW_SAMPLES / len(self) + _WINDOW_GROWTH)
        return np.array(pool[random.integers(int((1 - share) * len(pool)), len(pool), count)])
