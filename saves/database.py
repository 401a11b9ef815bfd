"""The library's SQLite file: its transactions, and what happens when it is damaged."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from saves.disk import set_aside
from saves.errors import StorageError
from saves.schema import FAILURES, FORMAT, SCHEMA, ForeignFileError, is_empty, rescue

PATIENCE_SECONDS = 10.0
"""How long to wait while another window or an import writes."""
RETRY_SECONDS = 0.005

_NO_LOG_CODES = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR)
"""What a read-only folder, a read-only disk and a full one give as the log is made."""
_CAUSES = {
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened; is the disk read-only?",
    sqlite3.SQLITE_IOERR: "the disk failed to read or write it; is the disk full?",
}


class BusyError(StorageError):
    """Another program or thread has held the library for longer than the caller would wait."""


class Database:
    """One connection, opened on demand, that any thread may use.

    `notice` tells the user of a damaged file that was set aside, and is otherwise None.
    """

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.notice: str | None = None
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._identity: int | None = None
        self._refusal: Exception | None = None
        """Why the file could be opened only for reading, if that is so."""

    @contextmanager
    def reading(self, patience: float = PATIENCE_SECONDS) -> Iterator[sqlite3.Connection]:
        """Lend the connection. Whatever fails in the block comes out as a StorageError."""
        if not self._lock.acquire(timeout=patience):
            raise BusyError(f"the library {self.path} is busy")
        try:
            yield self._connected(patience)
        except (*FAILURES, OSError) as error:
            raise self._explain(error) from error
        finally:
            if self._refusal is not None:
                self.close()  # The folder may be writable by the next time.
            self._lock.release()

    @contextmanager
    def writing(self, patience: float = PATIENCE_SECONDS) -> Iterator[sqlite3.Connection]:
        """Like `reading`, but all of the block's changes are kept, or none."""
        with self.reading(patience) as connection, connection:
            if self._refusal is not None:
                raise self._refusal
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        with self._lock:
            if self._connection is not None:
                self._connection.close()
            self._connection = None

    def _connected(self, patience: float) -> sqlite3.Connection:
        if self._connection is not None and self._identity != self._file_identity():
            self.close()  # Another window has set the file aside.
        if self._connection is None:
            try:
                self._open(patience)
            except FAILURES as error:
                if not _is_damage(error):
                    raise
                self._start_afresh()
        assert self._connection is not None
        self._connection.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")
        self._check_format(self._connection)
        return self._connection

    def _file_identity(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def _open(self, patience: float) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        deadline = time.monotonic() + patience
        self._refusal = None
        while True:
            try:
                self._connect("mode=rwc", patience)
                return
            except sqlite3.OperationalError as error:
                self.close()
                if _code(error) in _NO_LOG_CODES and self._is_all_in_file():
                    # Nobody can be writing, so the games can be read without a log file.
                    self._refusal = error
                    self._connect("immutable=1", patience)
                    return
                # SQLite does not wait by itself when two programs create one file at once.
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(RETRY_SECONDS)

    def _is_all_in_file(self) -> bool:
        log = Path(f"{self.path}-wal")
        return _size(self.path) > 0 and _size(log) == 0

    def _connect(self, mode: str, patience: float) -> None:
        uri = _uri(self.path, mode)
        self._connection = connection = sqlite3.connect(
            uri, timeout=patience, isolation_level=None, check_same_thread=False, uri=True
        )
        self._identity = self._file_identity()
        if self._is_new(connection):
            connection.execute("PRAGMA journal_mode = WAL")
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for statement in SCHEMA if self._is_new(connection) else ():
                    connection.execute(statement)
        # A commit then survives a kill without waiting for the disk.
        connection.execute("PRAGMA synchronous = NORMAL")

    def _is_new(self, connection: sqlite3.Connection) -> bool:
        self._check_format(connection)
        return is_empty(connection)

    def _check_format(self, connection: sqlite3.Connection) -> None:
        if connection.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            self.close()
            raise StorageError(
                f"the library {self.path} is from a newer Plyboard; update Plyboard to use it"
            )

    def _explain(self, error: Exception) -> StorageError:
        if _code(error) == sqlite3.SQLITE_BUSY:
            return BusyError(f"the library {self.path} is locked by another program")
        if _is_damage(error):
            with suppress(sqlite3.Error, OSError):
                self._start_afresh()
                return StorageError(self.notice)
        self.close()
        cause = error.strerror if isinstance(error, OSError) else _CAUSES.get(_code(error), error)
        return StorageError(f"cannot use the library {self.path}: {cause}")

    def _start_afresh(self) -> None:
        self.close()
        aside = None
        if self._identity == self._file_identity():
            aside = set_aside(self.path, companions=("-wal", "-shm"))
            self.notice = f"the library was damaged and has been set aside as {aside}"
        self._open(PATIENCE_SECONDS)
        assert self._connection is not None
        if aside is not None:
            with suppress(sqlite3.Error), closing(_reader(aside)) as damaged:
                if count := rescue(damaged, self._connection):
                    self.notice = f"{self.notice}; games recovered from it: {count:,}"
        self.notice = self.notice or "the library was damaged and has been set aside"


def _reader(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(_uri(path, "mode=ro"), uri=True)


def _uri(path: Path, mode: str) -> str:
    """SQLite would refuse what `as_uri` makes of a network folder on Windows."""
    return f"file:{quote(os.fsencode(path), safe='')}?{mode}"


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _code(error: Exception) -> int:
    """SQLite's primary result code, which is the low byte of the extended one."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _is_damage(error: Exception) -> bool:
    codes = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    # Python itself reports stored text that is not UTF-8, and so gives no code.
    bad_text = isinstance(error, sqlite3.OperationalError) and not _code(error)
    return (
        bad_text
        or isinstance(error, ForeignFileError | UnicodeDecodeError)
        or _code(error) in codes
    )
