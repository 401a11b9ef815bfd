import shutil
from pathlib import Path

import chess
import chess.gaviota
import chess.syzygy
import pytest

from engine.games.chess.endgames.catalogue import ending_named, endings_up_to
from engine.games.chess.endgames.mates import MateTables, stored_tables
from engine.games.chess.game import GAME
from engine.play.aids import open_tablebase
from engine.play.builder import TableBuilder
from engine.search.deepening import think
from engine.search.request import Limits, Request
from tests.reference import data_path
from tests.tables.endings import longest_mate, plies_to_mate, random_boards, score_by_moves
from tests.terminal.running import eventually, plyboard

THREE_PIECES = ["KQK", "KRK", "KPK", "KBK", "KNK"]
GAVIOTA = Path("/usr/share/gaviotatb/gtb4")
ROOK_MATE = "8/8/8/8/8/2k5/1R6/K7 w - - {clock} 1"


def analyse(fen, *options):
    ran = plyboard("analyse", "chess", fen, "--json", *options)
    assert (ran.status, ran.err) == (0, "")
    return ran.rows[0]


def end_of(row):
    board = chess.Board(row["position"])
    for move in row["line"]:
        board.push_san(move)
    return board


def searched(history, **request):
    return think(GAME.searcher(), Request(tuple(history), Limits(depth=3), **request))


@pytest.mark.parametrize("name", THREE_PIECES)
def test_each_entry_follows_from_those_one_ply_on(chess_tables, name):
    mates = MateTables(stored_tables())
    for board in random_boards(name, 300):
        assert mates.score(board) == score_by_moves(mates, board), board.fen()


@pytest.mark.parametrize("name", THREE_PIECES)
def test_results_agree_with_syzygy(chess_tables, name):
    mates = MateTables(stored_tables())
    with chess.syzygy.open_tablebase(data_path("chess/syzygy")) as syzygy:
        for board in random_boards(name, 500):
            score = mates.score(board)
            assert 2 * ((score > 0) - (score < 0)) == syzygy.probe_wdl(board), board.fen()


@pytest.mark.skipif(not GAVIOTA.is_dir(), reason="gaviotatb is not installed")
@pytest.mark.parametrize("name", THREE_PIECES)
def test_distances_agree_with_gaviota(chess_tables, name):
    mates = MateTables(stored_tables())
    with chess.gaviota.open_tablebase(GAVIOTA, LibraryLoader=None) as gaviota:
        for board in random_boards(name, 500):
            assert plies_to_mate(mates.score(board)) == gaviota.probe_dtm(board), board.fen()


def test_the_longest_mates_are_the_known_ones(chess_tables):
    longest = {ending.name: longest_mate(table) for ending, table in stored_tables().items()}
    assert longest == {"KQK": 10, "KRK": 16, "KPK": 28, "KBK": 0, "KNK": 0}


@pytest.mark.parametrize("name", ["KQK", "KRK", "KPK"])
def test_a_table_line_is_as_long_as_its_mate_and_ends_in_it(chess_tables, name):
    for board in random_boards(name, 8):
        row = analyse(board.fen())
        assert (row["source"], row["proved"]) == ("table", True)
        if row["mate"] is None:
            assert (row["outcome"], row["score"]) == ("draw", 0)
        else:
            assert len(row["line"]) == 2 * abs(row["mate"]) - (row["mate"] > 0)
            assert end_of(row).is_checkmate()


def test_the_search_finds_a_table_mate_behind_a_capture(chess_tables):
    fen = "8/8/8/3k4/8/8/8/K1R4n w - - 0 1"
    row = analyse(fen, "--depth", 2)
    assert (row["move"], row["source"], row["proved"]) == ("Rxh1", "search", True)
    assert row["outcome"] == f"mate in {(len(row['line']) + 1) // 2}"
    assert end_of(row).is_checkmate()
    assert analyse(fen, "--depth", 2, "--without", "tables")["mate"] is None


def test_a_mate_that_comes_after_the_fiftieth_move_is_no_proof(chess_tables):
    assert analyse(ROOK_MATE.format(clock=69))["outcome"] == "mate in 16"
    late = analyse(ROOK_MATE.format(clock=70), "--depth", 4)
    assert (late["mate"], late["proved"], late["source"]) == (None, False, "search")


def test_a_pawn_move_makes_room_for_the_mate(chess_tables):
    row = analyse("8/8/8/8/8/k7/6P1/K7 w - - 99 80")
    assert (row["move"][0], row["mate"] > 0, row["proved"]) == ("g", True, True)


def test_a_right_to_castle_is_left_to_the_search(chess_tables):
    row = analyse("8/8/8/8/8/8/8/k3K2R w K - 0 1", "--depth", 2)
    assert (row["source"], row["mate"] > 0) == ("search", True)


def test_the_loser_takes_a_repetition_and_the_winner_avoids_it(chess_tables):
    history = [GAME.position(ROOK_MATE.format(clock=0))]
    for text in ["Rb1", "Kd3", "Rb2", "Kc3", "Rb1", "Kd3", "Rb2"]:
        history.append(GAME.after(history[-1], GAME.parse_move(history[-1], text)))
    report = searched(history)
    assert (report.move.uci(), report.best.score) == ("d3c3", 0)
    report = searched(history[:-1])
    assert GAME.outcome([*history[:-1], history[-2].after(report.move)]) is None
    assert report.best.mate > 0


def test_a_drawn_ending_is_played_on_while_the_other_side_can_err(chess_tables):
    row = analyse("8/4k3/8/4PK2/8/8/8/8 w - - 0 1")
    assert row["outcome"] == "draw"
    replies = analyse(row["after"], "--lines", 8)["lines"]
    assert replies[0]["score"] == 0
    assert sum(line["mate"] is not None for line in replies) > len(replies) / 2
    assert analyse("8/8/8/8/8/3k4/3P4/K7 b - - 0 1")["move"] == "Kxd2"


@pytest.mark.parametrize("name", ["KQK", "KRK", "KPK"])
def test_syzygy_alone_wins_what_is_won_and_holds_what_is_drawn(name):
    tablebase = open_tablebase(GAME, str(data_path("chess/syzygy")))
    searcher = GAME.searcher()
    for board in random_boards(name, 3):
        history = (GAME.position(board.fen()),)
        while (outcome := GAME.outcome(history)) is None and len(history) < 70:
            report = think(searcher, Request(history, Limits(depth=1), tablebase=tablebase))
            assert report.finding.source == "table"
            history += (history[-1].after(report.move),)
        assert bool(outcome and outcome.reason == "checkmate") == bool(tablebase.probe_wdl(board))


def test_syzygy_knows_the_fifty_move_rule():
    folder = data_path("chess/syzygy")
    assert analyse(ROOK_MATE.format(clock=0), "--syzygy", folder)["outcome"] == "wins"
    assert analyse(ROOK_MATE.format(clock=90), "--syzygy", folder)["outcome"] == "draw"


@pytest.mark.parametrize("length", [0, 16, 80])
def test_a_syzygy_file_that_is_cut_short_leaves_it_to_the_search(tmp_path, length):
    for path in data_path("chess/syzygy").iterdir():
        (tmp_path / path.name).write_bytes(path.read_bytes()[:length])
    row = analyse(ROOK_MATE.format(clock=0), "--syzygy", tmp_path, "--depth", 2)
    assert (row["source"], row["proved"]) == ("search", False)


def test_a_folder_without_syzygy_files_is_refused(tmp_path):
    ran = plyboard("analyse", "chess", "--syzygy", tmp_path)
    assert (ran.status, "no Syzygy file" in ran.err) == (2, True)


def test_there_are_five_endings_of_three_pieces_and_thirty_of_four():
    assert [len(endings_up_to(count)) for count in (3, 4)] == [5, 35]
    assert {ending_named(text).name for text in ("KQKR", "krvkq", " KQ-KR")} == {"KQKR"}
    assert ending_named("KNBK").name == "KBNK"


@pytest.mark.parametrize("words", [["KK"], ["KQRKR"], ["QKR"], ["--size", 5], ["--size", 0]])
def test_an_ending_that_has_no_table_is_refused(table_folder, words):
    ran = plyboard("tables", "chess", *words)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)


def test_the_command_rebuilds_just_the_damaged_table(chess_tables, table_folder):
    shutil.copytree(chess_tables, table_folder)
    (damaged,) = table_folder.glob("*-KRK-*")
    damaged.write_bytes(damaged.read_bytes()[::-1])
    rows = plyboard("tables", "chess", "--json").rows
    assert [row["table"] for row in rows if row["built"]] == ["KRK"]
    damaged.write_bytes(damaged.read_bytes()[::-1])
    assert analyse(ROOK_MATE.format(clock=0), "--depth", 2)["proved"] is False
    assert analyse(ROOK_MATE.format(clock=0))["mate"] == 16


def test_a_searcher_picks_up_what_the_background_builder_makes(chess_tables, table_folder):
    searcher = GAME.searcher()
    request = Request((GAME.position(ROOK_MATE.format(clock=0)),), Limits(depth=2))
    assert think(searcher, request).best.mate is None
    builder = TableBuilder(["chess"])
    eventually(lambda: builder.finished, 120)
    assert (builder.progress, think(searcher, request).best.mate) == (None, 16)
