"""The latest examples, kept so that each can be learned from several times."""

import numpy as np


class Replay:
    """A ring of examples, each a row in every one of several arrays."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._columns: list[np.ndarray] = []
        self._added = 0

    def add(self, *columns: np.ndarray) -> None:
        if not self._columns:
            self._columns = [np.zeros((self._capacity, *c.shape[1:]), c.dtype) for c in columns]
        places = (self._added + np.arange(len(columns[0]))) % self._capacity
        for kept, column in zip(self._columns, columns, strict=True):
            kept[places] = column
        self._added += len(places)

    def sample(self, count: int, latest: int, chance: np.random.Generator) -> list[np.ndarray]:
        """Draw `count` examples from the `latest` that were added."""
        ages = chance.integers(min(latest, self._added, self._capacity), size=count)
        return [kept[(self._added - 1 - ages) % self._capacity] for kept in self._columns]
