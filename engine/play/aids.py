"""Opens the book and the tablebase that a player names, so that a search gets them as values."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.games.book import Book
from engine.games.game import AnyGame
from engine.play.players import Player

MAX_BOOK_MEGABYTES = 2_000
_KEPT_OPEN = 4


def open_book(game: AnyGame, name: str) -> Book | None:
    """The book in this file; with no name, the shipped one. Raises InputError."""
    if not name:
        return _read_book(game, None, None)
    path = _path(name)
    try:
        status = path.stat()
        if not path.is_file():
            raise InputError("it is not a file")
        if status.st_size > MAX_BOOK_MEGABYTES * 10**6:
            raise InputError(f"it is larger than the limit of {MAX_BOOK_MEGABYTES:,} MB")
        return _read_book(game, path.absolute(), (status.st_size, status.st_mtime_ns))
    except (OSError, InputError) as error:
        raise InputError(f"cannot use the book {path}: {_cause(error)}") from None


def open_tablebase(game: AnyGame, names: str) -> Any:
    """The tables in these folders, listed as in PATH; None for no name. Raises InputError."""
    folders = tuple(_path(name).absolute() for name in names.split(os.pathsep) if name.strip())
    try:
        marks = tuple(folder.stat().st_mtime_ns for folder in folders)
        return _read_tablebase(game, folders, marks) if folders else None
    except (OSError, InputError) as error:
        raise InputError(f"cannot use the tables in {names}: {_cause(error)}") from None


def check_aids(game: AnyGame, player: Player) -> None:
    """Raise InputError if a file that the player names is of no use."""
    if player.book:
        open_book(game, player.book)
    open_tablebase(game, player.syzygy)


def if_usable[T](open_aid: Callable[[AnyGame, str], T], game: AnyGame, name: str) -> T | None:
    """A game goes on without a file that has gone since it began."""
    try:
        return open_aid(game, name)
    except InputError:
        return None


def _path(name: str) -> Path:
    """File managers copy a path with quotes round it."""
    return Path(os.path.expanduser(name.strip().strip('"')))  # noqa: PTH111 (pathlib's may raise)


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or error


@functools.lru_cache(_KEPT_OPEN)
def _read_book(game: AnyGame, path: Path | None, _version: object) -> Book | None:
    return game.book(None if path is None else path.read_bytes())


@functools.lru_cache(_KEPT_OPEN)
def _read_tablebase(game: AnyGame, folders: tuple[Path, ...], _version: object) -> Any:
    return game.tablebase(folders)
