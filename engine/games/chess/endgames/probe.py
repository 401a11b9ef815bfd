"""Where a position's entry lies in its table, and how compiled code reads it.

An entry is 0 for a draw, else one more than the plies to mate. So an odd one is a loss for
the side to move, and an even one a win. Tables know nothing of castling, en passant or the
fifty-move rule.
"""

from collections.abc import Mapping
from typing import Annotated

import numpy as np

from engine.compiled import WORD_BYTES, highest_bit, inner, lowest_bit, portable, read_word, struct
from engine.games.chess.bitboards import BLACK, FILES, FLIP_RANKS, SQUARES, WHITE
from engine.games.chess.endgames.catalogue import Ending
from engine.games.chess.frame import EMPTY, KING, Frame, king_of, occupancy
from engine.search.board import WIN

DRAWN, UNKNOWN = 0, -1
SWAPPED, TURNED, WITH_PAWNS, FOUR_PIECES = (1 << bit for bit in range(4))
"""The bits of a layout: the table has the two pieces in the other order, or other colours."""
HALF = FILES // 2
_FLIP_FILES = FILES - 1
_PAIRS = (EMPTY + 1, EMPTY + 1)


@struct
class Shelf:
    """Tables and layouts by the pieces besides the kings, the one on the lower square first.

    With three pieces the second is EMPTY. `most_pieces` is 0 when there is no table at all.
    """

    most_pieces: int
    addresses: Annotated[np.ndarray, np.int64, _PAIRS]
    layouts: Annotated[np.ndarray, np.int64, _PAIRS]


def layouts_of(ending: Ending) -> dict[tuple[int, int], int]:
    """The layout for each pair of pieces that this ending's table serves; its own comes first."""
    own = WITH_PAWNS * bool(ending.pawns) | FOUR_PIECES * (len(ending.pieces) > 1)
    layouts: dict[tuple[int, int], int] = {}
    for turned in (0, 1):
        first, second, *_ = [*(piece ^ turned for piece in ending.pieces), EMPTY]
        layouts.setdefault((first, second), own | TURNED * turned)
        if second != EMPTY:
            layouts.setdefault((second, first), own | TURNED * turned | SWAPPED)
    return layouts


def stock(shelf: Shelf, tables: Mapping[Ending, np.ndarray]) -> None:
    """Put just these tables on the shelf. The caller keeps them alive."""
    addresses, layouts = shelf.addresses, shelf.layouts
    addresses[:] = 0
    shelf.most_pieces = max((len(ending.pieces) + 2 for ending in tables), default=0)
    for ending, table in tables.items():
        for pair, layout in layouts_of(ending).items():
            addresses[pair], layouts[pair] = table.ctypes.data, layout


@portable
def index_of(layout: int, side: int, king: int, black_king: int, first: int, second: int) -> int:
    """The place of a position, given the side to move and the squares of its pieces."""
    mirror = 0
    if layout & SWAPPED:
        first, second = second, first
    if layout & TURNED:
        side, king, black_king, mirror = 1 - side, black_king, king, FLIP_RANKS
    if not layout & WITH_PAWNS:
        mirror = FLIP_RANKS if first >= SQUARES // 2 else 0
    if first & HALF:
        mirror ^= _FLIP_FILES
    first ^= mirror
    index = (first // FILES - (layout & WITH_PAWNS != 0)) * HALF + first % FILES
    if layout & FOUR_PIECES:
        index = index * SQUARES + (second ^ mirror)
    return ((index * SQUARES + (king ^ mirror)) * SQUARES + (black_king ^ mirror)) * 2 + side


@portable
def score_of(entry: int, ply: int) -> int:
    """An entry as the search scores it, `ply` plies from the root."""
    if entry == DRAWN:
        return 0
    win = WIN - ply - (entry - 1)
    return -win if entry & 1 else win


@inner
def entry_of(shelf: Shelf, frame: Frame) -> int:
    """The entry for a frame of three or four pieces; UNKNOWN if its table is not there."""
    others = occupancy(frame) & ~frame.kinds[KING]
    first, second = lowest_bit(others), highest_bit(others)
    pair = (np.int64(frame.squares[first]), EMPTY if first == second else frame.squares[second])
    address = shelf.addresses[pair]
    if address == 0:
        return UNKNOWN
    king, black_king = king_of(frame, WHITE), king_of(frame, BLACK)
    index = index_of(shelf.layouts[pair], frame.side, king, black_king, first, second)
    return read_word(address + (index & -WORD_BYTES)) >> 8 * (index & WORD_BYTES - 1) & 0xFF
