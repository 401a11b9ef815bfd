"""The user's cache folder, and its files. Importing this does not load Numba.

A file is its contents and then their checksum, so that a damaged one counts as missing.
"""

import functools
import hashlib
import os
import shutil
import sys
import time
import zlib
from importlib import metadata
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

KERNEL_SUFFIX = ".kernel"
_CHECKSUM_BYTES = 4
_UNUSED_SECONDS = 21 * 24 * 60 * 60
_CODE_SETTINGS = ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME", "NUMBA_OPT")
_WITHOUT_KERNELS = ("play", "lab")
"""No kernel may import from these folders."""


def cache_root() -> Path:
    """The user's cache folder. Everything in it can be rebuilt."""
    return user_cache_path("plyboard", appauthor=False)


@functools.cache
def kernel_folder() -> Path:
    """The folder for machine code made from exactly these sources and settings.

    Numba checks only a kernel's own file, so it would go on running old machine
    code after an edit to anything that the kernel calls.
    """
    engine = Path(__file__).parent
    digest = hashlib.sha256()
    for source in sorted(engine.rglob("*.py")):
        if source.relative_to(engine).parts[0] not in _WITHOUT_KERNELS:
            digest.update(source.read_bytes())
    settings = [os.environ.get(name) for name in _CODE_SETTINGS]
    digest.update(repr([str(engine), sys.version, metadata.version("numba"), settings]).encode())
    return cache_root() / "kernels" / digest.hexdigest()[:16]


def tidy_kernel_folders() -> None:
    """Mark the present folder as used, and delete those that have gone unused for weeks."""
    kernel_folder().mkdir(parents=True, exist_ok=True)
    os.utime(kernel_folder())
    for folder in kernel_folder().parent.iterdir():
        if time.time() - folder.stat().st_mtime > _UNUSED_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def read_checked(path: Path) -> np.ndarray | None:
    """The bytes that `write_checked` stored; None if the file is missing or damaged."""
    try:
        stored = np.fromfile(path, np.uint8)
    except OSError:
        return None
    contents, checksum = stored[:-_CHECKSUM_BYTES], stored[-_CHECKSUM_BYTES:]
    return contents if checksum.tobytes() == _checksum(path, contents.data) else None


def write_checked(path: Path, contents: bytes | memoryview) -> None:
    """Raises OSError. The file appears only when it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # With a fixed name, the next writer clears away what a killed one left.
    draft = path.with_suffix(".tmp")
    try:
        with draft.open("wb") as file:
            file.write(contents)
            file.write(_checksum(path, contents))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _checksum(path: Path, contents: bytes | memoryview) -> bytes:
    """It covers the name too, so that one file cannot pass for another."""
    return zlib.crc32(contents, zlib.crc32(os.fsencode(path.stem))).to_bytes(_CHECKSUM_BYTES)
