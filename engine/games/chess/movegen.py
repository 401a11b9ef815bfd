"""The compiled generator of legal moves. Each step takes the count so far and returns it."""

import numpy as np

from engine.compiled import inner, lowest_bit
from engine.games.chess.bitboards import (
    BACK_RANKS,
    BETWEEN,
    BISHOP_RAYS,
    FILES,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    LINE_THROUGH,
    RANKS,
    ROOK_RAYS,
    WHITE,
    bishop_attacks,
    east,
    forward,
    rook_attacks,
    west,
    without_lowest,
)
from engine.games.chess.frame import (
    BISHOP,
    CASTLING,
    EN_PASSANT,
    FLAG_AT,
    KNIGHT,
    NO_SQUARE,
    PAWN,
    PROMOTION,
    QUEEN,
    ROOK,
    TARGET_AT,
    Frame,
    attackers,
    castled_squares,
    diagonal_sliders,
    en_passant_takers,
    king_of,
    occupancy,
    straight_sliders,
)

_EVERYWHERE = -1


@inner
def legal_moves(frame: Frame, moves: np.ndarray, noisy_only: bool) -> int:
    """Write the moves and return their count. Noisy ones capture or promote."""
    side = frame.side
    king = king_of(frame, side)
    noisy_only = noisy_only and frame.checkers == 0
    wanted = frame.sides[1 - side] if noisy_only else ~frame.sides[side]
    count = _king_moves(frame, moves, king, wanted)
    if without_lowest(frame.checkers):
        return count
    helpful = _EVERYWHERE
    if frame.checkers:
        helpful = frame.checkers | BETWEEN[king, lowest_bit(frame.checkers)]
    elif not noisy_only:
        count = _castlings(frame, moves, count, king)
    pinned = lone_blockers(frame, side) & frame.sides[side]
    count = _piece_moves(frame, moves, count, wanted & helpful, pinned)
    return _pawn_moves(frame, moves, count, helpful & (wanted | BACK_RANKS), pinned)


@inner
def lone_blockers(frame: Frame, side: int) -> int:
    """Pieces of either colour that stand alone between `side`'s king and an enemy slider."""
    king = king_of(frame, side)
    snipers = ROOK_RAYS[king] & straight_sliders(frame) | BISHOP_RAYS[king] & diagonal_sliders(
        frame
    )
    snipers &= frame.sides[1 - side]
    blockers = 0
    while snipers:
        between = BETWEEN[king, lowest_bit(snipers)] & occupancy(frame)
        snipers = without_lowest(snipers)
        blockers |= 0 if without_lowest(between) else between
    return blockers


@inner
def piece_attacks(kind: int, square: int, occupied: int) -> int:
    """For a knight, bishop, rook or queen."""
    if kind == KNIGHT:
        return int(KNIGHT_ATTACKS[square])
    diagonal = bishop_attacks(square, occupied) if kind != ROOK else 0
    return diagonal | (rook_attacks(square, occupied) if kind != BISHOP else 0)


@inner
def siege_weight(frame: Frame) -> int:
    """How many enemy pieces bear on the squares round the mover's king. A queen counts as two."""
    ring, weight = KING_ATTACKS[king_of(frame, frame.side)], 0
    for kind in range(KNIGHT, QUEEN + 1):
        origins = frame.kinds[kind] & frame.sides[1 - frame.side]
        while origins:
            if piece_attacks(kind, lowest_bit(origins), occupancy(frame)) & ring:
                weight += 1 + (kind == QUEEN)
            origins = without_lowest(origins)
    return weight


@inner
def _king_moves(frame: Frame, moves: np.ndarray, king: int, wanted: int) -> int:
    targets, count = KING_ATTACKS[king] & wanted, 0
    while targets:
        target = lowest_bit(targets)
        targets = without_lowest(targets)
        moves[count] = king | target << TARGET_AT
        count += attackers(frame, target, 1 - frame.side, occupancy(frame) ^ 1 << king) == 0
    return count


@inner
def _castlings(frame: Frame, moves: np.ndarray, count: int, king: int) -> int:
    rooks = frame.castling & frame.sides[frame.side]
    while rooks:
        rook = lowest_bit(rooks)
        rooks = without_lowest(rooks)
        king_target, rook_target = castled_squares(king, rook)
        others = occupancy(frame) ^ 1 << king ^ 1 << rook
        walk = BETWEEN[king, king_target] | 1 << king_target
        if others & (walk | BETWEEN[rook, rook_target] | 1 << rook_target):
            continue
        while walk and not attackers(frame, lowest_bit(walk), 1 - frame.side, others):
            walk = without_lowest(walk)
        if walk == 0:
            moves[count] = king | rook << TARGET_AT | CASTLING << FLAG_AT
            count += 1
    return count


@inner
def _piece_moves(frame: Frame, moves: np.ndarray, count: int, wanted: int, pinned: int) -> int:
    own, occupied, king = frame.sides[frame.side], occupancy(frame), king_of(frame, frame.side)
    for kind in range(KNIGHT, QUEEN + 1):
        origins = frame.kinds[kind] & own
        while origins:
            origin = lowest_bit(origins)
            origins = without_lowest(origins)
            targets = piece_attacks(kind, origin, occupied) & wanted
            if pinned >> origin & 1:
                targets &= LINE_THROUGH[king, origin]
            while targets:
                moves[count] = origin | lowest_bit(targets) << TARGET_AT
                targets = without_lowest(targets)
                count += 1
    return count


@inner
def _pawn_moves(frame: Frame, moves: np.ndarray, count: int, wanted: int, pinned: int) -> int:
    side, empty = frame.side, ~occupancy(frame)
    pawns = frame.kinds[PAWN] & frame.sides[side]
    ahead, stride = forward(pawns, side), FILES if side == WHITE else -FILES
    victims = frame.sides[1 - side]
    for targets, distance in (
        (west(ahead) & victims, stride - 1),
        (east(ahead) & victims, stride + 1),
        (ahead & empty, stride),
        (forward(ahead & empty & RANKS[side, 2], side) & empty, 2 * stride),
    ):
        count = _pawn_arrivals(frame, moves, count, targets & wanted, distance, pinned)
    takers = en_passant_takers(frame, frame.en_passant) if frame.en_passant != NO_SQUARE else 0
    while takers:
        moves[count] = lowest_bit(takers) | frame.en_passant << TARGET_AT | EN_PASSANT << FLAG_AT
        takers = without_lowest(takers)
        count += 1
    return count


@inner
def _pawn_arrivals(
    frame: Frame, moves: np.ndarray, count: int, targets: int, distance: int, pinned: int
) -> int:
    while targets:
        target = lowest_bit(targets)
        targets = without_lowest(targets)
        origin = target - distance
        if (
            pinned >> origin & 1
            and not LINE_THROUGH[king_of(frame, frame.side), origin] >> target & 1
        ):
            continue
        move = origin | target << TARGET_AT
        if BACK_RANKS >> target & 1:
            for kind in range(QUEEN, PAWN, -1):
                moves[count] = move | PROMOTION + kind << FLAG_AT
                count += 1
        else:
            moves[count] = move
            count += 1
    return count
