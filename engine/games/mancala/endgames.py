"""The endgame table: for all rows with few stones, the best margin that the mover can still add.

A position's index is the rank of its twelve running totals among all rising sequences. Fewer
stones come first, so each table begins with all the smaller ones.
"""

import math

import numpy as np

from engine.compiled import inner, kernel, prefetch, read_word
from engine.games.mancala.rules import (
    PIT_BITS,
    PITS,
    advance,
    is_over,
    row_total,
    running_totals,
    stones_in,
)
from engine.games.mancala.tables import MOST_STONES, WORD_BYTES, position_count
from engine.tables import OnShare

_UNKNOWN = -128
_RANKS = np.array(
    [
        [math.comb(total + pit, pit + 1) for total in range(MOST_STONES + 1)]
        for pit in range(2 * PITS)
    ]
)


@inner
def _index(own: int, other: int) -> int:
    own_totals = running_totals(own)
    other_totals = running_totals(other + stones_in(own_totals, PITS - 1))
    index = 0
    for pit in range(PITS):
        index += _RANKS[pit, stones_in(own_totals, pit)]
        index += _RANKS[PITS + pit, stones_in(other_totals, pit)]
    return index


@inner
def expect(address: int, own: int, other: int) -> None:
    prefetch(address + _index(own, other))


@inner
def look_up(address: int, own: int, other: int) -> int:
    """Read the table that lies at `address`, which is padded to whole words."""
    index = _index(own, other)
    word = read_word(address + (index & -WORD_BYTES))
    return int(np.int8(word >> PIT_BITS * (index % WORD_BYTES)))


def fill_table(table: np.ndarray, stones: int, empty_capture: bool, on_share: OnShare) -> None:
    table.fill(_UNKNOWN)
    done = 0
    for in_play in range(stones + 1):
        for own_stones in range(in_play + 1):
            done += _fill_split(table, own_stones, in_play - own_stones, empty_capture)
            on_share(done / position_count(stones))


@kernel
def _fill_split(table: np.ndarray, own_stones: int, other_stones: int, empty_capture: bool) -> int:
    count, other = 0, other_stones
    while other >= 0:
        own = own_stones
        while own >= 0:
            _value(table, own, other, empty_capture)
            own = _next_row(own)
            count += 1
        other = _next_row(other)
    return count


@inner
def _next_row(row: int) -> int:
    """Step through all rows with the same total, from all in the first pit; -1 after the last."""
    for pit in range(PITS - 1):
        stones = stones_in(row, pit)
        if stones > 0:
            return row - (stones << PIT_BITS * pit) + (1 << PIT_BITS * (pit + 1)) + stones - 1
    return -1


@inner
def _value(table: np.ndarray, own: int, other: int, empty_capture: bool) -> int:
    """No position comes twice, since a move banks a stone or brings stones nearer the store."""
    index = _index(own, other)
    if table[index] != _UNKNOWN:
        return int(table[index])
    best = row_total(own) - row_total(other) if is_over(own, other) else _UNKNOWN
    for pit in range(0 if is_over(own, other) else PITS):
        if stones_in(own, pit) > 0:
            first, second, banked, sign = advance(own, other, pit, empty_capture)
            best = max(best, banked + sign * _value(table, first, second, empty_capture))
    table[index] = best
    return best
