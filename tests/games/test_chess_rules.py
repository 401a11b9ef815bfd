import chess
import numpy as np
import pytest

from engine.compiled import new
from engine.errors import InputError
from engine.games import load_game
from engine.games.chess.board import ChessBoard
from engine.games.chess.loading import load_rows, move_of, rows_of
from engine.games.game import Setup, Side
from engine.search.board import MAX_MOVES
from engine.search.perft import root_outlook
from tests.games.playing import history_of, random_game

GAME = load_game("chess")
SHUFFLE = "Nf3 Nf6 Ng1 Ng8"


def replies_by_python_chess(position):
    return sum(
        GAME.after(position, m).board.legal_moves.count() for m in GAME.legal_moves(position)
    )


@pytest.mark.parametrize("rules", GAME.rule_sets)
def test_compiled_moves_equal_python_chess_over_random_games(rules):
    board, codes = new(ChessBoard), np.zeros(MAX_MOVES, np.int32)
    for seed in range(12):
        for ply, position in enumerate(random_game(GAME, seed, Setup(rules, seed=seed))[0]):
            load_rows(board, rows_of([position]))
            count, _ = root_outlook(board, codes)
            compiled = [move_of(code, position.board.chess960) for code in codes[:count].tolist()]
            assert sorted(map(str, compiled)) == sorted(map(str, GAME.legal_moves(position)))
            if ply % 10 == 0:
                assert GAME.perft(position, 2) == replies_by_python_chess(position)


@pytest.mark.parametrize(
    ("start", "moves", "winner", "reason"),
    [
        (None, "f3 e5 g4 Qh4#", Side.SECOND, "checkmate"),
        ("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7", None, "stalemate"),
        ("7k/8/8/8/8/8/r7/KN6 w - -", "Kxa2", None, "insufficient material"),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 80", "Rb2", None, "the fifty-move rule"),
        ("7k/8/6K1/8/8/8/8/1R6 w - - 99 80", "Rb8#", Side.FIRST, "checkmate"),
        (None, f"{SHUFFLE} {SHUFFLE}", None, "threefold repetition"),
    ],
)
def test_each_ending_comes_on_its_move_and_not_before(start, moves, winner, reason):
    history = history_of(GAME, moves, start)
    assert GAME.outcome(history[:-1]) is None
    assert (GAME.outcome(history).winner, GAME.outcome(history).reason) == (winner, reason)


def test_a_lost_castling_right_makes_a_different_position():
    rooks = "Rb1 Rb8 Ra1 Ra8"
    assert (
        GAME.outcome(history_of(GAME, f"{rooks} {rooks}", "r3k3/8/8/8/8/8/8/R3K3 w Qq -")) is None
    )


def test_a_lone_king_cannot_win_on_time():
    position = GAME.position("7k/8/8/8/8/8/8/KR6 w - -")
    assert [GAME.can_win(position, side) for side in Side] == [True, False]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "Black has no king"),
        ("k7/8/8/8/8/8/8/KK6 w - - 0 1", "more than one king"),
        ("k7/8/8/8/8/8/R7/K7 w - - 0 1", "not to move is in check"),
        ("k6P/8/8/8/8/8/8/K7 w - - 0 1", "first or last rank"),
        ("k7/8/8/8/8/P7/PPPPPPPP/K7 w - - 0 1", "more than 8 pawns"),
        ("k7/8/8/8/8/N7/NNNNNNNN/KNNNNNNN w - - 0 1", "more than 16 pieces"),
        ("4k3/8/8/8/8/8/8/4K3 w K - 0 1", "castling"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6 0 1", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3", "whose move"),
        ("4k3/8/8/8/8/8/4K3 w - - 0 1", "8 rows"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 99999999999999999999999 1", "counter"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        GAME.position(text)


@pytest.mark.parametrize(
    ("tail", "counters"),
    [
        ("", "0 1"),
        (' bm e4; id "a 1; b";', "0 1"),
        (" hmvc 3; fmvn 7;", "3 7"),
        (" 3 7 ;D1 20 ;D2 400", "3 7"),
        (" 3 7; D1 20", "3 7"),
    ],
)
def test_epd_is_read(tail, counters):
    epd = chess.Board().epd()
    assert GAME.encode(GAME.position(epd + tail)) == f"{epd} {counters}"


def test_castling_rights_that_need_chess960_imply_it():
    position = GAME.position("1r4k1/8/8/8/8/8/8/1R4KR w KQq - 0 1")
    after = GAME.after(position, GAME.parse_move(position, "0-0"))
    assert after.board.board_fen() == "1r4k1/8/8/8/8/8/8/1R3RK1"


@pytest.mark.parametrize(("text", "cause"), [("Nd2", "more than one"), ("e5", "not a legal")])
def test_a_bad_move_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        GAME.parse_move(GAME.position("k7/8/8/8/8/8/8/KN3N2 w - -"), text)
