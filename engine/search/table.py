"""The hash table: what is known of positions already searched. Threads share it without locks.

An entry is two words, its data and its key XOR its data, so one that two threads tore apart
matches no key. Four entries make a bucket, which is one cache line.
"""

import numpy as np

from engine.compiled import (
    WORD_BYTES,
    aligned_zeros,
    inner,
    prefetch,
    read_word,
    struct,
    write_word,
)
from engine.search.board import NO_MOVE, NO_SCORE

LOWER = 1
"""The true score is at least the stored one."""
UPPER = 2
EXACT = LOWER | UPPER

_ENTRY_BYTES = 2 * WORD_BYTES
_BUCKET_ENTRIES = 4
_BUCKET_BYTES = _BUCKET_ENTRIES * _ENTRY_BYTES
_SCORE_AT, _STATIC_AT, _DEPTH_AT, _BOUND_AT, _CERTAIN_AT, _AGE_AT = 16, 32, 48, 56, 58, 59
_FIELD_MASK = 0xFFFF
_DEPTH_MASK = 0xFF
_AGE_MASK = 0xF
_PLIES_PER_AGE = 4
"""An entry from an earlier search is worth this much less for each search since."""
_PLIES_KEPT = 3
"""A position's entry gives way to a result that is at most this much shallower."""


@struct
class Entry:
    """`certain` says that the bound rests on no evaluation, so it holds at any depth."""

    move: int
    score: int
    static: int
    depth: int
    bound: int
    certain: bool


@struct
class Table:
    """Where the buckets lie. Whoever attached them keeps them alive."""

    address: int
    index_mask: int
    age: int


def new_buckets(megabytes: float) -> np.ndarray:
    """Empty buckets: the largest power of two of them that fits."""
    count = 1 << int(megabytes * 2**20 // _BUCKET_BYTES).bit_length() - 1
    words = _BUCKET_BYTES // WORD_BYTES
    return aligned_zeros(count * words, np.int64).reshape(count, words)


def attach(table: Table, buckets: np.ndarray, searches: int) -> None:
    table.address = buckets.ctypes.data
    table.index_mask = len(buckets) - 1
    table.age = searches


@inner
def _bucket(table: Table, key: int) -> int:
    return table.address + (key & table.index_mask) * _BUCKET_BYTES


@inner
def expect(table: Table, key: int) -> None:
    prefetch(_bucket(table, key))


@inner
def clear(entry: Entry) -> None:
    entry.move, entry.score, entry.static = NO_MOVE, NO_SCORE, NO_SCORE
    entry.depth, entry.bound, entry.certain = 0, 0, False


@inner
def probe(table: Table, key: int, entry: Entry) -> bool:
    """Fill `entry` if the position is in the table."""
    bucket = _bucket(table, key)
    for index in range(_BUCKET_ENTRIES):
        address = bucket + index * _ENTRY_BYTES
        data = read_word(address)
        if read_word(address + WORD_BYTES) ^ data == key and data != 0:
            entry.move = data & _FIELD_MASK
            entry.score = int(np.int16(data >> _SCORE_AT))
            entry.static = int(np.int16(data >> _STATIC_AT))
            entry.depth = data >> _DEPTH_AT & _DEPTH_MASK
            entry.bound = data >> _BOUND_AT & EXACT
            entry.certain = data >> _CERTAIN_AT & 1 != 0
            return True
    return False


@inner
def store(table: Table, key: int, entry: Entry) -> None:
    """Keep `entry` in place of the position's own, or else of the least valuable in its bucket."""
    bucket = _bucket(table, key)
    target, least_worth = bucket, _DEPTH_MASK + 1
    for index in range(_BUCKET_ENTRIES):
        address = bucket + index * _ENTRY_BYTES
        data = read_word(address)
        searches_ago = table.age - (data >> _AGE_AT) & _AGE_MASK
        worth = (data >> _DEPTH_AT & _DEPTH_MASK) - _PLIES_PER_AGE * searches_ago
        if read_word(address + WORD_BYTES) ^ data == key:
            is_deeper = worth > entry.depth + _PLIES_KEPT and entry.bound != EXACT
            if is_deeper and not entry.certain:
                return
            target = address
            break
        if data == 0:
            target = address
            break
        if worth < least_worth:
            target, least_worth = address, worth
    data = entry.move | (entry.score & _FIELD_MASK) << _SCORE_AT
    data |= (entry.static & _FIELD_MASK) << _STATIC_AT | entry.depth << _DEPTH_AT
    data |= (
        entry.bound << _BOUND_AT | entry.certain << _CERTAIN_AT | (table.age & _AGE_MASK) << _AGE_AT
    )
    write_word(target, data)
    write_word(target + WORD_BYTES, key ^ data)
