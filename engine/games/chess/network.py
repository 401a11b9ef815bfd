"""`network`: a small quantised network whose first layer is updated move by move.

Each side sees the board from its own end, mirrored so that its king is on the right, as 768
piece-on-square inputs, and sums their rows of weights into an accumulator. The output weighs both
accumulators' squared, clipped values.
"""

from typing import Annotated

import numpy as np

from engine.compiled import count_bits, inner, lowest_bit, struct
from engine.games.chess.bitboards import FILES, FLIP_RANKS, SQUARES, without_lowest
from engine.games.chess.frame import EMPTY, KING, PIECES, Frame, king_of, occupancy

INPUTS = PIECES * SQUARES
WIDTH = 256
HEADS = 4
"""Sets of output weights; the number of pieces on the board picks one."""
ONE = 255
"""An activation of 1 in the accumulator's unit."""
OUTPUT_ONE = 64
LARGEST_OUTPUT_WEIGHT = 127
"""So that an activation times a weight fits 16 bits."""
CENTIPAWNS = 272
"""An output of 1, which is the logarithm of the odds of winning."""
_PIECES_PER_HEAD = 32 // HEADS


@struct
class Quantised:
    rows: Annotated[np.ndarray, np.int16, (INPUTS + SQUARES, WIDTH)]
    """By piece and square. The last rows, for EMPTY, are zero."""
    biases: Annotated[np.ndarray, np.int16, (WIDTH,)]
    heads: Annotated[np.ndarray, np.int16, (HEADS, 2 * WIDTH)]
    head_biases: Annotated[np.ndarray, np.int64, (HEADS,)]


@inner
def view_of(viewer: int, king: int) -> int:
    """The bits to flip in a square's number, for the side whose king stands on `king`."""
    return viewer * FLIP_RANKS | (FILES - 1) * (king % FILES < FILES // 2)


@inner
def input_of(piece: int, square: int, viewer: int, view: int) -> int:
    seen = piece if piece == EMPTY else piece ^ viewer
    return seen * SQUARES + (square ^ view)


@inner
def head_of(piece_count: int) -> int:
    return (piece_count - 1) // _PIECES_PER_HEAD


@inner
def refresh(network: Quantised, frame: Frame, viewer: int, own: np.ndarray) -> None:
    """Work out one side's accumulator from nothing."""
    view, squares = view_of(viewer, king_of(frame, viewer)), occupancy(frame)
    for unit in range(WIDTH):
        own[unit] = network.biases[unit]
    while squares:
        square = lowest_bit(squares)
        squares = without_lowest(squares)
        row = network.rows[input_of(frame.squares[square], square, viewer, view)]
        for unit in range(WIDTH):
            own[unit] += row[unit]


@inner
def advance(
    network: Quantised, old: Frame, new: Frame, before: np.ndarray, sums: np.ndarray
) -> None:
    """Work out the accumulators of `new` from those `before`, by the squares that changed."""
    changed = old.sides[0] ^ new.sides[0] | old.sides[1] ^ new.sides[1]
    changed |= old.kinds[KING] ^ new.kinds[KING]  # Castling may just swap king and rook.
    for viewer in range(2):
        own, source, squares = sums[viewer], before[viewer], changed
        view = view_of(viewer, king_of(new, viewer))
        if view != view_of(viewer, king_of(old, viewer)):
            refresh(network, new, viewer, own)
            continue
        for unit in range(WIDTH):
            own[unit] = source[unit]
        while squares:
            square = lowest_bit(squares)
            squares = without_lowest(squares)
            gone = network.rows[input_of(old.squares[square], square, viewer, view)]
            come = network.rows[input_of(new.squares[square], square, viewer, view)]
            for unit in range(WIDTH):
                own[unit] += come[unit] - gone[unit]


@inner
def output(network: Quantised, frame: Frame, sums: np.ndarray) -> int:
    """Centipawns for the mover."""
    head = head_of(count_bits(occupancy(frame)))
    weights = network.heads[head]
    total = 0
    for turn in range(2):
        own, partial = sums[frame.side ^ turn], np.int32(0)
        for unit in range(WIDTH):
            active = np.int16(min(max(own[unit], np.int16(0)), np.int16(ONE)))
            weighted = np.int16(active * weights[turn * WIDTH + unit])
            partial = np.int32(partial + np.int32(weighted) * np.int32(active))
        total += int(partial)
    return int((total // ONE + network.head_biases[head]) * CENTIPAWNS // (ONE * OUTPUT_ONE))
