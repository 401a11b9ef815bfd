"""`material`, and the evaluation that Claude Shannon proposed in 1950. Both in centipawns."""

import numpy as np

from engine.compiled import count_bits, inner
from engine.games.chess.bitboards import FILE_A, FILES, beside, forward
from engine.games.chess.exchange import VALUES
from engine.games.chess.frame import KING, PAWN, Frame, begin_turn, occupancy, pieces_of
from engine.games.chess.movegen import legal_moves

_WEAK_PAWN = 50
_LEGAL_MOVE = 10


@inner
def material(frame: Frame) -> int:
    balance = 0
    for kind in range(KING):
        own, other = pieces_of(frame, frame.side, kind), pieces_of(frame, 1 - frame.side, kind)
        balance += VALUES[kind] * (count_bits(own) - count_bits(other))
    return balance


@inner
def _pawn_weaknesses(frame: Frame, side: int) -> int:
    """Pawns after the first on a file, with anything just ahead, and with no neighbour file."""
    pawns = pieces_of(frame, side, PAWN)
    count = count_bits(forward(pawns, side) & occupancy(frame))
    for file in range(FILES):
        on_file = count_bits(pawns & FILE_A << file)
        count += max(on_file - 1, 0) + (0 if pawns & beside(FILE_A << file) else on_file)
    return count


@inner
def shannon(frame: Frame, moves: np.ndarray) -> int:
    """Mobility is the number of legal moves; the opponent's are counted as if it were to move."""
    side, en_passant = frame.side, frame.en_passant
    begin_turn(frame, 1 - side)
    mobility = -legal_moves(frame, moves, False)
    begin_turn(frame, side)
    frame.en_passant = en_passant
    mobility += legal_moves(frame, moves, False)
    weaknesses = _pawn_weaknesses(frame, side) - _pawn_weaknesses(frame, 1 - side)
    return material(frame) - _WEAK_PAWN * weaknesses + _LEGAL_MOVE * mobility
