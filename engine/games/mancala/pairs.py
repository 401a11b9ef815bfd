"""`learned`: the margin still to come, as a sum of weights over all pairs of pits."""

import numpy as np

from engine.compiled import inner
from engine.games.mancala.rules import PITS, is_over, row_total, stones_in

_COUNTS = 16
"""Fuller pits look like those with one stone less than this."""
PAIRS = PITS * (2 * PITS - 1)
WEIGHT_COUNT = PAIRS * _COUNTS * _COUNTS
SCRATCH = 2 * PITS + PAIRS
"""The length of the `scratch` array that the functions below work in."""


@inner
def find_weights(own: int, other: int, scratch: np.ndarray) -> None:
    """Leave the index of each pair's weight in `scratch[:PAIRS]`. The pits' counts follow."""
    counts = scratch[PAIRS:]
    for pit in range(PITS):
        counts[pit] = min(stones_in(own, pit), _COUNTS - 1)
        counts[PITS + pit] = min(stones_in(other, pit), _COUNTS - 1)
    pair = 0
    for first in range(2 * PITS):
        for second in range(first):
            scratch[pair] = (pair * _COUNTS + counts[first]) * _COUNTS + counts[second]
            pair += 1


@inner
def margin_to_come(weights: np.ndarray, own: int, other: int, scratch: np.ndarray) -> float:
    """In stones, for the mover."""
    if is_over(own, other):
        return float(row_total(own) - row_total(other))
    find_weights(own, other, scratch)
    total = np.float32(0)
    for pair in range(PAIRS):
        total += weights[scratch[pair]]
    in_play = float(row_total(own + other))
    return max(-in_play, min(float(total), in_play))
