"""`learned`: the margin still to come, as a sum of weights over all pairs of pits."""

import numpy as np

from engine.compiled import inner
from engine.games.mancala.rules import PITS, is_over, row_total, stones_in

_COUNTS = 16
"""Fuller pits look like those with one stone less than this."""
PAIRS = PITS * (2 * PITS - 1)
WEIGHT_COUNT = PAIRS * _COUNTS * _COUNTS


@inner
def _count(own: int, other: int, pit: int) -> int:
    return min(stones_in(own if pit < PITS else other, pit % PITS), _COUNTS - 1)


@inner
def weight_index(own: int, other: int, first: int, second: int) -> int:
    """For two of the twelve pits, the `first` above the `second`."""
    pair = first * (first - 1) // 2 + second
    return (pair * _COUNTS + _count(own, other, first)) * _COUNTS + _count(own, other, second)


@inner
def margin_to_come(weights: np.ndarray, own: int, other: int) -> float:
    """In stones, for the mover."""
    if is_over(own, other):
        return float(row_total(own) - row_total(other))
    total = np.float32(0)
    for first in range(2 * PITS):
        for second in range(first):
            total += weights[weight_index(own, other, first, second)]
    in_play = float(row_total(own + other))
    return max(-in_play, min(float(total), in_play))


@inner
def shift_margin(weights: np.ndarray, own: int, other: int, stones: float) -> None:
    """Raise a position's margin, by all its weights alike."""
    for first in range(2 * PITS):
        for second in range(first):
            weights[weight_index(own, other, first, second)] += stones / PAIRS
