"""What the search asks about attacks, against python-chess: exchanges, and a king under siege."""

import chess
import numpy as np

from engine.compiled import kernel, new
from engine.games.chess.board import ChessBoard
from engine.games.chess.loading import load_rows, move_of, rows_of
from engine.search.board import MAX_MOVES
from engine.search.perft import root_outlook
from tests.games.test_chess_evaluations import VALUES, positions


@kernel
def gains_at_least(board, move, amount):
    return board.gains_at_least(move, amount)


@kernel
def is_besieged(board):
    return board.is_besieged()


def exchange(board, origin, target):
    """Each side takes with its cheapest piece, pinned or not, or else stops."""
    board, side = board.copy(), board.color_at(origin)
    gain = 100 * VALUES.get(board.piece_type_at(target), 0)
    gain += 100_000 * (board.piece_type_at(target) == chess.KING)
    board.set_piece_at(target, board.remove_piece_at(origin))
    takers = board.attackers(not side, target)
    if not takers or gain >= 100_000:
        return gain
    return gain - max(0, exchange(board, min(takers, key=board.piece_type_at), target))


def test_every_plain_move_gains_what_its_captures_come_to():
    board, codes = new(ChessBoard), np.zeros(MAX_MOVES, np.int32)
    for position in positions(step=5):
        load_rows(board, rows_of([position]))
        for code in codes[: root_outlook(board, codes)[0]].tolist():
            move, real = move_of(code, False), position.board
            if not (move.promotion or real.is_castling(move) or real.is_en_passant(move)):
                gain = exchange(real, move.from_square, move.to_square)
                verdicts = [gains_at_least(board, code, gain + more) for more in (0, 1)]
                assert verdicts == [True, False], (real.fen(), move)


def test_a_king_is_besieged_by_three_pieces_or_a_queen_and_another():
    board, verdicts = new(ChessBoard), set()
    for position in positions(step=2):
        load_rows(board, rows_of([position]))
        real = position.board
        ring = real.attacks(real.king(real.turn))
        squares = {square for near in ring for square in real.attackers(not real.turn, near)}
        kinds = [real.piece_type_at(square) for square in squares]
        pieces = [kind for kind in kinds if kind not in (chess.PAWN, chess.KING)]
        expected = len(pieces) >= 3 or (len(pieces) == 2 and chess.QUEEN in pieces)
        assert is_besieged(board) == expected, real.fen()
        verdicts.add(expected)
    assert verdicts == {True, False}
