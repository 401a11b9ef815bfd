"""The registry of file formats. Each is imported on first use."""

import importlib
import re
from pathlib import Path
from typing import cast

from engine.errors import InputError
from saves.formats.format import Format

SUFFIXES = {".pgn": "pgn", ".mat": "mat", ".txt": "mat", ".json": "own", ".jsonl": "own"}
MATCH_HEADING = r"[^\S\n]*(?P<length>\d{1,9})[\s-]+point\s+match\b"
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")

_LOOKS_OWN = re.compile(r'^[ \t]*(?:\[\s*)?\{\s*"\w+"\s*:', re.MULTILINE)
_LOOKS_MAT = re.compile(
    rf"^(?:{MATCH_HEADING}|[ \t]*Game \d+\s+.{{0,200}}: *\d)", re.IGNORECASE | re.MULTILINE
)
_LOOKS_PGN = re.compile(r'^[ \t]*(?:\[\w+ +"|1\. *[a-hN][1-8a-h])', re.MULTILINE)
_TELLING_CHARACTERS = 20_000


def load_format(name: str) -> Format:
    return cast(Format, importlib.import_module(f"saves.formats.{name}").FORMAT)


def format_to_write(path: Path, game: str) -> Format:
    """The format that the file's suffix names. Raises InputError if it cannot hold `game`."""
    name = SUFFIXES.get(path.suffix.lower())
    if name is None or not load_format(name).holds(game):
        choices = " or ".join(suffixes_for(game))
        raise InputError(f"cannot write {game} to {path.name}: end the name in {choices}")
    return load_format(name)


def suffixes_for(game: str) -> list[str]:
    """The suffixes of the formats that hold this game, the usual one first."""
    return [suffix for suffix, name in SUFFIXES.items() if load_format(name).holds(game)]


def format_seen_in(text: str) -> Format | None:
    """Go by whichever format shows first: pasted text has no suffix, and `.txt` says little."""
    signs = {"own": _LOOKS_OWN, "mat": _LOOKS_MAT, "pgn": _LOOKS_PGN}
    opening = COLOUR_CODE.sub("", text.lstrip()[:_TELLING_CHARACTERS])
    starts = {name: seen.start() for name, sign in signs.items() if (seen := sign.search(opening))}
    return load_format(min(starts, key=starts.__getitem__)) if starts else None
