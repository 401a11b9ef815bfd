"""The one-sided bear-off table: for each home board, the chance of needing each number of rolls.

Each roll is played so as to need the fewest rolls on average. A second table does the same for
the first checker off, which decides gammons.
"""

import contextlib
import math
from itertools import combinations

import numpy as np

from engine.cache import kernel_folder, read_checked, write_checked
from engine.compiled import inner, kernel, new
from engine.games.backgammon.chances import LOSE, LOSE_GAMMON, OUTCOMES, WIN, WIN_GAMMON
from engine.games.backgammon.rules import BAR, CHECKERS, HOME
from engine.games.backgammon.stack import ROLL_CHANCES, BoardStack

POSITIONS = math.comb(CHECKERS + HOME, HOME)
ROLL_COUNTS = 32
"""Fifteen checkers on the six point need at most 30 rolls."""
ALL_OFF, FIRST_OFF = 0, 1
TABLE_SHAPE = (2, POSITIONS, ROLL_COUNTS)

_FIRST_FULL = math.comb(CHECKERS - 1 + HOME, HOME)
"""The boards with all fifteen checkers come last, from this index on."""
_BINOMIALS = np.array([[math.comb(n, k) for k in range(HOME + 1)] for n in range(CHECKERS + HOME)])
_ROLL_CHANCES = np.array(ROLL_CHANCES)


@inner
def home_index(board: np.ndarray, sign: int) -> int:
    """Number the mover's (`sign` 1) or opponent's (-1) home board. Any play lowers the number."""
    index = checkers = 0
    for rank in range(1, HOME + 1):
        point = HOME + 1 - rank
        checkers += max(sign * board[point if sign > 0 else BAR - point], 0)
        index += _BINOMIALS[checkers + rank - 1, rank]
    return index


@inner
def _add_roll(stack: BoardStack, roll: int, table: np.ndarray, means: np.ndarray, at: int) -> None:
    end = stack.expand(0, roll, 1)
    best = home_index(stack.boards[1], -1)
    for play in range(2, end):
        index = home_index(stack.boards[play], -1)
        if means[index] < means[best]:
            best = index
    means[at] += _ROLL_CHANCES[roll] * (1 + means[best])
    for rolls in range(1, ROLL_COUNTS):
        table[at, rolls] += _ROLL_CHANCES[roll] * table[best, rolls - 1]


@kernel
def _fill(
    stack: BoardStack, homes: np.ndarray, table: np.ndarray, means: np.ndarray, first: int
) -> None:
    """Fill the rows from `first` on. The boards before it have reached the goal."""
    for index in range(first):
        table[index, 0] = 1
    for index in range(first, POSITIONS):
        for point in range(HOME):
            stack.boards[0, 1 + point] = homes[index, point]
        for roll in range(len(_ROLL_CHANCES)):
            _add_roll(stack, roll, table, means, index)


def home_boards() -> np.ndarray:
    """The checkers on points 1 to 6 of every board, in the order of `home_index`."""
    # Six dividers among 21 places split the checkers into those on each point and those off.
    dividers = np.array(list(combinations(range(CHECKERS + HOME), HOME)))
    dividers = dividers[np.lexsort(dividers.T)]
    return np.ascontiguousarray(np.diff(dividers, prepend=-1)[:, ::-1] - 1)


def _build() -> np.ndarray:
    tables = np.zeros(TABLE_SHAPE, np.float32)
    stack, homes = new(BoardStack), home_boards()
    _fill(stack, homes, tables[ALL_OFF], np.zeros(POSITIONS), 1)
    _fill(stack, homes, tables[FIRST_OFF], np.zeros(POSITIONS), _FIRST_FULL)
    return tables


def bearoff_tables() -> np.ndarray:
    """Both tables, from the cache if they were built before and their checksum holds."""
    path = kernel_folder() / "bearoff.table"
    if (stored := read_checked(path)) is not None:
        return stored.view(np.float32).reshape(TABLE_SHAPE)
    tables = _build()
    with contextlib.suppress(OSError):
        write_checked(path, tables.data)
    return tables


@inner
def both_home(board: np.ndarray) -> bool:
    for place in range(HOME + 1, BAR + 1):
        if board[place] > 0 or board[BAR - place] < 0:
            return False
    return True


@inner
def _finishes_first(ours: np.ndarray, theirs: np.ndarray) -> float:
    """The chance that the side on roll needs no more rolls than the other."""
    chance = they_need_as_many = 0.0
    for rolls in range(ROLL_COUNTS - 1, -1, -1):
        they_need_as_many += theirs[rolls]
        chance += ours[rolls] * they_need_as_many
    return min(chance, 1.0)


@inner
def bearoff_chances(tables: np.ndarray, board: np.ndarray, chances: np.ndarray) -> None:
    """The outcomes for the side on roll, when both sides have all their checkers home."""
    ours, theirs = home_index(board, 1), home_index(board, -1)
    win = _finishes_first(tables[ALL_OFF, ours], tables[ALL_OFF, theirs])
    for outcome in range(OUTCOMES):
        chances[outcome] = 0
    if theirs >= _FIRST_FULL:
        chances[WIN_GAMMON] = _finishes_first(tables[ALL_OFF, ours], tables[FIRST_OFF, theirs])
    if ours >= _FIRST_FULL:
        chances[LOSE_GAMMON] = 1 - _finishes_first(tables[FIRST_OFF, ours], tables[ALL_OFF, theirs])
    chances[WIN] = max(win - chances[WIN_GAMMON], 0)
    chances[LOSE] = max(1 - win - chances[LOSE_GAMMON], 0)
