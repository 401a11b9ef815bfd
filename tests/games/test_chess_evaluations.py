import re

import chess
import numpy as np
import pytest
from numba.core.caching import NullCache

from engine.compiled import kernel, new
from engine.games import load_game
from engine.games.chess import network
from engine.games.chess.board import ChessBoard
from engine.games.chess.position import Position
from engine.games.game import Setup
from engine.search.board import MAX_MOVES
from engine.search.deepening import think
from engine.search.perft import root_outlook
from engine.search.request import Limits, Options, Request
from tests.games.playing import random_game

GAME = load_game("chess")
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


@pytest.fixture(scope="module")
def evaluate():
    board, searcher = new(ChessBoard), GAME.searcher()
    searcher.equip(board)

    def evaluate(position, name):
        searcher.load(board, [position], Options(name))
        return root_outlook(board, np.zeros(MAX_MOVES, np.int32))[1]

    return evaluate


def positions(rules="standard", step=7):
    games = (random_game(GAME, seed, Setup(rules, seed=seed))[0] for seed in range(4))
    return [position for history in games for position in history[:-1][:150:step]]


def material(board, colour):
    return sum(value * len(board.pieces(kind, colour)) for kind, value in VALUES.items())


def shannon(board, colour):
    pawns = list(board.pieces(chess.PAWN, colour))
    files = [chess.square_file(square) for square in pawns]
    doubled = len(files) - len(set(files))
    blocked = sum(board.piece_at(pawn + (8 if colour else -8)) is not None for pawn in pawns)
    isolated = sum(file - 1 not in files and file + 1 not in files for file in files)
    board = board.copy()
    if board.turn != colour:
        board.push(chess.Move.null())
    mobility = board.legal_moves.count()
    return material(board, colour) - 0.5 * (doubled + blocked + isolated) + 0.1 * mobility


@pytest.mark.parametrize(("name", "formula"), [("material", material), ("shannon", shannon)])
def test_the_simple_evaluations_follow_their_formulas(evaluate, name, formula):
    for position in positions():
        board = position.board
        pawns = formula(board, board.turn) - formula(board, not board.turn)
        assert evaluate(position, name) == round(100 * pawns), board.fen()


@pytest.mark.parametrize("name", GAME.evaluations)
def test_no_evaluation_favours_a_colour(evaluate, name):
    for position in positions():
        assert evaluate(position, name) == evaluate(Position(position.board.mirror()), name)


@pytest.mark.parametrize("name", GAME.evaluations)
def test_a_queen_up_is_winning(evaluate, name):
    position = GAME.position("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
    assert evaluate(position, name) > 400


@pytest.mark.parametrize("name", GAME.evaluations)
@pytest.mark.parametrize(
    "boards",
    [
        [f"{rank}/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR" for rank in ("rnb1kbnr", "1nb1kbn1", "4k3")],
        ["4k3/8/8/8/8/8/8/R3K3", "4k3/8/8/8/8/8/PP6/R3K3", "4k3/8/8/8/8/8/PP6/RN2K3"],
    ],
)
def test_pieces_still_count_when_the_game_is_won(evaluate, name, boards):
    scores = [evaluate(GAME.position(f"{board} w - - 0 1"), name) for board in boards]
    assert np.diff(scores).min() >= 150


def test_the_network_updated_move_by_move_equals_the_network_from_nothing(evaluate):
    searcher = GAME.searcher()
    special = [
        "4k3/8/8/8/8/8/P7/5KR1 w G - 0 1",  # Castling swaps king and rook.
        "1n2k3/P7/8/3pP3/8/8/8/R3K2R w KQ d6 0 1",
        "r3k3/7p/8/8/8/8/P2P4/4K3 b q - 0 1",  # The king crosses to the other half of the board.
        "8/7p/3kP3/8/8/8/P7/4K3 b - - 0 1",
    ]
    options = Options(evaluation="network", only=frozenset(), lines=256)
    for position in [*map(GAME.position, special), *positions("chess960", 40)]:
        for line in think(searcher, Request((position,), Limits(depth=1), options)).finding.lines:
            assert line.mate or line.score == -evaluate(position.after(line.moves[0]), "network")


@pytest.mark.parametrize("loop", [network.refresh, network.advance, network.output])
def test_the_networks_loops_work_on_vectors_of_16_bit_numbers(loop):
    board, compiled = new(ChessBoard), kernel(loop.py_func)
    compiled._cache = NullCache()  # Cached code cannot be inspected.
    GAME.searcher().load(board, [GAME.position()], Options())
    frame, sums = board.frames[0], board.sums[0]
    arguments = {
        network.refresh: (frame, 0, sums[0]),
        network.advance: (frame, frame, sums, sums),
        network.output: (frame, sums),
    }
    compiled(board.network, *arguments[loop])
    (code,) = compiled.inspect_llvm().values()
    assert re.search(r"= (add|mul)( \w+)* <\d+ x i16>", code)
