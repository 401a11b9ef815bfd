"""Writes games from the library to a file in the background, holding one at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.errors import InputError
from engine.play.background import Background
from engine.play.record import Record
from saves.files import write_games
from saves.formats import format_to_write
from saves.library import Library
from saves.rows import Entry


class Export(Background):
    """Any thread may read `done`, of `total`, and `error`, after which the file is as it was.

    `entries` must not be empty. Raises InputError if the suffix's format cannot hold them all.
    """

    def __init__(self, library: Library, entries: Sequence[Entry], path: Path) -> None:
        for game in sorted({entry.game for entry in entries}):
            format_to_write(path, game)
        # Oldest first keeps the games of a match in their order.
        self._ids = sorted(entry.id for entry in entries)
        self._library, self._path = library, path
        self.done, self.total = 0, len(entries)
        self.error: str | None = None
        super().__init__(lambda: None)

    def _work(self) -> None:
        try:
            write_games(self._path, self._records())
        except InputError as error:
            self.error = str(error)

    def _records(self) -> Iterator[Record]:
        for game_id in self._ids:
            if self._cancelled.is_set():
                raise InputError("the export was cancelled")
            yield self._library.load(game_id)
            self.done += 1
