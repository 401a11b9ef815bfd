"""The tables of a library, and how the games in damaged ones are copied to new ones."""

import sqlite3
from contextlib import suppress

FORMAT = 1
FAILURES = (sqlite3.Error, UnicodeDecodeError)
"""The second comes where damage has reached a name that SQLite reports."""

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


class ForeignFileError(sqlite3.DatabaseError):
    """A database, but without a library's tables."""


def is_empty(connection: sqlite3.Connection) -> bool:
    """Whether the tables are still to be made. Raises ForeignFileError."""
    found = {_words(sql) for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}
    if found and not found >= {_words(sql) for sql in SCHEMA if "CREATE TABLE" in sql}:
        raise ForeignFileError
    return not found


def _words(statement: object) -> tuple[str, ...]:
    return tuple(str(statement).split())


def rescue(source: sqlite3.Connection, fresh: sqlite3.Connection) -> int:
    """Copy each game that can still be read, under its old id, and count them."""
    count = 0
    with suppress(*FAILURES), fresh:
        # Without this, SQLite reads nothing from a file that has been cut short.
        source.execute("PRAGMA writable_schema = ON")
        fresh.execute("BEGIN IMMEDIATE")
        for game_id in _surviving_ids(source):
            with suppress(*FAILURES):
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
            with suppress(*FAILURES):
                for (game_id,) in source.execute(f"SELECT id FROM {table} ORDER BY id {direction}"):
                    ids.add(game_id)
    return sorted(ids)
