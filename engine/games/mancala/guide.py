"""The guide: a small network that orders the moves of a proof, the cheapest likely one first.

A proof needs any move that is good enough, and the best one may be the dearest to prove. So
for a position, and the margin that its mover needs, the guide says how likely the mover is to
reach it, and how many nodes it takes to show that it does, or that it does not.
"""

from typing import Annotated

import numpy as np

from engine.compiled import inner, struct
from engine.games.mancala.rules import PITS, stones_in
from engine.learning.network import Network

_COUNTS = 20
"""Fuller pits look like those with one stone less than this."""
_NEEDS = 64
ACTIVE_INPUTS = 2 * PITS + 1
INPUTS = 2 * PITS * _COUNTS + _NEEDS
WIDTH = 128
OUTPUTS = 3
ODDS, COST_IF_REACHED, COST_IF_MISSED = range(OUTPUTS)
"""The logarithms of the mover's odds, and of the two counts of nodes."""
_ONE = 256
"""A weight of 1, as a whole number."""
_TO_CACHE_LINE = 32
"""So that each guide of an array starts on one."""
_CAUTION = 1.3
_SURE_ODDS = 2.8


@struct
class Guide:
    rows: Annotated[np.ndarray, np.int16, (INPUTS + 1, WIDTH)]
    """The last row has the biases."""
    heads: Annotated[np.ndarray, np.int16, (OUTPUTS, WIDTH)]
    head_biases: Annotated[np.ndarray, np.float64, (OUTPUTS,)]
    padding: Annotated[np.ndarray, np.int8, (_TO_CACHE_LINE,)]


def install(network: Network, guide: Guide) -> None:
    first, last = network.layers
    guide.rows[:] = np.rint(first * _ONE)
    guide.heads[:] = np.rint(last[:-1].T * _ONE)
    guide.head_biases[:] = last[-1]


@inner
def input_of(own: int, other: int, need: int, place: int) -> int:
    """The input that is on for each of the twelve pits, and then the one for the need."""
    if place == 2 * PITS:
        return INPUTS - _NEEDS + max(0, min(need + _NEEDS // 2, _NEEDS - 1))
    stones = stones_in(own if place < PITS else other, place % PITS)
    return place * _COUNTS + min(stones, _COUNTS - 1)


@inner
def promise(guide: Guide, own: int, other: int, need: int, hopes_to_reach: bool) -> float:
    """The logarithm of the chance that the hope comes true, over the nodes that would show it."""
    cost_head = COST_IF_REACHED if hopes_to_reach else COST_IF_MISSED
    odds_sum = cost_sum = np.int32(0)
    for unit in range(WIDTH):
        level = guide.rows[INPUTS, unit]
        for place in range(ACTIVE_INPUTS):
            level = np.int16(level + guide.rows[input_of(own, other, need, place), unit])
        active = np.int32(max(level, np.int16(0)))
        odds_sum = np.int32(odds_sum + active * np.int32(guide.heads[ODDS, unit]))
        cost_sum = np.int32(cost_sum + active * np.int32(guide.heads[cost_head, unit]))
    odds = odds_sum / (_ONE * _ONE) + guide.head_biases[ODDS]
    cost = cost_sum / (_ONE * _ONE) + guide.head_biases[cost_head]
    return float(-_CAUTION * _doubt(odds if hopes_to_reach else -odds) - cost)


@inner
def _doubt(odds: float) -> float:
    """Nearly minus the logarithm of the chance, without the time that a logarithm takes."""
    if odds < -_SURE_ODDS:
        return -odds
    shortfall = max(_SURE_ODDS - odds, 0.0)
    return shortfall * shortfall / (4 * _SURE_ODDS)
