"""Brings files and pasted text into the library, in the background."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.play.background import Background
from engine.play.processes import SPAWN, follow_parent, give_way, starting_children
from saves.files import Skipped, parse_games, split_games, text_of
from saves.library import Library
from saves.rows import Row, row_from

Source = Path | str
"""A file, or pasted text."""
Batch = tuple[list[Row], tuple[Skipped, ...]]

SMALL_SOURCE_BYTES = 20_000
"""Up to here, reading takes less time than starting a child process."""
BATCH_GAMES = 40
BATCHES_AHEAD = 3
MAX_WORKERS = 8
POLL_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Progress:
    """How many of a source's games have been read. `total` is 0 until they are counted."""

    source: Source
    done: int = 0
    total: int = 0


@dataclass(frozen=True, slots=True)
class Imported:
    """What came of one source. `error` says why it was not read to its end, if it was not."""

    source: Source
    ids: tuple[int, ...]
    skipped: tuple[Skipped, ...]
    error: str | None = None


class Import(Background):
    """Any thread may read `progress` and `results`. Games that are in at a cancel stay in.

    If it `gives_way`, its child processes run at a low priority, so that a window stays smooth.
    """

    def __init__(
        self,
        library: Library,
        sources: Sequence[Source],
        wake: Callable[[], None] = lambda: None,
        gives_way: bool = True,
    ) -> None:
        self.progress: Progress | None = None
        self.results: tuple[Imported, ...] = ()
        self._library, self._sources = library, tuple(sources)
        self._gives_way = gives_way
        self._pool: ProcessPoolExecutor | None = None
        super().__init__(wake)

    def _work(self) -> None:
        try:
            for source in self._sources:
                self.results += (self._bring_in(source),)
        finally:
            self._drop_pool()

    def _bring_in(self, source: Source) -> Imported:
        ids: list[int] = []
        skipped: list[Skipped] = []
        error = None
        self._announce(Progress(source))
        try:
            for total, rows, bad in self._batches(source):
                ids += self._library.add_imported(rows)
                skipped += bad
                self._announce(Progress(source, len(ids) + len(skipped), total))
        except (InputError, OSError, BrokenProcessPool) as failure:
            died = isinstance(failure, BrokenProcessPool)
            error = "a process that was reading it has died" if died else str(failure)
            self._drop_pool()
        return Imported(source, tuple(ids), tuple(skipped), error)

    def _batches(self, source: Source) -> Iterator[tuple[int, list[Row], tuple[Skipped, ...]]]:
        self._check_not_cancelled()
        if _is_small(source):
            total, batches = _cut(source)
            yield from ((total, *_read(batch)) for batch in batches)
            return
        workers = min(os.cpu_count() or 1, MAX_WORKERS)
        if self._pool is None:
            self._pool = ProcessPoolExecutor(workers, SPAWN, _start_worker, (self._gives_way,))
        total, batches = self._result(_submit(self._pool, _cut, source))
        # Only a few batches are handed out ahead, so that a cancel leaves little to finish.
        pending: deque[Future[Batch]] = deque()
        while batches or pending:
            while batches and len(pending) < BATCHES_AHEAD * workers:
                pending.append(_submit(self._pool, _read, batches.popleft()))
            yield total, *self._result(pending.popleft())

    def _result[T](self, future: Future[T]) -> T:
        while True:
            self._check_not_cancelled()
            if wait([future], POLL_SECONDS).done:
                return future.result()

    def _check_not_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise InputError("the import was cancelled")

    def _announce(self, progress: Progress) -> None:
        self.progress = progress
        self._wake()

    def _drop_pool(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False)
        self._pool = None


def _submit[T](pool: ProcessPoolExecutor, work: Callable[[Any], T], argument: object) -> Future[T]:
    with starting_children():
        return pool.submit(work, argument)


def _start_worker(gives_way: bool) -> None:
    follow_parent()
    if gives_way:
        give_way()


def _is_small(source: Source) -> bool:
    if isinstance(source, str):
        return len(source) <= SMALL_SOURCE_BYTES
    # A child could not open this process's pipes, such as /dev/stdin.
    return not source.is_file() or source.stat().st_size <= SMALL_SOURCE_BYTES


def _cut(source: Source) -> tuple[int, deque[bytes]]:
    """Count the games, and pack them so that the window's process need not look inside."""
    parse, pieces = split_games(source if isinstance(source, str) else text_of(source))
    starts = range(0, len(pieces), BATCH_GAMES)
    batches = [(parse, pieces[start : start + BATCH_GAMES], start + 1) for start in starts]
    return len(pieces), deque(map(pickle.dumps, batches))


def _read(batch: bytes) -> Batch:
    reading = parse_games(*pickle.loads(batch))
    return [row_from(record) for record in reading.records], reading.skipped
