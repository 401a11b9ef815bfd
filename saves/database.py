"""The library's SQLite file: its format, its transactions, and what happens when it is damaged."""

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

FORMAT = 1
PATIENCE_SECONDS = 10.0
"""How long to wait while another window or an import writes."""
RETRY_SECONDS = 0.005

# Records lie apart from their entries so that a search reads few pages.
SCHEMA = (
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        first_name TEXT NOT NULL,
        second_name TEXT NOT NULL,
        first_player TEXT,
        second_player TEXT,
        result TEXT NOT NULL,
        plies INTEGER NOT NULL,
        date TEXT NOT NULL,
        event TEXT NOT NULL,
        helped INTEGER NOT NULL,
        match TEXT,
        words TEXT NOT NULL,
        imported INTEGER NOT NULL,
        saved_ns INTEGER NOT NULL,
        deleted_ns INTEGER
    )""",
    "CREATE TABLE records (id INTEGER PRIMARY KEY, json BLOB NOT NULL)",
    "CREATE INDEX entries_by_time ON entries (saved_ns)",
    "CREATE INDEX entries_played_here ON entries (saved_ns) WHERE NOT imported",
    "CREATE INDEX entries_by_match ON entries (match) WHERE match IS NOT NULL",
    f"PRAGMA user_version = {FORMAT}",
)
TABLES = {"entries", "records"}
_FAILURES = (sqlite3.Error, UnicodeDecodeError)
"""The second comes where damage has reached a name that SQLite reports."""


class BusyError(StorageError):
    """Another program or thread has held the library for longer than the caller would wait."""


class _ForeignFileError(sqlite3.DatabaseError):
    """A database, but without a library's tables."""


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
        self._read_only = False

    @contextmanager
    def reading(self, patience: float = PATIENCE_SECONDS) -> Iterator[sqlite3.Connection]:
        """Lend the connection. Whatever fails in the block comes out as a StorageError."""
        if not self._lock.acquire(timeout=patience):
            raise BusyError(f"the library {self.path} is busy")
        try:
            yield self._connected(patience)
        except (*_FAILURES, OSError) as error:
            raise self._explain(error) from error
        finally:
            if self._read_only:
                self.close()  # The folder may be writable by the next time.
            self._lock.release()

    @contextmanager
    def writing(self, patience: float = PATIENCE_SECONDS) -> Iterator[sqlite3.Connection]:
        """Like `reading`, but all of the block's changes are kept, or none."""
        with self.reading(patience) as connection, connection:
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
            except _FAILURES as error:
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
        self._read_only = False
        while True:
            try:
                self._connect("mode=rwc", patience)
                return
            except sqlite3.OperationalError as error:
                self.close()
                if _extended_code(error) == sqlite3.SQLITE_READONLY_DIRECTORY:
                    # Nobody can be writing, so the games can be read without a log file.
                    self._read_only = True
                    self._connect("immutable=1", patience)
                    return
                # SQLite does not wait by itself when two programs create one file at once.
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(RETRY_SECONDS)

    def _connect(self, mode: str, patience: float) -> None:
        uri = _uri(self.path, mode)
        self._connection = connection = sqlite3.connect(
            uri, patience, isolation_level=None, check_same_thread=False, uri=True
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
        found = {_words(sql) for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}
        if found and not found >= {_words(sql) for sql in SCHEMA if "CREATE TABLE" in sql}:
            raise _ForeignFileError
        return not found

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
        cause = error.strerror if isinstance(error, OSError) else str(error)
        if _code(error) == sqlite3.SQLITE_READONLY:
            cause = "it or its folder is read-only"
        return StorageError(f"cannot use the library {self.path}: {cause}")

    def _start_afresh(self) -> None:
        self.close()
        aside = None
        if self._identity == self._file_identity():
            aside = set_aside(self.path, companions=("-wal", "-shm"))
            self.notice = f"the library was damaged and has been set aside as {aside}"
        self._open(PATIENCE_SECONDS)
        assert self._connection is not None
        if aside is not None and (count := _rescue(aside, self._connection)):
            self.notice = f"{self.notice}; games recovered from it: {count:,}"
        self.notice = self.notice or "the library was damaged and has been set aside"


def _uri(path: Path, mode: str) -> str:
    """SQLite would refuse what `as_uri` makes of a network folder on Windows."""
    return f"file:{quote(os.fsencode(path), safe='')}?{mode}"


def _words(statement: object) -> tuple[str, ...]:
    return tuple(str(statement).split())


def _code(error: Exception) -> int:
    """SQLite's primary result code, which is the low byte of the extended one."""
    return _extended_code(error) & 0xFF


def _extended_code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0))


def _is_damage(error: Exception) -> bool:
    codes = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    # Python itself reports stored text that is not UTF-8, and so gives no code.
    bad_text = isinstance(error, sqlite3.OperationalError) and not _code(error)
    return (
        bad_text
        or isinstance(error, _ForeignFileError | UnicodeDecodeError)
        or _code(error) in codes
    )


def _rescue(damaged: Path, fresh: sqlite3.Connection) -> int:
    """Copy each game that can still be read, under its old id, and count them."""
    count = 0
    uri = _uri(damaged, "mode=ro")
    with suppress(*_FAILURES), closing(sqlite3.connect(uri, uri=True)) as source, fresh:
        # Without this, SQLite reads nothing from a file that has been cut short.
        source.execute("PRAGMA writable_schema = ON")
        fresh.execute("BEGIN IMMEDIATE")
        for game_id in _surviving_ids(source):
            with suppress(*_FAILURES):
                query = "SELECT * FROM entries JOIN records USING (id) WHERE id = ?"
                for *entry, json in source.execute(query, (game_id,)).fetchall():
                    marks = ", ".join("?" * len(entry))
                    fresh.execute(f"INSERT INTO entries VALUES ({marks})", entry)
                    fresh.execute("INSERT INTO records VALUES (?, ?)", (game_id, json))
                    count += 1
    return count


def _surviving_ids(source: sqlite3.Connection) -> list[int]:
    """A scan ends at the first bad page, so gather ids from both ends of both tables."""
    ids: set[int] = set()
    for table in TABLES:
        for direction in ("ASC", "DESC"):
            with suppress(*_FAILURES):
                for (game_id,) in source.execute(f"SELECT id FROM {table} ORDER BY id {direction}"):
                    ids.add(game_id)
    return sorted(ids)
