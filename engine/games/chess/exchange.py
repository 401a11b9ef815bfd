"""Static exchange evaluation: what the captures on one square come to, cheapest piece first."""

import numpy as np

from engine.compiled import inner, lowest_bit
from engine.games.chess.frame import (
    CASTLING,
    EN_PASSANT,
    FLAG_AT,
    KING,
    NO_KIND,
    PAWN,
    PROMOTION,
    QUEEN,
    Frame,
    attackers,
    kind_at,
    occupancy,
    origin_of,
    target_of,
)
from engine.games.chess.position import WORTH_IN_PAWNS

VALUES = 100 * np.array([*WORTH_IN_PAWNS.values(), 0, 0])
"""By kind, in centipawns. A king is never taken, and NO_KIND is nothing."""


@inner
def victim_of(frame: Frame, move: int) -> int:
    flag = move >> FLAG_AT
    if flag == EN_PASSANT:
        return PAWN
    return NO_KIND if flag == CASTLING else kind_at(frame, target_of(move))


@inner
def exchange_reaches(frame: Frame, move: int, amount: int) -> bool:
    """Whether the mover ends at least `amount` up, when either side may stop capturing."""
    origin, target, flag = origin_of(move), target_of(move), move >> FLAG_AT
    surplus = VALUES[victim_of(frame, move)] - amount
    standing = kind_at(frame, origin)
    if flag == PROMOTION + QUEEN:
        surplus, standing = surplus + VALUES[QUEEN] - VALUES[PAWN], QUEEN
    if surplus < 0:
        return False
    # Each turn of the loop, the side that is behind captures, and must come out ahead.
    occupied, behind = occupancy(frame) ^ 1 << origin, 1 - frame.side
    while surplus < VALUES[standing]:
        takers = attackers(frame, target, behind, occupied)
        if takers == 0:
            break
        surplus = VALUES[standing] - surplus - 1
        standing = PAWN
        while not takers & frame.kinds[standing]:
            standing += 1
        occupied ^= 1 << lowest_bit(takers & frame.kinds[standing])
        if standing == KING and attackers(frame, target, 1 - behind, occupied):
            break
        behind = 1 - behind
    return behind != frame.side
