"""Names and sizes of the endgame tables. Importing this does not load their builder."""

import functools
import math

import numpy as np

from engine.errors import InputError
from engine.games.mancala.rules import PITS
from engine.tables import OnShare, TableSpec, load
lazy from engine.games.mancala.endgames import fill_table

DEFAULT_STONES = 16
MOST_STONES = 22
WORD_BYTES = 8


def position_count(stones: int) -> int:
    """How many positions have at most this many stones in play."""
    return math.comb(stones + 2 * PITS, 2 * PITS)


@functools.cache
def table_spec(stones: int, empty_capture: bool) -> TableSpec:
    """A byte a position, and room to read the last one as part of a word."""
    if not 1 <= stones <= MOST_STONES:
        raise InputError(f"a mancala table covers 1 to {MOST_STONES} stones, not {stones}")

    def fill(table: np.ndarray, _needed: list[np.ndarray], on_share: OnShare) -> None:
        fill_table(table.view(np.int8), stones, empty_capture, on_share)

    rules = "empty-capture" if empty_capture else "standard"
    title = f"Mancala, {stones} stones, {rules}"
    return TableSpec(
        f"mancala-1-{rules}-{stones}", title, position_count(stones) + WORD_BYTES, fill
    )


def largest_table(empty_capture: bool) -> tuple[int, np.ndarray] | None:
    """The most stones for which a table has been built, and that table."""
    for stones in range(MOST_STONES, 0, -1):
        table = load(table_spec(stones, empty_capture))
        if table is not None:
            return stones, table
    return None
