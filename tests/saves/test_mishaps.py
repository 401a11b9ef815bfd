"""Kills, damage, full disks and second windows."""

import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import pytest
from msgspec.structs import replace

from engine.play.record import Ply
from saves.autosave import Autosave
from saves.errors import StorageError
from saves.library import Library
from saves.rows import row_from
from tests.saves.records import ANNOTATED, UNFINISHED
from tests.terminal.running import ROOT

WRITER = """
import sys
from pathlib import Path
from engine.play.record import Ply, Record
from saves.library import Library
sys.stdin.readline()
library, game_id = Library(Path(sys.argv[1])), None
for count in range(1, int(sys.argv[2]) + 1):
    game_id = library.save(Record("mancala", "", plies=(Ply("1"),) * count), game_id)
    print(game_id, count, flush=True)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "library.sqlite3"


def start_writers(path, writers, moves):
    """Each waits for its input to be closed, and prints its game's id and length at each save."""
    command = [sys.executable, "-c", WRITER, str(path), str(moves)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return [subprocess.Popen(command, cwd=ROOT, text=True, **pipes) for _ in range(writers)]


def with_moves(count):
    return replace(UNFINISHED, plies=(Ply("1"),) * count)


def test_killed_writers_lose_no_saved_move(path):
    chance = random.Random(1)
    for writer in start_writers(path, writers=6, moves=10**6):
        with writer:
            writer.stdin.close()
            lines = [writer.stdout.readline()]
            time.sleep(chance.uniform(0, 0.1))
            writer.kill()
            lines += writer.stdout.readlines()
        game_id, saved = map(int, [line for line in lines if line.endswith("\n")][-1].split())
        with Library(path) as library:
            assert library.notice is None
            assert len(library.load(game_id).plies) - saved in (0, 1)
            assert library.search()[0].plies == len(library.load(game_id).plies)


def test_programs_create_and_write_one_library_at_once(path):
    writers = start_writers(path, writers=3, moves=100)
    for writer in writers:
        writer.stdin.close()
    for writer in writers:
        with writer:
            writer.stdout.read()
        assert writer.returncode == 0
    with Library(path) as library:
        assert [entry.plies for entry in library.search()] == [100] * 3


def test_two_windows_that_continue_one_game_keep_both_lines(path):
    with Library(path) as one, Library(path) as other:
        game_id = one.save(UNFINISHED)
        here, there = Autosave(one, game_id), Autosave(other, game_id)
        for extra in (0, 1):
            here.save(with_moves(10 + extra))
            there.save(with_moves(20 + extra))
        found = {entry.id: entry.plies for entry in one.search()}
        assert found == {game_id: 11, there.game_id: 21}


def test_a_move_is_saved_once_a_busy_library_is_free(path):
    with Library(path) as library, closing(sqlite3.connect(path)) as other:
        autosave = Autosave(library)
        other.execute("BEGIN IMMEDIATE")
        autosave.save(UNFINISHED)
        assert (autosave.game_id, autosave.error) == (None, None)
        other.rollback()
        deadline = time.monotonic() + 20
        while autosave.game_id is None and time.monotonic() < deadline:
            time.sleep(0.02)
        assert library.load(autosave.game_id) == UNFINISHED


def test_a_folder_that_cannot_be_made_gives_a_message_until_it_can(tmp_path):
    (tmp_path / "home").write_text("in the way")
    with Library(tmp_path / "home" / "library.sqlite3") as library:
        autosave = Autosave(library)
        autosave.save(UNFINISHED)
        assert "cannot use the library" in autosave.error
        (tmp_path / "home").unlink()
        autosave.close()
        assert autosave.error is None
        assert library.load(autosave.game_id) == UNFINISHED


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() == 0, reason="needs permissions")
def test_a_read_only_folder_can_be_read_and_is_written_once_it_allows(path):
    with Library(path) as library:
        library.save(ANNOTATED)
    path.parent.chmod(0o555)
    with Library(path) as library:
        autosave = Autosave(library)
        autosave.save(UNFINISHED)
        error, count = autosave.error, library.count()
        path.parent.chmod(0o755)
        autosave.close()
        assert "read-only" in error
        assert (count, library.count()) == (1, 2)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_where_no_file_can_grow_the_games_can_still_be_read(path):
    script = """if True:
        import resource, sys, pathlib, pytest
        from saves.library import Library, StorageError
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        library = Library(pathlib.Path(sys.argv[1]))
        pytest.raises(StorageError, library.save, library.load(1)).match("disk full")
        assert library.count() == 1
    """
    with Library(path) as library:
        library.save(ANNOTATED)
    subprocess.run([sys.executable, "-B", "-c", script, path], cwd=ROOT, check=True)


def test_a_full_disk_keeps_the_last_save_and_gives_a_message(path):
    with Library(path) as library:
        autosave = Autosave(library)
        autosave.save(UNFINISHED)
        with library._database.reading() as connection:
            connection.execute("PRAGMA max_page_count = 1")
        autosave.save(with_moves(5000))
        assert "disk is full" in autosave.error
        assert library.load(autosave.game_id) == UNFINISHED
        autosave.close()
        assert library.load(autosave.game_id) == with_moves(5000)


def test_a_file_that_is_no_library_is_set_aside_each_time(path):
    for content in (b"first" * 999, b"second" * 999):
        path.write_bytes(content)
        with Library(path) as library:
            assert "set aside" in library.notice
            assert library.load(library.save(ANNOTATED)) == ANNOTATED
    kept = [file.read_bytes() for file in sorted(path.parent.glob("*damaged*.sqlite3"))]
    assert kept == [b"first" * 999, b"second" * 999]


@pytest.mark.parametrize("harm", ["cut short", "a page of zeros"])
def test_readable_games_are_rescued_from_a_damaged_library(path, harm):
    with Library(path) as library:
        saved = library.add_imported([row_from(ANNOTATED)] * 200)
    whole, middle = path.read_bytes(), 30 * 4096
    damaged = whole[:middle] + (
        b"" if harm == "cut short" else bytes(4096) + whole[middle + 4096 :]
    )
    path.write_bytes(damaged)
    with Library(path) as library:
        if library.notice is None:
            with pytest.raises(StorageError, match="set aside"):
                [library.load(entry.id) for entry in library.search()]
        rescued = [library.load(entry.id) for entry in library.search()]
        assert 50 < len(rescued) < len(saved)
        assert all(record == ANNOTATED for record in rescued)
        assert f"recovered from it: {len(rescued)}" in library.notice
    assert [file.read_bytes() for file in path.parent.glob("*damaged*.sqlite3")] == [damaged]


@pytest.mark.parametrize("word", [b"first_name", b"saved_ns", b"CREATE", b"Club night"])
@pytest.mark.parametrize("bit", [0x01, 0x80])
def test_after_one_flipped_bit_games_are_still_saved_and_listed(path, word, bit):
    with Library(path) as library:
        library.save(ANNOTATED)
    damaged = bytearray(path.read_bytes())
    damaged[damaged.index(word)] ^= bit
    path.write_bytes(damaged)
    with Library(path) as library:
        with suppress(StorageError):  # The first call that meets the damage reports it.
            library.search()
        game_id = library.save(UNFINISHED)
        assert (library.search()[0].id, library.load(game_id)) == (game_id, UNFINISHED)
        aside = [file.read_bytes() for file in path.parent.glob("*damaged*.sqlite3")]
        assert aside == ([damaged] if library.notice else [])


def test_a_folder_may_have_any_name(tmp_path):
    path = tmp_path / "50% of #1 & Sämisch" / "library.sqlite3"
    with Library(path) as library:
        library.save(ANNOTATED)
    assert path.stat().st_size


def test_a_newer_library_is_refused_untouched(path):
    Library(path).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with Library(path) as library:
        for attempt in (library.search, lambda: library.save(ANNOTATED)):
            with pytest.raises(StorageError, match="newer Plyboard"):
                attempt()
    assert path.read_bytes() == before
    assert list(path.parent.glob("library*")) == [path]
