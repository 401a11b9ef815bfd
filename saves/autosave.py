"""Saves a game in progress after every move, without ever stopping play."""

import threading
from contextlib import suppress

from engine.play.record import Record
from saves.database import PATIENCE_SECONDS, BusyError
from saves.errors import StorageError
from saves.library import Library

FRAME_PATIENCE_SECONDS = 0.008
RETRY_SECONDS = 0.1
QUIET_RETRIES = 20
"""So many times the library may be found busy before the user is told."""
RETRY_AFTER_ERROR_SECONDS = 2.0


class Autosave:
    """Keeps one game. Make it when the game is begun, or as soon as it is loaded by `game_id`.

    No method raises. A save that fails is tried again in the background until it works;
    meanwhile `error` is a message for the user, and otherwise None.
    """

    def __init__(self, library: Library, game_id: int | None = None) -> None:
        self.error: str | None = None
        self._library = library
        self._lock = threading.Lock()
        self._unsaved: Record | None = None
        self._failures = 0
        self._retry: threading.Timer | None = None
        self._version = None
        if game_id is not None:
            with suppress(StorageError):
                self._version = library.version(game_id)

    @property
    def game_id(self) -> int | None:
        """It changes if another window plays on in the same game, for then both are kept."""
        return self._version.id if self._version else None

    def save(self, record: Record) -> None:
        with self._lock:
            self._unsaved = record
        self._try_again_until_saved()

    def close(self) -> None:
        """Make a last, patient try at whatever is unsaved. Call it before the program ends."""
        with self._lock:
            self._write(PATIENCE_SECONDS)

    def _try_again_until_saved(self) -> None:
        with self._lock:
            self._write(FRAME_PATIENCE_SECONDS)
            if self._unsaved is not None:
                pause = RETRY_AFTER_ERROR_SECONDS if self.error else RETRY_SECONDS
                self._retry = threading.Timer(pause, self._try_again_until_saved)
                self._retry.daemon = True
                self._retry.start()

    def _write(self, patience: float) -> None:
        if self._retry is not None:
            self._retry.cancel()
        if self._unsaved is None:
            return
        try:
            self._version = self._library.save_over(self._unsaved, self._version, patience)
        except StorageError as error:
            self._failures += 1
            brief = patience < PATIENCE_SECONDS and self._failures <= QUIET_RETRIES
            if not (brief and isinstance(error, BusyError)):
                self.error = str(error)
        else:
            self._unsaved, self._failures, self.error = None, 0, None
