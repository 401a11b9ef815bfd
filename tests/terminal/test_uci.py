import contextlib
import queue
import random

import chess
import chess.engine
import pytest

from engine.games.chess.game import GAME
from engine.play.uci.go import parse_go
from engine.play.uci.server import Server
from tests.terminal.running import PLYBOARD, started

PATIENCE = 300  # A cold cache compiles first.
MATE_IN_2 = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"


class Program:
    """Stands in for a chess program."""

    def __init__(self):
        self.lines = queue.SimpleQueue()
        self.server = Server(lambda text: list(map(self.lines.put, text.split("\n"))), "Test")

    def say(self, *lines):
        for line in lines:
            assert self.server.handle(line)

    def until(self, word):
        lines = [self.lines.get(timeout=PATIENCE)]
        while not lines[-1].startswith(word):
            lines.append(self.lines.get(timeout=PATIENCE))
        return lines

    def move(self, *lines):
        self.say(*lines)
        return self.until("bestmove")[-1].split()[1]


@pytest.fixture
def program():
    program = Program()
    with contextlib.closing(program.server):
        yield program


@pytest.fixture(scope="module")
def engine():
    with chess.engine.SimpleEngine.popen_uci([*PLYBOARD, "uci"], timeout=PATIENCE) as engine:
        yield engine


@pytest.mark.parametrize("board", [chess.Board(), chess.Board.from_chess960_pos(3)])
def test_python_chess_drives_a_whole_game(engine, board):
    board, game = board.copy(), object()
    clock = chess.engine.Limit(white_clock=0.2, black_clock=0.2, remaining_moves=30)
    while not board.is_game_over():
        limit = clock if board.turn else chess.engine.Limit(depth=1)
        move = engine.play(board, limit, game=game, ponder=board.turn).move
        assert board.is_legal(move)
        board.push(move)


def test_python_chess_reads_several_lines_and_a_mate(engine):
    engine.configure({"Hash": 4, "Threads": 2, "Move Overhead": 10})
    lines = engine.analyse(chess.Board(MATE_IN_2), chess.engine.Limit(mate=2), multipv=3)
    assert (lines[0]["score"].relative.mate(), lines[0]["pv"][0].uci()) == (2, "a1a6")
    assert len({line["pv"][0] for line in lines}) == 3


@pytest.mark.parametrize("word", ["infinite", "ponder wtime 100 btime 100"])
def test_a_move_is_held_back_until_it_is_asked_for(program, word):
    program.say(f"position fen {MATE_IN_2}", f"go depth 2 {word}")
    program.until("info depth 2")
    program.say("isready")
    assert not any(line.startswith("bestmove") for line in program.until("readyok"))
    assert program.move("stop" if word == "infinite" else "ponderhit") != "0000"


def test_the_clock_starts_at_the_ponder_hit(program):
    program.say("position startpos", "go ponder wtime 100 btime 100")
    program.until("info depth 9")
    assert chess.Board().parse_uci(program.move("ponderhit"))


def test_a_node_limit_repeats_after_a_new_game(program):
    def search():
        program.say("ucinewgame", "position startpos moves e2e4", "go nodes 5000")
        return [line.partition(" nps")[0] for line in program.until("bestmove")]

    assert search() == search()


def test_only_the_search_moves_are_searched(program):
    assert program.move("position startpos", "go searchmoves a2a3 h2h3 depth 3") in ("a2a3", "h2h3")


def test_castling_is_written_as_the_option_says(program):
    position = "position fen 4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1"
    assert program.move(position, "go depth 2 searchmoves e1g1") == "e1g1"
    program.say("setoption name uci_chess960 value true")
    assert program.move(position, "go depth 2 searchmoves e1h1") == "e1h1"


def test_a_game_that_could_be_claimed_drawn_still_gets_a_move(program):
    assert (
        program.move("position startpos moves" + " g1f3 g8f6 f3g1 f6g8" * 2, "go depth 2") != "0000"
    )
    assert program.move("position startpos moves f2f3 e7e5 g2g4 d8h4", "go depth 2") == "0000"


def test_a_position_owes_nothing_to_the_one_before(program):
    program.say("position startpos moves e2e4 e7e5 g1f3", "position startpos moves e2e4")
    assert program.move("go depth 1 searchmoves e7e5") == "e7e5"
    assert program.move("position startpos moves e2e4 e7e9", "go depth 1") == "0000"
    assert (
        program.move("position startpos moves d2d4 d7d5", "go depth 1 searchmoves e2e4") == "e2e4"
    )


def test_a_null_move_passes_the_turn_unless_the_king_is_in_check(program):
    assert (
        program.move("position startpos moves e2e4 0000", "go depth 2 searchmoves e4e5") == "e4e5"
    )
    assert program.move("position startpos moves e2e4 f7f6 d1h5 0000", "go depth 2") == "0000"


def test_a_clock_may_have_a_fraction():
    fraction, whole = (parse_go(["wtime", left], GAME.position(), 0) for left in ("300.5", "300"))
    assert fraction == whole


def test_after_any_words_the_engine_still_plays(program):
    vocabulary = """position startpos fen moves e2e4 e7e5 0000 go depth nodes movetime wtime btime
        winc movestogo mate searchmoves infinite ponder ponderhit stop isready ucinewgame setoption
        name value MultiPV OwnBook BookFile true 1 2 -1 1.5 1e999 nan ²"""
    chance, words = random.Random(1), [*vocabulary.split(), MATE_IN_2]
    for first in chance.choices(
        ["go", "position startpos", "position fen", "setoption name"], k=300
    ):
        program.say(" ".join([first, *chance.choices(words, k=chance.randrange(5))]))
    program.say("stop", "xyzzy", "uci")
    program.until("uciok")
    assert program.move(f"position fen {MATE_IN_2}", "go mate 2") == "a1a6"


def test_nonsense_is_survived(program):
    program.say("", "xyzzy", "position", "position fen", "position fen 8/8 w", "ponderhit", "stop")
    program.say("setoption", "setoption name Hash value many", "setoption name Threads value -4")
    program.say("well position startpos")
    for words in ["depth -3", "nodes 0", "movetime -1", "wtime -5 btime x", "depth 1 movestogo"]:
        assert chess.Board().parse_uci(program.move(f"go {words}"))


def test_the_end_of_input_ends_a_search_and_the_process():
    with started("uci") as process:
        out, err = process.communicate("uci\r\nposition startpos\r\ngo infinite\r\n", PATIENCE)
    assert "uciok" in out
    assert (out.splitlines()[-1].split()[0], err, process.returncode) == ("bestmove", "", 0)


def test_limited_strength_plays_the_level_nearest_to_the_rating(program):
    rated = [level for level in GAME.levels if level.rating]
    program.say("setoption name UCI_LimitStrength value true", "position startpos")
    for level in (rated[-1], rated[0]):
        program.say(f"setoption name UCI_Elo value {level.rating + 20}", "go depth 20")
        assert program.until("bestmove")[-2].startswith(f"info depth {level.depth} multipv 1")
    assert len({program.move("go wtime 60000 btime 60000") for _ in range(20)}) > 1
    program.say("setoption name UCI_LimitStrength value false", "go depth 7")
    assert program.until("bestmove")[-2].startswith("info depth 7")
