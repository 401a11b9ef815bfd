"""Adds games to the end of a file, one at a time."""

import os
from collections.abc import Iterator
from pathlib import Path

from engine.errors import InputError
from engine.play.record import Record
from saves.disk import explained
from saves.files import bytes_of, plain_lines
from saves.formats import format_seen_in, format_to_write
from saves.formats.format import Format


class Appender:
    """Makes the file if need be. A method that raises InputError has left it as it was."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._next: list[Record] = []
        self._texts: Iterator[str] | None = None

    def check(self, game: str) -> None:
        """Raise now what `append` would raise for any game of this kind."""
        self._writer(game)

    def append(self, record: Record) -> None:
        texts, self._texts = self._writer(record.game), None
        self._next[:] = [record]
        self._write(next(texts))
        self._texts = texts

    def _writer(self, game: str) -> Iterator[str]:
        """One writer goes on from game to game, so the file is read once, and after a failure."""
        kind = format_to_write(self._path, game)
        if self._texts is None:
            self._texts = kind.write(iter(self._next.pop, None), self._earlier_text(kind))
        return self._texts

    def _earlier_text(self, kind: Format) -> str:
        path = self._path
        with explained("write", path):
            existed = path.exists()
            path.open("ab").close()
            if not existed:
                path.resolve().unlink()
        try:
            text = plain_lines(bytes_of(path).decode()) if path.is_file() else ""
        except UnicodeDecodeError:
            raise InputError(f"cannot add to {path}, which is not in UTF-8") from None
        if format_seen_in(text) not in (None, kind):
            raise InputError(f"cannot add to {path}, which holds games in another format")
        return text

    def _write(self, text: str) -> None:
        with explained("write", self._path), self._path.open("a+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            gap = "" if file.read(1) in (b"", b"\n") else "\n\n"
            data = (gap + text).encode()
            try:
                while data:
                    data = data[file.write(data) :]
            except OSError:
                file.truncate(size)
                raise
