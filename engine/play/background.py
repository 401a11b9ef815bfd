"""Long work in a thread of its own, which a window or a terminal can watch and cancel."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable


class Background(ABC):
    """Starts when it is made, so a subclass calls `__init__` last.

    `wake` is called from the work's thread after each change that there is to show.
    """

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._cancelled, self._finished = threading.Event(), threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    @property
    def finished(self) -> bool:
        return self._finished.is_set()

    def wait(self, seconds: float | None = None) -> bool:
        """Wait for the end, and say whether it has come."""
        return self._finished.wait(seconds)

    def cancel(self) -> None:
        self._cancelled.set()

    @abstractmethod
    def _work(self) -> None: ...

    def _run(self) -> None:
        try:
            self._work()
        finally:
            self._finished.set()
            self._wake()
