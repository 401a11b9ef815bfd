"""Endgame tables in the user's cache folder. Importing this does not load Numba.

A process reads a table once, whole, so that nothing that happens to the file later can reach a
search, and all its searchers share the copy.
"""

import contextlib
import os
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
lazy from filelock import FileLock

from engine.cache import cache_root, read_checked, write_checked

FOLDER_VARIABLE = "PLYBOARD_TABLES"
OFF = "off"
_SUFFIX = ".table"

OnShare = Callable[[float], None]


@dataclass(frozen=True, slots=True, eq=False)
class TableSpec:
    """`name` is the file's stem, and must change whenever the contents would.

    `fill(table, needed, on_share)` writes the `size` bytes, which start as zeros. It gets the
    tables that it `needs`, in order, and tells `on_share` how far it is, from 0 to 1.
    """

    name: str
    title: str
    size: int
    fill: Callable[[np.ndarray, list[np.ndarray], OnShare], None]
    needs: tuple[TableSpec, ...] = ()


OnProgress = Callable[[TableSpec, float], None]

_in_use: WeakValueDictionary[object, np.ndarray] = WeakValueDictionary()
"""The tables that some searcher still holds, by what marked their files when they were read."""
_damaged: dict[object, TableSpec] = {}
_reading = threading.Lock()


def table_folder() -> Path | None:
    """None if tables are switched off."""
    chosen = os.environ.get(FOLDER_VARIABLE)
    if chosen == OFF:
        return None
    return Path(chosen).expanduser() if chosen else cache_root() / "tables"


def load(spec: TableSpec) -> np.ndarray | None:
    """The table's bytes, never to be written to; None if its file is missing or damaged.

    While the table is held, this costs one look at the file's date, so call it for each request.
    """
    folder = table_folder()
    if folder is None:
        return None
    path = _path(folder, spec)
    with _reading:
        try:
            status = path.stat()
        except OSError:
            return None
        mark = (path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if mark in _damaged:
            return None
        if (table := _in_use.get(mark)) is None:
            table = read_checked(path)
        if table is None or table.size != spec.size:
            _damaged[mark] = spec
            return None
        _in_use[mark] = table
        return table


def load_stored(specs: Iterable[TableSpec]) -> dict[TableSpec, np.ndarray]:
    """Those of these tables that are ready. Absent ones cost next to nothing."""
    folder = table_folder()
    stems = {path.stem for path in folder.glob(f"*{_SUFFIX}")} if folder else set()
    tables = ((spec, load(spec)) for spec in specs if spec.name in stems)
    return {spec: table for spec, table in tables if table is not None}


def build(spec: TableSpec, folder: Path, on_progress: OnProgress) -> np.ndarray:
    """Load the table from the `table_folder`, first making it and those it needs if need be.

    One process builds at a time; the others wait, and then find its work. Raises OSError.
    """
    if (table := load(spec)) is not None:
        return table
    needed = [build(need, folder, on_progress) for need in spec.needs]
    on_progress(spec, 0.0)
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "build.lock"):
        if (table := load(spec)) is None:
            table = np.zeros(spec.size, np.uint8)
            spec.fill(table, needed, partial(on_progress, spec))
            write_checked(_path(folder, spec), table.data)
    return table


def found_damage() -> bool:
    return bool(_damaged)


def mend(on_progress: OnProgress) -> None:
    """Rebuild the tables that this process has found damaged since the last call.

    Searches go on without one that cannot be stored.
    """
    with _reading:
        specs = dict.fromkeys(_damaged.values())
        _damaged.clear()
    if (folder := table_folder()) is not None:
        for spec in specs:
            with contextlib.suppress(OSError, MemoryError):
                build(spec, folder, on_progress)


def _path(folder: Path, spec: TableSpec) -> Path:
    return folder / f"{spec.name}{_SUFFIX}"
