"""Endgame tables in the user's cache folder. Importing this does not load Numba.

A file is a table's bytes and then their checksum. A process reads it once, whole, so that
nothing that happens to the file later can reach a search, and all its searchers share the copy.
"""

import os
import threading
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np

from engine.cache import cache_root

FOLDER_VARIABLE = "PLYBOARD_TABLES"
OFF = "off"
_SUFFIX = ".table"
_CHECKSUM_BYTES = 4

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
    needs: tuple["TableSpec", ...] = ()


_in_use: WeakValueDictionary[object, np.ndarray] = WeakValueDictionary()
"""The tables that some searcher still holds, by what marked their files when they were read."""
_damaged: set[object] = set()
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
            mark = (path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            if mark in _damaged or status.st_size != spec.size + _CHECKSUM_BYTES:
                return None
            if (table := _in_use.get(mark)) is None:
                table = _sound_table(path, spec)
        except OSError:
            return None
        if table is None:
            _damaged.add(mark)
        else:
            _in_use[mark] = table
        return table


def load_stored(specs: Iterable[TableSpec]) -> dict[TableSpec, np.ndarray]:
    """Those of these tables that are ready. Absent ones cost next to nothing."""
    folder = table_folder()
    stems = {path.stem for path in folder.glob(f"*{_SUFFIX}")} if folder else set()
    tables = ((spec, load(spec)) for spec in specs if spec.name in stems)
    return {spec: table for spec, table in tables if table is not None}


def build(
    spec: TableSpec, folder: Path, on_progress: Callable[[TableSpec, float], None]
) -> np.ndarray:
    """Load the table from the `table_folder`, first making it and those it needs if need be.

    One process builds at a time; the others wait, and then find its work. Raises OSError.
    """
    from filelock import FileLock

    if (table := load(spec)) is not None:
        return table
    needed = [build(need, folder, on_progress) for need in spec.needs]
    on_progress(spec, 0.0)
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "build.lock"):
        if (table := load(spec)) is None:
            table = np.zeros(spec.size, np.uint8)
            spec.fill(table, needed, partial(on_progress, spec))
            _write(_path(folder, spec), spec, table)
    return table


def _path(folder: Path, spec: TableSpec) -> Path:
    return folder / f"{spec.name}{_SUFFIX}"


def _checksum(spec: TableSpec, table: np.ndarray) -> bytes:
    """It covers the name too, so one table's file cannot pass for another's."""
    return zlib.crc32(table.data, zlib.crc32(spec.name.encode())).to_bytes(_CHECKSUM_BYTES)


def _sound_table(path: Path, spec: TableSpec) -> np.ndarray | None:
    contents = np.fromfile(path, np.uint8)
    table = contents[: spec.size]
    return table if contents[spec.size :].tobytes() == _checksum(spec, table) else None


def _write(path: Path, spec: TableSpec, table: np.ndarray) -> None:
    # The lock keeps this name to one writer, and the next reuses what a killed one left.
    draft = path.with_name("draft.tmp")
    try:
        with draft.open("wb") as file:
            file.write(table.data)
            file.write(_checksum(spec, table))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
