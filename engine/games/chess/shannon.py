"""`material`, in centipawns, and the features of Claude Shannon's evaluation of 1950."""

import numpy as np

from engine.compiled import count_bits, inner
from engine.games.chess.bitboards import FILE_A, FILES, beside, forward
from engine.games.chess.exchange import VALUES
from engine.games.chess.frame import KING, PAWN, Frame, begin_turn, occupancy, pieces_of
from engine.games.chess.movegen import legal_moves

_DOUBLED, _ISOLATED, _BLOCKED, _LEGAL_MOVES = range(KING, KING + 4)
"""The features that follow the count of each kind of piece."""


@inner
def material(frame: Frame) -> int:
    balance = 0
    for kind in range(KING):
        own, other = pieces_of(frame, frame.side, kind), pieces_of(frame, 1 - frame.side, kind)
        balance += VALUES[kind] * (count_bits(own) - count_bits(other))
    return balance


@inner
def _count_side(frame: Frame, side: int, counts: np.ndarray) -> None:
    """Weak pawns come after the first on a file, have no neighbour file, or anything just ahead."""
    pawns = pieces_of(frame, side, PAWN)
    for kind in range(KING):
        counts[kind] = count_bits(pieces_of(frame, side, kind))
    counts[_BLOCKED] = count_bits(forward(pawns, side) & occupancy(frame))
    counts[_DOUBLED] = counts[_ISOLATED] = 0
    for file in range(FILES):
        on_file = count_bits(pawns & FILE_A << file)
        counts[_DOUBLED] += max(on_file - 1, 0)
        counts[_ISOLATED] += 0 if pawns & beside(FILE_A << file) else on_file


@inner
def count_shannon(frame: Frame, moves: np.ndarray, counts: np.ndarray) -> None:
    """The opponent's legal moves are counted as if it were to move."""
    side, en_passant = frame.side, frame.en_passant
    begin_turn(frame, 1 - side)
    counts[1, _LEGAL_MOVES] = legal_moves(frame, moves, False)
    begin_turn(frame, side)
    frame.en_passant = en_passant
    counts[0, _LEGAL_MOVES] = legal_moves(frame, moves, False)
    for turn in range(2):
        _count_side(frame, side ^ turn, counts[turn])
