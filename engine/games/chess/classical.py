"""`classical`: an evaluation that a person can read, as a weighted sum of named terms.

Each function returns the packed worth of what it sees for one side.
"""

import chess
import numpy as np

from engine.compiled import count_bits, inner, lowest_bit, shift_right
from engine.games.chess import terms
from engine.games.chess.bitboards import (
    BLACK,
    FILES,
    FLIP_RANKS,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    LIGHT_SQUARES,
    RANKS,
    SQUARES,
    WHITE,
    beside,
    bishop_attacks,
    east,
    forward,
    pawn_attacks,
    rook_attacks,
    signed,
    west,
    without_lowest,
)
from engine.games.chess.frame import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    Frame,
    king_of,
    occupancy,
    pieces_of,
    straight_sliders,
)
from engine.games.chess.movegen import lone_blockers, piece_attacks
from engine.games.chess.terms import ENDING_AT, HALF_BOARD, MOST_MOVES, Tally, Weights

FULL_PHASE = 24
_CENTRE = signed(chess.BB_CENTER)
_MOST_BESIEGERS = 4
_FILE_OF, _RANK_OF = np.arange(SQUARES) % FILES, np.arange(SQUARES) // FILES
DISTANCE = np.maximum(
    abs(_FILE_OF[:, None] - _FILE_OF), abs(_RANK_OF[:, None] - _RANK_OF), dtype=np.int8
)
_HALF_BOARD_SQUARE = _RANK_OF * FILES // 2 + np.minimum(_FILE_OF, FILES - 1 - _FILE_OF)


@inner
def phase_of(frame: Frame) -> int:
    """From FULL_PHASE with all the pieces on, down to 0 with only pawns."""
    minors = count_bits(frame.kinds[KNIGHT] | frame.kinds[BISHOP])
    majors = 2 * count_bits(frame.kinds[ROOK]) + 4 * count_bits(frame.kinds[QUEEN])
    return min(minors + majors, FULL_PHASE)


@inner
def classical(frame: Frame, weights: Weights) -> int:
    """Centipawns for the mover, between the middlegame's sum and the ending's by phase."""
    packed = weigh_position(frame, weights)
    middlegame = int(np.int32(packed))
    ending = packed - middlegame >> ENDING_AT
    phase = phase_of(frame)
    return (middlegame * phase + ending * (FULL_PHASE - phase)) // FULL_PHASE


@inner
def weigh_position(frame: Frame, tally: Tally) -> int:
    """The mover's packed worth less the opponent's."""
    total = tally.weigh(frame.side, terms.TEMPO, 1)
    for side in range(WHITE, BLACK + 1):
        worth = _pieces(frame, tally, side) + _pawns(frame, tally, side)
        total += worth if side == frame.side else -worth
    # These need both sides' attacks, which the pieces have noted by now.
    for side in range(WHITE, BLACK + 1):
        worth = _king(frame, tally, side) + _tactics(frame, tally, side)
        worth += _passed_pawns(frame, tally, side) + _safe_checks(frame, tally, side)
        total += worth if side == frame.side else -worth
    return total


@inner
def _placement(tally: Tally, side: int, kind: int, square: int) -> int:
    place = _HALF_BOARD_SQUARE[square ^ side * FLIP_RANKS]
    return tally.weigh(side, terms.PLACEMENT + kind * HALF_BOARD + place, 1)


@inner
def _rank(square: int, side: int) -> int:
    return (square ^ side * FLIP_RANKS) >> 3


@inner
def _ahead(bits: int, side: int) -> int:
    """Every square in front of `bits`, on their files."""
    bits = forward(bits, side)
    for places in (FILES, 2 * FILES, 4 * FILES):
        bits |= bits << places if side == WHITE else shift_right(bits, places)
    return bits


@inner
def _files(bits: int) -> int:
    return bits | _ahead(bits, WHITE) | _ahead(bits, BLACK)


@inner
def _pieces(frame: Frame, tally: Tally, side: int) -> int:
    """Knights to queens, one by one. It notes the side's attacks."""
    own_pawns, their_king = pieces_of(frame, side, PAWN), king_of(frame, 1 - side)
    roomy = ~(own_pawns | pawn_attacks(pieces_of(frame, 1 - side, PAWN), 1 - side))
    near_king, occupied = KING_ATTACKS[their_king], occupancy(frame)
    prey = frame.sides[1 - side] & (straight_sliders(frame) | frame.kinds[KING])
    by_kind = tally.attacks.by_kind[side]
    by_kind[PAWN], by_kind[KING] = pawn_attacks(own_pawns, side), KING_ATTACKS[king_of(frame, side)]
    reach, total, besiegers = by_kind[PAWN] | by_kind[KING], 0, 0
    for kind in range(KNIGHT, QUEEN + 1):
        pieces, row, kind_reach = pieces_of(frame, side, kind), kind - KNIGHT, 0
        total += tally.weigh(side, terms.MATERIAL + kind, count_bits(pieces))
        while pieces:
            square = lowest_bit(pieces)
            pieces = without_lowest(pieces)
            attacks = piece_attacks(kind, square, occupied)
            kind_reach |= attacks
            besiegers += attacks & near_king != 0
            moves = min(count_bits(attacks & roomy) >> (kind == QUEEN), MOST_MOVES - 1)
            total += _placement(tally, side, kind, square)
            total += tally.weigh(side, terms.MOBILITY + row * MOST_MOVES + moves, 1)
            total += tally.weigh(side, terms.TROPISM + row, FILES - DISTANCE[square, their_king])
            total += tally.weigh(side, terms.FORKS, kind < ROOK and count_bits(attacks & prey) > 1)
        total += tally.weigh(side, terms.KING_ATTACK + row, count_bits(kind_reach & near_king))
        by_kind[kind] = kind_reach
        reach |= kind_reach
    tally.attacks.by_side[side] = reach
    siege = 2 * min(besiegers, _MOST_BESIEGERS) + (pieces_of(frame, side, QUEEN) != 0)
    total += tally.weigh(side, terms.KING_SIEGE + siege, 1)
    total += tally.weigh(side, terms.CENTRE, count_bits(reach & _CENTRE))
    return total + _minor_pieces(frame, tally, side) + _rooks(frame, tally, side)


@inner
def _minor_pieces(frame: Frame, tally: Tally, side: int) -> int:
    knights, bishops = pieces_of(frame, side, KNIGHT), pieces_of(frame, side, BISHOP)
    pawns = pieces_of(frame, side, PAWN)
    colours = LIGHT_SQUARES if bishops & LIGHT_SQUARES else 0
    colours |= ~LIGHT_SQUARES if bishops & ~LIGHT_SQUARES else 0
    unchallenged = ~beside(_ahead(pieces_of(frame, 1 - side, PAWN), 1 - side))
    outposts = (knights | bishops) & pawn_attacks(pawns, side) & unchallenged
    total = tally.weigh(side, terms.BISHOP_PAIR, ~colours == 0)
    total += tally.weigh(side, terms.BAD_BISHOP, count_bits(pawns & colours))
    total += tally.weigh(side, terms.OUTPOSTS, count_bits(outposts))
    at_home = (knights | bishops) & RANKS[side, 0]
    return total + tally.weigh(side, terms.UNDEVELOPED, count_bits(at_home))


@inner
def _rooks(frame: Frame, tally: Tally, side: int) -> int:
    rooks = pieces_of(frame, side, ROOK)
    unblocked = rooks & ~_files(pieces_of(frame, side, PAWN))
    facing_pawns = _files(pieces_of(frame, 1 - side, PAWN))
    total = tally.weigh(side, terms.OPEN_FILES, count_bits(unblocked & ~facing_pawns))
    total += tally.weigh(side, terms.OPEN_FILES + 1, count_bits(unblocked & facing_pawns))
    return total + tally.weigh(side, terms.DOUBLED_ROOKS, count_bits(rooks & _ahead(rooks, side)))


@inner
def _pawns(frame: Frame, tally: Tally, side: int) -> int:
    pawns = pieces_of(frame, side, PAWN)
    total = tally.weigh(side, terms.MATERIAL + PAWN, count_bits(pawns))
    total += tally.weigh(side, terms.DOUBLED, count_bits(pawns & _ahead(pawns, side)))
    total += tally.weigh(side, terms.ISOLATED, count_bits(pawns & ~beside(_files(pawns))))
    total += tally.weigh(side, terms.BLOCKED, count_bits(forward(pawns, side) & occupancy(frame)))
    total += tally.weigh(side, terms.CHAINED, count_bits(pawns & pawn_attacks(pawns, side)))
    abreast = beside(pawns)
    while pawns:
        square = lowest_bit(pawns)
        pawns = without_lowest(pawns)
        total += _placement(tally, side, PAWN, square)
        total += tally.weigh(side, terms.ABREAST + _rank(square, side), abreast >> square & 1)
    return total


@inner
def _passed_pawns(frame: Frame, tally: Tally, side: int) -> int:
    guarded = _ahead(pieces_of(frame, 1 - side, PAWN), 1 - side)
    pawns = pieces_of(frame, side, PAWN)
    passers = pawns & ~(guarded | beside(guarded) | _ahead(pawns, 1 - side))
    free = ~(occupancy(frame) | tally.attacks.by_side[1 - side])
    total = 0
    while passers:
        square = lowest_bit(passers)
        passers = without_lowest(passers)
        rank, next_square = _rank(square, side), lowest_bit(forward(1 << square, side))
        total += tally.weigh(side, terms.PASSED + rank, 1)
        total += tally.weigh(side, terms.FREE_PASSER + rank, free >> next_square & 1)
        for enemy in range(2):
            distance = DISTANCE[king_of(frame, side ^ enemy), next_square]
            total += tally.weigh(side, terms.PASSER_KINGS + enemy, distance * (rank - 1))
    return total


@inner
def _king(frame: Frame, tally: Tally, side: int) -> int:
    king, pawns = king_of(frame, side), pieces_of(frame, side, PAWN)
    their_pawns = pieces_of(frame, 1 - side, PAWN)
    flank = 1 << king | beside(1 << king)
    wall = forward(flank, side)
    second_wall = forward(wall, side)
    bare_files = flank & ~_ahead(pawns, 1 - side) & ~pawns
    storm = their_pawns & (second_wall | forward(second_wall, side))
    total = _placement(tally, side, KING, king)
    total += tally.weigh(side, terms.SHELTER, count_bits(wall & pawns))
    total += tally.weigh(side, terms.SHELTER + 1, count_bits(second_wall & pawns))
    total += tally.weigh(side, terms.SHELTER + 2, count_bits(bare_files))
    total += tally.weigh(side, terms.STORM, count_bits(storm))
    loose_pawns = their_pawns & ~tally.attacks.by_side[1 - side]
    return total + tally.weigh(side, terms.ACTIVE_KING, KING_ATTACKS[king] & loose_pawns != 0)


@inner
def _safe_checks(frame: Frame, tally: Tally, side: int) -> int:
    king, by_kind = king_of(frame, 1 - side), tally.attacks.by_kind[side]
    safe = ~(tally.attacks.by_side[1 - side] | frame.sides[side])
    diagonal = bishop_attacks(king, occupancy(frame)) & safe
    straight = rook_attacks(king, occupancy(frame)) & safe
    total = tally.weigh(side, terms.SAFE_CHECKS, KNIGHT_ATTACKS[king] & safe & by_kind[KNIGHT] != 0)
    total += tally.weigh(side, terms.SAFE_CHECKS + 1, diagonal & by_kind[BISHOP] != 0)
    total += tally.weigh(side, terms.SAFE_CHECKS + 2, straight & by_kind[ROOK] != 0)
    queen_checks = (diagonal | straight) & by_kind[QUEEN]
    return total + tally.weigh(side, terms.SAFE_CHECKS + 3, queen_checks != 0)


@inner
def _tactics(frame: Frame, tally: Tally, side: int) -> int:
    by_kind, reach = tally.attacks.by_kind[side], tally.attacks.by_side
    pieces = frame.sides[1 - side] & ~frame.kinds[PAWN]
    blockers = lone_blockers(frame, 1 - side) & ~frame.kinds[PAWN]
    total = tally.weigh(side, terms.PINS, count_bits(blockers & pieces))
    total += tally.weigh(side, terms.DISCOVERIES, count_bits(blockers & frame.sides[side]))
    ahead = forward(pieces_of(frame, side, PAWN), side)
    total += tally.weigh(side, terms.FORKS, count_bits(ahead & east(pieces) & west(pieces)))
    by_minors = (by_kind[KNIGHT] | by_kind[BISHOP]) & straight_sliders(frame)
    loose = frame.sides[1 - side] & reach[side] & ~reach[1 - side]
    total += tally.weigh(side, terms.THREATS, count_bits(by_kind[PAWN] & pieces))
    total += tally.weigh(side, terms.THREATS + 1, count_bits(by_minors & pieces))
    by_rooks = by_kind[ROOK] & frame.kinds[QUEEN]
    total += tally.weigh(side, terms.THREATS + 2, count_bits(by_rooks & pieces))
    return total + tally.weigh(side, terms.THREATS + 3, count_bits(loose))
