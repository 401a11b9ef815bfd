"""Sets of squares as signed 64-bit words, a1 lowest, and the squares that each piece attacks."""

from collections.abc import Iterable

import chess
import numpy as np

from engine.compiled import highest_bit, inner, shift_right, wrapping_minus

WHITE, BLACK = 0, 1
SQUARES = 64
FILES = 8
FLIP_RANKS = 56
"""XOR a square with this to see it from the other side."""


def signed(bits: int) -> int:
    """A python-chess bitboard as ours. Numba would turn a mix of signed and unsigned to float."""
    return bits - (bits >> 63 << 64)


def table(sets: Iterable[int], *shape: int) -> np.ndarray:
    return np.array(list(sets), np.uint64).view(np.int64).reshape(*shape)


def _half_line(square: int, file_step: int, rank_step: int) -> int:
    file, rank = chess.square_file(square), chess.square_rank(square)
    places = ((file + n * file_step, rank + n * rank_step) for n in range(1, FILES))
    return sum(1 << chess.square(f, r) for f, r in places if 0 <= f < FILES and 0 <= r < FILES)


FILE_A, FILE_H = signed(chess.BB_FILE_A), signed(chess.BB_FILE_H)
BACK_RANKS = signed(chess.BB_BACKRANKS)
LIGHT_SQUARES = signed(chess.BB_LIGHT_SQUARES)
RANKS = table([*chess.BB_RANKS, *reversed(chess.BB_RANKS)], 2, FILES)
"""By side, counted from its own back rank."""
KNIGHT_ATTACKS = table(chess.BB_KNIGHT_ATTACKS, SQUARES)
KING_ATTACKS = table(chess.BB_KING_ATTACKS, SQUARES)
_PAIRS = [(first, second) for first in chess.SQUARES for second in chess.SQUARES]
BETWEEN = table((chess.between(*pair) for pair in _PAIRS), SQUARES, SQUARES)
LINE_THROUGH = table((chess.ray(*pair) for pair in _PAIRS), SQUARES, SQUARES)

_RANK, _FILE, _DIAGONAL, _ANTIDIAGONAL = range(4)
_HALF_LINES = table(
    (
        _half_line(square, way * file_step, way * rank_step)
        for square in chess.SQUARES
        for file_step, rank_step in ((1, 0), (0, 1), (1, 1), (-1, 1))
        for way in (-1, 1)
    ),
    *(SQUARES, 4, 2),
)
"""By square and line: the squares below it in bit order, and those above."""
ROOK_RAYS = np.bitwise_or.reduce(_HALF_LINES[:, :_DIAGONAL], axis=(1, 2))
BISHOP_RAYS = np.bitwise_or.reduce(_HALF_LINES[:, _DIAGONAL:], axis=(1, 2))


@inner
def without_lowest(bits: int) -> int:
    return bits & wrapping_minus(bits, 1)


@inner
def _slide(square: int, line: int, occupied: int) -> int:
    """Subtracting the nearest blocker below from those above flips just the bits between."""
    below, above = _HALF_LINES[square, line, 0], _HALF_LINES[square, line, 1]
    blockers_above = above & occupied
    nearest_below = 1 << highest_bit(below & occupied | 1)
    return int((below | above) & (blockers_above ^ wrapping_minus(blockers_above, nearest_below)))


@inner
def rook_attacks(square: int, occupied: int) -> int:
    return _slide(square, _RANK, occupied) | _slide(square, _FILE, occupied)


@inner
def bishop_attacks(square: int, occupied: int) -> int:
    return _slide(square, _DIAGONAL, occupied) | _slide(square, _ANTIDIAGONAL, occupied)


@inner
def forward(bits: int, side: int) -> int:
    return bits << FILES if side == WHITE else shift_right(bits, FILES)


@inner
def west(bits: int) -> int:
    return shift_right(bits & ~FILE_A, 1)


@inner
def east(bits: int) -> int:
    return (bits & ~FILE_H) << 1


@inner
def beside(bits: int) -> int:
    return west(bits) | east(bits)


@inner
def pawn_attacks(pawns: int, side: int) -> int:
    return beside(forward(pawns, side))
