"""Stops one search, on request or when its time is up."""

import threading
import time

import numpy as np

from engine.search.request import Limits


class Control:
    """Any thread may call its methods, also before the search has begun or after it has ended."""

    def __init__(self) -> None:
        self._flag = np.zeros(1, np.int64)
        self._stopped = threading.Event()
        self._target: tuple[float, float] | None = None

    @property
    def flag_address(self) -> int:
        """Where compiled code can `read_word` a value that is not zero once stopped."""
        return self._flag.ctypes.data

    @property
    def stopped(self) -> bool:
        return self._stopped.is_set()

    def stop(self) -> None:
        self._flag[0] = 1
        self._stopped.set()

    def start_clock(self, limits: Limits) -> None:
        """Count the time limits from now. A search that was pondering gets its limits so."""
        if limits.target_seconds is not None:
            self._target = (time.perf_counter(), limits.target_seconds)
        if limits.seconds is not None:
            deadline = time.perf_counter() + limits.seconds
            threading.Thread(target=self._stop_at, args=(deadline,), daemon=True).start()

    def is_past(self, share_of_target: float) -> bool:
        """Whether there is a target time, and this share of it has gone."""
        if self._target is None:
            return False
        started, seconds = self._target
        return time.perf_counter() - started >= share_of_target * seconds

    def _stop_at(self, deadline: float) -> None:
        self._stopped.wait(deadline - time.perf_counter())
        self.stop()
