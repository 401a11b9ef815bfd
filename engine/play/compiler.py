"""The first compile of each game's search. Importing this does not load Numba.

Compiling holds the GIL for seconds, so a window leaves it to a child process, and later
loads the machine code from the cache.
"""

import contextlib
import math
import os
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from pathlib import Path

lazy from filelock import FileLock

from engine.cache import KERNEL_SUFFIX, cache_root, kernel_folder, read_checked, write_checked
from engine.games import GAME_NAMES, load_game
from engine.games.game import AnyGame
from engine.play.processes import SPAWN, follow_parent, starting_children
from engine.search.request import Options
lazy from engine.play.thinkers import warm_up

_TYPICAL_SECONDS = 8.0
_ROOM_BYTES = 4 * 10**6
"""More than the machine code of any one game."""


@dataclass(frozen=True, slots=True)
class Kernels:
    """Those that `run` compiles by using them. A file with the `suffix` says that it has."""

    suffix: str
    run: Callable[[AnyGame], object]


def _search(game: AnyGame) -> None:
    for evaluation in game.evaluations:
        warm_up(game, game.searcher(), Options(evaluation))


SEARCH = Kernels("ready", _search)


def is_compiled(name: str, kernels: Kernels = SEARCH) -> bool:
    """Whether the cache holds all these kernels of this game, undamaged."""
    listed = read_checked(_marker(name, kernels))
    return listed is not None and all(map(_is_sound, listed.tobytes().decode().split()))


def compile_game(name: str, kernels: Kernels = SEARCH) -> None:
    """Compile a game's kernels in this process, after any other process that is compiling."""
    game = load_game(name)
    with contextlib.suppress(OSError), FileLock(kernel_folder() / "compile.lock"):
        if not is_compiled(name, kernels):
            kernels.run(game)
            files = (path.name for path in kernel_folder().glob(f"*{KERNEL_SUFFIX}"))
            write_checked(_marker(name, kernels), " ".join(filter(_is_sound, files)).encode())


@dataclass(frozen=True, slots=True)
class Progress:
    """`game` has been compiling for `seconds`; `done` of `total` games are ready."""

    game: str
    seconds: float
    done: int
    total: int

    @property
    def share(self) -> float:
        """An estimate for this game's bar, from 0 towards 1. The compiler gives no figure."""
        return 1 - math.exp(-self.seconds / _TYPICAL_SECONDS)


class Compiler:
    """Compiles the `games` that need it, in order, each in a child process.

    `wake` is called from another thread whenever `progress` or `is_ready` has news.
    If the cache cannot be written, `notice` says so, and each game compiles at its first search.
    """

    def __init__(
        self,
        wake: Callable[[], None] = lambda: None,
        games: Sequence[str] = GAME_NAMES,
        kernels: Kernels = SEARCH,
    ) -> None:
        self._wake, self._kernels = wake, kernels
        self._total = len(games)
        self._waiting = [name for name in games if not is_compiled(name, kernels)]
        self.notice = _cache_fault() if self._waiting else None
        if self.notice:
            self._waiting.clear()
        self._changed = threading.Condition()
        self._child: BaseProcess | None = None
        self._started = time.monotonic()
        self._thread = threading.Thread(target=self._run, name="compiler", daemon=True)
        self._thread.start()

    def is_ready(self, name: str) -> bool:
        """Whether the wait for this game is over. If its compile failed, a search says why."""
        with self._changed:
            return name not in self._waiting

    @property
    def progress(self) -> Progress | None:
        """None once every game is ready."""
        with self._changed:
            if not self._waiting:
                return None
            seconds, done = time.monotonic() - self._started, self._total - len(self._waiting)
            return Progress(self._waiting[0], seconds, done, self._total)

    def prefer(self, name: str) -> None:
        """Compile this game now, ahead of the one in hand."""
        with self._changed:
            if name in self._waiting[1:]:
                self._waiting.sort(key=lambda other: other != name)
                self._interrupt()

    def wait(self, name: str, seconds: float | None = None) -> bool:
        """Block until the game is ready, or `seconds` have passed; say whether it is ready."""
        with self._changed:
            return self._changed.wait_for(lambda: name not in self._waiting, seconds)

    def join(self) -> None:
        """Block until every game is ready, or this is closed."""
        self._thread.join()

    def close(self) -> None:
        with self._changed:
            self._waiting.clear()
            self._interrupt()
            self._changed.notify_all()
        self.join()

    def _interrupt(self) -> None:
        if self._child is not None:
            self._child.kill()
            self._child = None

    def _run(self) -> None:
        while child := self._start_child():
            child.join()
            with self._changed:
                if self._child is not child:  # It was interrupted.
                    continue
                self._child = None
                del self._waiting[0]
                self._changed.notify_all()
            self._wake()

    def _start_child(self) -> BaseProcess | None:
        with self._changed:
            if self._waiting:
                arguments = (self._waiting[0], self._kernels)
                self._child = SPAWN.Process(target=_child, args=arguments, daemon=True)
                self._started = time.monotonic()
                with starting_children():
                    self._child.start()
            return self._child


def _child(name: str, kernels: Kernels) -> None:
    follow_parent()
    with contextlib.suppress(Exception):  # The first search meets it again, and reports it.
        compile_game(name, kernels)


def _cache_fault() -> str | None:
    trial = kernel_folder() / f"trial-{os.getpid()}"
    try:
        write_checked(trial, bytes(_ROOM_BYTES))
        trial.unlink()
    except OSError as error:
        cause = f"cannot write to {cache_root()}: {error.strerror or error}"
        return f"{cause}; until that is mended, the engine compiles at every start"
    return None


def _is_sound(kernel: str) -> bool:
    return read_checked(kernel_folder() / kernel) is not None


def _marker(name: str, kernels: Kernels) -> Path:
    """It lists the kernels that the cache held once this game was compiled."""
    return kernel_folder() / f"{name}.{kernels.suffix}"
