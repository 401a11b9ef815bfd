"""Examples too dear to lose when a run stops, kept in a file of fixed-size records."""

from pathlib import Path

import numpy as np

from engine.errors import InputError


class SampleFile:
    def __init__(self, path: Path, record: np.dtype[np.void]) -> None:
        self._path, self._record = path, record
        self._count = path.stat().st_size // record.itemsize if path.exists() else 0

    def __len__(self) -> int:
        return self._count

    def add(self, samples: np.ndarray) -> None:
        """Append, over any record that a crash cut short."""
        try:
            self._path.touch()
            with self._path.open("r+b") as file:
                file.seek(self._count * self._record.itemsize)
                file.write(samples.tobytes())
        except OSError as error:
            raise InputError(f"cannot write {self._path}: {error.strerror}") from error
        self._count += len(samples)
        self._bytes = np.memmap(self._path, np.uint8, "r", shape=(len(self), self._record.itemsize))

    def draw(self, count: int, latest_share: float, chance: np.random.Generator) -> np.ndarray:
        """Pick at random among the newest of the samples, once some have been added."""
        places = chance.integers(int(len(self) * (1 - latest_share)), len(self), size=count)
        return np.asarray(self._bytes.take(places, axis=0)).view(self._record).ravel()
