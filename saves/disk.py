"""Where the user's data lives, and how a file is replaced or set aside without loss."""

import datetime
import itertools
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from saves.errors import StorageError

APP_NAME = "plyboard"
HOME_VARIABLE = "PLYBOARD_HOME"


def data_folder() -> Path:
    return _chosen_home() or platformdirs.user_data_path(APP_NAME, appauthor=False)


def settings_folder() -> Path:
    return _chosen_home() or platformdirs.user_config_path(APP_NAME, appauthor=False)


def _chosen_home() -> Path | None:
    home = os.environ.get(HOME_VARIABLE)
    return Path(home).expanduser() if home else None


@contextmanager
def explained(action: str, path: Path) -> Iterator[None]:
    """Turn the system's refusal to "read" or "write" a file into a StorageError."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"cannot {action} {path}: {error.strerror or error}") from error


def replace_file(path: Path, parts: Iterable[bytes]) -> None:
    """Write a whole file. Whatever goes wrong, `path` holds all of the old or all of the new."""
    with explained("write", path):
        if path.exists() and not path.is_file():
            # A pipe or a device is written to, not replaced.
            path.write_bytes(b"".join(parts))
            return
        target = path.resolve()
        draft = target.with_name(f".plyboard-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                file.writelines(parts)
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def set_aside(path: Path, companions: Iterable[str] = ()) -> Path:
    """Give a damaged file an unused name. Files named as it plus a companion ending follow it."""
    stem = f"{path.stem}-damaged-{datetime.date.today()}"
    names = (path.with_stem(f"{stem}-{number}") for number in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    for ending in companions:
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    return path.rename(aside)
