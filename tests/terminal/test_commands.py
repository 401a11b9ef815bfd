import json
import os
import signal
import subprocess
import sys
import time

import chess
import pytest

from tests.terminal.running import ROOT, plyboard, started

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
BLOCKED = "XGID=-------------------bbbbbbA:0:0:1:31:0:0:0:0:10"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("analyze", "analyse"),
        ("analyse", "GAME"),
        ("analyse go", "unknown game 'go'"),
        ("analyse chess --depth x", "--depth"),
        ("analyse chess --depth 0", "depth must be"),
        ("analyse chess --time -1", "time must be"),
        ("analyse chess --dept 3", "--dept"),
        ("analyse chess --only luck", "unknown technique"),
        ("analyse chess --eval stores", "unknown chess evaluation"),
        ("analyse chess 8/8/8/8/8/8/8/K7 w - - 0 1", "Black has no king"),
        ("moves mancala -1,4,4,4,4,4,0/4,4,4,4,4,4,0 s", "negative"),
        ("moves mancala --stones 9 --positions -", "3 to 6 stones"),
        ("moves chess --dice 31", "no dice"),
        ("moves chess --positions absent.epd", "absent.epd"),
        ("moves tictactoe .../.../... --positions -", "not both"),
        ("perft chess", "--depth"),
        ("perft tictactoe --depth -1", "depth must be"),
        ("perft backgammon --depth 1", "dice"),
        ("play chess --first gnubg", "plays backgammon"),
        ("play chess --clock soon", "a clock is"),
        ("match chess random", "OPPONENT"),
        ("match chess human random", "computer players"),
        ("match chess random random --games 0", "games must be"),
        ("match chess random random --jobs 0", "jobs must be"),
        ("match chess random random --out absent/games.pgn", "absent"),
        ("match chess random random --openings a.pgn --out a.pgn", "holds the openings"),
        ("match backgammon random random --adjudicate", "cannot be adjudicated"),
        ("match chess uci=no-such-engine random", "no-such-engine"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(arguments, cause):
    ran = plyboard(*arguments.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(["--help"], {"numpy", "pygame", "rich", "chess"}), (["moves", "chess"], {"numba", "pygame"})],
)
def test_a_command_loads_only_what_it_needs(arguments, unwanted):
    script = f"import sys, gameui.terminal.commands as c; c.run({arguments}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert not unwanted & set(loaded.splitlines()[-1].split())


def test_play_hands_the_window_its_game(monkeypatch):
    opened = []
    monkeypatch.setattr("gameui.terminal.play.run", opened.append)
    plyboard("play", "mancala", "--stones", "3", "--second", "depth=2", "--clock", "60+1")
    (record,) = opened
    assert (record.start, record.players) == ("3,3,3,3,3,3,0/3,3,3,3,3,3,0 s", ("human", "depth=2"))
    assert (record.time_control.seconds, record.time_control.increment) == (60, 1)


def test_moves_are_those_of_python_chess():
    board, expected = chess.Board(KIWIPETE), {}
    for move in board.generate_legal_moves():
        after = board.copy()
        text = after.san_and_push(move)
        expected[text] = after.fen()
    rows = plyboard("moves", "chess", KIWIPETE, "--json").rows
    assert rows == [{"position": KIWIPETE, "moves": expected}]


@pytest.mark.parametrize(
    ("game", "position"), [("tictactoe", "xxx/oo./..."), ("backgammon", BLOCKED)]
)
def test_a_finished_game_or_a_blocked_roll_has_no_move(game, position):
    assert plyboard("moves", game, position, "--json").rows[0]["moves"] == {}
    (row,) = plyboard("analyse", game, position, "--depth", 2, "--json").rows
    assert (row["move"], row["after"], row["lines"]) == (None, None, [])
    assert "Best move" not in plyboard("analyse", game, position, "--depth", 2).out


def test_perft_counts_the_known_numbers():
    (row,) = plyboard("perft", "chess", KIWIPETE, "--depth", 3, "--json").rows
    assert (row["position"], row["depth"], row["nodes"]) == (KIWIPETE, 3, 97_862)


def test_plain_minimax_visits_the_whole_tree():
    (row,) = plyboard("analyse", "tictactoe", "--only", "minimax", "--depth", 9, "--json").rows
    assert (row["nodes"], row["score"], row["proved"], row["mate"]) == (549_946, 0, True, None)


def test_analyse_finds_a_mate():
    fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
    (row,) = plyboard("analyse", "chess", fen, "--depth", 4, "--lines", 3, "--json").rows
    assert (row["move"], row["mate"], row["line"], row["proved"]) == ("Ra8#", 1, ["Ra8#"], True)
    assert row["after"] == "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1"
    assert [line["mate"] for line in row["lines"]] == [1, None, None]
    assert "Best move: Ra8#" in plyboard("analyse", "chess", fen, "--depth", 4).out


def test_before_the_roll_there_are_cube_equities_and_no_move():
    (row,) = plyboard("analyse", "backgammon", "4HPwATDgc/ABMA", "--depth", 1, "--json").rows
    assert (row["move"], set(row["cube"])) == (None, {"no_double", "double_take", "double_pass"})


def test_each_position_is_searched_afresh(tmp_path):
    file = tmp_path / "positions.epd"
    file.write_text(f"{KIWIPETE}\n{chess.STARTING_FEN}\n{KIWIPETE}\n")
    rows = plyboard("analyse", "chess", "--positions", file, "--nodes", 20_000, "--json").rows
    assert rows[0] | {"seconds": 0} == rows[2] | {"seconds": 0}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, encoding, line_end):
    epd = KIWIPETE.removesuffix(" 0 1")
    lines = [
        "# Réti’s favourites",
        "",
        f"  {KIWIPETE}\t",
        f"{KIWIPETE} ;D1 48 ;D2 2039",
        f'{epd} bm Qxf6; id "No. #1";',
        f"{epd}; D4 4085603",
        f'"{KIWIPETE}",,',
        ",,",
        f"{KIWIPETE}  # again",
    ]
    file = tmp_path / "positions.epd"
    file.write_bytes(line_end.join(lines).encode(encoding))
    ran = plyboard("moves", "chess", "--positions", file, "--json")
    assert (ran.status, ran.rows) == (0, plyboard("moves", "chess", KIWIPETE, "--json").rows * 6)


def test_a_file_with_no_position_is_a_mistake(tmp_path):
    (tmp_path / "empty.epd").write_text("# Nothing yet\n")
    ran = plyboard("moves", "chess", "--positions", tmp_path / "empty.epd")
    assert (ran.status, "holds no position" in ran.err) == (2, True)


def test_a_bad_line_is_answered_and_the_rest_go_on(tmp_path):
    file = tmp_path / "positions.txt"
    file.write_text("x../.../...\n\nxxx/xx./...\n.../.../... ;D1 9\n")
    ran = plyboard("perft", "tictactoe", "--positions", file, "--depth", 1, "--json")
    assert (ran.status, [row.get("nodes") for row in ran.rows]) == (2, [8, None, 9])
    assert (ran.rows[1]["position"], set(ran.rows[1])) == ("xxx/xx./...", {"position", "error"})
    assert ran.err.startswith("plyboard: line 3: ")


@pytest.mark.parametrize(
    "command", ["analyse mancala --depth 2", "match mancala depth=1 depth=1 --games 1"]
)
def test_a_damaged_table_that_a_search_meets_is_rebuilt(table_folder, command):
    plyboard("tables", "mancala", "--size", 4)
    (path,) = table_folder.glob("*.table")
    sound = path.read_bytes()
    path.write_bytes(sound[:-9])
    assert (plyboard(*command.split()).status, path.read_bytes()) == (0, sound)


def test_a_console_that_lacks_a_character_still_gets_every_line(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    with started("match", "tictactoe", "random,name=Réti", "random", "--games", 1) as process:
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (0, "")
    assert "R\\xe9ti vs Random" in out


def test_standard_input_is_answered_as_it_comes_and_a_closed_pipe_is_quiet():
    with started("moves", "tictactoe", "--positions", "-", "--json") as process:
        for text, count in [("x../.../...", 8), ("xo./.../...", 7)]:
            process.stdin.write(text + "\n")
            assert len(json.loads(process.stdout.readline())["moves"]) == count
        process.stdout.close()
        process.stdin.write(".../.../...\n")
        assert (process.stderr.read(), process.wait(60)) == ("", 1)


@posix_only
@pytest.mark.parametrize("command", ["analyse", "perft"])
def test_ctrl_c_ends_a_long_command_quietly(command):
    with started(command, "mancala", "--positions", "-", "--depth", 60, "--json") as process:
        process.stdin.write("0,0,0,0,0,1,0/1,0,0,0,0,0,0 s\n6,6,6,6,6,6,0/6,6,6,6,6,6,0 s\n")
        process.stdout.readline()
        time.sleep(0.3)
        os.killpg(process.pid, signal.SIGINT)
        assert process.stderr.read() == ""
        assert process.wait(60) == 130
