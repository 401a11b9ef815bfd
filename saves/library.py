"""The library: every game that was played or imported."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from engine.errors import InputError
from engine.play.record import UNFINISHED, Record
from saves.database import PATIENCE_SECONDS, Database
from saves.disk import data_folder
from saves.errors import StorageError
from saves.rows import ENTRY_COLUMNS, Entry, Row, entry_from, folded, record_from, row_from

FILE_NAME = "library.sqlite3"
UNDO_NANOSECONDS = 30 * 24 * 60 * 60 * 10**9
MAX_SEARCH_WORDS = 100
MAX_ID = 2**63 - 1

_COLUMNS = ", ".join([*Row._fields[:-1], "imported", "saved_ns"])
_MARKS = ", ".join("?" * (len(Row._fields) + 1))


class Version(NamedTuple):
    """A game in the library as it was at one saving."""

    id: int
    saved_ns: int


class Library:
    """Any thread or process may use it. Opening never fails; each method may raise StorageError."""

    def __init__(self, path: Path | None = None) -> None:
        self._database = Database(path or data_folder() / FILE_NAME)
        with suppress(StorageError), self._database.reading():
            pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    @property
    def notice(self) -> str | None:
        """What to tell the user if a damaged file was set aside."""
        return self._database.notice

    def save(self, record: Record, game_id: int | None = None) -> int:
        """Add a game, or replace the one with this id, and return its id."""
        return self.save_over(record, None if game_id is None else self.version(game_id)).id

    def version(self, game_id: int) -> Version | None:
        with self._database.reading() as connection:
            query = "SELECT id, saved_ns FROM entries WHERE id = ?"
            found = connection.execute(query, (game_id,)).fetchone()
        return Version(*found) if found else None

    def save_over(
        self, record: Record, known: Version | None, patience: float = PATIENCE_SECONDS
    ) -> Version:
        """Replace a game. If another window has saved it since it was `known`, keep both."""
        row = row_from(record)
        with self._database.writing(patience) as connection:
            now = _next_time(connection)
            update = f"""UPDATE entries SET ({_COLUMNS}) = ({_MARKS}), deleted_ns = NULL
                WHERE id = ? AND saved_ns = ?"""
            imported = known is not None and _is_import_of(connection, known.id, row)
            if known and connection.execute(update, (*row[:-1], imported, now, *known)).rowcount:
                connection.execute("REPLACE INTO records VALUES (?, ?)", (known.id, row.json))
                return Version(known.id, now)
            return Version(_insert(connection, row, now, imported=False), now)

    def add_imported(self, rows: Iterable[Row]) -> list[int]:
        """Add all of these or none, and return their ids."""
        with self._database.writing() as connection:
            now = _next_time(connection)
            return [_insert(connection, row, now, imported=True) for row in rows]

    def load(self, game_id: int) -> Record:
        """Raises InputError if there is no such game."""
        found = None
        if 0 < game_id <= MAX_ID:
            with self._database.reading() as connection:
                query = """SELECT json FROM entries JOIN records USING (id)
                    WHERE id = ? AND deleted_ns IS NULL"""
                found = connection.execute(query, (game_id,)).fetchone()
        if found is None:
            raise InputError(f"the library has no game {game_id}")
        return record_from(found[0], game_id)

    def load_match(self, game_id: int) -> list[Record]:
        """The games of this game's match, in order; itself alone if it is part of none."""
        record = self.load(game_id)
        if record.match is None:
            return [record]
        entries = self._select("match = ? ORDER BY id", [record.match.key])
        # A match that was imported twice holds each number twice. The latest stands.
        games = [*(self.load(entry.id) for entry in entries), record]
        by_number = {game.match.number: game for game in games if game.match}
        return [by_number[number] for number in sorted(by_number)]

    def load_matches(self, game_ids: Iterable[int]) -> Iterator[Record]:
        """The games of these games' matches, each match once."""
        ids_by_match: dict[str | int, int] = {}
        for game_id in game_ids:
            match = self.load(game_id).match
            ids_by_match.setdefault(match.key if match else game_id, game_id)
        return (record for each in ids_by_match.values() for record in self.load_match(each))

    def latest_unfinished(self) -> Entry | None:
        """The game for Continue: the last that was played here and has no result."""
        condition = """NOT imported AND result = ? AND first_player IS NOT NULL
            ORDER BY saved_ns DESC LIMIT 1"""
        return next(iter(self._select(condition, [UNFINISHED])), None)

    def played_here(self, game: str, limit: int) -> list[Entry]:
        """The latest finished games of one kind that were not imported, newest first."""
        condition = "NOT imported AND game = ? AND result != ? ORDER BY saved_ns DESC LIMIT ?"
        return self._select(condition, [game, UNFINISHED, limit])

    def search(
        self, text: str = "", game: str | None = None, limit: int | None = None, offset: int = 0
    ) -> list[Entry]:
        """Games whose names, result, date, event, site or opening hold every word of `text`.

        The last saved comes first.
        """
        condition, values = _matching(text, game)
        order = "ORDER BY saved_ns DESC, id DESC LIMIT ? OFFSET ?"
        page = [-1 if limit is None else min(limit, MAX_ID), offset]
        return self._select(f"{condition} {order}", values + page)

    def count(self, text: str = "", game: str | None = None) -> int:
        """How many games `search` would find."""
        condition, values = _matching(text, game)
        with self._database.reading() as connection:
            query = f"SELECT count(*) FROM entries WHERE deleted_ns IS NULL AND {condition}"
            return int(connection.execute(query, values).fetchone()[0])

    def delete(self, game_ids: Iterable[int]) -> None:
        """Hide games. They can be restored for 30 days, and a later deletion then erases them."""
        now = time.time_ns()
        expired = "FROM entries WHERE deleted_ns < ?"
        with self._database.writing() as connection:
            erase_records = f"DELETE FROM records WHERE id IN (SELECT id {expired})"
            for statement in (erase_records, f"DELETE {expired}"):
                connection.execute(statement, (now - UNDO_NANOSECONDS,))
            _mark_deleted(connection, game_ids, now)

    def restore(self, game_ids: Iterable[int]) -> None:
        """Undo `delete`."""
        with self._database.writing() as connection:
            _mark_deleted(connection, game_ids, None)

    def _select(self, condition: str, values: list[object]) -> list[Entry]:
        query = f"SELECT {ENTRY_COLUMNS} FROM entries WHERE deleted_ns IS NULL AND {condition}"
        with self._database.reading() as connection:
            return [entry_from(columns) for columns in connection.execute(query, values)]


def _next_time(connection: sqlite3.Connection) -> int:
    """Now, but later than every saving so far, even if the clock is coarse or was put back."""
    latest = connection.execute("SELECT max(saved_ns) FROM entries").fetchone()[0] or 0
    return max(time.time_ns(), latest + 1)


def _is_import_of(connection: sqlite3.Connection, game_id: int, row: Row) -> bool:
    """Notes alone do not turn an imported game into one that was played here."""
    query = "SELECT 1 FROM entries WHERE id = ? AND imported AND plies = ? AND result = ?"
    return connection.execute(query, (game_id, row.plies, row.result)).fetchone() is not None


def _insert(connection: sqlite3.Connection, row: Row, now: int, imported: bool) -> int:
    insert = f"INSERT INTO entries ({_COLUMNS}) VALUES ({_MARKS})"
    game_id = connection.execute(insert, (*row[:-1], imported, now)).lastrowid
    assert game_id is not None
    connection.execute("REPLACE INTO records VALUES (?, ?)", (game_id, row.json))
    return game_id


def _mark_deleted(connection: sqlite3.Connection, ids: Iterable[int], when: int | None) -> None:
    update = "UPDATE entries SET deleted_ns = ? WHERE id = ?"
    connection.executemany(update, ((when, game_id) for game_id in ids))


def _matching(text: str, game: str | None) -> tuple[str, list[object]]:
    words = set(folded(text).split())
    if len(words) > MAX_SEARCH_WORDS:
        raise InputError(f"a search has at most {MAX_SEARCH_WORDS} words")
    conditions = ["coalesce(game = ?, TRUE)"] + ["instr(words, ?)"] * len(words)
    return " AND ".join(conditions), [game, *words]
