"""The rules of Kalah, on rows: six pits in one integer, a byte each, the first pit lowest.

A whole sowing is then a few additions, however many stones it has.
"""

from engine.compiled import portable

PITS = 6
STORE = PITS
"""A sowing passes the mover's pits 0 to 5, the store, and the other's pits 7 to 12."""
LAP = 2 * PITS + 1
PIT_BITS = 8
PIT_MASK = (1 << PIT_BITS) - 1
MAX_STONES = 200
"""All the stones together must fit one byte."""
_ONE_IN_EACH = 0x01_01_01_01_01_01


@portable
def stones_in(row: int, pit: int) -> int:
    return row >> PIT_BITS * pit & PIT_MASK


@portable
def running_totals(row: int) -> int:
    """A row in which each pit has its own stones and those of the pits before it."""
    return row * _ONE_IN_EACH


@portable
def row_total(row: int) -> int:
    return stones_in(running_totals(row), PITS - 1)


@portable
def _one_in_first(pits: int) -> int:
    return _ONE_IN_EACH & ((1 << PIT_BITS * max(0, min(pits, PITS))) - 1)


@portable
def landing(pit: int, stones: int) -> int:
    """Where the last of `stones` sown from `pit` falls."""
    return (pit + stones) % LAP


@portable
def is_over(own: int, other: int) -> bool:
    """Once either row is empty, each side banks its own."""
    return own == 0 or other == 0


@portable
def sow(own: int, other: int, pit: int, empty_capture: bool) -> tuple[int, int, int, bool]:
    """Return both rows after the move, the stones it banks, and whether the mover goes again."""
    stones = stones_in(own, pit)
    laps, reach = stones // LAP, pit + stones % LAP
    own += laps * _ONE_IN_EACH - (stones << PIT_BITS * pit)
    own += _one_in_first(reach + 1) - _one_in_first(pit + 1) + _one_in_first(reach + 1 - LAP)
    other += laps * _ONE_IN_EACH + _one_in_first(reach - STORE)
    banked = laps + (reach >= STORE)

    last = landing(pit, stones)
    if last < PITS and stones_in(own, last) == 1:
        opposite = PITS - 1 - last
        taken = stones_in(other, opposite)
        if taken > 0 or empty_capture:
            own -= 1 << PIT_BITS * last
            other -= taken << PIT_BITS * opposite
            banked += taken + 1
    return own, other, banked, last == STORE and not is_over(own, other)


@portable
def advance(own: int, other: int, pit: int, empty_capture: bool) -> tuple[int, int, int, int]:
    """`sow`, with the next mover's row first, and the sign that brings that mover's margin back."""
    own, other, banked, again = sow(own, other, pit, empty_capture)
    return (own, other, banked, 1) if again else (other, own, banked, -1)
