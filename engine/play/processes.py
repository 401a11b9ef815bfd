"""Child processes that start alike on every system, and never outlive their parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable

SPAWN = multiprocessing.get_context("spawn")


def follow_parent(tidy: Callable[[], None] = lambda: None) -> None:
    """In a child: leave Ctrl+C to the parent, and `tidy` and exit once that is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(tidy,), daemon=True).start()


def _exit_with_parent(tidy: Callable[[], None]) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    tidy()
    os._exit(1)
