"""Carries positions to the compiled board as rows of numbers, and move codes back."""

from collections.abc import Sequence

import chess
import numpy as np

from engine.compiled import inner, kernel, lowest_bit
from engine.games.chess.bitboards import BLACK, WHITE, without_lowest
from engine.games.chess.board import ROOT, ChessBoard
from engine.games.chess.frame import (
    CASTLING,
    FLAG_AT,
    KINDS,
    NO_SQUARE,
    PROMOTION,
    Frame,
    begin_turn,
    castled_squares,
    clear_frame,
    origin_of,
    position_key,
    put,
    target_of,
)
from engine.games.chess.network import refresh
from engine.games.chess.position import Position

WHITE_PIECES, MOVER, CASTLING_ROOKS, PASSED_SQUARE, QUIET_PLIES, ROW_LENGTH = range(
    KINDS, KINDS + 6
)
"""A row holds the set of squares of each kind, and then these."""


def rows_of(positions: Sequence[Position]) -> np.ndarray:
    rows = [
        (
            *(board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings),
            board.occupied_co[chess.WHITE],
            WHITE if board.turn == chess.WHITE else BLACK,
            board.castling_rights,
            NO_SQUARE if board.ep_square is None else board.ep_square,
            board.halfmove_clock,
        )
        for board in (position.board for position in positions)
    ]
    return np.array(rows, np.uint64).view(np.int64)


@inner
def read_row(frame: Frame, row: np.ndarray) -> None:
    clear_frame(frame)
    for kind in range(KINDS):
        pieces = row[kind]
        while pieces:
            square = lowest_bit(pieces)
            pieces = without_lowest(pieces)
            put(frame, 2 * kind + (~row[WHITE_PIECES] >> square & 1), square)
    begin_turn(frame, row[MOVER])
    frame.castling, frame.en_passant = row[CASTLING_ROOKS], row[PASSED_SQUARE]
    frame.quiet_plies = row[QUIET_PLIES]


@inner
def write_row(frame: Frame, row: np.ndarray) -> None:
    for kind in range(KINDS):
        row[kind] = frame.kinds[kind]
    row[WHITE_PIECES], row[MOVER] = frame.sides[WHITE], frame.side
    row[CASTLING_ROOKS], row[PASSED_SQUARE] = frame.castling, frame.en_passant
    row[QUIET_PLIES] = frame.quiet_plies


@kernel
def load_rows(board: ChessBoard, rows: np.ndarray) -> None:
    """Set the board to the last row. At most ROOT rows before it are the game so far."""
    root, earlier = board.frames[0], len(rows) - 1
    for index in range(len(rows)):
        read_row(root, rows[index])
        board.keys[ROOT - earlier + index] = position_key(root)
    board.height, board.summed, board.repeatable_plies[0] = 0, 1, earlier
    for viewer in range(2):
        refresh(board.network, root, viewer, board.sums[0, viewer])


def move_of(code: int, chess960: bool) -> chess.Move:
    origin, target, flag = origin_of(code), target_of(code), code >> FLAG_AT
    if flag == CASTLING and not chess960:
        target, _ = castled_squares(origin, target)
    return chess.Move(origin, target, chess.PAWN + flag - PROMOTION if flag > PROMOTION else None)
