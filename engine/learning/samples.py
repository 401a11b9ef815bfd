"""Examples too dear to lose when a run stops, kept in a file of fixed-size records."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from engine.errors import InputError

_CHECKED_AT_ONCE = 100_000


class SampleFile:
    def __init__(self, path: Path, record: np.dtype[np.void]) -> None:
        self._path, self._record = path, record
        self._count = path.stat().st_size // record.itemsize if path.exists() else 0
        self._mapped = np.zeros(0, np.uint8)

    def __len__(self) -> int:
        return self._count

    def check(self, are_sound: Callable[[np.ndarray], bool]) -> None:
        """Raise InputError unless all the stored samples pass, since kernels will trust them."""
        for first in range(0, self._count, _CHECKED_AT_ONCE):
            count = min(self._count - first, _CHECKED_AT_ONCE)
            offset = first * self._record.itemsize
            if not are_sound(np.fromfile(self._path, self._record, count, offset=offset)):
                raise InputError(f"{self._path} is damaged: delete it to train on without it")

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

    def draw(self, count: int, latest: int, chance: np.random.Generator) -> np.ndarray:
        """Pick at random among the `latest` samples, or all if they are fewer. Some must exist."""
        if len(self._mapped) != len(self):
            shape = len(self), self._record.itemsize
            self._mapped = np.memmap(self._path, np.uint8, "r", shape=shape)
        places = chance.integers(max(len(self) - latest, 0), len(self), size=count)
        return np.asarray(self._mapped.take(places, axis=0)).view(self._record).ravel()
