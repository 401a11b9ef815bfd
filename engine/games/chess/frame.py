"""One compiled chess position, and how a move changes it.

A move's code is its origin, target and flag. Castling is the king onto its own rook, and the
rights are the squares of the rooks that may castle, which serves Chess960 as it is.
"""

from typing import Annotated

import numpy as np

from engine.compiled import inner, lowest_bit, portable, struct
from engine.games.chess.bitboards import (
    BISHOP_RAYS,
    FILES,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    RANKS,
    ROOK_RAYS,
    SQUARES,
    bishop_attacks,
    pawn_attacks,
    rook_attacks,
    without_lowest,
)

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, NO_KIND = range(7)
KINDS = 6
PIECES = 2 * KINDS
EMPTY = 2 * NO_KIND
"""A piece is twice its kind plus its side."""
NO_SQUARE = SQUARES

TARGET_AT, FLAG_AT = 6, 12
SQUARE_MASK = SQUARES - 1
PLAIN, EN_PASSANT, CASTLING, PROMOTION = range(4)
"""A promotion's flag is PROMOTION plus the new kind."""

_KING_FILES, _ROOK_FILES = (2, 6), (3, 5)
"""Where they stand after castling long and short."""
_RANDOM = np.random.default_rng(1950).integers(-(2**63), 2**63, (PIECES + 2, SQUARES + 1))
_PIECE_KEYS = _RANDOM[:PIECES, :SQUARES].copy()
_EN_PASSANT_KEYS = _RANDOM[PIECES].copy()
_TURN_KEY, _CASTLING_MULTIPLIER = (int(key) | 1 for key in _RANDOM[PIECES + 1, :2])


@struct
class Frame:
    """`en_passant` is set only if the capture is legal. `checkers` attack the mover's king."""

    kinds: Annotated[np.ndarray, np.int64, (KINDS,)]
    sides: Annotated[np.ndarray, np.int64, (2,)]
    squares: Annotated[np.ndarray, np.int8, (SQUARES,)]
    side: int
    castling: int
    en_passant: int
    quiet_plies: int
    piece_key: int
    pawn_key: int
    checkers: int


@portable
def origin_of(move: int) -> int:
    return move & SQUARE_MASK


@portable
def target_of(move: int) -> int:
    return move >> TARGET_AT & SQUARE_MASK


@inner
def kind_at(frame: Frame, square: int) -> int:
    return int(frame.squares[square] >> 1)


@inner
def pieces_of(frame: Frame, side: int, kind: int) -> int:
    return int(frame.kinds[kind] & frame.sides[side])


@inner
def occupancy(frame: Frame) -> int:
    return int(frame.sides[0] | frame.sides[1])


@inner
def king_of(frame: Frame, side: int) -> int:
    return lowest_bit(pieces_of(frame, side, KING))


@inner
def straight_sliders(frame: Frame) -> int:
    return int(frame.kinds[ROOK] | frame.kinds[QUEEN])


@inner
def diagonal_sliders(frame: Frame) -> int:
    return int(frame.kinds[BISHOP] | frame.kinds[QUEEN])


@inner
def attackers(frame: Frame, square: int, side: int, occupied: int) -> int:
    """The pieces of `side` that attack `square`, if just the `occupied` squares were filled."""
    own = frame.sides[side] & occupied
    found = pawn_attacks(1 << square, 1 - side) & frame.kinds[PAWN]
    found |= KNIGHT_ATTACKS[square] & frame.kinds[KNIGHT] | KING_ATTACKS[square] & frame.kinds[KING]
    if ROOK_RAYS[square] & straight_sliders(frame) & own:
        found |= rook_attacks(square, occupied) & straight_sliders(frame)
    if BISHOP_RAYS[square] & diagonal_sliders(frame) & own:
        found |= bishop_attacks(square, occupied) & diagonal_sliders(frame)
    return int(found & own)


@inner
def en_passant_takers(frame: Frame, target: int) -> int:
    """The mover's pawns that can take on `target` without leaving their king in check."""
    side, victim = frame.side, 1 << (target ^ FILES)
    takers = candidates = pawn_attacks(1 << target, 1 - side) & pieces_of(frame, side, PAWN)
    while candidates:
        taker = 1 << lowest_bit(candidates)
        candidates = without_lowest(candidates)
        occupied = occupancy(frame) ^ taker ^ victim | 1 << target
        if attackers(frame, king_of(frame, side), 1 - side, occupied):
            takers ^= taker
    return takers


@portable
def castled_squares(king: int, rook: int) -> tuple[int, int]:
    rank_start, is_short = king & -FILES, int(rook > king)
    return rank_start + _KING_FILES[is_short], rank_start + _ROOK_FILES[is_short]


@inner
def position_key(frame: Frame) -> int:
    # Rights on the last rank would hardly stir a product, so they are folded down first.
    rights = (frame.castling ^ frame.castling >> 48) * _CASTLING_MULTIPLIER
    return int(
        frame.piece_key ^ rights ^ _EN_PASSANT_KEYS[frame.en_passant] ^ -frame.side & _TURN_KEY
    )


@inner
def toggle(frame: Frame, piece: int, square: int) -> None:
    """Put a piece on its square or take it off, in everything but `squares`."""
    frame.kinds[piece >> 1] ^= 1 << square
    frame.sides[piece & 1] ^= 1 << square
    key = _PIECE_KEYS[piece, square]
    frame.piece_key ^= key
    frame.pawn_key ^= key if piece >> 1 == PAWN else 0


@inner
def put(frame: Frame, piece: int, square: int) -> None:
    toggle(frame, piece, square)
    frame.squares[square] = piece


@inner
def clear_frame(frame: Frame) -> None:
    frame.piece_key = frame.pawn_key = frame.sides[0] = frame.sides[1] = 0
    for kind in range(KINDS):
        frame.kinds[kind] = 0
    for square in range(SQUARES):
        frame.squares[square] = EMPTY


@inner
def _lift(frame: Frame, square: int) -> int:
    piece = int(frame.squares[square])
    toggle(frame, piece, square)
    frame.squares[square] = EMPTY
    return piece


@inner
def apply_move(frame: Frame, move: int) -> None:
    origin, target, flag, side = origin_of(move), target_of(move), move >> FLAG_AT, frame.side
    piece = _lift(frame, origin)
    frame.quiet_plies = 0 if piece >> 1 == PAWN else frame.quiet_plies + 1
    frame.castling &= ~(RANKS[side, 0] if piece >> 1 == KING else 0) & ~(1 << origin | 1 << target)
    taken_at = target ^ FILES if flag == EN_PASSANT else target
    if frame.squares[taken_at] != EMPTY:
        taken = _lift(frame, taken_at)
        if flag == CASTLING:
            target, rook_target = castled_squares(origin, target)
            put(frame, taken, rook_target)
        else:
            frame.quiet_plies = 0
    put(frame, 2 * (flag - PROMOTION) + side if flag > PROMOTION else piece, target)
    begin_turn(frame, 1 - side)
    is_double_step = piece >> 1 == PAWN and origin ^ target == 2 * FILES
    if is_double_step and en_passant_takers(frame, target ^ FILES):
        frame.en_passant = target ^ FILES


@inner
def begin_turn(frame: Frame, side: int) -> None:
    frame.side, frame.en_passant = side, NO_SQUARE
    frame.checkers = attackers(frame, king_of(frame, side), 1 - side, occupancy(frame))
