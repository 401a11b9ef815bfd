"""The background import, and the commands import, list and export."""

import json
import threading
from concurrent.futures import ProcessPoolExecutor

import pytest
from msgspec.structs import replace

from engine.errors import InputError
from gameui.terminal.commands import run
from saves.errors import StorageError
from saves.files import game_text, read_file
from saves.importing import Import
from saves.library import Library
from tests.saves.records import ANNOTATED, UNFINISHED
from tests.saves.test_mat import CLEAN as MATCH


def numbered_games(count):
    return "".join(f'[White "{number}"]\n\n1. e4 e5 2. Nf3 *\n\n' for number in range(1, count + 1))


def json_lines(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_large_file_and_pasted_text_come_in_order_with_progress(tmp_path):
    path = tmp_path / "large.pgn"
    path.write_text(numbered_games(1000).replace('"777"]\n\n1. e4', '"777"]\n\n1. e5'))
    seen, started = [], threading.Event()

    def wake():
        started.wait()
        seen.append(job.progress)

    with Library() as library:
        job = Import(library, [path, tmp_path / "absent.pgn", game_text(UNFINISHED)], wake)
        started.set()
        assert job.wait(60)
        large, absent, pasted = job.results
        names = [library.load(game_id).names[0] for game_id in large.ids]
        assert names == [str(number) for number in range(1, 1001) if number != 777]
        assert [bad.game for bad in large.skipped] == [777]
        assert "No such file" in absent.error
        assert library.load(*pasted.ids) == UNFINISHED
    counts = [progress.done for progress in seen if progress.total == 1000]
    assert counts == sorted(counts)
    assert counts[0] < counts[-1] == 1000


def test_a_cancelled_import_says_what_came_in():
    started = threading.Event()

    def wake():
        started.wait()
        if job.progress.done:
            job.cancel()

    with Library() as library:
        job = Import(library, [numbered_games(1000)], wake)
        started.set()
        assert job.wait(60)
        [result] = job.results
        assert "cancelled" in result.error
        assert 0 < len(result.ids) == library.count() < 1000


def test_an_import_that_stops_leaves_little_for_its_child_processes(monkeypatch):
    submitted, submit = [], ProcessPoolExecutor.submit

    def counted(pool, *call):
        submitted.append(call)
        return submit(pool, *call)

    def full_disk(rows):
        raise StorageError("the disk is full")

    monkeypatch.setattr(ProcessPoolExecutor, "submit", counted)
    with Library() as library:
        monkeypatch.setattr(library, "add_imported", full_disk)
        job = Import(library, [numbered_games(10_000)])
        assert job.wait(60)
    assert job.results[0].error == "the disk is full"
    assert len(submitted) < 30


def test_import_list_and_export(tmp_path, capsys):
    source, out = tmp_path / "in.pgn", tmp_path / "out.pgn"
    source.write_text(f'{game_text(ANNOTATED)}[White "x"]\n1. e5 *', "utf-8")
    assert run(["import", str(source), "--json"]) == 2
    skipped = [{"game": 2, "reason": "White's move 1: 'e5' is not a legal move"}]
    assert json_lines(capsys) == [{"file": str(source), "imported": 1, "skipped": skipped}]

    assert run(["list", "samisch", "--json"]) == 0
    listed = {"id": 1, "game": "chess", "players": ["Sämisch", "Plyboard"], "result": "0-1"}
    assert json_lines(capsys) == [listed | {"plies": 2, "date": "2027.01.02"}]

    assert run(["export", "1", str(out)]) == 0
    assert read_file(out).records == read_file(source).records
    with pytest.raises(InputError, match="--force"):
        run(["export", "1", str(source)])
    with pytest.raises(InputError, match="no game 2"):
        run(["export", "2", str(out), "--force"])


def test_a_match_is_listed_by_game_without_rolls_and_exported_whole(tmp_path, capsys):
    (tmp_path / "in.txt").write_text(MATCH)
    assert run(["import", str(tmp_path / "in.txt")]) == 0
    assert run(["export", "2", "3", str(tmp_path / "out.mat"), "--match"]) == 0
    assert len(read_file(tmp_path / "out.mat").records) == 3
    capsys.readouterr()
    run(["list", "--json"])
    assert [game["plies"] for game in json_lines(capsys)] == [6, 2, 4]


def test_a_listed_name_cannot_steer_the_terminal(capsys):
    with Library() as library:
        library.save(replace(ANNOTATED, names=("[red]\x1b[2J\nA", "B")))
    run(["list"])
    assert "[red] [2J A" in capsys.readouterr().out.splitlines()[1]
