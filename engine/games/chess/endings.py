"""What every player knows of endings with few pieces, which self-play is slow to teach."""

import numpy as np

from engine.compiled import count_bits, inner, lowest_bit
from engine.games.chess.bitboards import FILE_A, FILE_H, FILES, LIGHT_SQUARES, RANKS, SQUARES
from engine.games.chess.classical import DISTANCE
from engine.games.chess.frame import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    Frame,
    king_of,
    pieces_of,
    straight_sliders,
)
from engine.games.chess.shannon import material

_WINNING_LEAD = 400
_DRAWISH_DIVISOR = 8
_BARE_KING_BONUS = 1_000
_PER_STEP_TO_EDGE, _PER_STEP_TO_CORNER, _PER_STEP_CLOSER = 20, 40, 10
_FADE_PLIES = 200
_FROM_CENTRE = abs(2 * np.arange(FILES) - (FILES - 1)) // 2
_STEPS_TO_EDGE = np.add.outer(_FROM_CENTRE, _FROM_CENTRE).reshape(SQUARES)
_STEPS_TO_DARK_CORNER = abs(np.add.outer(np.arange(FILES), np.arange(FILES)) - (FILES - 1)).ravel()


@inner
def is_dead(frame: Frame) -> bool:
    """Whether neither side can mate by any moves: a lone knight, or bishops of one colour."""
    if frame.kinds[PAWN] | straight_sliders(frame):
        return False
    bishops, knights = frame.kinds[BISHOP], frame.kinds[KNIGHT]
    if knights:
        return count_bits(knights | bishops) == 1
    return bool(bishops & LIGHT_SQUARES == 0 or bishops & ~LIGHT_SQUARES == 0)


@inner
def with_ending_sense(frame: Frame, score: int) -> int:
    """Correct an evaluation where the side ahead cannot win, or must corner a bare king.

    It also fades as the fifty-move rule nears, so that the side ahead makes progress.
    """
    ahead = frame.side if score > 0 else 1 - frame.side
    sign = 1 if ahead == frame.side else -1
    is_bare = count_bits(frame.sides[1 - ahead]) == 1
    if pieces_of(frame, ahead, PAWN) == 0 or (is_bare and straight_sliders(frame)):
        lead = sign * material(frame)
        only_knights = frame.sides[ahead] & ~(frame.kinds[KNIGHT] | frame.kinds[KING]) == 0
        if lead < _WINNING_LEAD or (only_knights and count_bits(frame.sides[ahead]) <= 3):
            score //= _DRAWISH_DIVISOR
        elif is_bare:
            return sign * (_BARE_KING_BONUS + lead + _cornering(frame, ahead))
    elif _is_rook_pawn_held(frame, ahead):
        score = 0 if is_bare else score // _DRAWISH_DIVISOR
    return score * (_FADE_PLIES - min(frame.quiet_plies, _FADE_PLIES // 2)) // _FADE_PLIES


@inner
def _is_rook_pawn_held(frame: Frame, ahead: int) -> bool:
    """Whether the other king stands by the only promotion square, and nothing can drive it out."""
    pawns = pieces_of(frame, ahead, PAWN)
    file = FILE_A if pawns & FILE_A else FILE_H
    if pawns & ~file:
        return False
    corner = file & RANKS[ahead, FILES - 1]
    other_colour = ~LIGHT_SQUARES if corner & LIGHT_SQUARES else LIGHT_SQUARES
    harmless = pawns | frame.kinds[KING] | frame.kinds[BISHOP] & other_colour
    steps = DISTANCE[king_of(frame, 1 - ahead), lowest_bit(corner)]
    return bool(frame.sides[ahead] & ~harmless == 0 and steps <= 1)


@inner
def _cornering(frame: Frame, ahead: int) -> int:
    hunted = king_of(frame, 1 - ahead)
    score = _PER_STEP_CLOSER * (FILES - DISTANCE[king_of(frame, ahead), hunted])
    bishops = frame.kinds[BISHOP]
    if straight_sliders(frame) or count_bits(bishops) != 1:
        return int(score + _PER_STEP_TO_EDGE * _STEPS_TO_EDGE[hunted])
    # With bishop and knight, mate can be forced only in a corner of the bishop's colour.
    mirrored = hunted ^ FILES - 1 if bishops & LIGHT_SQUARES else hunted
    return int(score + _PER_STEP_TO_CORNER * _STEPS_TO_DARK_CORNER[mirrored])
