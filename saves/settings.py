"""Settings, kept as one JSON object and read into a `msgspec.Struct` whose fields have defaults.

A field may be added to the struct at any time. Keys that it does not know stay in the file.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from saves.disk import explained, replace_file, set_aside, settings_folder

_DAMAGE = (ValueError, RecursionError)


def load_settings[S: msgspec.Struct](kind: type[S]) -> S:
    """The saved settings. One that is missing, unreadable or invalid has its default."""
    try:
        stored = _stored()
    except (OSError, *_DAMAGE):
        return kind()
    valid = {}
    for key, value in stored.items():
        with suppress(ValueError):
            msgspec.convert({key: value}, kind)
            valid[key] = value
    return msgspec.convert(valid, kind)


def save_settings[S: msgspec.Struct](settings: S, previous: S | None = None) -> None:
    """Raises StorageError. Given the `previous` value, it writes only what has changed since.

    That keeps whatever another window has changed meanwhile.
    """
    changes = {
        key: value
        for key, value in msgspec.structs.asdict(settings).items()
        if previous is None or value != getattr(previous, key)
    }
    path = _path()
    with explained("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            stored = _stored()
        except FileNotFoundError:
            stored = {}
        except _DAMAGE:
            set_aside(path)
            stored = {}
    replace_file(path, [msgspec.json.format(msgspec.json.encode(stored | changes)), b"\n"])


def _path() -> Path:
    return settings_folder() / "settings.json"


def _stored() -> dict[str, Any]:
    return msgspec.json.decode(_path().read_text("utf-8-sig"), type=dict[str, Any])
