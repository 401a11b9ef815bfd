"""Child processes that start alike on every system, and never outlive their parent."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from multiprocessing import resource_tracker

SPAWN = multiprocessing.get_context("spawn")
_NICENESS = 10


@contextlib.contextmanager
def starting_children() -> Iterator[None]:
    """A child started here is deaf to Ctrl+C from its birth, not only once it has loaded."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Its first start would lift the block.
    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def follow_parent(tidy: Callable[[], None] = lambda: None) -> None:
    """In a child: leave Ctrl+C to the parent, and `tidy` and exit once that is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(tidy,), daemon=True).start()


def give_way() -> None:
    """In a child: run at a low priority, so that the window and its search stay smooth."""
    if sys.platform != "win32":
        os.nice(_NICENESS)


def _exit_with_parent(tidy: Callable[[], None]) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    tidy()
    os._exit(1)
