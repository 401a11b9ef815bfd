import os
import signal
import sys

import pytest

from saves.files import read_file
from tests.terminal.running import ROOT, eventually, is_running, plyboard, started

NO_FAULTS = {"illegal": 0, "timeouts": 0, "crashes": 0, "stalls": 0}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def by_round(path):
    return sorted(read_file(path).records, key=lambda record: int(record.tags["Round"]))


def test_a_seed_repeats_a_match_however_many_jobs_play_it(tmp_path):
    def match(jobs):
        out = tmp_path / f"{jobs}.json"
        options = ["--games", 7, "--seed", 4, "--jobs", jobs, "--out", out, "--json"]
        return plyboard("match", "mancala", "nodes=3000", "depth=2", *options).rows[-1], by_round(
            out
        )

    score, records = match(1)
    assert (score, records) == match(2)
    wins = sum(record.outcome.winner == index % 2 for index, record in enumerate(records))
    assert (score["games"], score["wins"]) == (7, wins)
    assert score["wins"] > score["losses"]
    assert score.items() >= NO_FAULTS.items()


def test_chess_games_start_from_the_openings_and_can_be_adjudicated(tmp_path):
    openings, out = tmp_path / "openings.pgn", tmp_path / "games.pgn"
    openings.write_text("1. e4 e5 2. Qh5 Nc6 3. Qxf7+ Kxf7 4. Bb5 a6 5. Ba4 b5 *\n")
    options = ["--games", 2, "--openings", openings, "--adjudicate", "--out", out]
    ran = plyboard("match", "chess", "depth=4", "depth=4,name=Twin", *options)
    assert "Games: 2, won 1, drawn 0, lost 1" in ran.out
    for record in by_round(out):
        assert record.plies[4].move == "Qxf7+"
        assert (record.result, record.outcome.reason) == ("0-1", "adjudication")


def test_backgammon_is_scored_in_points_too():
    *games, score = plyboard("match", "backgammon", "random", "random", "--games", 6, "--json").rows
    signs = [1 if (game["result"] == "1-0") == game["round"] % 2 else -1 for game in games]
    points = sum(sign * game["points"] for sign, game in zip(signs, games, strict=True))
    assert score["points_per_game"] == pytest.approx(points / 6, abs=1e-6)


def test_an_sprt_ends_the_match_at_its_verdict():
    options = ["--sprt", "0,100", "--seed", 1, "--jobs", 2, "--json"]
    score = plyboard("match", "tictactoe", "depth=9", "random", *options).rows[-1]
    assert score["sprt"]["accepted"] == "H1"
    assert score["sprt"]["llr"] >= score["sprt"]["upper"]
    assert score["games"] < 100
    assert score["games"] % 2 == 0


@posix_only
def test_ctrl_c_loses_no_game_and_leaves_no_process(tmp_path):
    out = tmp_path / "games.json"
    with started("match", "mancala", "random", "random", "--games", 10**6, "--out", out) as process:
        process.stdout.readline()
        children = process.children()
        os.killpg(process.pid, signal.SIGINT)
        rest = process.stdout.read()
        assert (process.stderr.read(), process.wait(60)) == ("", 130)
    assert f"Games: {len(by_round(out))}, " in rest
    eventually(lambda: not any(map(is_running, children)))


@posix_only
def test_ctrl_c_while_the_workers_start_is_quiet():
    with started("match", "mancala", "random", "random", "--games", 10**6) as process:
        eventually(lambda: len(process.children()) > 1)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate()[1], process.wait(60)) == ("", 130)


def test_a_worker_that_dies_is_counted_as_a_crash():
    with started("match", "mancala", "random", "random", "--games", 10**6) as process:
        process.stdout.readline()
        max(process.children(), key=lambda child: child.num_threads()).kill()
        assert "crashes 1" in process.stdout.read()
        assert process.stderr.read() == "plyboard: a process that was playing a game died\n"
        assert process.wait(60) == 2


def test_a_match_that_is_killed_leaves_no_worker_and_no_hung_engine(tmp_path):
    note = tmp_path / "process id"
    engine = f'uci="{sys.executable}" "{ROOT / "tests/play/faulty_engine.py"}" mute "{note}"'
    with started("match", "chess", engine, "random") as process:
        eventually(note.exists)
        children = process.children(recursive=True)
        process.kill()
        eventually(lambda: not any(map(is_running, children)))


def test_a_games_plies_are_counted_as_in_the_library(tmp_path):
    options = ["--games", 2, "--out", tmp_path / "games.mat", "--json"]
    *games, _ = plyboard("match", "backgammon", "random", "random", *options).rows
    plyboard("import", tmp_path / "games.mat")
    listed = plyboard("list", "--json").rows
    assert [game["plies"] for game in games] == [game["plies"] for game in listed]
